package proofsrc

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/span"
)

// Pin digests the statement as Digest does, but not its name, its hints, nor the names of its variables.
func (i Item) Pin() string {
	r := reading{parser: i.parser}
	i.readStatement(&r)
	return digest.Tagged(spelling(r.words))
}

// Text is the item as it is written, without its proof.
func (i Item) Text() string {
	return i.parser.text(span.Of(i.decl.first, i.definitionOrStatementEnd()))
}

func (i Item) statementEnd() int {
	if i.decl.harness {
		return i.decl.last + 1
	}
	return i.headEnd()
}

// headEnd is the first token after an item's signature and contract. A type or a constant is all head.
func (i Item) headEnd() int {
	p, d := i.parser, i.decl
	switch {
	case p.language == Lean && oneOf(d.keyword, "def", "abbrev", "opaque", "instance"):
		return p.leanProofStart(d.nameAt, d.last+1)
	case p.language == Coq && oneOf(d.keyword, "Definition", "Fixpoint", "Function", "Let"):
		at := d.nameAt
		for at < d.statementEnd && p.at(at) != ":=" {
			at = p.after(at)
		}
		return at
	case d.body > 0 && (d.keyword == "fn" || isDafnyRoutine(d.keyword)):
		return d.body
	}
	return d.statementEnd
}

// definitionEnd leaves out a body that no statement can see: that of a method, a lemma or a container.
func (i Item) definitionEnd() int {
	p, d := i.parser, i.decl
	switch {
	case p.language == Lean || p.language == Coq:
		return d.last + 1
	case d.keyword == "fn" && (!p.isVerus || i.has("spec")):
		return d.last + 1
	case d.body > 0 && oneOf(d.keyword, "function", "predicate", "copredicate"):
		return p.after(d.body)
	}
	return i.headEnd()
}

// has reports whether a word stands before the item's name, in an attribute or as a modifier.
func (i Item) has(text string) bool {
	for at := i.decl.first; at < i.decl.nameAt; at++ {
		if i.parser.at(at) == text {
			return true
		}
	}
	return false
}

// hasModifier is has for a word outside the attributes.
func (i Item) hasModifier(text string) bool {
	for at := i.decl.first; at < i.decl.nameAt; at = i.parser.after(at) {
		if i.parser.at(at) == text {
			return true
		}
	}
	return false
}

// IsTheorem reports whether an item is a proof that others can use by name. One that is private to its file is a step of some other.
func (i Item) IsTheorem() bool {
	isPrivate := i.parser.language == Lean && i.has("private") || i.parser.language == Coq && (i.has("Local") || i.has("local"))
	return i.Proof && !isPrivate && i.parser.at(i.decl.nameAt) != i.Keyword
}

// readHead reads what the item takes from around it, and then its signature and contract, whose words it gives.
func (i Item) readHead(r *reading) []Word {
	p, d := i.parser, i.decl
	for outer := i.outer; outer != nil; outer = outer.outer {
		if outer.isType() {
			r.read(span.Of(outer.decl.first, outer.decl.statementEnd), -1, outer.decl.nameAt+1)
		}
	}
	for _, condition := range i.conditions() {
		r.words = append(r.words, Word{Text: condition})
	}
	for _, piece := range i.premises() {
		r.read(piece, -1, piece.Start)
	}
	first := d.first
	if (p.language == Lean || p.language == Coq) && !r.whole {
		first = d.nameAt
	}
	from := len(r.words)
	signatureEnd, clauses, _ := i.contract()
	r.read(span.Of(first, signatureEnd), d.nameAt, d.nameAt+1)
	for _, c := range clauses {
		r.readClause(c)
	}
	return r.words[from:]
}

func (i Item) readStatement(r *reading) {
	i.readHead(r)
	r.read(span.Of(i.headEnd(), i.statementEnd()), -1, -1)
}

func (i Item) isType() bool {
	return oneOf(i.Keyword, "impl", "trait", "class", "datatype", "codatatype", "newtype", "type") && i.parser.language != Lean
}

// premises gives the variables of the item's sections that its head needs, and all their hypotheses.
func (i Item) premises() (pieces []span.Span) {
	p, needed := i.parser, map[string]bool{}
	need := func(s span.Span) {
		for at := s.Start; at < s.End; at++ {
			first, _, _ := strings.Cut(p.at(at), ".")
			needed[first] = p.class(at) == word
		}
	}
	if i.decl.premises != nil {
		need(span.Of(i.decl.nameAt+1, i.definitionOrStatementEnd()))
	}
	for part := i.decl.premises; part != nil; part = part.before {
		list := span.Of(part.tokens.Start+1, part.tokens.End)
		if p.language == Coq {
			pieces = append(pieces, list)
			continue
		}
		if p.at(part.tokens.Start) == "include" {
			need(list)
			continue
		}
		for end := list.End; end > list.Start; {
			group := span.Of(min(p.pair(end-1), end-1), end)
			if p.bindsAny(group, needed) {
				pieces = append(pieces, group)
				need(group)
			}
			end = group.Start
		}
	}
	slices.Reverse(pieces)
	return pieces
}

func (i Item) definitionOrStatementEnd() int {
	if i.Proof {
		return i.statementEnd()
	}
	return i.definitionEnd()
}

// bindsAny reports whether Lean takes a group of a variable command: it binds a needed name, or is an instance about one.
func (p *parser) bindsAny(group span.Span, needed map[string]bool) bool {
	for at := group.Start + 1; at < group.End && (p.at(at) != ":" || p.at(group.Start) == "["); at++ {
		if needed[p.at(at)] {
			return true
		}
	}
	return false
}

// mayBeCode reports whether an item is a function that a statement could be about. One that gives
// a truth value or a type says something itself, and so does all that is written for the verifier.
func (i Item) mayBeCode() bool {
	p, d := i.parser, i.decl
	result, takesArguments := "", d.premises != nil
	for at := d.nameAt + 1; at < i.headEnd() && !isDafnyClause(p.at(at)); at = p.after(at) {
		switch text := p.at(at); {
		case text == "(" && result == "":
			takesArguments = takesArguments || p.pair(at) > at+1 || i.outer != nil && i.outer.isType()
		case text == ":" && p.language != Rust, text == "->", text == "→":
			takesArguments = takesArguments || text != ":" && p.language != Rust
			if result = p.at(at + 1); result == "(" && p.at(at+3) == ":" {
				result = p.at(at + 4)
			}
		}
	}
	switch {
	case oneOf(result, "bool", "Bool", "Prop", "Type", "Sort", "Set", "Decidable"):
		return false
	case p.language == Rust:
		isGetter := p.reads(d.nameAt+1, "(", "&", "self", ")")
		return d.keyword == "fn" && !i.has("spec") && !isGetter && !i.isForChecks()
	case p.language == Dafny:
		return d.keyword == "function" && takesArguments && !i.has("ghost")
	}
	return oneOf(d.keyword, "def", "abbrev", "Definition", "Fixpoint", "Function") && takesArguments && result != ""
}
