package proofsrc

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// Names are resolved by their imports, and without types. In doubt a name means every definition that it could, so
// a statement may pin more than it needs, and a new definition that could shadow one is a change.

// An entry is the definitions of one name in one file: several, if conditions choose among them.
type entry struct {
	items []Item
	scope string // the module or namespace around it, within its file
	owner string // the type of which it is a member
	index int    // in the graph, or -1 until something reaches it

	ownerIs ownerKind

	// These are found when they are first asked for.
	node, ownerNode *node
	leads           []lead // of its signature
}

// An ownerKind says what stands for the type in the head of an impl.
type ownerKind uint8

const (
	typeName ownerKind = iota
	typeParameter
	macroParameter
)

func (i Item) ownerKind(owner string) ownerKind {
	switch {
	case owner == "" || i.outer.Keyword != "impl":
	case i.outer.headReads("$", owner):
		return macroParameter
	case i.outer.hasTypeParameter(owner):
		return typeParameter
	}
	return typeName
}

func (e *entry) file() *parser { return e.items[0].parser }

// container is the name that qualifies the entry from outside.
func (e *entry) container() string {
	p := e.file()
	switch {
	case e.owner != "":
		return e.owner
	case e.scope != "":
		return p.language.last(e.scope)
	}
	return path.Base(strings.TrimSuffix(strings.TrimSuffix(p.file.Path, path.Ext(p.file.Path)), "/mod"))
}

func (l Language) last(name string) string {
	if at := strings.LastIndex(name, l.separator()); at >= 0 {
		return name[at+len(l.separator()):]
	}
	return name
}

// home gives the module that holds an item, and the type of which it is a member.
func (i Item) home() (scope, owner string) {
	l, name := i.parser.language, i.Name
	if i.outer != nil && i.outer.isType() {
		name = i.outer.Name
		owner, _, _ = strings.Cut(strings.TrimPrefix(l.last(name), "<"), " as ")
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, l.last(name)), l.separator()), owner
}

// A view is the project's names as one item sees them.
type view struct {
	*Project
	item Item
	near []nearness // by node; nil until it is asked for
}

func (v *view) named(name string, keep func(*entry) bool) (found []*entry) {
	for _, e := range v.byName[name] {
		if e.file().language == v.item.parser.language && keep(e) {
			found = append(found, e)
		}
	}
	return found
}

// resolve gives the definitions that a word may mean.
func (v *view) resolve(p *parser, w Word) []*entry {
	if v.isProgram() {
		return v.narrow(p, w, v.candidates(p, w))
	}
	return v.candidates(p, w)
}

func (v *view) candidates(p *parser, w Word) []*entry {
	switch {
	case w.Text == "@" && p.language == Rust:
		return v.members("view")
	case p.language == Lean || p.language == Coq:
		return v.dotted(p, w)
	case !w.Name || v.byName[w.Text] == nil:
		return nil
	case p.language == Rust && p.isMember(w.at):
		return v.methods(p, w)
	case p.language == Rust:
		return v.rustCandidates(p, w)
	case !p.isMember(w.at):
		return v.dafnyPlain(w.Text)
	}
	if found := v.dafnyQualified(p.pathBefore(w.at), w.Text); found != nil {
		return found
	}
	return v.qualified(p.at(w.at-2), w.Text)
}

// pathBefore gives the names that qualify a word. The first may be a bracket, as in Vec::<u8>::new.
func (p *parser) pathBefore(at int) (path []string) {
	for ; p.at(at-1) == p.language.separator(); at -= 2 {
		path = append(path, p.at(at-2))
	}
	slices.Reverse(path)
	return path
}

// dotted reads a name that may start with a variable or with namespaces, and end in methods.
func (v *view) dotted(p *parser, w Word) (found []*entry) {
	if !w.Name && !strings.HasPrefix(w.Text, "$") {
		return nil
	}
	parts := strings.Split(w.Text, ".")
	for i, part := range parts {
		switch {
		case i > 0:
			found = append(found, v.qualified(parts[i-1], part)...)
		case p.isMember(w.at):
			found = append(found, v.members(part)...)
		case w.Name:
			found = append(found, v.plain(part)...)
		}
	}
	return found
}

func (v *view) qualified(qualifier, name string) []*entry {
	if qualifier == "Self" {
		_, qualifier = v.item.home()
	}
	if found := v.named(name, func(e *entry) bool { return e.container() == qualifier }); found != nil {
		return found
	}
	found := v.members(name)
	if found == nil && (oneOf(qualifier, "super", "crate", "self") || v.aliases[qualifier]) {
		return v.visible(name)
	}
	return found
}

func (v *view) plain(name string) []*entry {
	p := v.item.parser
	scope, _ := v.item.home()
	switch p.language {
	case Lean:
		for ; ; scope = scope[:max(strings.LastIndex(scope, "."), 0)] {
			if found := v.named(name, func(e *entry) bool { return e.scope == scope }); found != nil {
				return found
			} else if scope == "" {
				return v.named(name, func(e *entry) bool { return v.mentions(p)[e.container()] })
			}
		}
	case Rust:
		if own := v.named(name, func(e *entry) bool { return e.file() == p && e.scope == scope && e.owner == "" }); own != nil {
			return own
		}
	default: // in Coq an Import shadows even what the file declared
	}
	return v.visible(name)
}

// visible prefers the definitions of the item's own file, and of the modules that the file names.
func (v *view) visible(name string) []*entry {
	p := v.item.parser
	all := v.named(name, func(e *entry) bool { return e.owner == "" })
	imported := slices.DeleteFunc(slices.Clone(all), func(e *entry) bool { return e.file() != p && !v.mentions(p)[e.container()] })
	if len(imported) > 0 {
		return imported
	}
	return all
}

// members gives the methods of that name whose type is at hand, is not the project's, or may be any.
func (v *view) members(name string) []*entry {
	return v.named(name, func(e *entry) bool {
		switch {
		case e.file().language == Lean:
			return e.scope != "" && v.isNear(v.node(e.container()))
		case e.owner == "":
			return false
		case e.ownerIs == macroParameter:
			return !v.isProgram() || e.file() == v.item.parser || v.isNear(v.ownerNode(e))
		}
		return e.ownerIs == typeParameter || v.isNear(v.ownerNode(e)) || v.byName[e.owner] == nil
	})
}

// mentions gives every name in a file.
func (j *Project) mentions(p *parser) map[string]bool {
	if j.fileNames[p] == nil {
		j.fileNames[p] = map[string]bool{}
		for name := range p.names(span.Of(0, len(p.tokens))) {
			j.fileNames[p][name] = true
		}
	}
	return j.fileNames[p]
}

// names yields the words of some tokens, and each part of a dotted one.
func (p *parser) names(tokens span.Span) func(func(string) bool) {
	return func(yield func(string) bool) {
		for at := tokens.Start; at < tokens.End; at++ {
			if p.class(at) != word {
				continue
			}
			for part := range strings.SplitSeq(p.at(at), ".") {
				if !yield(part) {
					return
				}
			}
		}
	}
}
