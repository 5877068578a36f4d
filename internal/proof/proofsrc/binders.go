package proofsrc

import (
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A binder is where a variable is known, in tokens.
type binder struct {
	known  span.Span
	isType bool
}

// binders gives the tokens of a range that bind a variable. Parameters start at the token params,
// if that is in the range. A binder that is missed only keeps its name.
func (p *parser) binders(r span.Span, params int) map[int]binder {
	found := map[int]binder{}
	scopes := []int{len(p.tokens)}
	for i := r.Start; i < r.End; i++ {
		for len(scopes) > 1 && scopes[len(scopes)-1] <= i {
			scopes = scopes[:len(scopes)-1]
		}
		end := scopes[len(scopes)-1]
		bind := func(at int) {
			if p.class(at) == word && !strings.Contains(p.at(at), ".") && !unicode.IsDigit(rune(p.at(at)[0])) {
				found[at] = binder{known: p.scope(i, end)}
			}
		}
		switch {
		case p.language == Rust || p.language == Dafny:
			p.bindTyped(i, params, bind)
			if i == params {
				for at := range p.typeParameters(i) {
					found[at] = binder{span.Of(r.Start, end), true}
				}
			}
		case i == params:
			p.bindRun(i, bind)
		case oneOf(p.at(i), "∀", "∃", "Σ", "λ", "fun", "forall", "exists", "exists2", "let", "have", "fix", "cofix"):
			p.bindRun(i+1, bind)
		case p.printed:
			p.bindPrinted(i, bind)
		}
		if p.class(i) == opener {
			scopes = append(scopes, p.pair(i))
		}
	}
	return found
}

// scope gives where the variables of a keyword are known, in a bracket that ends at a token. In `let n = n + 1;` the second n is another.
func (p *parser) scope(i, end int) span.Span {
	isLet := p.language == Rust && p.at(i) == "let" && !oneOf(p.at(i-1), "if", "while", "&") || p.language == Dafny && p.at(i) == "var"
	isLoop := p.language == Rust && p.at(i) == "for"
	for at := i; (isLet || isLoop) && at < end && !p.reads(at, ":", "|"); at = p.after(at) {
		if isLet && p.at(at) == ";" {
			return span.Of(at, end)
		} else if isLoop && p.at(at) == "{" {
			return span.Of(at, p.pair(at))
		}
	}
	return span.Of(i, end)
}

// bindRun reads Lean's and Coq's `a b (c d : T) {e} [f : C]`.
func (p *parser) bindRun(i int, bind func(int)) {
	for ; ; i = p.after(i) {
		switch text := p.at(i); {
		case oneOf(text, "!", "`", "⦃", "⦄", "rec", "mut"):
		case p.class(i) == word && !oneOf(text, "in", "with", "where", "extends"):
			bind(i)
		case p.class(i) == opener:
			last := i + 1
			for p.class(last) == word {
				last++
			}
			if p.at(last) == ":" || text == "{" && last == p.pair(i) && p.at(i+1) != "struct" {
				for at := i + 1; at < last; at++ {
					bind(at)
				}
			}
		default:
			return
		}
	}
}

// bindPrinted reads the patterns of a match as Coq prints them, where they never nest.
func (p *parser) bindPrinted(i int, bind func(int)) {
	switch {
	case p.at(i) == "as":
		bind(i + 1)
	case p.at(i) == "|":
		first := i + 2
		if p.at(i+1) == "@" {
			first++
		}
		for at := first; p.class(at) == word; at++ {
			bind(at)
		}
	}
}

// bindTyped reads Rust's and Dafny's parameters, results, local variables, closures and quantifiers.
func (p *parser) bindTyped(i, params int, bind func(int)) {
	var list func(from int, ends ...string)
	list = func(from int, ends ...string) {
		for at, starts := from, true; at < len(p.tokens) && p.class(at) != closer && !oneOf(p.at(at), ends...); at = p.after(at) {
			text := p.at(at)
			if oneOf(text, "mut", "ghost", "tracked", "&") {
				continue
			}
			switch {
			case text == ":": // the commas in a type part no variables
				at = p.afterType(at+1) - 1
			case starts && text == "(":
				list(at + 1)
			case starts && text != "self" && (p.language == Dafny || !isCapitalised(text)) && oneOf(p.at(at+1), append(ends, ":", ",", ")")...):
				bind(at)
			}
			starts = text == ","
		}
	}
	switch text := p.at(i); {
	case i == params:
		for at := i; at < len(p.tokens) && p.at(at) != "{" && p.class(at) != closer && !isVerusClause(p.at(at)) && !isDafnyClause(p.at(at)); at = p.after(at) {
			if p.at(at) == "(" && p.isTypedList(at) {
				list(at + 1)
			} else if p.at(at) == "=" && p.at(at+2) == ":" { // a subset type
				bind(at + 1)
			}
		}
	case text == "returns" && p.language == Dafny && p.at(i+1) == "(":
		list(i + 2)
	case text == "for" && p.language == Rust && p.class(i-1) != word && p.at(i-1) != ">" && p.at(i+1) != "<":
		list(i+1, "in")
	case text == "let", text == "var":
		list(i+1, "=", ":=", ";", "|")
	case p.language == Dafny && oneOf(text, "forall", "exists", "set", "iset", "map", "imap"):
		list(i+1, "|", "::", "<", ">", "{", ";", "ensures")
	case p.language == Rust && text == "|" && oneOf(p.at(i-1), "forall", "exists", "choose", "move", "(", ",", "="):
		list(i+1, "|")
	}
}

// isTypedList tells parameters from a tuple of types.
func (p *parser) isTypedList(opening int) bool {
	for at := opening + 1; at < p.pair(opening); at = p.after(at) {
		if p.at(at) == ":" {
			return true
		}
	}
	return false
}
