package jsscan

import (
	"slices"
	"strings"
)

// wrapperCall makes a part of the function that ends a call which may be of a project's own wrapper of a step:
// one that begins with an id, or with the engine's tools. Only linking can tell.
func (s *scanner) wrapperCall(open int) {
	first := strings.ToLower(s.spelling(open + 1))
	if !s.is(open+1, "st") && !s.isStepTools(first) && !s.isContext(first) {
		return
	}
	if arguments := s.items(open); s.isFunction(arguments[len(arguments)-1]) {
		s.argument(arguments[len(arguments)-1], inline).passedTo = open - 1
	}
}

// holder is owner, but takes a function that is only an argument or a member as a part of the code around it.
func (s *scanner) holder(i int) *part {
	p := s.owner(i)
	for p.passedTo > 0 && p.access != recorded || p.keys != nil {
		p = p.parent
	}
	return p
}

func (p *part) isInStep() bool {
	return p != nil && (p.access == recorded || p.parent.isInStep())
}

// runsInStep reports whether the function p uses its parameter n inside steps, and nowhere else.
func (p *part) runsInStep(n int) bool {
	s := p.module
	open := s.parameters(p.from, p.to)
	parameters := s.items(open)
	if n >= len(parameters) {
		return false
	}
	uses := s.placesIn(s.text(parameters[n]), alias{from: s.pair(open), to: p.to})
	return len(uses) > 0 && !slices.ContainsFunc(uses, func(at int) bool { return s.holder(at).access != recorded })
}

// linkWrapped makes a step of p if the function to which it is passed runs it in one.
func (g *graph) linkWrapped(p *part) {
	n := len(p.module.items(p.passedTo+1)) - 1
	if slices.ContainsFunc(g.called(p.module, p.passedTo), func(wrapper *part) bool { return wrapper.runsInStep(n) }) {
		p.access = recorded
	}
}

// isStepBody reports whether the name at a token is an argument that the function to which it is passed runs in a step.
func (g *graph) isStepBody(m *module, at int) bool {
	open := m.parent(at)
	if !m.callsName(open) || !m.is(at-1, "(,") || !m.is(at+1, ",)") {
		return false
	}
	n := slices.Index(m.items(open), at)
	return n >= 0 && slices.ContainsFunc(g.called(m, open-1), func(wrapper *part) bool { return wrapper.runsInStep(n) })
}

// called gives the functions or methods that the name at a token of m may call.
func (g *graph) called(m *module, at int) (found []*part) {
	if m.kind(at-1) != '.' {
		for _, t := range g.search(&part{}).targets(m, m.lookup(at), "") {
			found = append(found, t.part)
		}
		return found
	}
	var owners []*part
	for outer := m.owner(at); outer != nil && m.text(at-2) == "this"; outer = outer.parent {
		owners = append(owners, outer)
	}
	for _, t := range g.search(&part{}).targets(m, slices.Concat(m.lookup(at-2), m.typesOf(at-2)), m.text(at)) {
		if t.property == "" { // a function of a module that was imported whole
			found = append(found, t.part)
		}
		owners = append(append(owners, t.part), g.classesOf(t)...)
	}
	for _, owner := range owners {
		if method := owner.method(m.text(at)); method != nil {
			found = append(found, method)
		}
	}
	return found
}
