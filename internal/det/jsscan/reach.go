package jsscan

import (
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
)

// A node is a part as one engine runs it.
type node struct {
	*part
	runner engine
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
	mentioned map[string][]*way // the first use of each property under each engine
	waiting   map[string][]*part
	reads     map[state]bool
}

// check records the operations that the entries of a root reach.
func (g *graph) check(root string, e engine, entries []*part) {
	w := walk{graph: g, seen: map[node]bool{}, mentioned: map[string][]*way{}, waiting: map[string][]*part{}, reads: map[state]bool{}}
	for _, p := range entries {
		w.enter(p, e, nil)
	}
	for done := 0; done < len(w.queue); {
		done++
		w.visit(w.queue[done-1])
	}
	for _, here := range w.queue {
		for _, u := range here.unresolved {
			g.unresolved[u] = true
		}
		w.countUnknownCalls(here)
		for _, s := range here.sites {
			if found, ok := here.runner.judge(s); ok && w.sees(s.changes) {
				g.add(root, s, found, here)
			}
		}
	}
}

// countUnknownCalls lists a workflow's calls of methods that nothing it reaches defines.
func (w *walk) countUnknownCalls(here way) {
	if !here.runner.hasSteps() {
		return
	}
	m := here.module
	for _, at := range here.mentions {
		if m.callsUnknownValue(at) && len(w.waiting[m.text(at)]) == 0 {
			w.unresolved[detrule.Unresolved{Path: m.path, Line: m.line(at), Call: m.spelling(at-2) + "." + m.text(at), Reason: "the value's class is not known"}] = true
		}
	}
}

// sees reports whether the root reads what a site changes. A site that changes nothing is always seen.
func (w *walk) sees(changed state) bool {
	return changed.variable == nil || w.reads[changed] || w.reads[state{variable: changed.variable}] ||
		changed.property == "" && w.reads[state{changed.variable, anyProperty}]
}

func (w *walk) enter(p *part, e engine, caller *way) {
	if p.access == recorded && e != strict {
		return
	}
	if w.link(p); p.access == recorded && e != strict {
		return // linking showed it to be a step
	}
	if p.engine != 0 && e != strict {
		e = p.engine
	}
	if n := (node{p, e}); !w.seen[n] {
		w.seen[n] = true
		w.queue = append(w.queue, way{node: n, caller: caller})
	}
}

func (w *walk) visit(here way) {
	from := func(at int) *way { return &way{here.node, at, here.caller} }
	for _, read := range here.reads {
		w.reads[read], w.reads[state{read.variable, anyProperty}] = true, true
	}
	for _, at := range here.mentions {
		if name := here.module.mention(at); !w.isMentioned(name, here.runner) {
			w.mention(name, from(at))
		}
	}
	for _, e := range here.edges {
		caller := from(e.at)
		w.enter(e.part, here.runner, caller)
		if e.property != "" && !w.isMentioned(e.property, here.runner) {
			w.mention(e.property, caller)
		}
		// An object that is handed on whole may have any of its properties used.
		for _, child := range e.children {
			if child.access == method && e.property == "" && e.value > 0 && !e.class && e.module.kind(e.value) == '{' {
				w.enter(child, here.runner, caller)
			}
		}
	}
	// The caller of a marked function chooses what to hand it, but a workflow's services are the project's own.
	if here.runner != plain && here.runner != strict {
		for _, e := range w.typedEdges(here.part) {
			w.enter(e.part, here.runner, from(e.at))
		}
	}
	w.visitChildren(here)
}

func (w *walk) visitChildren(here way) {
	for _, child := range here.children {
		switch child.access {
		case inline, recorded:
			w.enter(child, here.runner, here.caller)
		case method:
			names := []string{child.name}
			if here.class {
				names = append(names, anyProperty)
			}
			for _, name := range names {
				w.waiting[name] = append(w.waiting[name], child)
				for _, caller := range w.mentioned[name] {
					w.enter(child, caller.runner, caller)
				}
			}
		case declared:
		}
	}
}

func (w *walk) isMentioned(name string, e engine) bool {
	return slices.ContainsFunc(w.mentioned[name], func(first *way) bool { return first.runner == e })
}

func (w *walk) mention(name string, caller *way) {
	w.mentioned[name] = append(w.mentioned[name], caller)
	for _, p := range w.waiting[name] {
		w.enter(p, caller.runner, caller)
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
