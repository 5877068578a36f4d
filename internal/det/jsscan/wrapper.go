package jsscan

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// wrapperCall makes a part of the function that ends a call which may be of a project's own wrapper of a step:
// one that begins with an id, or with the engine's tools. Only linking can tell.
func (s *scanner) wrapperCall(open int) {
	first := strings.ToLower(s.spelling(open + 1))
	if s.kind(open-2) == '.' || !s.is(open+1, "st") && !isStepTools(first) && !wordlist.In(first, "ctx context") {
		return
	}
	if arguments := s.items(open); s.isFunction(arguments[len(arguments)-1]) {
		s.argument(arguments[len(arguments)-1], inline).passedTo = open - 1
	}
}

// parameters gives the parenthesis that opens the parameters of the function p.
func (p *part) parameters() int {
	open := p.from
	for open < p.to && p.module.kind(open) != '(' {
		open++
	}
	return open
}

// runsInStep reports whether the function p uses its parameter n inside steps, and nowhere else.
func (p *part) runsInStep(n int) bool {
	s, open := p.module, p.parameters()
	parameters := s.items(open)
	if n >= len(parameters) {
		return false
	}
	uses := s.placesIn(s.text(parameters[n]), alias{from: s.pair(open), to: p.to})
	return len(uses) > 0 && !slices.ContainsFunc(uses, func(at int) bool { return s.owner(at).access != recorded })
}

// linkWrapped makes a step of p if the function to which it is passed runs it in one.
func (g *graph) linkWrapped(p *part) {
	m := p.module
	n := len(m.items(p.passedTo+1)) - 1
	for _, t := range g.search(&part{}).targets(m, m.lookup(p.passedTo), "") {
		if t.runsInStep(n) {
			p.access = recorded
		}
	}
}
