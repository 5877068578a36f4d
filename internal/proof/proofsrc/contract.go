package proofsrc

import (
	"slices"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A clause is one condition of a contract, less its keyword, or else something like a whole modifies clause.
type clause struct {
	kind   meaning.ClauseKind
	tokens span.Span
}

// contract parts what follows the signature of a Dafny or Verus function. Only if it is plain is each clause sure to stand by itself.
func (i Item) contract() (signatureEnd int, clauses []clause, isPlain bool) {
	p, end := i.parser, i.headEnd()
	isClause := isVerusClause
	if p.language == Dafny && isDafnyRoutine(i.Keyword) {
		isClause = isDafnyClause
	} else if p.language != Rust || i.Keyword != "fn" {
		return end, nil, false
	}
	var starts []int
	for at := i.decl.nameAt + 1; at < end; at = p.after(at) {
		if isClause(p.at(at)) && !p.isMember(at) {
			starts = append(starts, at)
		}
	}
	starts = append(starts, end)
	isPlain = p.language == Rust || p.isPlainDafnyContract(span.Of(starts[0], end))
	for n, at := range starts[:len(starts)-1] {
		kind, conditions := meaning.ClauseKind(p.at(at)), []span.Span{span.Of(at+1, starts[n+1])}
		switch {
		case kind != meaning.Requires && kind != meaning.Ensures:
			kind, conditions[0].Start = meaning.Frame, at
		case p.language == Rust:
			conditions = p.operands(conditions[0])
		default:
			conditions = p.conjuncts(conditions[0])
		}
		for _, tokens := range conditions {
			clauses = append(clauses, clause{kind, tokens})
		}
	}
	return starts[0], clauses, isPlain
}

// isPlainDafnyContract is false if a requires may be a lambda's, or is qualified as in `yield requires`.
func (p *parser) isPlainDafnyContract(clauses span.Span) bool {
	lambdas := 0
	for at := clauses.Start; at < clauses.End; at = p.after(at) {
		switch text := p.at(at); {
		case text == "free" || text == "yield":
			return false
		case text == "case":
			lambdas--
		case text == "=>" && p.at(at-1) != "=":
			lambdas++
		}
	}
	return lambdas <= 0
}

// conjuncts parts a Dafny condition at each &&, unless anything in it binds more loosely. A quantifier takes all that follows it.
func (p *parser) conjuncts(condition span.Span) (parts []span.Span) {
	start := condition.Start
	for at := start; at < condition.End && !oneOf(p.at(at), "forall", "exists"); at = p.after(at) {
		switch text := p.at(at); {
		case oneOf(text, "||", "=>", "if", "match", "var", "assert", "assume", "expect", "reveal", "calc", "set", "iset", "map", "imap", ":"),
			text == ";" && at+1 < condition.End, p.reads(at, "<", "=", "="), p.class(at) == symbol && text[0] >= utf8.RuneSelf:
			return []span.Span{condition}
		case p.reads(at, "&", "&"):
			parts, start = append(parts, span.Of(start, at)), at+2
		}
	}
	return append(parts, span.Of(start, condition.End))
}

// operands parts a Rust list at its commas, but not at those among a closure's parameters or a type's arguments.
func (p *parser) operands(list span.Span) (parts []span.Span) {
	start := list.Start
	for at := start; at < list.End; at = p.after(at) {
		before := p.at(at - 1)
		startsOperand := at == start || p.class(at-1) == symbol && !oneOf(before, "@", "?") || oneOf(before, "forall", "exists", "choose", "move")
		switch text := p.at(at); {
		case text == ",":
			parts, start = append(parts, span.Of(start, at)), at+1
		case text == "|" && startsOperand && (before != "||" || p.gap(at) != ""):
			for at++; at < list.End && p.at(at) != "|"; {
				at = p.after(at)
			}
		case text == "<" && (startsOperand || isCapitalised(before)):
			at = max(at, p.afterTypeArguments(at)-1)
		}
	}
	return append(parts, span.Of(start, list.End))
}

// firstQuantified is more than any function has parameters.
const firstQuantified = 1 << 16

// readClause spells a clause after its kind. What it binds ends with it, and is numbered alike wherever the clause stands.
func (r *reading) readClause(c clause) {
	from, bound, count := len(r.words), len(r.bound), r.count
	r.words, r.count = append(r.words, Word{Text: string(c.kind), at: c.tokens.Start}), firstQuantified
	if len(r.read(c.tokens, -1, -1)) == 0 {
		r.words = r.words[:from]
	} else if c.kind != meaning.Frame {
		r.terms = append(r.terms, term{c.kind, span.Of(from, len(r.words))})
	}
	r.bound, r.count = r.bound[:bound], count
}

// A term is a clause that requires or ensures something, as a range of a reading's words.
type term struct {
	kind  meaning.ClauseKind
	words span.Span
}

// except gives a reading's words, less its terms of some kinds.
func (r *reading) except(kinds ...meaning.ClauseKind) (words []Word) {
	from := 0
	for _, c := range r.terms {
		if slices.Contains(kinds, c.kind) {
			words, from = append(words, r.words[from:c.words.Start]...), c.words.End
		}
	}
	return append(words, r.words[from:]...)
}

// useClauses is use for all of a reading, whose terms it pins one by one.
func (v *view) useClauses(part *meaning.Part, r *reading) {
	add := func(kind meaning.ClauseKind, words []Word) {
		var own meaning.Part
		v.use(&own, r, words)
		c := meaning.Clause{Kind: kind, Digest: own.Digest}
		for _, definition := range own.Uses {
			c.Uses = append(c.Uses, part.Use(definition))
		}
		part.Clauses = append(part.Clauses, c)
	}
	add(meaning.Frame, r.except(meaning.Requires, meaning.Ensures))
	for _, c := range r.terms {
		add(c.kind, r.words[c.words.Start:c.words.End])
	}
	part.Digest = meaning.Digest(spelling(r.words))
}

// provesContract reports whether a verifier checks each clause of an item against its own body.
// Nobody checks one that is added to a trusted function, and one that is added to a trait binds its trusted impls too.
func (i Item) provesContract() bool {
	_, _, isPlain := i.contract()
	return isPlain && i.Proof && !i.decl.harness && len(i.Sites) == 0 && (i.outer == nil || i.outer.Keyword != "trait")
}
