package jsscan

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// This file finds state in the objects and closures that a module makes as it loads.

// useLasting reports a call, at a token of p, that advances such an object or closure.
func (g *graph) useLasting(p *part, at int, t target) {
	m := p.module
	if t.value <= 0 || m.kind(at+1) != '(' && (m.kind(at+1) != '.' || m.kind(at+3) != '(') || m.runsOnLoad(at) {
		return
	}
	name := strings.TrimSuffix(m.text(at)+"."+t.property, ".")
	switch {
	case slices.ContainsFunc(g.classesOf(t), func(class *part) bool { return class.method(t.property).advancesThis() }):
		m.record(p, at, name, effect{rule: &detrule.GlobalState, does: "changes an object that outlives the call", sure: true})
	case g.advancesClosure(t):
		m.record(p, at, name, effect{rule: &detrule.GlobalState, does: "changes a closure's variable that outlives the call", sure: true})
	}
}

// classesOf gives the class of which a module's variable starts as an instance.
func (g *graph) classesOf(t target) (classes []*part) {
	if m := t.module; t.value > 0 && m.text(t.value) == "new" {
		return g.called(m, t.value+1)
	}
	return nil
}

// advancesThis reports whether a method, which may be nil, advances a field of its object.
func (p *part) advancesThis() bool {
	return p != nil && p.module.advances(p.module.placesIn("this", alias{from: p.from, to: p.to}))
}

// advances reports whether some uses of a name build on a value and also read it, as a counter or a generator does.
func (s *scanner) advances(uses []int) bool {
	return slices.ContainsFunc(uses, func(i int) bool {
		c := s.change(i)
		return c.accumulates && !s.isReset(i, uses) && slices.ContainsFunc(uses, func(at int) bool {
			return (s.property(at) == c.property || c.property == "") && s.reads(at)
		})
	})
}

// advancesClosure reports whether a module's variable is made by a function, and what is called of it advances a variable of that function.
func (g *graph) advancesClosure(t target) bool {
	m := t.module
	if m.kind(t.value) == '(' && m.isFunction(t.value+1) {
		return m.kind(m.pair(t.value)+1) == '(' && m.closesOverState(t.value+1, m.pair(t.value), t.property)
	}
	if m.kind(t.value+1) != '(' {
		return false
	}
	return slices.ContainsFunc(g.called(m, t.value), func(maker *part) bool {
		return maker.holdsFunction() && maker.module.closesOverState(maker.from, maker.to, t.property)
	})
}

// closesOverState reports whether the function between two tokens has a parameter or a variable that an inner function
// advances. With a member's name, only that inner function counts.
func (s *scanner) closesOverState(from, to int, member string) bool {
	open := s.parameters(from, to)
	names, body := s.items(open), s.pair(open)+1
	if s.kind(body) == kindArrow {
		body++
	}
	if s.kind(body) == '{' {
		for _, start := range s.statements(body) {
			for i := start; wordlist.In(s.text(start), "const let var") && (i == start || s.kind(i) == ','); i = s.itemEnd(i+1) + 1 {
				names = append(names, i+1)
			}
		}
	}
	inner := alias{from: body, to: to}
	if member != "" {
		inner = s.definition(member, inner)
	}
	return slices.ContainsFunc(names, func(name int) bool {
		return s.advances(slices.DeleteFunc(s.placesIn(s.text(name), inner), func(at int) bool { return !s.inFunctionAfter(at, body) }))
	})
}

// definition gives the extent of the first function or method of this name in a scope.
func (s *scanner) definition(name string, scope alias) alias {
	for i := scope.from; i <= scope.to; i++ {
		switch {
		case s.text(i) != name || s.kind(i-1) == '.':
		case s.isMethodName(i):
			return alias{from: i, to: s.pair(s.pair(i+1) + 1)}
		case s.is(i+1, ":=") && s.isFunction(i+2):
			return alias{from: i, to: s.itemEnd(i)}
		}
	}
	return alias{to: -1}
}
