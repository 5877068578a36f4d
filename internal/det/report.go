package det

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

// An Audit is what became of a run's deterministic roots.
type Audit struct {
	Counts     Counts
	Unresolved []detrule.Unresolved // the calls that could not be followed
}

// Counts are of roots. One has failed if it reaches a finding that no comment suppresses.
type Counts struct {
	Roots      int `json:"roots"`
	Held       int `json:"held"`
	Failed     int `json:"failed"`
	Undecided  int `json:"undecided"`  // nothing was found, but map order was lost from sight
	Unchecked  int `json:"unchecked"`  // files, and packages
	Unresolved int `json:"unresolved"` // calls
}

// Data is the data of a finding. The scanners' own type cannot know of reports, since go vet links them too.
type Data struct{ detrule.Data }

// Summary implements check.Result.
func (a *Audit) Summary() any { return a.Counts }

// Merge implements check.Result.
func (a *Audit) Merge(earlier check.Result) {
	if e, ok := earlier.(*Audit); ok {
		s, t := a.Counts, e.Counts
		a.Counts = Counts{s.Roots + t.Roots, s.Held + t.Held, s.Failed + t.Failed, s.Undecided + t.Undecided, s.Unchecked + t.Unchecked, s.Unresolved + t.Unresolved}
		a.Unresolved = append(e.Unresolved, a.Unresolved...)
	}
	a.Unresolved = detrule.SortUnresolved(a.Unresolved)
}

// Tallies implements check.Result.
func (a *Audit) Tallies(*check.Report) []check.Tally {
	c, about := a.Counts, "held means nothing found"
	if c.Unchecked+c.Unresolved > 0 {
		about += fmt.Sprintf("; %s and %s not checked", wording.Plural(c.Unchecked, "file"), wording.Plural(c.Unresolved, "call"))
	}
	return []check.Tally{{Name: "Deterministic roots", About: about, Of: check.Checks,
		Held: c.Held, Failed: c.Failed, Unchecked: c.Unchecked + c.Unresolved, Reasons: a.notChecked(report.Whole)}}
}

// Sections implements report.Sectioned.
func (a *Audit) Sections() report.Sections {
	return report.Sections{NotChecked: a.notChecked, JSON: func(d *report.Document) {
		if len(a.Unresolved) > 0 {
			d.AddNotChecked("calls", a.Unresolved)
		}
	}}
}

const maxRoots = 3

// Line implements check.Result.
func (a *Audit) Line(*check.Report) string {
	s := a.Counts
	text := wording.Plural(s.Roots, "deterministic root") + " checked"
	if s.Roots > 0 {
		text += fmt.Sprintf(": %d held (nothing found), %d failed", s.Held, s.Failed)
	}
	if s.Undecided > 0 {
		text += fmt.Sprintf(", %d undecided", s.Undecided)
	}
	return fmt.Sprintf("%s, %s and %s not checked", text, wording.Plural(s.Unchecked, "file"), wording.Plural(s.Unresolved, "call"))
}

// Details shows the way from a root to the operation, a function a line.
func (d Data) Details() []report.Detail {
	var lines []report.Detail
	label := "root"
	for _, step := range d.Path {
		lines = append(lines, report.Detail{Label: label, Text: fmt.Sprintf("%s (%s:%d)", step.Func, step.Path, step.Line)})
		label = "calls"
	}
	for _, call := range d.Also {
		text := fmt.Sprintf("%s (%s:%d)", call.Func, call.Path, call.Line)
		if call.Operation != "" {
			text = call.Operation + " in " + text
		}
		lines = append(lines, report.Detail{Label: "also", Text: text})
	}
	if n := len(d.Roots); n > 1 {
		names := strings.Join(d.Roots[:min(n, maxRoots)], ", ")
		if n > maxRoots {
			names += fmt.Sprintf(" and %d more", n-maxRoots)
		}
		lines = append(lines, report.Detail{Label: "affects", Text: names})
	}
	return lines
}

// notChecked counts the calls in a short report. Lost map order is always listed, since it keeps a root from holding.
func (a *Audit) notChecked(extent report.Extent) (lines []string) {
	folded := 0
	for _, u := range a.Unresolved {
		switch {
		case u.Order:
			lines = append(lines, fmt.Sprintf("map order in %s at %s:%d: %s", report.Quote(u.Call), u.Path, u.Line, u.Reason))
		case extent == report.Whole:
			lines = append(lines, fmt.Sprintf("call of %s at %s:%d: %s", report.Quote(u.Call), u.Path, u.Line, u.Reason))
		default:
			folded++
		}
	}
	if folded > 0 {
		lines = append(lines, wording.Plural(folded, "call")+": the target is not known"+extent.Hint())
	}
	return lines
}

// Draw shows the way from a root to the operation.
func (d Data) Draw(c *report.Card) {
	var steps report.Markup
	for _, step := range d.Path {
		steps += report.Tagf("<li><code>%s</code> %s</li>", step.Func, report.PlaceTag(step.Path, step.Line))
	}
	if steps != "" {
		steps = report.Tagf(`<ol class="calls">%s%s</ol>`, steps, report.UnlessEmpty(`<li><mark class="missing">%s</mark></li>`, d.Operation))
	}
	facts := report.Fact("Call path", steps)
	if len(d.Roots) > 1 {
		facts += report.Fact(wording.Plural(len(d.Roots), "root"), report.ShortList(d.Roots, func(root string) report.Markup { return report.Tagf("<li>%s</li>", report.PlaceTag(root, 0)) }))
	}
	if len(d.Also) > 0 {
		var calls report.Markup
		for _, call := range d.Also {
			calls += report.Tagf("<li>%s%s</li>", report.PlaceTag(call.Path, call.Line), report.UnlessEmpty(" <code>%s</code>", call.Operation))
		}
		facts += report.Fact("Also at", report.Tagf("<ul>%s</ul>", calls))
	}
	c.Facts = facts
}
