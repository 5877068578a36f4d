// Package jsscan finds nondeterministic operations in JavaScript and TypeScript.
//
// esbuild does the parsing: it strips types and JSX, renames the globals that no
// declaration shadows, and prints plain JavaScript in which no name hides another.
// That output is simple enough to read as tokens, and a source map leads back.
package jsscan

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// Options say how much is forbidden.
type Options struct {
	Strict bool // also report pure uses of Math, Date and crypto, floats, async and await
	Text   bool // also match the strict patterns in comments and strings, and follow no import
}

// A module is a file that a root reaches.
type module struct {
	path string
	analysis
	file      *tree.File // nil if it cannot be read
	importers []*module
	via       *module // the importer on a shortest way from a root; nil for a root
	viaLine   int
}

// Scan checks the root files, given by their paths in t, and all that they import.
// A folder stands for the source files under it.
func Scan(t *tree.Tree, roots []string, opts Options) detrule.Result {
	var result detrule.Result
	var modules []*module
	byPath := map[string]*module{}
	for _, root := range expand(t, roots) {
		byPath[root] = &module{path: root}
		modules = append(modules, byPath[root])
	}
	for done := 0; done < len(modules); {
		level := modules[done:]
		done = len(modules)
		parallel.Each(len(level), func(i int) { level[i].load(t, opts) })
		for _, m := range level {
			for _, imported := range m.imports {
				target, err := resolve(t, m.path, imported.specifier)
				if err != nil {
					m.unresolve(imported.line, fmt.Sprintf("import %q", imported.specifier), err.Error())
				}
				if target == "" {
					continue
				}
				if byPath[target] == nil {
					byPath[target] = &module{path: target, via: m, viaLine: imported.line}
					modules = append(modules, byPath[target])
				}
				byPath[target].importers = append(byPath[target].importers, m)
			}
		}
	}
	for _, m := range modules {
		m.addTo(&result)
	}
	finding.Sort(result.Findings)
	result.Suppress()
	return result
}

func expand(t *tree.Tree, roots []string) []string {
	var files []string
	for _, root := range roots {
		if t.Stat(root) != tree.Directory {
			files = append(files, root)
			continue
		}
		for _, name := range t.Files() {
			if IsSource(name) && tree.Within(root, name) {
				files = append(files, name)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (m *module) load(t *tree.Tree, opts Options) {
	if m.file, m.err = t.Read(m.path); m.err == nil {
		m.analysis = analyze(m.file, opts)
	} else if errors.Is(m.err, fs.ErrNotExist) {
		m.err = errors.New("the file does not exist")
	}
}

func (m *module) addTo(result *detrule.Result) {
	if m.err != nil {
		result.Skips = append(result.Skips, finding.Skip{Path: m.path, Reason: m.err.Error()})
	} else if m.via == nil {
		result.Roots = append(result.Roots, m.path)
	}
	for _, u := range m.unresolved {
		u.Path = m.path
		result.Unresolved = append(result.Unresolved, u)
	}
	for _, ignore := range m.ignores {
		ignore.Path = m.path
		result.Ignores = append(result.Ignores, ignore)
	}
	if len(m.sites) == 0 {
		return
	}
	roots := m.roots()
	for _, s := range m.sites {
		f := s.rule.At(m.path, s.line, s.operation+" "+s.does)
		if s.doubtful {
			f.Severity = min(f.Severity, finding.Warning)
		}
		f.Column, f.EndColumn = m.file.Column(s.start), m.file.Column(s.end)
		f.Subject, f.Advice = s.operation, remedy(s.rule)
		f.Data = detrule.Data{Roots: roots, Operation: s.operation, Path: m.steps(s.line)}
		result.Findings = append(result.Findings, f)
	}
}

// roots lists the roots whose imports lead to m.
func (m *module) roots() []string {
	var roots []string
	seen := map[*module]bool{m: true}
	for queue := []*module{m}; len(queue) > 0; queue = queue[1:] {
		if queue[0].via == nil {
			roots = append(roots, queue[0].path)
		}
		for _, importer := range queue[0].importers {
			if !seen[importer] {
				seen[importer] = true
				queue = append(queue, importer)
			}
		}
	}
	slices.Sort(roots)
	return roots
}

// steps gives the imports that lead from the nearest root to a line of m.
func (m *module) steps(line int) []detrule.Step {
	var steps []detrule.Step
	for ; m != nil; m, line = m.via, m.viaLine {
		steps = append(steps, detrule.Step{Func: m.path, Path: m.path, Line: line})
	}
	slices.Reverse(steps)
	return steps
}
