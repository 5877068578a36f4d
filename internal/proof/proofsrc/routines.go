package proofsrc

import (
	"slices"

	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A Routine is a function or method that runs. Dafny and Verus show that it cannot fail, even if it promises
// nothing, for each call that meets its precondition. So that precondition is its Statement.
type Routine struct {
	meaning.Statement
	// Stored is false for a theorem, which is pinned whole, and for what no verifier checks.
	Stored bool
}

// addRoutines reads the routines of the Dafny sources and, if there is any Verus, of all the Rust.
func (j *Project) addRoutines(sources []*Source) {
	hasVerus := slices.ContainsFunc(sources, func(s *Source) bool { return s.parser.isVerus })
	for _, s := range sources {
		if s.Language != Dafny && (s.Language != Rust || !hasVerus) {
			continue
		}
		verified := s.parser.verusBlocks()
		for _, item := range s.Items {
			if !item.runs() {
				continue
			}
			routine := Routine{Statement: meaning.Statement{Place: item.place()}}
			routine.Text = item.parser.text(span.Of(item.decl.first, item.decl.body))
			if s.Language == Rust && !item.isUnderVerus(verified) {
				routine.Digest = meaning.Unverified
			} else {
				_, inherits := j.inherited(item)
				routine.Part, routine.Stored = j.precondition(item), !item.Proof && !inherits
			}
			j.Routines = append(j.Routines, routine)
		}
	}
}

func (i Item) runs() bool {
	if i.parser.language == Dafny {
		return i.decl.body > 0 && oneOf(i.Keyword, "method", "function", "predicate", "constructor", "iterator") && !i.has("ghost")
	}
	return i.decl.body > 0 && i.Keyword == "fn" && !i.hasModifier("spec") && !i.hasModifier("proof") && !i.isTest()
}

// verusBlocks gives the tokens inside each verus! of a file.
func (p *parser) verusBlocks() (blocks []span.Span) {
	for at := 0; p.isVerus && at < len(p.tokens); at++ {
		if p.at(at) == verus && p.callsMacro(at) {
			blocks, at = append(blocks, span.Of(at+2, p.pair(at+2))), max(at, p.pair(at+2))
		}
	}
	return blocks
}

func (i Item) isUnderVerus(blocks []span.Span) bool {
	return slices.ContainsFunc(blocks, func(b span.Span) bool { return b.Start < i.decl.first && i.decl.first < b.End }) ||
		i.has("verus_verify") || i.has("verus_spec") || i.outer != nil && i.outer.has("verus_verify")
}

// precondition is empty for a routine that takes any call, and is always compiled.
func (j *Project) precondition(item Item) (part meaning.Part) {
	p, r := item.parser, reading{parser: item.parser}
	signatureEnd, clauses, isPlain := item.contract()
	r.read(span.Of(item.decl.nameAt, signatureEnd), item.decl.nameAt, item.decl.nameAt+1)
	r.words = nil
	for _, condition := range item.allConditions() {
		r.words = append(r.words, Word{Text: condition})
	}
	for at := item.decl.first; at < item.decl.nameAt; at++ {
		if p.reads(at, "verus_spec", "(") && item.has("requires") {
			clauses = append(clauses, clause{meaning.Frame, span.Of(at+2, p.pair(at+1))})
		}
	}
	for _, c := range clauses {
		if c.kind == meaning.Requires || c.tokens.Start < item.decl.nameAt {
			r.readClause(c)
		}
	}
	switch v := (&view{Project: j, item: item}); {
	case len(r.words) == 0:
	case isPlain:
		v.useClauses(&part, &r)
	default:
		v.use(&part, &r, r.words)
	}
	return part
}
