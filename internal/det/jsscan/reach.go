package jsscan

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A node is a part as one engine runs it.
type node struct {
	*part
	runner engine
	closed bool // its value or result is only inspected, so its members wait for a mention
}

// A mention is the first use of a property under an engine, or the first that does more than inspect it.
type mention struct {
	*way
	closed bool
}

// A way leads from a root to a token of a part.
type way struct {
	node
	at     int
	caller *way
}

// A walk finds what one root reaches, nearest first.
type walk struct {
	*graph
	seen      map[node]bool
	queue     []way
	mentioned map[string][]mention
	waiting   map[string][]*part
	reads     map[state]bool
}

// check records the operations that the entries of a root reach.
func (g *graph) check(root string, e engine, entries []*part) {
	w := walk{graph: g, seen: map[node]bool{}, mentioned: map[string][]mention{}, waiting: map[string][]*part{}, reads: map[state]bool{}}
	for _, p := range entries {
		w.enter(p, e, nil, false)
	}
	for done := 0; done < len(w.queue); {
		done++
		w.visit(w.queue[done-1])
	}
	for _, here := range w.queue {
		for _, u := range here.unresolved {
			g.unresolved[u] = true
		}
		if here.isIdle() {
			continue
		}
		w.judgeUnknownCalls(root, here)
		for _, s := range here.sites {
			if found, ok := here.runner.judge(s); ok && w.sees(s.changes) {
				g.add(root, s, found, here)
			}
		}
	}
}

// isIdle reports whether the part is a client. What that was made with runs only in its requests, which are reported where they are made.
func (here way) isIdle() bool { return here.client && here.caller != nil && here.runner != strict }

// judgeUnknownCalls lists a workflow's calls of methods that nothing it reaches defines, and warns of those on what is named like a database.
func (w *walk) judgeUnknownCalls(root string, here way) {
	if !here.runner.hasSteps() {
		return
	}
	m := here.module
	for _, at := range here.mentions {
		first := m.unknownReceiver(at)
		if first < 0 || len(w.waiting[m.text(at)]) > 0 || slices.ContainsFunc(here.sites, func(s *site) bool { return s.token == first }) {
			continue
		}
		if name := m.databaseName(first, at); name >= 0 {
			s := m.record(&part{}, name, m.spelling(name), effect{rule: &detrule.Network, does: "seems to be the client of a database", doubtful: true})
			w.add(root, s, s.effect, here)
		} else if !wordlist.In(m.text(at), builtinMethods) {
			w.unresolved[detrule.Unresolved{Path: m.path, Line: m.line(at), Call: m.spelling(at-2) + "." + m.text(at), Reason: "the value's class is not known"}] = true
		}
	}
}

// sees reports whether the root reads what a site changes. A site that changes nothing is always seen.
func (w *walk) sees(changed state) bool {
	return changed.variable == nil || w.reads[changed] || w.reads[state{variable: changed.variable}] ||
		changed.property == "" && w.reads[state{changed.variable, anyProperty}]
}

func (w *walk) enter(p *part, e engine, caller *way, closed bool) {
	closed = closed && p.yields && e != strict
	if p.access == recorded && e != strict || closed && p.dormant {
		return
	}
	if w.link(p); p.access == recorded && e != strict {
		return // linking showed it to be a step
	}
	if p.engine != 0 && e != strict {
		e = p.engine
	}
	if n := (node{p, e, closed}); !w.seen[n] && !w.seen[node{p, e, false}] {
		w.seen[n] = true
		w.queue = append(w.queue, way{node: n, caller: caller})
	}
}

// enterWhole also enters each property, if p is a variable that starts as an object literal.
func (w *walk) enterWhole(p *part, e engine, caller *way, closed bool) {
	w.enter(p, e, caller, closed)
	for _, child := range p.children {
		if child.access == method && p.value > 0 && !p.class && p.module.kind(p.value) == '{' {
			w.enter(child, e, caller, closed)
		}
	}
}

func (w *walk) visit(here way) {
	if here.isIdle() {
		return
	}
	m := here.module
	from := func(at int) *way { return &way{here.node, at, here.caller} }
	for _, read := range here.reads {
		w.reads[read], w.reads[state{read.variable, anyProperty}] = true, true
	}
	for _, at := range here.mentions {
		if name := m.mention(at); !w.isMentioned(name, here.runner, false) {
			w.mention(name, mention{from(at), w.mentionFate(m, at).closes(here.closed)})
		}
	}
	for _, e := range here.edges {
		caller, closed := from(e.at), e.fate.closes(here.closed) && here.runner != strict
		if closed && e.export != "" {
			w.await(e.part, append(strings.Fields(e.export), anyProperty)...)
		}
		if closed && e.dormant {
			continue
		}
		if e.property == "" {
			w.enterWhole(e.part, here.runner, caller, closed)
			continue
		}
		w.enter(e.part, here.runner, caller, closed)
		if e.property != m.property(e.at) {
			w.mention(e.property, mention{way: caller})
		}
	}
	// The caller of a marked function chooses what to hand it, but a workflow's services are the project's own.
	if here.runner != plain && here.runner != strict {
		for _, e := range w.typedEdges(here.part) {
			w.enter(e.part, here.runner, from(e.at), false)
		}
	}
	w.visitChildren(here)
}

func (w *walk) visitChildren(here way) {
	for _, child := range here.children {
		switch {
		case child.keys != nil && here.closed:
			w.enter(child, here.runner, here.caller, true)
			w.await(child, child.keys...)
			w.await(child, anyProperty)
		case child.access == inline, child.access == recorded:
			w.enter(child, here.runner, here.caller, false)
		case child.access == method && here.class:
			w.await(child, child.name, anyProperty)
		case child.access == method:
			w.await(child, child.name)
		}
	}
}

// await enters p for each mention of these properties, past or to come.
func (w *walk) await(p *part, names ...string) {
	for _, name := range names {
		w.waiting[name] = append(w.waiting[name], p)
		for _, use := range w.mentioned[name] {
			w.enterWhole(p, use.runner, use.way, use.closed)
		}
	}
}

func (w *walk) isMentioned(name string, e engine, closed bool) bool {
	return slices.ContainsFunc(w.mentioned[name], func(first mention) bool { return first.runner == e && (closed || !first.closed) })
}

func (w *walk) mention(name string, use mention) {
	if w.isMentioned(name, use.runner, use.closed) {
		return
	}
	w.mentioned[name] = append(w.mentioned[name], use)
	for _, p := range w.waiting[name] {
		w.enterWhole(p, use.runner, use.way, use.closed)
	}
}

// steps lists the way from the root to a line of the part.
func (here way) steps(line int) []detrule.Step {
	steps := []detrule.Step{{Func: here.name, Path: here.module.path, Line: line}}
	for w := here.caller; w != nil; w = w.caller {
		steps = append(steps, detrule.Step{Func: w.name, Path: w.module.path, Line: w.module.line(w.at)})
	}
	slices.Reverse(steps)
	return steps
}
