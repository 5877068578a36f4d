package goscan

import (
	"cmp"
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// This file makes one finding of the operations that have one cause. It comes after suppression, so a comment hides only what it covers.

type cause struct {
	at   Position
	rule string
}

// exchanges are the rules for traffic with the outside, the most telling first.
var exchanges = []string{detrule.Network.ID, detrule.File.ID, detrule.Process.ID}

// dealings also has the rules for a call that waits on other goroutines.
var dealings = append(slices.Clip(exchanges), detrule.Goroutine.ID, detrule.Select.ID)

// causeOf returns what a hit has in common with others of its rule: a setter, a replica's files,
// the function that deals with the outside, or else the operation itself.
func (r *reach) causeOf(h hit) Position {
	if shared, ok := r.causes[cause{h.site.At, h.site.Rule}]; ok {
		return shared
	}
	if slices.Contains(exchanges, h.site.Rule) && !r.isForeign(h.via) {
		return h.via.node.At
	}
	return h.site.At
}

// spawnOf returns where the goroutine that runs a hit is reported, or nothing.
func (r *reach) spawnOf(h hit) Position {
	started := h.via.spawn
	if started == nil {
		return Position{}
	}
	shown, _ := r.surface(hit{Site{At: started.from}, started.parent})
	return shown.At
}

func (p Position) sameLine(q Position) bool { return p.File == q.File && p.Line == q.Line }

// startedBy reports whether f runs only in the goroutine that the error lead reports.
func (f Reached) startedBy(lead Reached) bool {
	return (lead.Rule == detrule.Goroutine.ID || lead.origin.Operation == "time.AfterFunc") &&
		lead.Severity == finding.Error && f.spawn.sameLine(lead.At) && !lead.spawn.sameLine(lead.At)
}

// servesExchange reports whether f is met within the same call into another module as lead, which deals with the outside or with other goroutines.
func (f Reached) servesExchange(lead Reached) bool {
	return f.At == lead.At && f.origin.At != f.At && lead.origin.At != lead.At && slices.Contains(dealings, lead.Rule) && lead.Severity >= f.Severity
}

func (f Reached) sharesCause(lead Reached) bool {
	return f.cause == lead.cause && f.Rule == lead.Rule && f.cause != f.At
}

// compare puts the most severe first, then goes by position.
func (f Reached) compare(g Reached) int {
	rank := func(r Reached) int {
		return (slices.Index(dealings, r.Rule) + len(dealings) + 1) % (len(dealings) + 1)
	}
	return cmp.Or(cmp.Compare(g.Severity, f.Severity), cmp.Compare(f.At.File, g.At.File), f.At.Line-g.At.Line, rank(f)-rank(g))
}

// byCause groups the findings. The first of each group stands for it.
func byCause(findings []Reached) (groups [][]Reached) {
	slices.SortStableFunc(findings, Reached.compare)
	for _, f := range findings {
		groups = append(groups, []Reached{f})
	}
	for _, belongs := range []func(f, lead Reached) bool{Reached.startedBy, Reached.servesExchange, Reached.sharesCause} {
		for i, group := range slices.Backward(groups) {
			for j, other := range groups {
				if j != i && other != nil && belongs(group[0], other[0]) {
					groups[j], groups[i] = append(other, group...), nil
					break
				}
			}
		}
		groups = slices.DeleteFunc(groups, func(group []Reached) bool { return group == nil })
	}
	return groups
}

// joined makes one finding of a group.
func joined(group []Reached, show func(string) string) finding.Finding {
	f := group[0]
	slices.SortStableFunc(group[1:], Reached.compare)
	var also []detrule.Step
	for _, other := range group[1:] {
		f.Roots = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.Roots, other.Roots))))
		step := detrule.Step{Func: other.Owner, Path: show(other.At.File), Line: other.At.Line}
		if other.origin.Operation != f.origin.Operation {
			step.Operation = other.origin.Operation
		}
		also = append(also, step)
	}
	path := slices.Clone(f.Path)
	for i := range path {
		path[i].Path = show(path[i].Path)
	}
	return finding.Finding{
		Rule: f.Rule, Severity: f.Severity, Path: show(f.At.File), Line: f.At.Line,
		Message: f.Message, Advice: f.Remedy(), Subject: f.Owner + " " + f.Operation,
		Data: detrule.Data{Roots: f.Roots, Operation: f.Operation, Path: path, Also: slices.Compact(also)},
	}
}
