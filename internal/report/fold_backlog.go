package report

import (
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

// Past maxWarnings in a backlog, a rule with more than maxAlike is written as a sample and a count.
const maxWarnings = 20

// foldBacklog writes the crowds among warnings that do not fail the run, and returns the other findings.
func (t *Writer) foldBacklog(findings []check.Finding) []check.Finding {
	if t.All || t.Report.FailOn.Fails(finding.Warning) {
		return findings
	}
	byRule, total := map[string][]check.Finding{}, 0
	for _, f := range findings {
		if f.Severity == finding.Warning && t.folds(f) == finding.Backlog {
			byRule[f.Rule], total = append(byRule[f.Rule], f), total+1
		}
	}
	if total <= maxWarnings {
		return findings
	}
	var crowds check.Counts
	for rule, alike := range byRule {
		if len(alike) > maxAlike {
			crowds = append(crowds, check.Count{Label: rule, N: len(alike)})
		}
	}
	crowds.Sort()
	for _, crowd := range crowds {
		t.crowd(byRule[crowd.Label])
	}
	return slices.DeleteFunc(findings, func(f check.Finding) bool {
		return f.Severity == finding.Warning && len(byRule[f.Rule]) > maxAlike
	})
}

// crowd takes its sample from different files where it can, since one file's findings tend to share a cause.
func (t *Writer) crowd(alike []check.Finding) {
	sample := slices.CompactFunc(slices.Clone(alike), func(a, b check.Finding) bool { return a.Path == b.Path })
	files := len(sample)
	if files < shownAlike {
		sample = alike
	}
	t.Paragraph()
	for _, f := range sample[:shownAlike] {
		t.headline(f)
	}
	t.Line("  and %d more of %s, %d in all in %s (--all shows them)", len(alike)-shownAlike, alike[0].Rule, len(alike), wording.Plural(files, "file"))
}

// nextSteps says how to get through more findings than anyone mends by hand.
func (t *Writer) nextSteps(sections []Sections) {
	r, backlog := t.Report, 0
	for _, f := range r.Findings {
		if f.Severity > finding.Note && t.folds(f) == finding.Backlog {
			backlog++
		}
	}
	// A command that leads with its own work, such as the loop, has its own advice.
	if backlog <= maxWarnings || r.Documents == 0 || slices.ContainsFunc(sections, func(s Sections) bool { return s.Leads }) {
		return
	}
	var steps []string
	for _, s := range sections {
		if s.Next != nil {
			steps = append(steps, s.Next(r)...)
		}
	}
	t.List("next:", append(steps, "`assay baseline` accepts today's findings, so that only new ones are reported"))
}
