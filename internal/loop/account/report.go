package account

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/report/chart"
	"github.com/assay-dev/assay/internal/wording"
)

// Checker gives a checker whose result is the ledger, which puts it in a report beside the others'.
func (l *Ledger) Checker() *check.Checker {
	return &check.Checker{Name: "loop", Run: func(context.Context, *check.Pass) (check.Result, error) { return l, nil }}
}

// Summary implements check.Result.
func (l *Ledger) Summary() any { return l }

// Tallies gives none, since the checkers beside it count what held.
func (*Ledger) Tallies(*check.Report) []check.Tally { return nil }

// Merge has nothing to do, as a loop runs in one folder.
func (*Ledger) Merge(check.Result) {}

// Sections implements report.Sectioned.
func (l *Ledger) Sections() report.Sections {
	return report.Sections{Leads: true, Log: func(all bool) []string { return l.lines(all, false) }, JSON: l.addOutput,
		After: func(t *report.Writer) {
			t.Paragraph()
			t.Line("%s", strings.Join(l.lines(t.All, true), "\n"))
		},
		Page: func(p *report.Page) {
			l.draw(p.FirstFigure("fig-loop", "Loop"))
			p.List("The loop's ledger", report.LineRows(l.lines(true, false)))
			p.Verdict.Remark("The " + l.Line(nil) + ".")
		},
	}
}

const maxRemarks = 8

// Line words one round, for the report and for progress.
func (r Round) Line() string {
	return fmt.Sprintf("round %d: %5s  %s%s", r.Number, r.Score, r.Label(), r.figures())
}

// OutputLines gives what the fixer printed, indented: all that was kept, or its last lines.
func (r Round) OutputLines(all bool) (lines []string) {
	const lastLines, longestLine = 6, 300
	for line := range strings.Lines(r.Output) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			lines = append(lines, "  fixer> "+line)
		}
	}
	if all {
		return lines
	}
	if more := len(lines) - lastLines; more > 0 {
		lines = append([]string{fmt.Sprintf("  fixer> (%s; --all shows them)", wording.Plural(more, "earlier line"))}, lines[more:]...)
	}
	for i := range lines {
		lines[i] = wording.Clip(lines[i], longestLine)
	}
	return lines
}

func (r Round) figures() (text string) {
	if len(r.Dropped) > 0 {
		text += " in part"
	}
	if r.Cleared > 0 {
		text += fmt.Sprintf(", %d cleared", r.Cleared)
	}
	text += ", " + wording.Plural(r.Remaining, "within-run defect") + " left"
	if r.Unsafe {
		text += ", unsafe"
	}
	if r.Inflated != 0 {
		text += fmt.Sprintf("; its %s is %s", r.Inflated, Superseded)
	}
	return text
}

// addOutput keeps what the fixer printed out of the summary, which goes to code hosts.
func (l *Ledger) addOutput(d *report.Document) {
	type printed struct {
		Round int    `json:"round"`
		Text  string `json:"text"`
	}
	var all []printed
	for _, r := range l.Rounds {
		if r.Output != "" {
			all = append(all, printed{r.Number, r.Output})
		}
	}
	if all != nil {
		d.Add("fixer_output", all)
	}
}

// lines gives a ledger as safe lines.
func (l *Ledger) lines(all, withOutput bool) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, report.Safe(fmt.Sprintf(format, args...))) }
	for _, round := range l.Rounds {
		line := round.Line()
		if round.HasVersion() && round.Number > l.Shipped {
			line += "; not shipped"
		}
		add("%s", line)
		remarks := round.Remarks()
		for i, remark := range remarks {
			if i == maxRemarks && !all {
				add("  and %d more (--all shows them)", len(remarks)-i)
				break
			}
			add("  %s", remark)
		}
		if withOutput {
			for _, line := range round.OutputLines(all) {
				add("%s", line)
			}
		}
	}
	add("stopped on %s: %s", l.StoppedOn, l.Why)
	add("fixer: %s; confinement: %s", l.Fixer, l.Confinement)
	for _, d := range l.Defects {
		if d.State == DefectWaiting {
			add("waits for confirmation, as it needs %s: %s:%d: %s [%s]", d.Needs, d.Path, d.Line, d.Message, d.Rule)
		}
	}
	for _, advice := range l.Advice {
		add("to do: %s", advice)
	}
	if l.Proposals > 0 {
		add("%s to review: `assay proposal list %s`", wording.Plural(l.Proposals, "harness change"), l.Path)
	}
	if l.File != "" {
		add("ledger: %s", l.File)
	}
	if l.Changed > 0 {
		add("%s written; `assay loop --undo %s` restores the folder", wording.Plural(l.Changed, "file"), l.Path)
	}
	return lines
}

// Line implements check.Result.
func (l *Ledger) Line(*check.Report) string {
	return fmt.Sprintf("loop stopped on %s after %s, %s to %s (round %d shipped)", l.StoppedOn, wording.Plural(l.Iterations, "round"), l.Scores[0], l.Score, l.Shipped)
}

func (l *Ledger) draw(c *chart.Canvas) {
	if len(l.Rounds) == 0 {
		return
	}
	t := chart.Trajectory{Words: l.Line(nil) + ". The table that follows gives each round."}
	table := chart.Table{Head: []string{"Round", "Score", "Outcome"}}
	for i, round := range l.Rounds {
		step, outcome := chart.Step{Score: int(round.Score), Superseded: int(round.Inflated), Title: round.Line()}, round.Label()
		switch {
		case round.Number == l.Shipped:
			t.Shipped, outcome = i, outcome+" and shipped"
		case round.HasVersion() && round.Number > l.Shipped:
			step.Fate, outcome = chart.Undone, outcome+", not shipped"
		case round.Outcome == RoundRejected:
			step.Fate = chart.Rejected
		case !round.HasVersion():
			step.Fate = chart.NoWork
		}
		score := round.Score.String()
		if i > 0 && round.Score != l.Rounds[i-1].Score {
			score += " (" + l.Change(i) + ")"
		}
		words := append([]string{outcome + round.figures()}, firstRemarks(round)...)
		t.Steps = append(t.Steps, step)
		table.Add(strconv.Itoa(round.Number), score, strings.Join(words, "\n"))
	}
	c.Lead(fmt.Sprintf("%s → %s", l.Rounds[0].Score, l.Score), fmt.Sprintf("in %s, stopped on %s", wording.Plural(l.Iterations, "round"), l.StoppedOn), chart.Plain)
	c.Note(l.Why)
	c.Trajectory(t)
	c.Table(table)
}

func firstRemarks(round Round) []string {
	remarks := round.Remarks()
	if more := len(remarks) - maxRemarks; more > 0 {
		return append(remarks[:maxRemarks], fmt.Sprintf("and %d more in the ledger", more))
	}
	return remarks
}
