package proofsrc

import (
	"slices"
	"strings"
)

// rustCandidates gives what a word may mean that is neither a field nor a method after a dot.
func (v *view) rustCandidates(p *parser, w Word) []*entry {
	if p.at(w.at-1) == "$" { // a macro's parameter
		return nil
	}
	path, isMacro := p.pathBefore(w.at), p.callsMacro(w.at)
	if !isMacro && p == v.item.parser && !v.item.importsInside(w.at) {
		if found := v.imported(v.item, path, w.Text); found.sure {
			return slices.Clone(found.entries)
		}
	}
	if path == nil && p.at(w.at+1) == "::" && isRustLibrary([]string{w.Text}) {
		return nil
	} else if path == nil {
		return v.plain(w.Text)
	}
	last := len(path) - 1
	if path[last] == "Self" || !isCapitalised(path[last]) || last > 0 && (isCapitalised(path[last-1]) || path[last-1] == ">") {
		return v.qualified(path[last], w.Text)
	}
	return v.associated(path[:last], path[last], w.Text)
}

func (p *parser) callsMacro(name int) bool { return p.at(name+1) == "!" && p.class(name+2) == opener }

// isPassed reports whether a name is a whole argument or value.
func (p *parser) isPassed(name int) bool {
	return oneOf(p.at(name-1), "(", ",", "=") && oneOf(p.at(name+1), ")", ",", ";")
}

// methods gives what a word after a dot may mean. Unless it is called it is a field, which is pinned with its type.
func (v *view) methods(p *parser, w Word) []*entry {
	if !oneOf(p.at(w.at+1), "(", "::") {
		return nil
	}
	found := v.members(w.Text)
	if _, owner := v.item.home(); p.at(w.at-2) == "self" && owner != "" && v.item.outer.Keyword == "impl" && v.item.ownerKind(owner) == typeName {
		if slices.ContainsFunc(found, func(e *entry) bool { return e.owner == owner && e.file() == p }) { // or else it may be a Deref's
			return slices.DeleteFunc(found, func(e *entry) bool { return e.owner != owner && e.isOfOneType() && !v.isAlias(e.owner) })
		}
	}
	return found
}

func (j *Project) isAlias(name string) bool {
	return slices.ContainsFunc(j.byName[name], standsForOthers)
}

// isOfOneType is false of a trait's own member, and of one in an impl for a parameter.
func (e *entry) isOfOneType() bool {
	return e.ownerIs == typeName && e.items[0].outer.Keyword != "trait"
}

// importsInside reports whether a token is in the body of an item with imports of its own, which hide those of its module.
func (i Item) importsInside(at int) bool {
	if at <= i.headEnd() {
		return false
	}
	uses := i.parser.uses
	n, _ := slices.BinarySearch(uses, i.headEnd())
	return n < len(uses) && uses[n] < i.decl.last
}

// associated resolves Type::name. Only a type parameter, an alias or a trait can stand for another type.
func (v *view) associated(path []string, owner, name string) []*entry {
	types := v.imported(v.item, path, owner)
	if !types.sure {
		types.entries = v.plain(owner)
	}
	if v.item.hasTypeParameter(owner) || slices.ContainsFunc(types.entries, standsForOthers) {
		return append(v.members(name), v.named(name, func(e *entry) bool { return e.container() == owner })...)
	}
	if own := v.named(name, func(e *entry) bool { return e.container() == owner && !v.isOfOther(e, types) }); own != nil {
		return own
	}
	return slices.DeleteFunc(v.members(name), func(e *entry) bool {
		_, trait := e.items[0].outer.implemented()
		return trait != owner && e.isOfOneType()
	})
}

// implemented gives the type of an impl, and its trait if it has one.
func (i Item) implemented() (owner, trait string) {
	owner, trait, _ = strings.Cut(strings.TrimSuffix(strings.TrimPrefix(Rust.last(i.Name), "<"), ">"), " as ")
	return owner, trait
}

func standsForOthers(e *entry) bool { return oneOf(e.items[0].Keyword, "type", "trait", aliasKeyword) }

// isOfOther reports whether a member's type is surely none of some that have its name.
func (j *Project) isOfOther(member *entry, types imported) bool {
	own := j.ownTypes(member)
	return own != nil && types.sure && !slices.ContainsFunc(types.entries, func(e *entry) bool { return standsForOthers(e) || slices.Contains(own, e) })
}

// ownTypes gives the declarations of the type in whose impl a member stands, or nil if imports do not tell.
func (j *Project) ownTypes(member *entry) []*entry {
	impl := member.items[0].outer
	if member.owner == "" || impl.Keyword != "impl" || member.ownerIs != typeName || impl.headReads("::", member.owner) {
		return nil
	}
	if own := j.imported(*impl, nil, member.owner); own.sure && !slices.ContainsFunc(own.entries, standsForOthers) {
		return own.entries
	}
	return nil
}

func (i Item) headReads(texts ...string) bool {
	for at := i.decl.nameAt; at < i.decl.statementEnd; at++ {
		if i.parser.reads(at, texts...) {
			return true
		}
	}
	return false
}
