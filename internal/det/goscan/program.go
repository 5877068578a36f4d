package goscan

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/det/goscan/order"
	"github.com/assay-dev/assay/internal/finding"
)

// A program is the summaries that roots have reached so far.
type program struct {
	source   func(importPath string) *Summary
	related  func(importPath, method string) []string
	packages map[string]*indexed
	ignores  []finding.Suppression
	writers  map[[2]string]map[Ref][]Ref
}

type indexed struct {
	summary *Summary
	nodes   map[string]*Node
	kept    []Value
	lent    []Box
}

func (p *program) load(path string) *indexed {
	pkg, ok := p.packages[path]
	if ok {
		return pkg
	}
	pkg = &indexed{summary: &Summary{}, nodes: map[string]*Node{}}
	p.packages[path] = pkg
	if summary := p.source(path); summary != nil {
		pkg.summary = summary
		pkg.indexWiring()
		p.ignores = append(p.ignores, summary.Ignores...)
		for _, node := range summary.Nodes {
			pkg.nodes[node.Name] = node
		}
	}
	return pkg
}

func (p *program) node(ref Ref) *Node { return p.load(ref.Pkg).nodes[ref.Name] }

// A Report is what some roots reach. Its paths are the names of files as they were parsed.
type Report struct {
	Findings   []Reached
	Unresolved []detrule.Unresolved
	Undecided  []string // as in detrule.Result
	Trusted    []string
	Suppressed int
	used       map[Position]bool // the suppressions that hid something
}

// A Reached is an operation with the roots that reach it.
type Reached struct {
	Site
	Roots []string
	Path  []detrule.Step
	Owner string // the function that holds the operation

	origin Site     // the operation itself, where At is a call into another module
	cause  Position // what it has in common with others of its rule
	spawn  Position // the go statement that every way to it passes, if there is one
}

// Follow finds what the roots reach. It asks source once for each package on the way, and takes nil for an answer.
func Follow(roots []Ref, source func(importPath string) *Summary) Report {
	return follow(roots, source, nil)
}

// follow also takes [Options.Related], which may be nil.
func follow(roots []Ref, source func(importPath string) *Summary, related func(importPath, method string) []string) Report {
	if related == nil {
		related = func(importPath, _ string) []string { return []string{importPath} }
	}
	p := &program{source: source, related: related, packages: map[string]*indexed{}, writers: map[[2]string]map[Ref][]Ref{}}
	type identity struct {
		at              Position
		rule, operation string
	}
	report := Report{used: map[Position]bool{}}
	index, hidden := map[identity]int{}, map[identity]bool{}
	for _, root := range roots {
		r := p.explore(root)
		r.findZones()
		r.findChanges()
		r.findSharedReads()
		r.judgeReturnedOrder()
		r.judgeStorage()
		report.Unresolved = append(report.Unresolved, r.unresolved...)
		for _, h := range r.hits {
			shown, owner := p.surface(h)
			lost := shown.Rule == detrule.MapOrder.ID && shown.Severity == order.Unchecked
			if owner != h.via && shown.Severity == finding.Note && !lost {
				continue
			}
			id := identity{shown.At, shown.Rule, shown.Operation}
			if p.suppressed(h.site.At, h.site.Rule, report.used) || r.suppressedOnTheWay(h, report.used) {
				hidden[id] = true
				continue
			}
			if lost {
				reason := strings.TrimPrefix(shown.Message, shown.Operation+": ")
				report.Unresolved = append(report.Unresolved, detrule.Unresolved{Path: shown.At.File, Line: shown.At.Line, Call: shown.Operation, Reason: reason, Order: true})
				report.Undecided = append(report.Undecided, root.String())
				continue
			}
			i, ok := index[id]
			if !ok {
				i, index[id] = len(report.Findings), len(report.Findings)
				report.Findings = append(report.Findings, Reached{spawn: r.spawnOf(h)})
			}
			f := &report.Findings[i]
			if !f.spawn.sameLine(r.spawnOf(h)) {
				f.spawn = Position{}
			}
			f.add(root, h, shown, owner.ref, r.causeOf(h))
		}
	}
	for id := range hidden {
		if _, shown := index[id]; !shown {
			report.Suppressed++
		}
	}
	for _, path := range slices.Sorted(maps.Keys(p.packages)) {
		report.Trusted = append(report.Trusted, p.packages[path].summary.Trusted...)
	}
	report.Unresolved = detrule.SortUnresolved(report.Unresolved)
	return report
}

// surface moves a hit in another module to the user's own call that leads to it.
func (p *program) surface(h hit) (Site, *visit) {
	site, owner := h.site, h.via
	for owner.parent != nil && p.isForeign(owner) {
		site.At, site.Operation = owner.from, Ref{owner.ref.Pkg, strings.Split(owner.ref.Name, "$")[0]}.short()
		owner = owner.parent
	}
	if owner != h.via {
		site.Message = "within " + site.Operation + ", " + site.Message
		// A library's package state is nearly always a cache, a pool or a registry.
		if site.Rule == detrule.GlobalState.ID {
			site.Severity = finding.Note
		}
	}
	return site, owner
}

// add records a root, and its path if that is the most severe or else the shortest so far.
func (f *Reached) add(root Ref, h hit, shown Site, owner Ref, cause Position) {
	if i, found := slices.BinarySearch(f.Roots, root.String()); !found {
		f.Roots = slices.Insert(f.Roots, i, root.String())
	}
	if shown.Severity < f.Severity || shown.Severity == f.Severity && h.via.depth+1 >= len(f.Path) {
		return
	}
	f.Site, f.Owner, f.Path = shown, declared(owner), make([]detrule.Step, h.via.depth+1)
	f.origin, f.cause = h.site, cause
	at := h.site.At
	for v := h.via; v != nil; v = v.parent {
		name := declared(v.ref)
		if name != v.ref.String() && !strings.HasPrefix(v.ref.Name, "init$") {
			name += ".func"
		}
		f.Path[v.depth] = detrule.Step{Func: name, Path: at.File, Line: at.Line}
		at = v.from
	}
}

// declared names the declaration that holds a node.
func declared(ref Ref) string {
	name, _, _ := strings.Cut(ref.String(), "$")
	return name
}

func (p *program) suppressed(at Position, rule string, used map[Position]bool) (hidden bool) {
	for _, ignore := range p.ignores {
		if ignore.Path == at.File && ignore.Covers(rule, at.Line) {
			used[Position{File: ignore.Path, Line: ignore.Line}], hidden = true, true
		}
	}
	return hidden
}

// suppressedOnTheWay reports whether every way from the root to a hit passes a call that a comment covers.
func (r *reach) suppressedOnTheWay(h hit, used map[Position]bool) bool {
	covered := false
	for v := h.via; v.parent != nil; v = v.parent {
		covered = r.suppressed(v.from, h.site.Rule, used) || covered
	}
	if !covered {
		return false
	}
	open := map[Ref]bool{r.root: true}
	for grown := true; grown; {
		grown = false
		for _, link := range r.links {
			if open[link.from] && !open[link.to] && !r.suppressed(link.at, h.site.Rule, used) {
				open[link.to], grown = true, true
			}
		}
	}
	return !open[h.via.ref]
}

// Remedy says what is usually done about the operation.
func (s Site) Remedy() string {
	rules := detrule.Rules()
	if i := slices.IndexFunc(rules, func(r finding.Rule) bool { return r.ID == s.Rule }); i >= 0 {
		return rules[i].Fix
	}
	return ""
}
