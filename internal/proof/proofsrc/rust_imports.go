package proofsrc

import (
	"path"
	"slices"
	"strings"
)

// Imports only narrow down what a name may mean. Where they lead to nothing, as when a macro declares the name, doubt stays.

// A rustModule is a file, or a module inside one.
type rustModule struct {
	rustPlace
	parents  []*rustModule
	children map[string][]*rustModule
	imports  map[string][]*rustImport // by the name that each gives, or "*"
}

type rustPlace struct {
	file  *parser
	scope string
}

// A rustImport is one leaf of a use.
type rustImport struct {
	in     *rustModule
	prefix []string
	name   string
	public bool

	asked   bool
	sources []*rustModule // that prefix means
}

type rustModules struct {
	at     map[rustPlace]*rustModule
	crates map[string][]*rustModule // the roots of libraries, by the names of their folders
}

func (all rustModules) ensure(file *parser, scope string) *rustModule {
	place := rustPlace{file, scope}
	if all.at[place] == nil {
		all.at[place] = &rustModule{rustPlace: place, children: map[string][]*rustModule{}, imports: map[string][]*rustImport{}}
	}
	return all.at[place]
}

func (all rustModules) link(mod Item, child *rustModule) {
	scope, _ := mod.home()
	parent, name := all.ensure(mod.parser, scope), Rust.last(mod.Name)
	if !slices.Contains(child.parents, parent) {
		parent.children[name], child.parents = append(parent.children[name], child), append(child.parents, parent)
	}
}

func linkRustModules(sources []*Source, byPath map[string]*Source) rustModules {
	all := rustModules{map[rustPlace]*rustModule{}, map[string][]*rustModule{}}
	sources = slices.DeleteFunc(slices.Clone(sources), func(s *Source) bool { return s.Language != Rust })
	linkFiles := func(modules []Module) {
		for _, module := range modules {
			for _, file := range module.Files {
				if s := byPath[file]; s != nil {
					all.link(module.item, all.ensure(s.parser, ""))
				}
			}
		}
	}
	for _, s := range sources {
		file := s.parser.file.Path
		if crate := crateName(crateOf(file)); path.Base(file) == "lib.rs" {
			all.crates[crate] = append(all.crates[crate], all.ensure(s.parser, ""))
		}
		for _, item := range s.Items {
			if item.Keyword == "mod" && item.decl.body > 0 {
				all.link(item, all.ensure(s.parser, item.Name))
			}
		}
		linkFiles(s.Modules(isCrateRoot(file)))
		all.addImports(s)
	}
	for _, s := range sources {
		if all.ensure(s.parser, "").parents == nil { // it may be a crate's root, whatever its name
			linkFiles(s.Modules(true))
		}
	}
	return all
}

func (all rustModules) addImports(s *Source) {
	p := s.parser
	for at := range p.tokens {
		if p.at(at) != "use" || p.at(at-1) == "broadcast" {
			continue
		}
		scope := ""
		if holder := s.around(at); holder != nil {
			scope = holder.Name
		}
		p.uses = append(p.uses, at)
		all.ensure(p, scope).addTree(at+1, p.useEnd(at), nil, oneOf(p.at(at-1), "pub", ")"))
	}
}

// addTree reads a list such as `a::{self, b as c, d::*}, e`.
func (m *rustModule) addTree(at, end int, prefix []string, public bool) {
	p, names := m.file, slices.Clip(prefix)
	for ; at < end; at = p.after(at) {
		switch text := p.at(at); {
		case text == ",":
			names = slices.Clip(prefix)
		case text == "{":
			m.addTree(at+1, p.pair(at), names, public)
		case text == "::" || text == "as" || p.at(at-1) == "as":
		case p.at(at+1) == "::":
			names = append(slices.Clip(names), text)
		default:
			i := &rustImport{in: m, prefix: names, name: text, public: public}
			if last := len(names) - 1; text == "self" && last >= 0 {
				i.prefix, i.name = names[:last], names[last]
			}
			local := i.name
			if p.at(at+1) == "as" {
				local = p.at(at + 2)
			}
			m.imports[local] = append(m.imports[local], i)
		}
	}
}

// above gives a module and all that hold it.
func (m *rustModule) above() []*rustModule {
	modules := []*rustModule{m}
	for i := 0; i < len(modules); i++ {
		for _, parent := range modules[i].parents {
			if !slices.Contains(modules, parent) {
				modules = append(modules, parent)
			}
		}
	}
	return modules
}

// follow gives the modules that a path means in a module.
func (all rustModules) follow(from *rustModule, path []string) []*rustModule {
	modules := []*rustModule{from}
	for n, name := range path {
		var next []*rustModule
		for _, m := range modules {
			switch name {
			case "self":
				next = append(next, m)
			case "super":
				next = append(next, m.parents...)
			case "crate":
				next = append(next, slices.DeleteFunc(m.above(), func(m *rustModule) bool { return m.parents != nil })...)
			default:
				all.search(from, m, name, func(holder *rustModule, name string) bool {
					next = append(next, holder.children[name]...)
					return holder.children[name] != nil
				}, nil)
			}
		}
		if modules = next; n == 0 && next == nil {
			modules = all.crates[name]
		}
	}
	return modules
}

// search asks holds of a module and, unless that declares the name, of those from which it imports the name.
// A cfg may switch an import off, so one by name does not hide a glob. lost hears of each import that leads out of the project.
func (all rustModules) search(asking, in *rustModule, name string, holds func(*rustModule, string) bool, lost func(*rustImport, string)) {
	type step struct {
		module *rustModule
		name   string
	}
	above, seen := asking.above(), map[step]bool{{in, name}: true}
	for queue := []step{{in, name}}; len(queue) > 0; queue = queue[1:] {
		m, name := queue[0].module, queue[0].name
		if holds(m, name) {
			continue
		}
		for _, i := range slices.Concat(m.imports[name], m.imports["*"]) {
			if !i.public && !slices.Contains(above, m) {
				continue
			}
			if !i.asked {
				i.asked = true
				i.sources = all.follow(i.in, i.prefix)
			}
			theirs := i.name
			if theirs == "*" {
				theirs = name
			}
			if i.sources == nil && lost != nil {
				lost(i, theirs)
			}
			for _, source := range i.sources {
				if next := (step{source, theirs}); !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	}
}

// A rustName is a name after a path of modules, as some module writes it.
type rustName struct {
	from       rustPlace
	path, name string
}

// An imported is what a name was found to mean. If it is not sure, it may mean anything.
type imported struct {
	entries []*entry
	sure    bool
}

func isRustLibrary(path []string) bool {
	return len(path) > 0 && oneOf(path[0], "std", "core", "alloc", "vstd")
}

// imported gives the definitions that a name means in an item's module.
func (j *Project) imported(item Item, path []string, name string) imported {
	scope, _ := item.home()
	key := rustName{rustPlace{item.parser, scope}, strings.Join(path, "::"), name}
	found, known := j.imports[key]
	if known {
		return found
	}
	add := func(name string, keep func(*entry) bool) (some bool) {
		for _, e := range j.byName[name] {
			if e.owner == "" && e.file().language == Rust && e.items[0].Keyword != "macro_rules" && keep(e) {
				if some = true; !slices.Contains(found.entries, e) {
					found.entries = append(found.entries, e)
				}
			}
		}
		return some
	}
	from := j.rust.ensure(item.parser, scope)
	modules := j.rust.follow(from, path)
	found.sure = modules == nil && isRustLibrary(path)
	for _, m := range modules {
		j.rust.search(from, m, name, func(holder *rustModule, name string) bool {
			declares := add(name, func(e *entry) bool { return e.file() == holder.file && e.scope == holder.scope })
			found.sure = found.sure || declares
			return declares
		}, func(i *rustImport, name string) {
			if isRustLibrary(i.prefix) {
				found.sure = found.sure || i.name != "*"
			} else {
				add(name, func(e *entry) bool { return e.container() == i.prefix[len(i.prefix)-1] })
			}
		})
	}
	j.imports[key] = found
	return found
}
