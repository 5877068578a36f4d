// Package jsscan finds nondeterministic operations in JavaScript and TypeScript.
//
// esbuild does the parsing: it strips types and JSX, renames the globals that no
// declaration shadows, and prints plain JavaScript in which no name hides another.
// That output is simple enough to read as tokens, and a source map leads back.
//
// Each file is divided into parts, such as functions, methods and the bodies of steps.
// A walk from each root follows names from part to part, and the root's engine judges what it meets.
package jsscan

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// Options say how much is forbidden, and where else roots may be.
type Options struct {
	Strict    bool     // also report pure uses of Math, Date and crypto, floats, async and await
	Text      bool     // also match the strict patterns in comments and strings, and follow no import
	Workflows []string // files whose workflows, if they have any, are roots
}

// A module is a file that a root reaches.
type module struct {
	path string
	scanner
}

// A graph is the modules that have been read, and what the roots have been found to reach.
type graph struct {
	opts       Options
	project    *project
	modules    map[string]*module
	reached    map[place]*reached
	unresolved map[detrule.Unresolved]bool
	result     detrule.Result
}

// A place has at most one finding.
type place struct {
	path, rule, operation string
	line                  int
}

// reached is a finding in the making.
type reached struct {
	finding.Finding
	path  []detrule.Step
	roots []string
	cause place
}

// Scan checks the root files, given by their paths in t, and all that they reach.
func Scan(t *tree.Tree, roots []string, opts Options) detrule.Result {
	g := graph{opts: opts, project: newProject(t), modules: map[string]*module{}, reached: map[place]*reached{}, unresolved: map[detrule.Unresolved]bool{}}
	roots = slices.Sorted(slices.Values(roots))
	paths := slices.Concat(roots, opts.Workflows)
	modules := make([]*module, len(paths))
	parallel.Each(len(paths), func(i int) { modules[i] = read(t, paths[i], opts) })
	for _, m := range modules {
		g.modules[m.path] = m
	}
	for _, path := range roots {
		g.checkFile(g.modules[path])
	}
	g.checkWorkflows(roots)
	return g.finish()
}

func read(t *tree.Tree, path string, opts Options) *module {
	m := &module{path: path}
	m.module, m.opts = m, opts
	m.newPart(path, 0, 0, inline)
	if m.file, m.err = t.Read(path); m.err == nil {
		m.analyze()
	} else if errors.Is(m.err, fs.ErrNotExist) {
		m.err = errors.New("the file does not exist")
	}
	return m
}

func (g *graph) load(path string) *module {
	if g.modules[path] == nil {
		g.modules[path] = read(g.project.Tree, path, g.opts)
	}
	return g.modules[path]
}

// checkFile checks all of a file and what it exports, except what is there for its steps to use.
func (g *graph) checkFile(m *module) {
	e, entries := cmp.Or(m.runner, plain), slices.Clone(m.parts)
	for _, t := range g.search(m.parts[0]).exported(m, everything, "") {
		if t.module != m {
			entries = append(append(entries, t.part), t.children...)
		}
	}
	if g.opts.Strict {
		e = strict
	} else {
		inSteps := m.inSteps()
		entries = slices.DeleteFunc(entries, func(p *part) bool { return inSteps[p] && !p.workflow })
	}
	if g.check(m.path, e, entries); m.err == nil {
		g.result.Roots = append(g.result.Roots, m.path)
	}
}

// inSteps gives the parts of a file that its steps hold or use, less those that run steps themselves.
func (m *module) inSteps() map[*part]bool {
	found, holdsStep := map[*part]bool{}, map[*part]bool{}
	for _, p := range m.parts {
		for outer := p.parent; p.access == recorded && outer != nil; outer = outer.parent {
			holdsStep[outer] = true
		}
	}
	var add func(p *part)
	add = func(p *part) {
		if p == nil || found[p] || holdsStep[p] && p.access != recorded {
			return
		}
		found[p] = true
		for _, child := range p.children {
			add(child)
		}
		for _, at := range p.refs {
			for _, sym := range m.lookup(at) {
				add(sym.part)
			}
		}
	}
	for _, p := range m.parts {
		if p.access == recorded {
			add(p)
		}
	}
	return found
}

// checkWorkflows checks each workflow that is not in a file which was checked whole.
func (g *graph) checkWorkflows(whole []string) {
	done, names := map[*part]bool{}, map[string]bool{}
	check := func(p *part) {
		m := p.module
		if slices.Contains(whole, m.path) || done[p] {
			return
		}
		name := m.path + "#" + p.name
		if names[name] || p.name == m.path {
			name = fmt.Sprintf("%s:%d", m.path, m.line(p.from))
		}
		done[p], names[name] = true, true
		entries := []*part{p}
		for outer := p.parent; outer != nil; outer = outer.parent {
			if outer.class {
				entries = append(entries, outer) // for this.other()
			}
		}
		g.check(name, cmp.Or(p.engine, temporal), entries)
		g.result.Roots = append(g.result.Roots, name)
	}
	for _, path := range g.opts.Workflows {
		m := g.modules[path]
		for _, p := range m.parts {
			if p.workflow {
				check(p)
			}
		}
		for _, bundle := range m.bundles {
			for _, t := range g.search(&part{}).imported(m, bundle, everything, "") {
				if t.holdsFunction() {
					check(t.part)
				}
			}
		}
	}
}

// add records that a root reaches a site. The gravest judgement stands, with the shortest way to it.
func (g *graph) add(root string, s *site, e effect, here way) {
	m := here.module
	f := e.rule.At(m.path, s.line, s.operation+" "+e.does)
	if e.doubtful {
		f.Severity = min(f.Severity, finding.Warning)
	} else if e.sure {
		f.Severity = finding.Error
	}
	key, path := place{m.path, f.Rule, s.operation, s.line}, here.steps(s.line)
	r := g.reached[key]
	if r == nil {
		r = &reached{}
		g.reached[key] = r
	}
	if r.path == nil || f.Severity > r.Severity || f.Severity == r.Severity && len(path) < len(r.path) {
		f.Column, f.EndColumn = m.file.Column(s.start), m.file.Column(s.end)
		f.Subject, f.Advice = s.operation, here.runner.remedy(s)
		r.Finding, r.path, r.cause = f, path, here.cause(s)
	}
	r.roots = append(r.roots, root)
}

func (g *graph) finish() detrule.Result {
	result := g.result
	for _, path := range slices.Sorted(maps.Keys(g.modules)) {
		m := g.modules[path]
		if m.err != nil {
			result.Skips = append(result.Skips, finding.Skip{Path: path, Reason: m.err.Error()})
		}
		for _, ignore := range m.ignores {
			ignore.Path = path
			result.Ignores = append(result.Ignores, ignore)
		}
	}
	result.Unresolved = detrule.SortUnresolved(slices.Collect(maps.Keys(g.unresolved)))
	for _, key := range slices.SortedFunc(maps.Keys(g.reached), func(a, b place) int {
		return cmp.Or(cmp.Compare(a.path, b.path), a.line-b.line, cmp.Compare(a.rule, b.rule), cmp.Compare(a.operation, b.operation))
	}) {
		r := g.reached[key]
		slices.Sort(r.roots)
		r.roots = slices.Compact(r.roots)
		r.Data = detrule.Data{Roots: r.roots, Operation: key.operation, Path: r.path}
		result.Findings = append(result.Findings, r.Finding)
	}
	result.Suppress()
	result.Findings = g.fold(result.Findings)
	finding.Sort(result.Findings)
	return result
}
