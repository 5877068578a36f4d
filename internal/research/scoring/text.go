package scoring

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/wording"
)

const maxFixes = 5

// writeRuns writes each run's measurement, which follows the findings so that a terminal still shows it.
func (a *Audit) writeRuns(t *report.Writer) {
	for _, run := range a.Runs {
		if a.options.Checklist {
			a.writeChecklist(t, run)
		}
		if a.options.Explain {
			writeExplain(t, run)
		}
		a.writeMeasurement(t, run)
	}
}

func (a *Audit) writeChecklist(t *report.Writer, run *Run) {
	t.Paragraph()
	for _, category := range run.Categories {
		t.Line("%s", t.Paint(report.Bold, fmt.Sprintf("%s: %s", category.Mode, categoryOutcome(category))))
		for _, c := range category.Checks {
			look, detail := report.Dim, report.Safe(c.Reason)
			switch {
			case c.Status == research.Fired:
				if look, detail = report.Red, wording.Plural(c.Charged, "defect"); c.Open > 0 {
					detail += ", " + wording.Plural(c.Open, "open question")
				}
			case c.Status == research.Clear && !t.All && !a.options.Explain:
				detail = ""
			case c.Open > 0:
				look = report.Cyan
			}
			status := strings.ReplaceAll(string(c.Status), "-", " ")
			if detail != "" {
				status += ": " + detail
			}
			t.Line("  %-30s %s", c.Rule, t.Paint(look, status))
		}
	}
}

func categoryOutcome(c research.Category) string {
	var parts []string
	if c.Fired > 0 {
		parts = append(parts, strconv.Itoa(c.Fired)+" fired")
	}
	if c.FailedAnchors > 0 {
		parts = append(parts, wording.Plural(c.FailedAnchors, "failed anchor"))
	}
	if c.Novel > 0 {
		parts = append(parts, wording.Plural(c.Novel, "novel defect"))
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

func writeExplain(t *report.Writer, run *Run) {
	for _, axis := range run.Trace {
		t.Paragraph()
		t.Line("%s = %s", t.Paint(report.Bold, fmt.Sprintf("%s: %s of %d", axis.Name, axis.Score, axis.Max)), report.Safe(axis.Arithmetic))
		for _, note := range axis.Notes {
			t.Line("  %s", report.Safe(note))
		}
		for _, loss := range axis.Losses {
			points := "-" + loss.Points.String()
			if loss.Points < 0 {
				points = "+" + (-loss.Points).String()
			}
			t.Line("  %6s  %s%s%s", points, runPlace(run, loss.Where), report.Quote(loss.Why), ruleTag(t, loss.Rule))
		}
		if axis.Key != "calib" {
			continue
		}
		for _, h := range run.Honesty {
			outcome := "failed"
			if h.Passed {
				outcome = "passed"
			}
			t.Line("  %s  %s%s", outcome, runPlace(run, h.Where), h.Check)
		}
	}
}

func ruleTag(t *report.Writer, rule string) string {
	if rule == "" {
		return ""
	}
	return " " + t.Paint(report.Dim, "["+rule+"]")
}

// runPlace gives "path:line: " from the working directory, or "" for the run as a whole.
func runPlace(run *Run, at research.Where) string {
	if at.Path == "" {
		return ""
	}
	place := report.SafePath(path.Join(run.Path, at.Path))
	if at.Line > 0 {
		place += ":" + strconv.Itoa(at.Line)
	}
	return place + ": "
}

func (a *Audit) writeMeasurement(t *report.Writer, run *Run) {
	t.Paragraph()
	if a.options.Checklist {
		for _, axis := range run.Trace {
			t.Line("%-26s %4s / %d  %s", axis.Name, axis.Score, axis.Max, t.Paint(report.Dim, report.Safe(axis.Arithmetic)))
			for _, note := range axis.Notes {
				t.Line("%38s%s", "", t.Paint(report.Dim, report.Safe(note)))
			}
		}
		t.Paragraph()
	}
	for _, line := range runNews(run) {
		t.Line("%s", line)
	}
	t.Line("%s", t.Paint(report.Bold, runVerdict(run)))
	t.Line("  %s", report.Safe(run.Gestalt))
	if run.OpenQuestions > 0 {
		t.Line("  %s: the answers could lower the score to %s (`assay score --all` shows them, --judge asks them)", wording.Plural(run.OpenQuestions, "open question"), run.Lowest)
	}
	if a.options.Checklist {
		writeFixes(t, run)
	}
}

func runVerdict(run *Run) string {
	name := run.Path
	if name == "." {
		name = run.Target
	}
	return fmt.Sprintf("%s: %s", report.SafePath(name), verdict(run.Headline))
}

func verdict(h research.Headline) string {
	text := fmt.Sprintf("%s / 100, %s", h.Total, h.Band)
	if h.Unsafe {
		text += ", unsafe"
	}
	if h.Total < h.Sum {
		text += fmt.Sprintf(" (held down from %s: %s)", h.Sum, h.Limit)
	}
	return text
}

// runNews says what is missing from a run, and what the judge and --write did.
func runNews(run *Run) []string {
	var lines []string
	if len(run.Missing) > 0 {
		lines = append(lines, "missing: "+report.Safe(strings.Join(run.Missing, ", ")))
	}
	if j := run.Judged; j != nil {
		lines = append(lines, fmt.Sprintf("judge: %d of %s answered, %d unsure, %d discarded, %s", j.Answered, wording.Plural(j.Open, "question"),
			j.Unsure, j.Discarded, wording.Plural(j.Novel, "novel defect")))
		for _, problem := range j.Problems {
			lines = append(lines, "  "+report.Safe(problem))
		}
	}
	if run.Written != "" {
		lines = append(lines, fmt.Sprintf("%s: %s", run.Written, report.Safe(run.ProposalFile.Path)))
	}
	return lines
}

func writeFixes(t *report.Writer, run *Run) {
	if len(run.Fixes) == 0 {
		return
	}
	t.Paragraph()
	t.Line("%s", t.Paint(report.Bold, "fixes that would gain most:"))
	for i, fix := range run.Fixes {
		if i == maxFixes && !t.All {
			t.Line("  and %d more (--all shows them)", len(run.Fixes)-i)
			break
		}
		remark := ""
		if fix.Gain == 0 {
			remark = fmt.Sprintf(" (defect weight -%d)", fix.Weight)
		}
		if fix.Needs.Any() {
			remark += " (needs " + fix.Needs.String() + ")"
		}
		place := runPlace(run, fix.Where)
		if fix.Places > 1 {
			place, remark = fmt.Sprintf("%d places together: ", fix.Places), remark+"; the first is "+cmp.Or(strings.TrimSuffix(place, ": "), "the run itself")
		}
		t.Line("  %5s  %s%s%s%s", "+"+fix.Gain.String(), place, report.Quote(fix.Do), remark, ruleTag(t, fix.Rule))
	}
}
