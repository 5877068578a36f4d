package detect

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
)

var duneToken = memo.Regexp(`;.*|"(?:[^"\\]|\\.)*"|[()]|[^\s()";]+`)

// duneForms gives the words, however deep, of each form that starts with one of the heads.
func duneForms(words []string, heads ...string) (forms [][]string) {
	for i := 0; i+1 < len(words); i++ {
		if words[i] != "(" || !slices.Contains(heads, words[i+1]) {
			continue
		}
		start := i + 2
		for depth := 1; depth > 0 && i+1 < len(words); {
			i++
			depth += map[string]int{"(": 1, ")": -1}[words[i]]
		}
		forms = append(forms, words[start:max(i, start)])
	}
	return forms
}

// duneField gives the atoms of a stanza's field.
func duneField(stanza []string, name string) (atoms []string) {
	for _, word := range slices.Concat(duneForms(stanza, name)...) {
		if word != "(" && word != ")" {
			atoms = append(atoms, strings.Trim(word, `"`))
		}
	}
	return atoms
}

// dune makes one verifier of all the theories, since they may require each other.
func (p project) dune(sources []string) Found {
	f := Found{Kind: "coq"}
	compiler := []string{"coqc"}
	var flags []string
	for _, name := range essential(p.named("dune")) {
		words := keep(duneToken().FindAllString(p.text(name), -1), func(word string) bool { return word[0] != ';' })
		dir, deep := path.Dir(name), slices.Contains(duneField(words, "include_subdirs"), "qualified")
		for _, stanza := range duneForms(words, "coq.theory", "rocq.theory") {
			theory := duneField(stanza, "name")
			if len(theory) != 1 {
				continue
			}
			if slices.Contains(words, "rocq.theory") {
				compiler = []string{"rocq", "compile"}
			}
			modules := duneField(stanza, "modules")
			f.Sources = append(f.Sources, keep(under(dir, sources), func(file string) bool {
				module := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(file, dir+"/"), ".v"), "/", ".")
				return (deep || path.Dir(file) == dir) && (modules == nil || inDuneSet(modules, module))
			})...)
			own := keep(duneField(stanza, "flags"), func(flag string) bool { return flag != ":standard" })
			flags, f.inputs = slices.Concat(flags, []string{"-R", dir, theory[0]}, own), append(f.inputs, literal(name))
		}
	}
	if len(f.inputs) > 0 {
		f.From = slices.Concat(p.outermost("dune-project"), f.inputs)[0]
	}
	f.files, f.command = p.cover(f.Sources, ".v"), slices.Concat(compiler, flags)
	return f
}

// inDuneSet reads "A B" and ":standard \ A B".
func inDuneSet(set []string, module string) bool {
	if at := slices.Index(set, `\`); at >= 0 {
		return inDuneSet(set[:at], module) && !slices.Contains(set[at:], module)
	}
	return slices.Contains(set, ":standard") || slices.Contains(set, module)
}
