package goload

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/sys/memo"
)

func (l listing) own() bool { return l.Module != nil && l.Module.Main }

// withImports returns some packages and all that they import.
func (l *loader) withImports(units []*unit) map[*unit]bool {
	all := map[*unit]bool{}
	for _, u := range units {
		all[u] = true
	}
	for _, u := range slices.Backward(l.units) {
		for _, path := range u.Imports {
			if need := l.byPath[path]; all[u] && need != nil {
				all[need] = true
			}
		}
	}
	return all
}

// Related lists the module's packages that some package builds together with the given one, and that
// declare a method of this name. With no name, it lists the package and those that import it.
// It loads none of them.
func (p *Program) Related(importPath, method string) []string {
	key, l := [2]string{importPath, method}, p.loader
	paths, known := p.related[key]
	if known {
		return paths
	}
	var users []*unit
	uses := map[string]bool{importPath: true}
	for _, u := range l.units {
		if uses[u.ImportPath] || u.own() && slices.ContainsFunc(u.Imports, func(path string) bool { return uses[path] }) {
			uses[u.ImportPath], users = true, append(users, u)
		}
	}
	together := l.withImports(users)
	for _, u := range l.units {
		near := u.ImportPath == importPath || method == "" && slices.Contains(u.Imports, importPath)
		if u.bodies && (near || method != "" && together[u] && l.declares(u, method)) {
			paths = append(paths, u.ImportPath)
		}
	}
	p.related[key] = paths
	return paths
}

var methodName = memo.Regexp(`\nfunc \([^)]*\) (\w+)\(`)

// declares searches a package's text for a method. A file that cannot be read may have it: loading will say why.
func (l *loader) declares(u *unit, method string) bool {
	if u.methods != nil {
		return u.methods[method]
	}
	methods := map[string]bool{}
	for _, name := range slices.Concat(u.GoFiles, u.CgoFiles) {
		path := filepath.Join(u.Dir, name)
		text := l.Overlay[path]
		if text == nil {
			if l.refuses(u, path) {
				return true
			}
			var err error
			if text, err = os.ReadFile(path); err != nil {
				return true
			}
		}
		for _, match := range methodName().FindAllSubmatch(text, -1) {
			methods[string(match[1])] = true
		}
	}
	u.methods = methods
	return methods[method]
}
