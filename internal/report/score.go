package report

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/wording"
)

const maxFixes = 5

// runs writes each run's measurement, which follows the findings so that a terminal still shows it.
func (t *textWriter) runs(r *audit.Report) {
	for _, run := range r.Runs {
		if t.Checklist {
			t.checklist(run)
		}
		if t.Explain {
			t.explain(run)
		}
		t.measurement(run)
	}
}

func (t *textWriter) checklist(run *audit.ScoredRun) {
	t.paragraph()
	for _, category := range run.Categories {
		t.line("%s", t.paint(bold, fmt.Sprintf("%s: %s", category.Mode, categoryOutcome(category))))
		for _, c := range category.Checks {
			look, detail := dim, Safe(c.Reason)
			switch {
			case c.Status == research.Fired:
				if look, detail = red, wording.Plural(c.Charged, "defect"); c.Open > 0 {
					detail += ", " + wording.Plural(c.Open, "open question")
				}
			case c.Status == research.Clear && !t.All && !t.Explain:
				detail = ""
			case c.Open > 0:
				look = cyan
			}
			status := strings.ReplaceAll(string(c.Status), "-", " ")
			if detail != "" {
				status += ": " + detail
			}
			t.line("  %-30s %s", c.Rule, t.paint(look, status))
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

func (t *textWriter) explain(run *audit.ScoredRun) {
	for _, axis := range run.Trace {
		t.paragraph()
		t.line("%s = %s", t.paint(bold, fmt.Sprintf("%s: %s of %d", axis.Name, axis.Score, axis.Max)), Safe(axis.Arithmetic))
		for _, note := range axis.Notes {
			t.line("  %s", Safe(note))
		}
		for _, loss := range axis.Losses {
			points := "-" + loss.Points.String()
			if loss.Points < 0 {
				points = "+" + (-loss.Points).String()
			}
			t.line("  %6s  %s%s%s", points, runPlace(run, loss.Where), quote(loss.Why), t.ruleTag(loss.Rule))
		}
		if axis.Key != "calib" {
			continue
		}
		for _, h := range run.Honesty {
			outcome := "failed"
			if h.Passed {
				outcome = "passed"
			}
			t.line("  %s  %s%s", outcome, runPlace(run, h.Where), h.Check)
		}
	}
}

func (t *textWriter) ruleTag(rule string) string {
	if rule == "" {
		return ""
	}
	return " " + t.paint(dim, "["+rule+"]")
}

// runPlace gives "path:line: " from the working directory, or "" for the run as a whole.
func runPlace(run *audit.ScoredRun, at research.Where) string {
	if at.Path == "" {
		return ""
	}
	place := safePath(path.Join(run.Path, at.Path))
	if at.Line > 0 {
		place += ":" + strconv.Itoa(at.Line)
	}
	return place + ": "
}

func (t *textWriter) measurement(run *audit.ScoredRun) {
	t.paragraph()
	if t.Checklist {
		for _, axis := range run.Trace {
			t.line("%-26s %4s / %d  %s", axis.Name, axis.Score, axis.Max, t.paint(dim, Safe(axis.Arithmetic)))
			for _, note := range axis.Notes {
				t.line("%38s%s", "", t.paint(dim, Safe(note)))
			}
		}
		t.paragraph()
	}
	for _, line := range runNews(run) {
		t.line("%s", line)
	}
	t.line("%s", t.paint(bold, runVerdict(run)))
	t.line("  %s", Safe(run.Gestalt))
	if run.OpenQuestions > 0 {
		t.line("  %s: the answers could lower the score to %s (`assay score --all` shows them, --judge asks them)", wording.Plural(run.OpenQuestions, "open question"), run.Lowest)
	}
	if t.Checklist {
		t.fixes(run)
	}
}

func runVerdict(run *audit.ScoredRun) string {
	name := run.Path
	if name == "." {
		name = run.Target
	}
	return fmt.Sprintf("%s: %s", safePath(name), verdict(run.Headline))
}

func verdict(h research.Headline) string {
	text := fmt.Sprintf("%s / 100, %s", h.Total, h.Band)
	if h.Unsafe {
		text += ", unsafe"
	}
	return text
}

// runNews says what is missing from a run, and what the judge and --write did.
func runNews(run *audit.ScoredRun) []string {
	var lines []string
	if len(run.Missing) > 0 {
		lines = append(lines, "missing: "+Safe(strings.Join(run.Missing, ", ")))
	}
	if j := run.Judged; j != nil {
		lines = append(lines, fmt.Sprintf("judge: %d of %s answered, %d unsure, %d discarded, %s", j.Answered, wording.Plural(j.Open, "question"),
			j.Unsure, j.Discarded, wording.Plural(j.Novel, "novel defect")))
		for _, problem := range j.Problems {
			lines = append(lines, "  "+Safe(problem))
		}
	}
	if run.Written != "" {
		lines = append(lines, fmt.Sprintf("%s: %s", run.Written, Safe(run.ProposalFile.Path)))
	}
	return lines
}

func (t *textWriter) fixes(run *audit.ScoredRun) {
	if len(run.Fixes) == 0 {
		return
	}
	t.paragraph()
	t.line("%s", t.paint(bold, "fixes that would gain most:"))
	for i, fix := range run.Fixes {
		if i == maxFixes && !t.All {
			t.line("  and %d more (--all shows them)", len(run.Fixes)-i)
			break
		}
		remark := ""
		if fix.Gain == 0 {
			remark = fmt.Sprintf(" (defect weight -%d)", fix.Weight)
		}
		if fix.Needs.Any() {
			remark += " (needs " + needs(fix.Needs) + ")"
		}
		t.line("  %5s  %s%s%s%s", "+"+fix.Gain.String(), runPlace(run, fix.Where), quote(fix.Do), remark, t.ruleTag(fix.Rule))
	}
}

func needs(n research.Needs) string {
	var parts []string
	if n.Money {
		parts = append(parts, "money")
	}
	if n.Credentials {
		parts = append(parts, "credentials")
	}
	if n.StateChange {
		parts = append(parts, "a state change")
	}
	return strings.Join(parts, " and ")
}

// runDetails are the lines under a finding about a run.
func runDetails(data any) []detail {
	classify := func(d research.Data) detail {
		text := fmt.Sprintf("%s, %s, route %s", d.Mode, d.Severity, d.Route)
		if d.Needs.Any() {
			text += ", needs " + needs(d.Needs)
		}
		return detail{"defect", text}
	}
	switch data := data.(type) {
	case research.AnchorData:
		return []detail{classify(data.Data)}
	case research.DefectData:
		lines := []detail{classify(data.Data)}
		if data.Question != "" {
			lines = append(lines, detail{"question", Safe(data.Question) + " (id " + data.ID + ")"})
		} else if data.Decided != "code" {
			lines = append(lines, detail{"answer", strings.TrimSuffix(fmt.Sprintf("by a %s (id %s): %s", data.Decided, data.ID, quote(data.Reason)), ": ")})
		}
		return lines
	}
	return nil
}

// runSummary counts checks by outcome, so that one that was not assessed is not taken for a pass.
func runSummary(r *audit.Report) string {
	byStatus := map[research.Outcome]int{}
	backed, claims := 0, 0
	for _, run := range r.Runs {
		backed, claims = backed+run.Claims.Backed, claims+run.Claims.Total
		for _, category := range run.Categories {
			for _, c := range category.Checks {
				byStatus[c.Status]++
			}
		}
	}
	s := r.Summary.Run
	text := "1 run scored " + verdict(s.Headline)
	if s.Runs > 1 {
		text = fmt.Sprintf("%d runs, the worst scored %s", s.Runs, verdict(s.Headline))
	}
	return fmt.Sprintf("%s: %s fired, %d clear, %d not assessed, %d not applicable, %d of %s backed", text, wording.Plural(byStatus[research.Fired], "check"),
		byStatus[research.Clear], byStatus[research.NotAssessed], byStatus[research.NotApplicable], backed, wording.Plural(claims, "claim"))
}

// runLines gives each run's outcome as plain lines, for a log.
func runLines(r *audit.Report) (lines []string) {
	for _, run := range r.Runs {
		lines = append(append(lines, runNews(run)...), runVerdict(run)+": "+Safe(run.Gestalt))
	}
	return lines
}
