package detect

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

var (
	coqRequire  = memo.Regexp(`(?m)^\s*(?:From\s+(\S+)\s+)?Require\s+(?:Import\s+|Export\s+)?((?:[\pL\pN_']+(?:\.[\pL\pN_']+)*\s*)+)\.`)
	coqMapping  = memo.Regexp(`(?m)^[^#\n]*?-[QR]\s.*`)
	coqMakefile = memo.Regexp(`(?i:coq_?makefile|rocq makefile)\S*\s+-f\s+(\S+)`)
	makeSetting = memo.Regexp(`(?m)^(\w+)[ \t]*[:?]?=[ \t]*(\S+)[ \t]*$`)
)

func (p project) coq() (found []Found, sources []string) {
	sources = keep(p.withExt(".v"), func(name string) bool { // Verilog and V have the same ending
		file, err := p.Read(name)
		return err == nil && (coqRequire().MatchString(file.Text) || len(proofsrc.Parse(file).Items) > 0)
	})
	if len(sources) == 0 {
		return nil, nil
	}
	lists := p.outermost("_RocqProject", "_CoqProject")
	if len(lists) == 0 {
		lists = p.makeLists()
	}
	for _, list := range lists {
		found = append(found, p.coqProject(list, sources))
	}
	if len(found) == 0 || !slices.ContainsFunc(found, func(f Found) bool { return len(f.Sources) > 0 }) {
		f := p.dune(sources)
		if len(f.Sources) == 0 {
			f = p.bareCoq(sources)
		}
		found = []Found{f}
	}
	for i := range found {
		found[i].axioms = p.standardAxioms(found[i].Sources)
	}
	return found, sources
}

// makeLists finds the project files of other names that Makefiles hand to coq_makefile.
func (p project) makeLists() (lists []string) {
	for _, makefile := range essential(p.named("Makefile", "GNUmakefile")) {
		if m := coqMakefile().FindStringSubmatch(expanded(p.text(makefile))); m != nil {
			if list := path.Join(path.Dir(makefile), m[1]); slices.Contains(p.files, list) && len(buildfile.CoqListed(".", p.text(list))) > 0 {
				lists = append(lists, list)
			}
		}
	}
	return lists
}

// coqProject leaves the list of files to the project file, so that the two cannot part.
func (p project) coqProject(name string, sources []string) Found {
	dir, text := path.Dir(name), p.text(name)
	f := Found{Kind: "coq", From: name}
	if path.Base(name) == "_RocqProject" {
		f.command = []string{"rocq", "compile"}
	}
	_, folders := mappings(dir, buildfile.CoqWords(text))
	folders = keep(folders, func(folder string) bool { return len(under(folder, sources)) > 0 })
	all := keep(p.Files(), func(file string) bool { return path.Ext(file) == ".v" })
	listed := buildfile.CoqListed(dir, text)
	if f.Sources = keep(all, func(file string) bool { return within(listed, file) }); len(f.Sources) > 0 {
		// A mapped folder of another project is needed too, and the list does not have it.
		if foreign := keep(folders, func(folder string) bool { return !tree.Within(dir, folder) }); len(foreign) > 0 {
			f.files, f.inputs = p.cover(f.Sources, ".v"), []string{literal(name)}
		} else {
			f.files = []string{literal(name)}
		}
		for _, folder := range folders {
			f.inputs = append(f.inputs, everyFile(folder, ".v"))
		}
		f.inputs = append(f.inputs, p.cover(keep(f.Sources, func(file string) bool { return !within(folders, file) }), ".v")...)
		return f
	}
	if f.Sources = essential(keep(sources, func(file string) bool { return within(folders, file) })); len(f.Sources) == 0 {
		f.Sources = essential(under(dir, sources))
	}
	f.files, f.inputs = p.cover(f.Sources, ".v"), []string{literal(name)}
	return f
}

// mappings picks the -Q and -R flags from some words whose folders are from dir. One that a shell or make would fill in is passed over.
func mappings(dir string, words []string) (flags, folders []string) {
	for i := 0; i+2 < len(words); i++ {
		folder := path.Join(dir, words[i+1])
		if (words[i] == "-Q" || words[i] == "-R") && !strings.ContainsAny(words[i+1]+words[i+2], "$@`") && !path.IsAbs(words[i+1]) && !slices.Contains(folders, folder) {
			flags, folders = append(flags, words[i], folder, words[i+2]), append(folders, folder)
		}
	}
	return flags, folders
}

// expanded fills in the variables that a Makefile or a script sets to one word.
func expanded(text string) string {
	var pairs []string
	for _, m := range makeSetting().FindAllStringSubmatch(text, -1) {
		pairs = append(pairs, "$("+m[1]+")", m[2], "${"+m[1]+"}", m[2])
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// bareCoq takes the libraries' names from whatever generates the project file, or else from how the sources require each other.
func (p project) bareCoq(sources []string) Found {
	f := Found{Kind: "coq", Sources: essential(sources)}
	var flags []string
	for _, name := range essential(p.named("_CoqProject.in", "_CoqProject.make", "_RocqProject.in", "Make", "Makefile", "GNUmakefile", "configure", "configure.sh")) {
		lines := strings.Join(coqMapping().FindAllString(expanded(p.text(name)), -1), " ")
		words := strings.Fields(strings.NewReplacer(`""`, `""`, `"`, " ", "'", " ", `\n`, " ", ">", " ", ";", " ", "=", " ").Replace(lines))
		more, folders := mappings(path.Dir(name), words)
		if mapped := keep(sources, func(file string) bool { return within(folders, file) }); len(mapped) > 0 && (f.From == "" || len(name) < len(f.From)) {
			f.From, f.Sources, flags = name, essential(mapped), more
		}
	}
	for i, flag := range flags {
		flags[i] = strings.Trim(flag, `"`)
	}
	if flags == nil {
		flags = p.impliedMapping(f.Sources)
	}
	if f.files = p.cover(f.Sources, ".v"); flags != nil {
		f.command = append([]string{"coqc"}, flags...)
	}
	return f
}

// required gives the libraries that a file requires, as they are written.
func (p project) required(file string) (libraries []string) {
	for _, m := range coqRequire().FindAllStringSubmatch(p.text(file), -1) {
		for name := range strings.FieldsSeq(m[2]) {
			libraries = append(libraries, strings.TrimPrefix(m[1]+"."+name, "."))
		}
	}
	return libraries
}

// impliedMapping finds the folder and name under which most required libraries are the project's own files.
func (p project) impliedMapping(sources []string) []string {
	byBase, votes := map[string][]string{}, map[string]int{}
	for _, file := range sources {
		byBase[path.Base(file)] = append(byBase[path.Base(file)], file)
	}
	for _, file := range sources {
		for _, library := range p.required(file) {
			name, rest, qualified := strings.Cut(library, ".")
			end := "/" + strings.ReplaceAll(rest, ".", "/") + ".v"
			for _, other := range byBase[path.Base(end)] {
				if dir, ok := strings.CutSuffix("./"+other, end); ok && qualified && other != file && !verifier.CoqStandard(name) {
					votes[name+" "+path.Clean(dir)]++
				}
			}
		}
	}
	if len(votes) == 0 {
		return nil
	}
	name, dir, _ := strings.Cut(slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int { return votes[a] - votes[b] }), " ")
	return []string{"-R", dir, name}
}

// standardAxioms gives the axioms of those standard libraries that the sources ask for by name.
func (p project) standardAxioms(sources []string) (axioms []string) {
	const extensional, classic, streicher = "functional_extensionality_dep", "classic", "eq_rect_eq"
	byLibrary := map[string][]string{
		"FunctionalExtensionality": {extensional},
		"PropExtensionality":       {"propositional_extensionality"},
		"ProofIrrelevance":         {"proof_irrelevance"},
		"Classical":                {classic},
		"Classical_Prop":           {classic},
		"ClassicalChoice":          {classic, "dependent_unique_choice", "relational_choice"},
		"ClassicalDescription":     {classic, "constructive_definite_description"},
		"ClassicalEpsilon":         {classic, "constructive_indefinite_description"},
		"Description":              {"constructive_definite_description"},
		"IndefiniteDescription":    {"constructive_indefinite_description"},
		"Epsilon":                  {"epsilon_statement"},
		"Eqdep":                    {streicher},
		"JMeq":                     {streicher, "JMeq_eq"},
		"Equality":                 {streicher, "JMeq_eq"},
		"Program":                  {streicher, "JMeq_eq", extensional, "proof_irrelevance"},
		"Ensembles":                {"Extensionality_Ensembles"},
		"Reals":                    {classic, extensional, "sig_forall_dec", "sig_not_dec"},
	}
	own := map[string]bool{}
	for _, file := range sources {
		own[strings.TrimSuffix(path.Base(file), ".v")] = true
	}
	for _, file := range sources {
		for _, library := range p.required(file) {
			last := library[strings.LastIndex(library, ".")+1:]
			if verifier.CoqStandard(library) || !own[last] && (library == last || strings.HasPrefix(library, "Logic.") || strings.HasPrefix(library, "Program.")) {
				axioms = append(axioms, byLibrary[last]...)
			}
		}
	}
	slices.Sort(axioms)
	return slices.Compact(axioms)
}
