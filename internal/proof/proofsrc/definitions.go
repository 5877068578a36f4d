package proofsrc

import (
	"slices"

	"github.com/assay-dev/assay/internal/sys/span"
)

// declare enters the definitions of a file under each name that can stand for them.
func (j *Project) declare(s *Source) {
	own := map[string]*entry{}
	for _, item := range slices.Concat(s.Items, s.minorItems()) {
		if !item.isDefinition() {
			continue
		}
		e := own[item.Name]
		if e == nil {
			e = &entry{index: -1}
			e.scope, e.owner = item.home()
			e.ownerIs, own[item.Name] = item.ownerKind(e.owner), e
		}
		e.items = append(e.items, item)
		for _, name := range append(item.Constructors(), s.Language.last(item.Name)) {
			if !slices.Contains(j.byName[name], e) {
				j.byName[name] = append(j.byName[name], e)
				j.enter(name, e)
			}
		}
		if item.Keyword == aliasKeyword {
			j.aliases[s.Language.last(item.Name)] = true
		}
		if item.outer != nil && item.outer.Keyword == "impl" && item.outer.implementsOperator() {
			j.implicit[e.owner] = append(j.implicit[e.owner], e)
		} else if item.has("type_invariant") {
			for _, name := range append(slices.Collect(s.parser.names(span.Of(item.decl.nameAt+1, item.headEnd()))), e.owner) {
				j.implicit[name] = append(j.implicit[name], e)
			}
		}
	}
}

// isDefinition leaves out proofs, which no statement depends on, and what merely holds other items.
func (i Item) isDefinition() bool {
	switch l := i.parser.language; {
	case l == Rust && l.last(i.Name) == "_":
		return false
	case l == Lean || l == Coq:
		return !i.Proof && !oneOf(i.Keyword, "Ltac", "Ltac2", "example") && i.parser.at(i.decl.nameAt) != i.Keyword
	case i.Keyword == "fn":
		return !i.has("proof") && !i.has("axiom") && !i.decl.harness
	}
	return !oneOf(i.Keyword, "mod", "module", "impl", "lemma", "colemma", "assume_specification")
}

// implementsOperator reports whether an impl decides what a comparison of its type means.
func (i Item) implementsOperator() bool {
	for at := i.decl.nameAt; at < i.decl.statementEnd && i.parser.at(at) != "for"; at++ {
		if oneOf(i.parser.at(at), "PartialEq", "PartialOrd", "Ord") && oneOf(i.parser.at(at+1), "for", "<") {
			return true
		}
	}
	return false
}

// Constructors gives the other names that a type declares: its cases, its fields, and what is mutual with it.
func (i Item) Constructors() (names []string) {
	p := i.parser
	isType := oneOf(i.Keyword, "datatype", "codatatype", "Inductive", "CoInductive", "Variant", "Record", "Structure", "Class")
	for at := i.decl.nameAt + 1; at < i.decl.statementEnd; at++ {
		before := p.at(at - 1)
		if p.class(at) == word && (isType && oneOf(before, "|", "=", ":=", "{", ";", "with") || i.Keyword == "Fixpoint" && before == "with") {
			names = append(names, p.at(at))
		}
	}
	return names
}

const aliasKeyword = "alias"

// minorItems gives what can change a statement's meaning and holds no site: a name that an
// import gives to something else, and a field of a Dafny class.
func (s *Source) minorItems() (items []Item) {
	p := s.parser
	add := func(keyword string, first, nameAt, last int, outer *Item) {
		name := p.at(nameAt)
		if outer != nil {
			name = p.qualify(outer.Name, name)
		}
		d := decl{name: name, keyword: keyword, first: first, nameAt: nameAt, last: last, statementEnd: last + 1}
		items = append(items, Item{Name: name, Keyword: keyword, Line: p.line(nameAt), parser: p, decl: d, outer: outer})
	}
	for at := 0; at < len(p.tokens); at++ {
		switch {
		case p.language == Rust && p.at(at) == "use":
			for end := p.useEnd(at); at < end; at++ {
				if p.at(at) == "as" && p.class(at+1) == word {
					add(aliasKeyword, at-1, at+1, at+1, s.around(at))
				}
			}
		case p.language == Dafny && p.at(at) == "import" && p.at(at+2) == "=":
			add(aliasKeyword, at, at+1, at+3, s.around(at))
		case p.language == Dafny && p.at(at) == "var" && p.at(at+2) == ":":
			if outer := s.around(at); outer != nil && outer.isType() {
				last := at + 3
				for !p.startsLine(last+1) && p.class(last+1) != closer {
					last = p.after(last+1) - 1
				}
				add("var", at, at+1, last, outer)
			}
		}
	}
	return items
}

// around gives the innermost item that holds a token, or nil.
func (s *Source) around(at int) *Item {
	n, _ := slices.BinarySearchFunc(s.Items, at+1, func(i Item, at int) int { return i.decl.first - at })
	if n == 0 {
		return nil
	}
	item := &s.Items[n-1]
	for item != nil && item.decl.last < at {
		item = item.outer
	}
	return item
}

// At gives the innermost item on a line, for a declaration that a verifier has placed.
func (s *Source) At(line int) (Item, bool) {
	p := s.parser
	if line < 1 || line > p.file.LineCount() {
		return Item{}, false
	}
	end := p.file.LineStart(line + 1)
	next, _ := slices.BinarySearchFunc(p.tokens, end, func(t token, end int) int { return int(t.start) - end })
	for at := next - 1; at >= 0 && p.line(at) == line; at-- {
		if item := s.around(at); item != nil {
			return *item, true
		}
	}
	return Item{}, false
}
