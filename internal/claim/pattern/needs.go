package pattern

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// needs gives texts of which every match of an expression holds one, or nil if it knows none.
// Looking for those costs a small part of running the expression, and most texts hold none.
func needs(re *syntax.Regexp) (texts []string) {
	switch re.Op { //nolint:exhaustive // the others can match without any one text
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase == 0 {
			return []string{string(re.Rune)}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return needs(re.Sub[0])
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			some := needs(sub)
			if some == nil {
				return nil
			}
			texts = append(texts, some...)
		}
	case syntax.OpConcat:
		for i, sub := range re.Sub {
			some := needs(sub)
			// The parser takes the common start out of alternatives, as in t(?:est|ry).
			if len(some) == 1 && sub.Op == syntax.OpLiteral && i+1 < len(re.Sub) {
				some = extend(some[0], re.Sub[i+1])
			}
			if shortest(some) > shortest(texts) {
				texts = some
			}
		}
	}
	return texts
}

// extend adds to a text what surely follows it in a match of the next expression.
func extend(start string, next *syntax.Regexp) (texts []string) {
	switch next.Op { //nolint:exhaustive // the others may start with anything
	case syntax.OpLiteral:
		if next.Flags&syntax.FoldCase == 0 {
			return []string{start + string(next.Rune)}
		}
	case syntax.OpCapture, syntax.OpConcat:
		return extend(start, next.Sub[0])
	case syntax.OpAlternate:
		for _, sub := range next.Sub {
			texts = append(texts, extend(start, sub)...)
		}
		return texts
	}
	return []string{start}
}

func shortest(texts []string) int {
	if len(texts) == 0 {
		return 0
	}
	return len(slices.MinFunc(texts, func(a, b string) int { return len(a) - len(b) }))
}

// mayBeIn is false only for a text that holds no match.
func (p *Pattern) mayBeIn(text string) bool {
	if p == nil {
		return false
	}
	needed := p.needed()
	return needed == nil || slices.ContainsFunc(needed, func(part string) bool { return strings.Contains(text, part) })
}
