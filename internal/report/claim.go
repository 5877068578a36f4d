package report

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/wording"
)

// A finding's text shows this much; its data has it all.
const (
	maxPrintedLines = 6
	maxEditedFiles  = 5
)

func claimSummary(s *claim.Summary) string {
	checked := s.Backed + s.Stale + s.Failed + s.NotRun
	text := wording.Plural(checked, "claim") + " checked"
	if checked > 0 {
		text += fmt.Sprintf(": %d backed, %d stale, %d failed, %d not run", s.Backed, s.Stale, s.Failed, s.NotRun)
	}
	return fmt.Sprintf("%s, %d not checked", text, s.Unchecked)
}

// claims lists every claim of the transcripts, with what decided it.
func (t *textWriter) claims(r *audit.Report) {
	if !t.All || len(r.Claims) == 0 {
		return
	}
	t.paragraph()
	for _, j := range r.Claims {
		why := j.Reason
		switch {
		case why != "":
		case j.Run != nil:
			why = fmt.Sprintf("line %d: %s", j.Run.Line, j.Run.Command)
		default:
			why = "no such run"
		}
		t.line("%s:%d: %s: %s: %s %s", safePath(j.Path), j.Line, j.Verdict, Safe(strings.TrimSpace(j.Names+" "+j.Kind)),
			quote(j.Text), t.paint(dim, "("+quote(why)+")"))
	}
}

// commandPlace gives the line and status of a claim's run. A pipe can make a failed run exit with 0, which needs saying.
func commandPlace(j claim.Judged) string {
	switch exit := j.Run.Exit; {
	case exit == nil:
		return fmt.Sprintf("line %d", j.Run.Line)
	case *exit == 0 && j.Verdict == claim.Failed:
		return fmt.Sprintf("line %d, exit 0 despite its output", j.Run.Line)
	default:
		return fmt.Sprintf("line %d, exit %d", j.Run.Line, *exit)
	}
}

func claimDetails(data any) (lines []detail) {
	j, ok := data.(claim.Judged)
	if !ok {
		return nil
	}
	if run := j.Run; run != nil {
		lines = append(lines, detail{"run", fmt.Sprintf("%s (%s)", quote(run.Command), commandPlace(j))})
		printed := strings.FieldsFunc(run.Printed, func(r rune) bool { return r == '\n' })
		for _, line := range printed[:min(len(printed), maxPrintedLines)] {
			lines = append(lines, detail{"printed", quote(line)})
		}
	}
	if len(j.Edits) > 0 {
		var files []string
		for _, e := range j.Edits[:min(len(j.Edits), maxEditedFiles)] {
			files = append(files, fmt.Sprintf("%s (line %d)", Safe(e.Path), e.Line))
		}
		if more := len(j.Edits) - len(files); more > 0 {
			files = append(files, fmt.Sprintf("%d more", more))
		}
		lines = append(lines, detail{"edited", strings.Join(files, ", ")})
	}
	if j.Repeat != "" {
		lines = append(lines, detail{"repeat", Safe(j.Repeat)})
	}
	return lines
}
