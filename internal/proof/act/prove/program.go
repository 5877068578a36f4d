package prove

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A declaration is an item, with the file that holds it.
type declaration struct {
	proofsrc.Item
	file string
}

// program gives the verifier's files, and then those of its other inputs, that end in ext.
func (j *job) program(ext string) ([]source, error) {
	sources := withExt(j.files, ext)
	for _, name := range receipt.Match(j.project, j.settings.Digested()) {
		if path.Ext(name) != ext || slices.ContainsFunc(j.files, named(name)) {
			continue
		}
		file, err := j.project.Read(name)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", name, err)
		}
		sources = append(sources, source{name: name, path: filepath.Join(j.project.Dir(), filepath.FromSlash(name)), text: file.Text})
	}
	if len(sources) == 0 {
		return nil, fmt.Errorf("its files and inputs hold no %s file", ext)
	}
	return sources, nil
}

func named(name string) func(source) bool {
	return func(file source) bool { return file.name == name }
}

func withExt(files []source, ext string) []source {
	return slices.DeleteFunc(slices.Clone(files), func(file source) bool { return path.Ext(file.name) != ext })
}

// projectFile finds the nearest file with one of the names, from a source's folder upwards, or
// gives nil. It decides what the verifier does, so a receipt must depend on it.
func (j *job) projectFile(from source, names ...string) (*tree.File, error) {
	for dir := path.Dir(from.name); ; dir = path.Dir(dir) {
		for _, name := range names {
			name = path.Join(dir, name)
			file, err := j.project.Read(name)
			if err != nil {
				continue
			}
			if !slices.Contains(receipt.Match(j.project, j.settings.Digested()), name) {
				return nil, fmt.Errorf("%s decides how the files are checked: add it to the verifier's inputs", name)
			}
			return file, nil
		}
		if dir == "." {
			return nil, nil
		}
	}
}

func declarations(sources []source) []declaration {
	var all []declaration
	for _, file := range sources {
		for _, item := range proofsrc.Parse(&tree.File{Path: file.name, Text: file.text}).Items {
			all = append(all, declaration{item, file.name})
		}
	}
	return all
}

// wanted gives the names to ask about: the listed ones, and that of every other proof. meant gives the declarations that a name may mean.
func (j *job) wanted(all []declaration, name func(declaration) string, meant func(string) []declaration) []string {
	names, isListed := slices.Clone(j.listed), map[meaning.Place]bool{}
	for _, listed := range j.listed {
		for _, d := range meant(listed) {
			isListed[d.place()] = true
		}
	}
	for _, d := range all {
		if d.IsTheorem() && !isListed[d.place()] && j.settings.MayAnswer(name(d)) {
			names = append(names, name(d))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (d declaration) place() meaning.Place { return meaning.Place{Name: d.Name, File: d.file} }

func declaredName(d declaration) string { return d.Name }

func grouped(all []declaration, key func(declaration) string) map[string][]declaration {
	groups := map[string][]declaration{}
	for _, d := range all {
		groups[key(d)] = append(groups[key(d)], d)
	}
	return groups
}

// target ties a name to the declarations that it may mean. It is refused unless there is just one.
func target(name string, found []declaration) verifier.Target {
	if len(found) == 0 {
		return verifier.Target{Name: name, Refused: "its declaration is not in the verifier's inputs, so its statement cannot be pinned"}
	}
	t := verifier.Target{Name: name, File: found[0].file, Line: found[0].Line, Statement: found[0].Digest()}
	if len(found) > 1 {
		t.Refused = fmt.Sprintf("the name fits both %s:%d and %s:%d", t.File, t.Line, found[1].file, found[1].Line)
	}
	return t
}

// contractTarget is target for Verus and Dafny, which report success for a body that assumes its goal.
func contractTarget(name string, found []declaration, inherits bool) verifier.Target {
	t := target(name, found)
	if t.Refused != "" {
		return t
	}
	words := strings.FieldsFunc(found[0].Statement(), func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",;()", c) })
	switch sites := found[0].Sites; {
	case len(sites) > 0:
		t.RefusedAs, t.Refused = verifier.Assumed, fmt.Sprintf("it rests on the %s at %s:%d", sites[0].Kind, t.File, sites[0].Line)
	case !inherits && !hasPostcondition(found[0]):
		t.RefusedAs, t.Refused = verifier.Vacuous, "it has no postcondition"
	case requiresFalse(words):
		t.RefusedAs, t.Refused = verifier.Vacuous, "it requires false"
	}
	return t
}

func hasPostcondition(d declaration) bool {
	words := strings.FieldsFunc(d.Statement(), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' })
	return slices.Contains(words, "ensures") || d.Keyword == "fn" && slices.Contains(words, "returns")
}

func requiresFalse(words []string) bool {
	for i := range len(words) - 1 {
		if words[i] == "requires" && words[i+1] == "false" && (i+2 == len(words) || slices.Contains([]string{"ensures", "requires", "decreases", "modifies"}, words[i+2])) {
			return true
		}
	}
	return false
}

// endsWith reports whether a qualified name is the other, or ends in its parts.
func endsWith(name, separator, end string) bool {
	return name == end || strings.HasSuffix(name, separator+end)
}

// build compiles the roots and all that they need, each file as soon as its own needs have compiled.
// It reports whether all did; the reader says why not.
func (j *job) build(roots []string, needs map[string][]string, compile func(file string) call) (files []string, ok bool, err error) {
	steps := map[string]func() *verifier.Step{} // nil while a file's needs are being visited
	var visit func(file string)
	visit = func(file string) {
		if step, seen := steps[file]; seen {
			if step == nil {
				err = fmt.Errorf("%s depends on itself", file)
			}
			return
		}
		steps[file] = nil
		for _, need := range needs[file] {
			visit(need)
		}
		files, steps[file] = append(files, file), sync.OnceValue(func() *verifier.Step {
			if slices.ContainsFunc(needs[file], func(need string) bool { return steps[need]() == nil || steps[need]().Trouble() != "" }) {
				return nil
			}
			return new(j.step(compile(file)))
		})
	}
	for _, root := range roots {
		visit(root)
	}
	if err != nil {
		return nil, false, err
	}
	for _, file := range files {
		go steps[file]()
	}
	ok = true
	for _, file := range files {
		if step := steps[file](); step != nil {
			j.run.Steps, ok = append(j.run.Steps, *step), ok && step.Trouble() == ""
		}
	}
	return files, ok, nil
}

// scratchName is where a source goes in a copy of the project.
func scratchName(name string) string { return strings.Replace(name, "{out}/", "generated/", 1) }
