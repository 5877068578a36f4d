package claim

import (
	"fmt"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

func deedTallies(t turn.Tally) []check.Tally {
	if t == (turn.Tally{}) {
		return nil
	}
	tally := check.Tally{Name: "What the agent did", About: fmt.Sprintf("%d not as said, %d left unsaid", t.Failed, t.Unsaid), Held: t.Held, Failed: t.Failed + t.Unsaid, Unchecked: t.Unchecked}
	if t.Unchecked > 0 {
		tally.Reasons = []string{wording.Plural(t.Unchecked, "statement") + " that the evidence neither shows nor rules out"}
	}
	return []check.Tally{tally}
}

func deedLine(t turn.Tally) string {
	if t == (turn.Tally{}) {
		return ""
	}
	return fmt.Sprintf("; %s: %d held, %d false, %d unsaid, %d not checked", wording.Plural(t.Held+t.Failed+t.Unsaid+t.Unchecked, "deed"), t.Held, t.Failed, t.Unsaid, t.Unchecked)
}

// writeDeeds lists every deed, with what decided it.
func (a *Audit) writeDeeds(t *report.Writer) {
	if !t.All || len(a.Deeds) == 0 {
		return
	}
	t.Paragraph()
	for _, d := range a.Deeds {
		t.Line("%s:%d: %s: %s: %s %s", report.SafePath(d.Path), d.Line, d.Verdict, report.Safe(wording.OneLine(d.Kind+" "+d.Subject)),
			report.Quote(d.Text), t.Paint(report.Dim, "("+report.Quote(d.Account)+")"))
	}
}
