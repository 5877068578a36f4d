package jsscan

import (
	"slices"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// This file keeps the functions in a table, or in the object that a factory returns, apart from the code that makes the object.
// To look at such an object runs none of them.

// A fate is what becomes of a value.
type fate uint8

const (
	handedOn  fate = iota + 1 // it is called, or goes where any of its functions may be
	yielded                   // it is the value or the result of the part that holds it
	inspected                 // it is only tested, or its properties are taken by name
)

// closes reports whether a value with this fate is only inspected, given whether that of its part is.
func (f fate) closes(partClosed bool) bool { return f == inspected || f == yielded && partClosed }

// findYields notes the expressions that give a declaration of the module its value or its result.
func (s *scanner) findYields(p *part) {
	switch {
	case p.holdsFunction():
		for _, at := range s.results(p) {
			p.yields, s.yields[at] = true, true
			s.members(s.literal(at), nil)
		}
	case p.value > 0 && !p.class:
		p.yields, s.yields[p.value] = true, true
	}
}

// results gives the first token of each expression that the function p returns.
func (s *scanner) results(p *part) (found []int) {
	body := s.pair(s.parameters(p.from, p.to)) + 1
	if s.kind(body) == kindArrow {
		body++
	}
	if s.kind(body) == '(' && s.kind(body+1) == '{' && s.is(s.pair(body)+1, ";,") {
		return []int{body + 1}
	}
	if s.kind(body) != '{' {
		return []int{body}
	}
	for i := body + 1; i < s.pair(body); i++ {
		if s.isBody(i) {
			i = s.pair(i)
		} else if s.text(i) == "return" && s.kind(i-1) != '.' && !s.isKey(i) {
			found = append(found, i+1)
		}
	}
	return found
}

// literal gives the object literal that is returned at i, itself or as a local constant with no other use than of its properties.
// It gives -1 for anything else.
func (s *scanner) literal(i int) int {
	if s.kind(i) == '{' && s.is(s.pair(i)+1, ";)") {
		return i
	}
	open := -1
	for at := s.parent(i); s.kind(i+1) == ';' && at >= 0 && at < s.pair(s.parent(i)); at++ {
		switch {
		case s.text(at) != s.text(i) || s.kind(at-1) == '.' || at == i || s.property(at) != "":
		case s.text(at-1) == "const" && s.kind(at+2) == '{' && s.kind(s.pair(at+2)+1) == ';':
			open = at + 2
		default:
			return -1
		}
	}
	return open
}

// members makes a part of each property of the literal at open that is a function or a name. outer are the keys that lead to the literal.
func (s *scanner) members(open int, outer []string) {
	if s.kind(open) != '{' {
		return
	}
	for _, item := range s.items(open) {
		name := s.memberName(item)
		if !s.is(name, "ws") || wordlist.In(s.name(name), calledByTheLanguage) {
			continue
		}
		keys := append(slices.Clip(outer), s.name(name))
		if runs, names := s.readProperty(item, keys); runs || names {
			p := s.newPart("", item, s.itemEnd(item), inline)
			p.keys, p.yields, p.dormant = keys, true, runs
		}
	}
}

// readProperty tells whether the property at item is a function, or only a name. It makes members of a literal that it holds.
func (s *scanner) readProperty(item int, keys []string) (function, name bool) {
	value, end := s.memberName(item), s.itemEnd(item)
	if s.kind(value+1) == '(' {
		return s.text(item) != "get" || value == item, false // to look at a getter runs it
	}
	if s.kind(value+1) == ':' {
		value += 2
	}
	if s.kind(value) == '{' && s.pair(value) == end {
		s.members(value, keys)
	}
	name = s.kind(value) == kindWord && s.kind(end) == kindWord && s.chainStart(end) == value
	s.yields[value] = name
	return s.isFunction(value), name
}

// fate tells what becomes of the value of the expression between two tokens.
func (g *graph) fate(m *module, first, last, hops int) fate {
	next := last + 1
	if m.kind(next) == '.' && m.kind(next+1) != kindWord {
		next++ // ?.( or ?.[
	}
	before := first - 1
	switch {
	case m.kind(next) == '[':
		return g.fate(m, first, m.pair(next), hops)
	case m.kind(next) == '.' && !wordlist.In(m.text(next+1), "call apply bind"):
		return inspected
	case m.is(next, ".(t"):
	case m.isTested(first, next):
		return inspected
	case m.is(next, ":e") || m.is(next, ";,)}") && m.is(before, ":e") && !m.isKey(before-1):
		// It is one choice for a value.
		if start := m.choiceStart(first); start != first || m.itemEnd(first) != last {
			return g.fate(m, start, m.itemEnd(first), hops)
		}
	case !m.is(next, ";,)}"):
	case m.text(before) == "await":
		return g.fate(m, before, last, hops)
	case m.yields[first]:
		return yielded
	case m.kind(before) == '=' && m.kind(before-1) == '}':
		return m.patternFate(m.pair(before - 1))
	case hops == 0:
	case m.kind(before) == '=' && m.text(before-2) == "const" && m.inFunction(first):
		return g.variableFate(m, m.placesIn(m.text(before-1), m.scope(before)), m.owner(first), hops-1)
	case m.is(before, "(,") && m.kind(m.parent(first)) == '(':
		return g.argumentFate(m, first, hops-1)
	}
	return handedOn
}

// choiceStart gives the first token of the expression, such as `a ? b : c` or `a ?? b`, that has the one at i as an operand.
func (p *program) choiceStart(i int) int {
	for i-1 > p.parent(i) && !p.is(i-1, "=,;a") && p.text(i-1) != "return" && !p.isKey(i-2) {
		i = min(i-1, p.pair(i-1))
	}
	return i
}

// isTested reports whether only the truth, the type or the identity of the value from first up to next is used.
func (p *program) isTested(first, next int) bool {
	open := p.parent(first)
	return p.kind(first-1) == '!' || p.text(first-1) == "typeof" || p.is(next, "?o") || p.doubled(next, "&") && p.kind(next+2) != '=' ||
		p.is(next, ")e") && p.kind(open) == '(' && wordlist.In(p.text(open-1), "if while") && p.before(first, "=") < 0
}

// patternFate is the fate of a value that is taken apart by the pattern at open, whose keys count as mentions.
func (p *program) patternFate(open int) fate {
	if p.isPattern(open) && !slices.ContainsFunc(p.items(open), func(key int) bool { return p.kind(key) != kindWord || p.kind(key+2) == '{' }) {
		return inspected
	}
	return handedOn
}

// variableFate joins the fates of the uses of a variable that gets its value in owner.
func (g *graph) variableFate(m *module, uses []int, owner *part, hops int) fate {
	joined := inspected
	for _, at := range uses {
		if m.owner(at).isInStep() {
			continue
		}
		f := g.fate(m, at, at, hops)
		if f == handedOn || f == yielded && m.owner(at) != owner {
			return handedOn
		}
		joined = min(joined, f)
	}
	return joined
}

// argumentFate follows the argument at a token into the project's own function.
func (g *graph) argumentFate(m *module, at, hops int) fate {
	open := m.parent(at)
	if !m.callsName(open) {
		return handedOn
	}
	n, callees := slices.Index(m.items(open), at), g.called(m, open-1)
	if n < 0 || len(callees) != 1 || !callees[0].holdsFunction() {
		return handedOn
	}
	callee := callees[0]
	s := callee.module
	list := s.parameters(callee.from, callee.to)
	switch parameters := s.items(list); {
	case n >= len(parameters):
	case s.kind(parameters[n]) == '{':
		return s.patternFate(parameters[n])
	case s.kind(parameters[n]) == kindWord:
		return g.variableFate(s, s.placesIn(s.text(parameters[n]), alias{from: parameters[n] + 1, to: callee.to}), nil, hops)
	}
	return handedOn
}

// mentionFate is the fate of the property that a token of part.mentions names.
func (g *graph) mentionFate(m *module, at int) fate {
	if m.kind(at) == kindWord && m.kind(at-1) != '.' || m.mention(at) == anyProperty {
		return handedOn
	}
	if m.fates[at] == 0 {
		m.fates[at] = g.fate(m, m.chainStart(at), m.pair(at), maxHops)
	}
	return m.fates[at]
}

// edgeTo makes the edge for a name, at a token of p, that leads to t.
func (g *graph) edgeTo(p *part, at int, t target) edge {
	m, e, last := p.module, edge{target: t, at: at, fate: handedOn}, at
	if t.property == "" && m.property(at) != "" {
		last += 2 // an export of a module that was imported whole
	} else if t.property != m.property(at) {
		return e
	}
	switch {
	case !t.holdsFunction() && !t.local:
		if t.yields {
			e.fate = g.fate(m, at, last, maxHops)
		}
	case m.kind(last+1) == '(' && t.yields:
		e.fate = g.fate(m, at, m.pair(last+1), maxHops)
	case m.yields[at] && last == p.to && (p.keys != nil || p.access == method):
		e.fate, e.dormant = yielded, true
	}
	return e
}
