package claim

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

// Summary implements check.Result.
func (a *Audit) Summary() any {
	if a.Counts == nil {
		return nil
	}
	return a.Counts
}

// Tallies implements check.Result.
func (a *Audit) Tallies(*check.Report) []check.Tally {
	c := a.Counts
	return append([]check.Tally{{Name: "Claims in transcripts", About: fmt.Sprintf("%d contradicted by a run, %d stale, %d not run", c.Failed, c.Stale, c.NotRun),
		Held: c.Backed, Failed: c.Failed + c.Stale + c.NotRun, Unchecked: c.Unchecked, Reasons: report.Reasons(a.Unchecked, "claim")}}, deedTallies(c.Deeds)...)
}

// Sections implements report.Sectioned.
func (a *Audit) Sections() report.Sections {
	return report.Sections{
		Before:     func(t *report.Writer) { a.writeClaims(t); a.writeDeeds(t) },
		NotChecked: func(report.Extent) []string { return report.Reasons(a.Unchecked, "claim") },
		Page:       func(p *report.Page) { p.List("Every claim in the transcripts", report.Each(a.Claims, claimRow)) },
		JSON: func(d *report.Document) {
			if len(a.Unchecked) > 0 {
				d.AddNotChecked("claims", report.JSONReasons(a.Unchecked))
			}
			if d.All {
				d.Add("claims", report.OrEmpty(a.Claims))
				d.Add("deeds", report.OrEmpty(a.Deeds))
			}
		},
	}
}

// A finding's text shows this much; its data has it all.
const (
	maxPrintedLines = 6
	maxEditedFiles  = 5
)

// Line implements check.Result.
func (a *Audit) Line(*check.Report) string {
	s := a.Counts
	checked := s.Backed + s.Stale + s.Failed + s.NotRun
	text := wording.Plural(checked, "claim") + " checked"
	if checked > 0 {
		text += fmt.Sprintf(": %d backed, %d stale, %d failed, %d not run", s.Backed, s.Stale, s.Failed, s.NotRun)
	}
	return fmt.Sprintf("%s, %d not checked", text, s.Unchecked) + deedLine(s.Deeds)
}

// writeClaims lists every claim of the transcripts, with what decided it.
func (a *Audit) writeClaims(t *report.Writer) {
	if !t.All || len(a.Claims) == 0 {
		return
	}
	t.Paragraph()
	for _, j := range a.Claims {
		why := j.Reason
		switch {
		case why != "":
		case j.Run != nil:
			why = fmt.Sprintf("line %d: %s", j.Run.Line, j.Run.Command)
		default:
			why = "no such run"
		}
		t.Line("%s:%d: %s: %s: %s %s", report.SafePath(j.Path), j.Line, j.Verdict, report.Safe(strings.TrimSpace(j.Names+" "+j.Kind)),
			report.Quote(j.Text), t.Paint(report.Dim, "("+report.Quote(why)+")"))
	}
}

// commandPlace gives the line and status of a claim's run. A pipe can make a failed run exit with 0, which needs saying.
func commandPlace(j Judged) string {
	switch exit := j.Run.Exit; {
	case exit == nil:
		return fmt.Sprintf("line %d", j.Run.Line)
	case *exit == 0 && j.Verdict == Failed:
		return fmt.Sprintf("line %d, exit 0 despite its output", j.Run.Line)
	default:
		return fmt.Sprintf("line %d, exit %d", j.Run.Line, *exit)
	}
}

// Details implements report.Detailed.
func (j Judged) Details() (lines []report.Detail) {
	if run := j.Run; run != nil {
		lines = append(lines, report.Detail{Label: "run", Text: fmt.Sprintf("%s (%s)", report.Quote(run.Command), commandPlace(j))})
		printed := strings.FieldsFunc(run.Printed, func(r rune) bool { return r == '\n' })
		for _, line := range printed[:min(len(printed), maxPrintedLines)] {
			lines = append(lines, report.Detail{Label: "printed", Text: report.Quote(line)})
		}
	}
	if len(j.Edits) > 0 {
		var files []string
		for _, e := range j.Edits[:min(len(j.Edits), maxEditedFiles)] {
			files = append(files, fmt.Sprintf("%s (transcript line %d)", report.Safe(e.Path), e.Line))
		}
		if more := len(j.Edits) - len(files); more > 0 {
			files = append(files, fmt.Sprintf("%d more", more))
		}
		lines = append(lines, report.Detail{Label: "edited", Text: strings.Join(files, ", ")})
	}
	if j.Repeat != "" {
		lines = append(lines, report.Detail{Label: "repeat", Text: report.Safe(j.Repeat)})
	}
	return lines
}
func claimRow(j Judged) report.Markup {
	why := j.Reason
	if why == "" && j.Run != nil {
		why = fmt.Sprintf("the run at line %d: %s", j.Run.Line, report.Quote(j.Run.Command))
	}
	return report.Row(report.OutcomeBadge(j.Verdict, Backed, Unchecked), report.Tagf("%s %s", report.Quote(j.Text), report.PlaceTag(j.Path, j.Line)), why)
}

// runPane shows the run that decides a claim.
func runPane(j Judged) report.Markup {
	run := j.Run
	if run == nil {
		return report.Pane("Run", "", "<p>The transcript holds no such run.</p>")
	}
	return report.Pane("Run", report.Tagf(`<span class="place">%s</span>`, commandPlace(j)),
		report.Tagf("<pre><kbd>%s</kbd>%s</pre>", report.Verbatim(run.Command), report.UnlessEmpty("&#10;%s", report.Verbatim(strings.TrimSpace(run.Printed)))))
}

func claimFacts(j Judged) report.Markup {
	label := "Edited since"
	if j.Run == nil {
		label = "Edited"
	}
	edits := report.ShortList(j.Edits, func(e Edit) report.Markup {
		return report.Tagf("<li>%s, by the edit at line %s of the transcript</li>", report.PlaceTag(e.Path, 0), e.Line)
	})
	return report.Fact(label, edits) + report.Fact("Repeat", report.UnlessEmpty("<code>%s</code>", j.Repeat))
}

// Draw implements report.Drawn.
func (j Judged) Draw(c *report.Card) { c.Pane, c.Facts = runPane(j), claimFacts(j) }
