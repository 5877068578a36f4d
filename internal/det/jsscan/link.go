package jsscan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
)

// A target is a part that a name leads to.
type target struct {
	*part
	property string // what is taken from it; "" for all of it
	global   string // as in symbol
	export   string // the names that lead to it from a module that is taken whole, with spaces between
}

// An edge is a use, at a token, of another part.
type edge struct {
	target
	at      int
	fate    fate // of the target's value or, if it is called, of its result
	dormant bool // the target is a function that is only named
}

// everything stands for all that a module exports, as in `import * as m`.
const everything = "*"

// A search follows names from file to file, on behalf of a part that answers for what cannot be followed.
type search struct {
	*graph
	asker *part
	seen  map[exportKey]bool
}

type exportKey struct {
	module *module
	name   string
}

func (g *graph) search(asker *part) search { return search{g, asker, map[exportKey]bool{}} }

// targets follows the symbols of m to their parts.
func (q search) targets(m *module, symbols []symbol, property string) []target {
	var found []target
	for _, sym := range symbols {
		switch {
		case sym.link.specifier == "":
			found = append(found, target{part: sym.part, property: property, global: sym.global})
		case sym.link.name == everything && property != "":
			found = append(found, q.imported(m, sym.link, property, "")...)
		default:
			found = append(found, q.imported(m, sym.link, sym.link.name, property)...)
		}
	}
	return found
}

// open gives the module that an import names, or nil.
func (q search) open(m *module, d dependency) *module {
	path, err := q.project.resolve(m.path, d.specifier)
	if err != nil {
		q.asker.unresolved = append(q.asker.unresolved, detrule.Unresolved{
			Path: m.path, Line: m.line(d.at), Call: fmt.Sprintf("import %q", d.specifier), Reason: err.Error()})
	}
	if path == "" {
		return nil
	}
	return q.load(path)
}

func (q search) imported(m *module, d dependency, name, property string) []target {
	from := q.open(m, d)
	if from == nil {
		return nil
	}
	if name == "" {
		return []target{{part: from.parts[0]}}
	}
	if found := q.exported(from, name, property); len(found) > 0 {
		return found
	}
	// The module is CommonJS, or makes its exports as it loads.
	if name == "default" && property != "" {
		return q.imported(m, d, property, "")
	}
	if name == "default" {
		return q.imported(m, d, everything, "")
	}
	return append(q.exported(from, "default", name), target{part: from.parts[0]})
}

func (q search) exported(m *module, name, property string) []target {
	if q.seen[exportKey{m, name}] {
		return nil
	}
	q.seen[exportKey{m, name}] = true
	var found []target
	if name == everything {
		for _, name := range slices.Sorted(maps.Keys(m.exports)) {
			for _, t := range q.exported(m, name, "") {
				t.export = strings.TrimSpace(name + " " + t.export)
				found = append(found, t)
			}
		}
	} else if symbols, ok := m.exports[name]; ok || name == "default" {
		return q.targets(m, symbols, property)
	}
	before := len(q.asker.unresolved)
	for _, star := range m.stars {
		if from := q.open(m, star); from != nil {
			found = append(found, q.exported(from, name, property)...)
		}
		if name != everything && len(found) > 0 {
			q.asker.unresolved = q.asker.unresolved[:before] // the name is in none of those
			break
		}
	}
	return found
}

// link finds, once, the parts that p uses, and the operations that show only when those are known.
func (g *graph) link(p *part) {
	if p.linked {
		return
	}
	p.linked = true
	m := p.module
	for _, d := range p.loads {
		for _, name := range m.taken(d.at) {
			for _, t := range g.search(p).imported(m, d, name, "") {
				p.edges = append(p.edges, edge{target: t, at: d.at})
			}
		}
	}
	known, linked := map[[2]string][]target{}, map[edge]bool{}
	for _, at := range p.refs {
		if m.isLogCall(at+3) && !g.opts.Strict {
			continue // what a logger does is no part of the result
		}
		if !g.opts.Strict && g.isStepBody(m, at) {
			continue
		}
		symbols, key := m.lookup(at), [2]string{m.text(at), m.property(at)}
		targets, again := known[key]
		if !again || symbols[0].to != len(m.tokens) {
			targets = g.search(p).targets(m, symbols, key[1])
			known[key] = targets
		}
		for _, t := range targets {
			e := g.edgeTo(p, at, t)
			if like := (edge{t, 0, e.fate, e.dormant}); !linked[like] {
				linked[like], p.edges = true, append(p.edges, e)
			}
			g.use(p, at, t)
		}
	}
	g.findRequests(p)
	p.client = p.value > 0 && !p.holdsFunction() && g.clientAt(m, p.value, 0).rule != nil
	if p.passedTo > 0 {
		g.linkWrapped(p)
	}
	if p.handles > 0 && slices.ContainsFunc(g.search(p).targets(m, m.lookup(p.handles), m.property(p.handles)), target.isQuery) {
		p.engine = temporalQuery
	}
}

func (t target) isQuery() bool { return t.value > 0 && t.module.callee(t.value) == "defineQuery" }

// use judges what p does, at a token, with a variable or a known package that may be declared in another file.
func (g *graph) use(p *part, at int, t target) {
	m := p.module
	if t.global != "" && t.module != m {
		name, next := m.properties(t.global, at+1)
		if operation, e := classify(name, usage{call: call{&m.program, next}}); e.rule != nil && !e.isStrict() {
			m.record(p, at, operation, e)
		}
	}
	g.useClient(p, at, t)
	if t.value == 0 && !t.class {
		return
	}
	g.useLasting(p, at, t)
	if m.reads(at) {
		p.reads = append(p.reads, state{t.part, t.property})
	}
	if c, e := m.stateEffect(at, t.part); e.rule != nil {
		m.record(p, at, m.text(at), e).changes = state{t.part, c.property}
	}
}

// attachSetup makes each variable's name lead also to the code that fills it as the module loads.
func (s *scanner) attachSetup() {
	for _, p := range s.parts {
		for _, at := range p.refs {
			variable := s.lookup(at)[0].part
			if variable == nil || variable == p || variable.parent != s.parts[0] {
				continue
			}
			head := p.parent == s.parts[0] && p.access == inline && at == p.from && s.kind(at+1) == '.'
			if head || s.change(at).made && s.runsOnLoad(at) {
				variable.edges = append(variable.edges, edge{target: target{part: p}, at: variable.from})
			}
		}
	}
}
