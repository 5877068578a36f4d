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
	return i.decl.body > 0 && i.Keyword == "fn" && !i.has("spec") && !i.has("proof") && !i.has("test")
}

// verusBlocks gives the tokens inside each verus! of a file.
func (p *parser) verusBlocks() (blocks []span.Span) {
	for at := 0; p.isVerus && at < len(p.tokens); at++ {
		if p.reads(at, verus, "!") && p.class(at+2) == opener {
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
	var words []Word
	for _, condition := range item.allConditions() {
		words = append(words, Word{Text: condition})
	}
	var starts []int
	for at := item.decl.nameAt + 1; at < item.decl.body; at = p.after(at) {
		if text := p.at(at); !p.isMember(at) && (p.language == Dafny && isDafnyClause(text) || p.language == Rust && isVerusClause(text)) {
			starts = append(starts, at)
		}
	}
	starts = append(starts, item.decl.body)
	r.read(span.Of(item.decl.nameAt, starts[0]), item.decl.nameAt, item.decl.nameAt+1)
	// A quantifier's variable keeps its number when a parameter or a result is added.
	r.count = firstQuantified
	for n, at := range starts[:len(starts)-1] {
		if p.at(at) == "requires" {
			words = append(words, r.read(span.Of(at, starts[n+1]), -1, -1)...)
		}
	}
	if words != nil {
		(&view{Project: j, item: item}).use(&part, &r, words)
	}
	return part
}

// firstQuantified is more than any routine has parameters.
const firstQuantified = 1 << 16
