package verify

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

// An Audit is what became of a run's logs and databases.
type Audit struct{ Totals memory.Summary }

// Summary implements check.Result.
func (a *Audit) Summary() any { return a.Totals }

// Merge implements check.Result.
func (a *Audit) Merge(earlier check.Result) {
	if e, ok := earlier.(*Audit); ok {
		total := memory.Result{Summary: e.Totals}
		total.Add(memory.Result{Summary: a.Totals})
		a.Totals = total.Summary
	}
}

// Sections implements report.Sectioned.
func (a *Audit) Sections() report.Sections {
	return report.Sections{NotChecked: a.notChecked, Page: func(p *report.Page) { a.drawProvenance(p.Figure("fig-provenance", "Provenance")) }}
}

func (a *Audit) byStatus() map[memory.Status]int {
	counts := map[memory.Status]int{}
	for _, outcome := range a.Totals.Checks {
		counts[outcome.Status]++
	}
	return counts
}

// Line counts the checks by outcome, so that one with nothing to check is not taken for a pass.
func (a *Audit) Line(*check.Report) string {
	s, byStatus := a.Totals, a.byStatus()
	where := wording.Plural(len(s.Sources), "source")
	if len(s.Sources) == 1 {
		where = sourceName(s.Sources[0])
	}
	return fmt.Sprintf("%s in %s: %s held, %d failed, %d not checked, %d not applicable", wording.Plural(s.Records.Total(), "record"), where,
		wording.Plural(byStatus[memory.Held], "check"), byStatus[memory.Failed], byStatus[memory.NotChecked], byStatus[memory.NotApplicable])
}

func sourceName(source memory.SourceSummary) string {
	switch {
	case source.Path == check.Stdin:
		return "the piped input"
	case source.Source == memory.SourceDB && source.Projection == "" && source.Project != "":
		return "database " + source.Project
	}
	return report.SafePath(source.Path)
}

// notChecked says what was passed over in each source. In the whole list that includes the rules that do not apply.
func (a *Audit) notChecked(extent report.Extent) []string {
	var lines []string
	for _, source := range a.Totals.Sources {
		for _, note := range source.Notes {
			lines = append(lines, sourceName(source)+": "+note)
		}
		var reasons []string
		rules := map[string][]string{}
		for _, o := range source.Checks {
			reason := o.Reason
			switch {
			case o.Unchecked > 0:
				reason = wording.Plural(o.Unchecked, "record") + ": " + reason
			case o.Status == memory.NotChecked, o.Status == memory.NotApplicable && extent == report.Whole:
			default:
				continue
			}
			if rules[reason] == nil {
				reasons = append(reasons, reason)
			}
			rules[reason] = append(rules[reason], o.Rule)
		}
		for _, reason := range reasons {
			lines = append(lines, fmt.Sprintf("%s: %s (%s)", sourceName(source), reason, strings.Join(rules[reason], ", ")))
		}
	}
	return lines
}

// Tallies implements check.Result.
func (a *Audit) Tallies(*check.Report) []check.Tally {
	s, byStatus := a.Totals, a.byStatus()
	about := wording.Plural(s.Records.Total(), "record") + " in " + wording.Plural(len(s.Sources), "source")
	if n := byStatus[memory.NotApplicable]; n > 0 {
		about += fmt.Sprintf("; %d not applicable", n)
	}
	return []check.Tally{{
		Name: "Memory checks", About: about, Of: check.Checks,
		Held: byStatus[memory.Held], Failed: byStatus[memory.Failed], Unchecked: byStatus[memory.NotChecked], Reasons: a.notChecked(report.Short),
	}}
}
