package proofsrc

import "github.com/assay-dev/assay/internal/sys/span"

// proofSteps finds the statements that may stand in a Dafny expression and give it no other value: assert, reveal, calc
// and the call of a lemma. It gives the token after each, by its first.
func (r *reading) proofSteps(piece span.Span) map[int]int {
	if r.language != Dafny || r.whole {
		return nil
	}
	steps := map[int]int{}
	// In each open bracket, how many bindings still wait for their semicolon. The call in `var x := if a then b else F(c);` is a value.
	waiting := []int{0}
	for i := piece.Start; i < piece.End; i++ {
		here, next := &waiting[len(waiting)-1], i
		switch text := r.at(i); {
		case r.isMember(i):
		case text == "assert" || text == "reveal":
			next = r.afterAssertion(i, piece.End)
		case text == "calc":
			next = r.afterCalc(i)
		case oneOf(text, "var", "assume", "expect"), *here == 0 && r.reads(i, ":", "-"):
			*here++
		case text == ";":
			*here = max(*here-1, 0)
		case r.class(i) == opener:
			waiting = append(waiting, 0)
		case r.class(i) == closer && len(waiting) > 1:
			waiting = waiting[:len(waiting)-1]
		case *here == 0 && oneOf(r.at(i-1), "{", "}", "(", ";", "then", "else", "=>"):
			next = r.afterLemmaCall(i, piece.End)
		}
		if next > i {
			steps[i], i = next, next-1
		}
	}
	return steps
}

// afterAssertion steps over `assert e;`, `assert e by {...}` or `reveal f();`.
func (p *parser) afterAssertion(i, end int) int {
	for at := i; at < end && p.class(at) != closer; at = p.after(at) {
		if p.at(at) == ";" {
			return at + 1
		} else if p.reads(at, "by", "{") {
			return p.after(at + 1)
		}
	}
	return i
}

func (p *parser) afterCalc(i int) int {
	at := i + 1
	for p.isDafnyAttribute(at) || p.class(at) == symbol {
		at = p.after(at)
	}
	if p.at(at) != "{" {
		return i
	}
	return p.after(at)
}

// afterLemmaCall steps over `A.B(x);`, unless that semicolon ends a clause.
func (p *parser) afterLemmaCall(i, end int) int {
	at := i
	for p.class(at) == word && p.at(at+1) == "." {
		at += 2
	}
	if p.class(at) != word || p.at(at+1) != "(" || isDafnyClause(p.at(i)) {
		return i
	}
	if at = p.after(at + 1); p.at(at) != ";" || at+1 >= end || isDafnyClause(p.at(at+1)) {
		return i
	}
	return at + 1
}
