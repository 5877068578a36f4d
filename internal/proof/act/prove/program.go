package prove

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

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

// wanted gives the names to ask about: the listed ones or, while none is listed, those of every proof.
func (j *job) wanted(all []declaration, name func(declaration) string) []string {
	names := slices.Clone(j.listed)
	for _, d := range all {
		if len(j.listed) == 0 && d.Proof && j.settings.MayAnswer(name(d)) {
			names = append(names, name(d))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func declaredName(d declaration) string { return d.Name }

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

// build compiles the roots and all that they need: each file after its own needs, and side by side
// where it can. It reports whether all compiled; the reader says why not.
func (j *job) build(roots []string, needs map[string][]string, compile func(file string) call) (files []string, ok bool, err error) {
	const visiting = -1
	depths := map[string]int{}
	var layers [][]call
	var visit func(file string) int
	visit = func(file string) int {
		if depth, seen := depths[file]; seen {
			if depth == visiting {
				err = fmt.Errorf("%s depends on itself", file)
			}
			return depth
		}
		depths[file] = visiting
		depth := 0
		for _, need := range needs[file] {
			depth = max(depth, visit(need)+1)
		}
		if depths[file] = depth; depth == len(layers) {
			layers = append(layers, nil)
		}
		layers[depth], files = append(layers[depth], compile(file)), append(files, file)
		return depth
	}
	for _, root := range roots {
		visit(root)
	}
	if err != nil {
		return nil, false, err
	}
	for _, layer := range layers {
		if slices.ContainsFunc(j.execAll(layer), func(step verifier.Step) bool { return step.Trouble() != "" }) {
			return files, false, nil
		}
	}
	return files, true, nil
}

// scratchName is where a source goes in a copy of the project.
func scratchName(name string) string { return strings.Replace(name, "{out}/", "generated/", 1) }
