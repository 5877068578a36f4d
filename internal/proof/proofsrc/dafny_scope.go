package proofsrc

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// dafnyModules are a project's, by their full names. What stands outside all modules is in "".
type dafnyModules map[string]*dafnyModule

type dafnyModule struct {
	refines []*dafnyImport
	imports []*dafnyImport
}

// A dafnyImport is the mention of a module in an import, or after refines.
type dafnyImport struct {
	from, local string // the module in which it is looked up, and its name there
	path        []string
	opened      bool

	asked   bool
	targets []string
}

func dafnyParent(module string) string { return module[:max(strings.LastIndex(module, "."), 0)] }

func (all dafnyModules) ensure(name string) *dafnyModule {
	if all[name] == nil {
		all[name] = &dafnyModule{}
		all.ensure(dafnyParent(name))
	}
	return all[name]
}

func (all dafnyModules) add(s *Source) {
	p := s.parser
	pathAt := func(at int) (path []string) {
		for path = []string{p.at(at)}; p.at(at+1) == "."; at += 2 {
			path = append(path, p.at(at+2))
		}
		return path
	}
	all.ensure("")
	for _, item := range s.Items {
		if item.Keyword != "module" {
			continue
		}
		if m := all.ensure(item.Name); oneOf(p.at(item.decl.nameAt+1), "refines", "replaces") {
			m.refines = append(m.refines, &dafnyImport{from: dafnyParent(item.Name), path: pathAt(item.decl.nameAt + 2)})
		}
	}
	for at := range p.tokens {
		if p.at(at) != "import" {
			continue
		}
		i, name := &dafnyImport{opened: p.at(at+1) == "opened"}, at+1
		if i.opened {
			name++
		}
		if i.path = pathAt(name); oneOf(p.at(name+1), "=", ":") {
			i.local, i.path = p.at(name), pathAt(name+2)
		} else {
			i.local = i.path[len(i.path)-1]
		}
		if holder := s.around(at); holder != nil {
			i.from = holder.Name
		}
		m := all.ensure(i.from)
		m.imports = append(m.imports, i)
	}
}

// targets gives the modules that an import means: the first name is looked for from the inside out. It never means itself.
func (all dafnyModules) targets(i *dafnyImport) []string {
	if i.asked {
		return i.targets
	}
	i.asked = true
	for scope := i.from; ; scope = dafnyParent(scope) {
		if i.targets = all.below(all.bases(scope), i.path); i.targets != nil || scope == "" {
			return i.targets
		}
	}
}

// below follows a path of submodules and imports. It gives each module with those that it refines.
func (all dafnyModules) below(modules, path []string) []string {
	for _, name := range path {
		var next []string
		for _, module := range modules {
			if inner := strings.TrimPrefix(module+"."+name, "."); all[inner] != nil {
				next = append(next, all.bases(inner)...)
				continue // an import of that name is another program's
			}
			for _, i := range all[module].imports {
				if i.local == name {
					next = append(next, all.targets(i)...)
				}
			}
		}
		modules = slices.Compact(slices.Sorted(slices.Values(next)))
	}
	return modules
}

// bases gives a module, and those whose declarations it has by refinement.
func (all dafnyModules) bases(module string) []string {
	modules := []string{module}
	for _, i := range all.ensure(module).refines {
		modules = append(modules, all.targets(i)...)
	}
	return modules
}

// opened gives the modules whose names a module uses unqualified, and the last names of those that are not the project's.
func (all dafnyModules) opened(module string) (modules, unknown []string) {
	for _, base := range all.bases(module) {
		for _, i := range slices.Concat(all[base].imports, all[base].refines) {
			if targets := all.targets(i); i.opened && targets != nil {
				modules = append(modules, targets...)
			} else if targets == nil && (i.opened || i.local == "") {
				unknown = append(unknown, i.path[len(i.path)-1])
			}
		}
	}
	return modules, unknown
}

// dafnyPlain resolves a name that stands alone. A module's own declarations hide those that it opens, but for constructors.
func (v *view) dafnyPlain(name string) []*entry {
	if v.byName[name] == nil {
		return nil
	}
	scope, owner := v.item.home()
	bases, traits := v.dafny.bases(scope), v.traits()
	own := v.named(name, func(e *entry) bool {
		return slices.Contains(bases, e.scope) && (e.owner == "" || e.owner == owner) || slices.Contains(traits, e.owner)
	})
	// Separate programs may declare the same names.
	if isHere := func(e *entry) bool { return e.file() == v.item.parser && e.scope == scope }; slices.ContainsFunc(own, isHere) {
		own = slices.DeleteFunc(own, func(e *entry) bool { return e.scope == scope && !isHere(e) })
	}
	opened, unknown := v.dafny.opened(scope)
	return append(own, v.named(name, func(e *entry) bool {
		isHidden := own != nil && Dafny.last(e.items[0].Name) == name
		return e.owner == "" && !isHidden && (slices.Contains(opened, e.scope) || slices.Contains(unknown, e.container()))
	})...)
}

// traits names those that the type around the item extends, however indirectly.
func (v *view) traits() (names []string) {
	if v.item.outer == nil || !v.item.outer.isType() {
		return nil
	}
	for queue := []Item{*v.item.outer}; len(queue) > 0; queue = queue[1:] {
		extends, d := false, queue[0].decl
		for name := range queue[0].parser.names(span.Of(d.nameAt, d.statementEnd)) {
			if extends = extends || name == "extends"; !extends || slices.Contains(names, name) {
				continue
			}
			for _, e := range v.named(name, func(e *entry) bool { return e.items[0].Keyword == "trait" }) {
				names, queue = append(names, name), append(queue, e.items...)
			}
		}
	}
	return names
}

// dafnyQualified resolves a name after a path of modules, or gives nil.
func (v *view) dafnyQualified(path []string, name string) []*entry {
	scope, _ := v.item.home()
	opened, _ := v.dafny.opened(scope)
	modules := v.dafny.below(append(opened, v.dafny.bases(scope)...), path)
	found := v.named(name, func(e *entry) bool { return e.owner == "" && slices.Contains(modules, e.scope) })
	if found == nil {
		return nil
	}
	return append(found, v.named(name, func(e *entry) bool { return e.owner == path[len(path)-1] })...) // a class may be named as a module is
}
