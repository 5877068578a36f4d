package jsscan

import (
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A state is a variable of a module, or with a property only that property of it.
type state struct {
	variable *part
	property string
}

// A change is what an expression does to the variable that it begins with.
type change struct {
	made        bool
	accumulates bool   // the new value builds on the old, as with ++ and push
	ifAbsent    bool   // ??= or ||=
	inside      bool   // it changes an element or a property, not the variable
	keyed       bool   // x[k] = v or x.set(k, v)
	property    string // the first on the way
	value, end  int    // the tokens of what is stored
}

func (p *program) change(i int) change {
	c, next, last := change{property: p.property(i)}, i+1, ""
	for p.kind(next) == '[' || p.property(next-1) != "" {
		if last, c.keyed = p.property(next-1), p.kind(next) == '['; c.keyed {
			next = p.pair(next) + 1
		} else {
			next += 2
		}
	}
	c.inside, c.value, c.end = next > i+1, next+1, next+1
	switch {
	case p.kind(next) == '(':
		c.accumulates, c.keyed = wordlist.In(last, "push unshift pop shift splice add"), last == "set"
		c.made, c.end = c.accumulates || wordlist.In(last, "set delete clear"), p.pair(next)
		if next == i+3 {
			c.property = ""
		}
	case p.doubled(next, "+-"), p.doubled(i-2, "+-"):
		c.made, c.accumulates, c.end = true, true, next-1
	case p.kind(next) == '=':
		c.made, c.end = true, p.itemEnd(next)
	case p.is(next, "e+-*/%^|&") && p.kind(next+1) == '=':
		c.made, c.value, c.end = true, next+2, p.itemEnd(next)
		c.ifAbsent, c.accumulates = p.kind(next) == kindEither, p.kind(next) != kindEither
	}
	for at := c.value; c.made && at <= c.end; at++ {
		c.accumulates = c.accumulates || p.text(at) == p.text(i) && p.kind(at-1) != '.' && (c.property == "" || p.property(at) == c.property)
	}
	return c
}

// reads reports whether the program goes on to use the value of the variable at i.
func (s *scanner) reads(i int) bool {
	first := i
	if s.doubled(i-2, "+-") {
		first -= 2
	}
	if (s.is(first-1, ";{})") || s.text(first-1) == "else") && s.change(i).made {
		return false
	}
	// In `n = n + 1;` the old value goes nowhere else.
	places := s.places[s.text(i)]
	if n, _ := slices.BinarySearch(places, i); n > 0 && s.is(places[n-1]-1, ";{})") {
		if c := s.change(places[n-1]); c.made && i <= c.end {
			return false
		}
	}
	return !s.logged(i, maxHops)
}

// isContainer reports whether the value at i is a plain object or collection, whose methods are known.
func (p *program) isContainer(i int) bool {
	return p.is(i, "[{") || wordlist.In(p.callee(i), "Map Set WeakMap WeakSet Array")
}

// stateEffect judges the use at i of a variable that some module declares.
func (s *scanner) stateEffect(i int, variable *part) (change, effect) {
	c := s.change(i)
	switch {
	case !c.made, variable.value == 0 && !variable.class:
		return c, effect{}
	case c.inside && !variable.module.isContainer(variable.value) && (!variable.class || c.property == ""):
		return c, effect{}
	case s.runsOnLoad(i), !c.accumulates && s.fillsCache(i, c):
		return c, effect{}
	}
	return c, effect{rule: &detrule.GlobalState, does: "is changed here, and outlives the call", sure: c.accumulates && !s.isReset(i, s.placesIn(s.text(i), alias{from: s.holder(i).from, to: i}))}
}

// isReset reports whether one of a function's uses first gives the variable a fresh value, as it would a scratch buffer.
func (s *scanner) isReset(i int, uses []int) bool {
	return slices.ContainsFunc(uses, func(at int) bool {
		c := s.change(at)
		return at < i && c.made && !c.accumulates && !c.keyed && (s.text(i) != "this" || c.property == s.property(i)) && s.isBody(s.parent(at))
	})
}

// runsOnLoad reports whether the code at i runs only while its module loads, itself or in a function that is called only then.
func (s *scanner) runsOnLoad(i int) bool {
	loading := func(at int) bool { return s.holder(at).onLoad || !s.inFunction(at) }
	if loading(i) {
		return true
	}
	p := s.holder(i)
	calls := s.places[p.name]
	return p.access == declared && p.holdsFunction() && len(calls) > 0 && !s.isExported(p.name) &&
		!slices.ContainsFunc(calls, func(at int) bool { return s.kind(at+1) != '(' || !loading(at) })
}

func (s *scanner) isExported(name string) bool {
	return slices.ContainsFunc(s.renamed, func(names [2]string) bool { return names[0] == name })
}

// fillsCache reports whether a change only stores what its function would otherwise compute again:
// it asks whether the value is there, and takes it if so.
func (s *scanner) fillsCache(i int, c change) bool {
	p := s.holder(i)
	if wordlist.In(s.text(c.value), "true false") || !c.keyed && s.usesParameter(p, c.value, c.end) {
		return false
	}
	asks, takes := false, false
	for _, at := range s.placesIn(s.text(i), alias{from: p.from, to: p.to}) {
		if at != i {
			asks = asks || at < i && s.steers(at, 1)
			takes = takes || s.property(at) != "has" && !s.change(at).made && (c.keyed || !s.steers(at, 0))
		}
	}
	return c.ifAbsent || asks && takes
}

// usesParameter reports whether some tokens name a parameter of the function p.
func (s *scanner) usesParameter(p *part, from, to int) bool {
	open := s.parameters(p.from, p.to)
	for i := from; i <= to; i++ {
		if s.kind(i) == kindWord && s.kind(i-1) != '.' && len(s.placesIn(s.text(i), alias{from: open, to: s.pair(open)})) > 0 {
			return true
		}
	}
	return false
}

const lostInReplay = "is set inside a step, which a replay skips"

// findLostWrites reports each variable that a step sets and later code reads. A replay skips the step, and so the write.
func (s *scanner) findLostWrites() {
	for _, step := range s.parts {
		if step.access != recorded || step.parent.class || s.kind(step.from) == '{' {
			continue
		}
		for i := step.from; i <= step.to; i++ {
			if s.kind(i) == kindWord && s.kind(i-1) != '.' && s.holder(i) == step && s.isLostWrite(i, step) {
				s.record(step.parent, i, s.text(i), effect{rule: &detrule.GlobalState, does: lostInReplay, sure: true})
			}
		}
	}
}

func (s *scanner) isLostWrite(i int, step *part) bool {
	c := s.change(i)
	if !c.made || wordlist.In(s.text(i-1), "const let var") {
		return false
	}
	outlives := func(declaration int, scope alias) bool {
		return (!c.inside || s.kind(declaration+1) == '=' && s.isContainer(declaration+2)) &&
			slices.ContainsFunc(s.placesIn(s.text(i), alias{from: step.to + 1, to: scope.to}), s.reads)
	}
	for _, at := range s.places[s.text(i)] {
		if at < step.from && wordlist.In(s.text(at-1), "const let var") && s.scope(at).to > step.to {
			return outlives(at, s.scope(at))
		}
	}
	return slices.ContainsFunc(s.lookup(i), func(sym symbol) bool {
		return sym.part != nil && sym.part.value != 0 && outlives(sym.part.from, alias{to: step.parent.to})
	})
}
