package proofsrc

import (
	"path"
	"strings"
)

// A Module is a Rust module that is declared in one file and written in another.
type Module struct {
	Name  string   // qualified within the declaring file
	Files []string // where it may be, by every path attribute and by its name
	// Named counts the first of Files that an attribute names. Those hold their own modules beside them, as a mod.rs does.
	Named int

	item Item
}

// Modules gives the modules that a Rust file declares with no body. The modules of a crate's
// root, or of a file that a path attribute names, lie beside it: say so with beside.
func (s *Source) Modules(beside bool) (modules []Module) {
	folders := map[string]string{} // of the inline modules
	for _, item := range s.Items {
		if s.Language != Rust || item.Keyword != "mod" {
			continue
		}
		p, d := item.parser, item.decl
		name := p.at(d.nameAt)
		from, folder := path.Dir(p.file.Path), strings.TrimSuffix(p.file.Path, ".rs")
		if beside || path.Base(folder) == "mod" {
			folder = from
		}
		if outer, ok := folders[strings.TrimSuffix(item.Name, "::"+name)]; ok && item.Name != name {
			from, folder = outer, outer
		}
		m, always := Module{Name: item.Name, item: item}, false
		for i := d.first; i < d.nameAt; i++ {
			if p.reads(i, "path", "=") && p.class(i+2) == literal {
				written := strings.Trim(strings.TrimPrefix(p.at(i+2), "r"), `#"`)
				m.Files, always = append(m.Files, path.Join(from, written)), always || p.at(i-1) == "["
			}
		}
		if d.body > 0 {
			folders[item.Name] = append(m.Files, path.Join(folder, name))[0]
			continue
		}
		if m.Named = len(m.Files); !always {
			m.Files = append(m.Files, path.Join(folder, name+".rs"), path.Join(folder, name, "mod.rs"))
		}
		modules = append(modules, m)
	}
	return modules
}

// A Member is a file of a crate.
type Member struct {
	File, Module string // Module is its path in the crate, empty for the root
	Parent       string // the file that declares it
}

// Crate follows the modules from a root; see Modules for beside. parsed gives nil for a file that is not there.
func Crate(root string, beside bool, parsed func(file string) *Source) (members []Member) {
	seen := map[string]bool{}
	var visit func(m Member, beside bool)
	visit = func(m Member, beside bool) {
		source := parsed(m.File)
		if source == nil || seen[m.File] {
			return
		}
		seen[m.File], members = true, append(members, m)
		for _, module := range source.Modules(beside) {
			for i, file := range module.Files {
				visit(Member{file, strings.TrimPrefix(m.Module+"::"+module.Name, "::"), m.File}, i < module.Named)
			}
		}
	}
	visit(Member{File: root}, beside)
	return members
}
