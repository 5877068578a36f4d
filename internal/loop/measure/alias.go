package measure

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// aliases are the ways in which a tool reaches a file by another name than its own. Paths are from the root.
type aliases struct {
	links    []link
	imported map[string]bool // what instructions take in with @path
	err      error
}

type link struct{ name, target string }

// aliases reads the real root, which is enough: a round can add neither a link nor a line to instructions.
func (m *Measurement) aliases() *aliases {
	a, _ := m.Audit.aliases.Get(func() (*aliases, error) {
		t, err := tree.Open(m.Audit.Root)
		if err != nil {
			return &aliases{err: err}, nil
		}
		defer t.Close()
		return m.readAliases(t), nil
	})
	return a
}

func (m *Measurement) readAliases(t *tree.Tree) *aliases {
	a := &aliases{imported: map[string]bool{}}
	// Git often ignores a person's own instructions, and agents obey them all the same.
	ignored := slices.Clone(t.Unlisted())
	for _, name := range t.Unlisted() {
		if m.belongsToTool(path.Join(name, "any")) {
			ignored = append(ignored, t.Walk(name)...)
		}
	}
	for _, name := range slices.Concat(t.Links(), ignored) {
		if target, ok := linkTarget(t, name); ok {
			a.links = append(a.links, link{path.Clean(name), target})
		}
	}
	instructs := func(name string) bool { return isInstructions(name) || m.belongsToTool(name) }
	waiting := slices.DeleteFunc(slices.Concat(t.Files(), ignored), func(name string) bool {
		return !markdown.IsDocument(name) || !slices.ContainsFunc(a.names(name), instructs)
	})
	for ; len(waiting) > 0; waiting = waiting[1:] {
		for _, name := range importsOf(t, waiting[0]) {
			if !a.imported[name] {
				a.imported[name], waiting = true, append(waiting, name)
			}
		}
	}
	return a
}

// linkTarget gives where a link leads within the root. The file need not exist, as a round may create it.
func linkTarget(t *tree.Tree, name string) (string, bool) {
	target, err := t.Root().Readlink(filepath.FromSlash(path.Clean(name)))
	if err != nil {
		return "", false
	}
	if filepath.IsAbs(target) {
		target, err = t.Rel(target)
		return target, err == nil
	}
	return path.Join(path.Dir(path.Clean(name)), filepath.ToSlash(target)), true
}

// importsOf gives the paths that a document may mean by @path: beside it, and from the root. In code that is no import.
func importsOf(t *tree.Tree, name string) (names []string) {
	file, err := t.Read(name)
	if err != nil || !strings.Contains(file.Text, "@") {
		return nil
	}
	for _, p := range passagesOf(file.Text, true) {
		for _, word := range p.terms {
			if written, ok := strings.CutPrefix(word.text, "@"); ok && !word.code {
				written, _, _ = strings.Cut(written, "#")
				if inside, err := t.Rel(written); filepath.IsAbs(written) && err == nil {
					written = inside
				}
				names = append(names, path.Join(path.Dir(name), written), path.Clean(written))
			}
		}
	}
	return names
}

// names gives a file's own name first, and then each that leads to it through links.
func (a *aliases) names(file string) []string {
	const most = 64 // links may form a ring
	names := []string{file}
	for i := 0; i < len(names) && i < most; i++ {
		for _, l := range a.links {
			if !tree.Within(l.target, names[i]) {
				continue
			}
			rest := names[i]
			if l.target != "." {
				rest = rest[len(l.target):]
			}
			if name := path.Join(l.name, rest); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
