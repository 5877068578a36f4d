package proofsrc

import "github.com/assay-dev/assay/internal/sys/span"

// A nest is a bracket, or the stretch from an if to its else. A lemma may be called in either, whatever stands around it.
type nest struct {
	waiting []int // the bindings and assertions that still lack their semicolon
	isIf    bool
	// A lemma may also be called after a bar or in a lambda's clauses, whose ends do not show. Then nothing tells whose a semicolon is.
	hasBar, inDoubt bool
}

// proofSteps finds the statements that may stand in a Dafny expression and give it no other value: assert, reveal, calc
// and the call of a lemma. It gives the token after each, by its first. The call in `var x := if a then b else F(c);` is a value.
func (p *parser) proofSteps(piece span.Span) map[int]int {
	steps, nests := map[int]int{}, []nest{{}}
	for i := piece.Start; i < piece.End; i++ {
		here, next := &nests[len(nests)-1], i
		isBar := func(at int) bool { return oneOf(p.at(at), "|", "requires", "reads") }
		startsExpression := i == piece.Start || oneOf(p.at(i-1), "{", "}", "(", ";", "if", "then", "else", "=>", ":=")
		switch text := p.at(i); {
		case p.isMember(i):
		case text == "calc":
			next = p.afterCalc(i)
		case oneOf(text, "assert", "reveal", "var", "assume", "expect"), startsExpression && p.reads(i, ":", "-"):
			here.waiting = append(here.waiting, i)
		case len(here.waiting) > 0 && (text == ";" || p.reads(i, "by", "{")):
			if text == "by" {
				i = p.pair(i + 1)
			}
			first := here.waiting[len(here.waiting)-1]
			if here.waiting = here.waiting[:len(here.waiting)-1]; oneOf(p.at(first), "assert", "reveal") {
				steps[first] = i + 1
			}
			here.hasBar = here.hasBar && len(here.waiting) > 0
		case text == "if" || p.class(i) == opener:
			nests = append(nests, nest{isIf: text == "if"})
		case text == "else" && here.isIf:
			nests = nests[:len(nests)-1]
		case p.class(i) == closer:
			for isIf := true; isIf && len(nests) > 1; {
				isIf, nests = nests[len(nests)-1].isIf, nests[:len(nests)-1]
			}
		case len(here.waiting) > 0:
			here.inDoubt = here.inDoubt || here.hasBar && (isBar(i-1) || oneOf(p.at(i-1), "else", ";")) && p.afterLemmaCall(i, piece.End) > i
			here.hasBar = here.hasBar || isBar(i)
		case startsExpression && !here.inDoubt && p.at(i-1) != ":=":
			next = p.afterLemmaCall(i, piece.End)
		}
		if next > i {
			steps[i], i = next, next-1
		}
	}
	return steps
}

// addSpareBrackets adds the parentheses around a whole body, clause, branch or value, which group nothing.
func (p *parser) addSpareBrackets(steps map[int]int, piece span.Span) {
	for i := piece.Start; i < piece.End; i++ {
		last := p.pair(i)
		if p.at(i) != "(" || last <= i+1 || i > piece.Start && !oneOf(p.at(i-1), "{", "then", "else", ":=") ||
			last+1 < piece.End && !oneOf(p.at(last+1), "}", ")", "else", ";") {
			continue
		}
		at := i + 1
		for inBinders := false; at < last && (p.at(at) != "," || inBinders); at = p.after(at) {
			inBinders = oneOf(p.at(at), "forall", "exists") || inBinders && p.at(at) != "::"
		}
		if at == last { // it is no tuple
			steps[i], steps[last] = i+1, last+1
		}
	}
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
