package detect

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/namelist"
	"github.com/assay-dev/assay/internal/read/tree"
)

// text gives a file's text. One that cannot be read calls for no verifier.
func (p project) text(name string) string {
	if file, err := p.Read(name); err == nil {
		return file.Text
	}
	return ""
}

func (p project) withExt(ext string) []string {
	return keep(p.files, func(file string) bool { return path.Ext(file) == ext })
}

func (p project) named(names ...string) []string {
	return keep(p.files, func(file string) bool { return slices.Contains(names, path.Base(file)) })
}

// present gives, as patterns, those of the names in dir that git sees. A pattern that matches nothing fails a run.
func (p project) present(dir string, names ...string) (patterns []string) {
	for _, name := range names {
		if name = path.Join(dir, name); slices.Contains(p.Files(), name) {
			patterns = append(patterns, literal(name))
		}
	}
	return patterns
}

// outermost gives one build file for each folder, by the order of names. One that lies
// below another belongs to its examples or its documentation.
func (p project) outermost(names ...string) []string {
	all := essential(p.named(names...))
	return keep(all, func(file string) bool {
		return !slices.ContainsFunc(all, func(other string) bool {
			if path.Dir(other) == path.Dir(file) {
				return slices.Index(names, path.Base(other)) < slices.Index(names, path.Base(file))
			}
			return tree.Within(path.Dir(other), file)
		})
	})
}

// essential leaves out the files in folders of tests, examples and drafts, unless there are no others.
func essential(files []string) []string {
	if rest := keep(files, func(file string) bool { return !inFolder(file, isAside) }); len(rest) > 0 {
		return rest
	}
	return files
}

func isAside(folder string) bool {
	return slices.Contains([]string{"test", "tests", "testdata", "test-suite", "fixtures", "example", "examples", "scratch", "attic"}, strings.ToLower(folder))
}

func inFolder(file string, is func(name string) bool) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), is)
}

func within(dirs []string, file string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return tree.Within(dir, file) })
}

func under(dir string, files []string) []string {
	return keep(files, func(file string) bool { return tree.Within(dir, file) })
}

func keep(files []string, wanted func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !wanted(file) })
}

// literal gives the pattern that matches just this name.
func literal(name string) string {
	return strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]", "{", "[{]", "}", "[}]").Replace(name)
}

func everyFile(dir, ext string) string { return path.Join(literal(dir), "**", "*"+ext) }

// cover gives the widest patterns that match the wanted files, which all end in ext, and no other file of today.
func (p project) cover(wanted []string, ext string) []string {
	mixedBelow, mixed := map[string]bool{}, map[string]bool{}
	for _, other := range namelist.Without(keep(p.Files(), func(file string) bool { return path.Ext(file) == ext }), wanted) {
		mixed[path.Dir(other)] = true
		for dir := other; dir != "."; {
			dir = path.Dir(dir)
			mixedBelow[dir] = true
		}
	}
	patterns := map[string]bool{}
	for _, file := range wanted {
		pattern := literal(file)
		if !mixed[path.Dir(file)] {
			pattern = path.Join(literal(path.Dir(file)), "*"+ext)
		}
		for dir := file; dir != "." && !mixedBelow[path.Dir(dir)]; {
			dir = path.Dir(dir)
			pattern = everyFile(dir, ext)
		}
		patterns[pattern] = true
	}
	return slices.Sorted(maps.Keys(patterns))
}
