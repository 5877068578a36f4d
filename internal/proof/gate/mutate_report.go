package gate

import (
	"fmt"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

// Summary implements check.Result.
func (s *Trials) Summary() any { return s }

// Merge has nothing to do, as mutations are tried on one project.
func (*Trials) Merge(check.Result) {}

// Tallies implements check.Result.
func (s *Trials) Tallies(*check.Report) []check.Tally {
	t := check.Tally{Name: "Mutations", About: "held means that the gate caught it", Of: check.Checks, Held: s.Caught, Failed: s.Survived, Unchecked: s.NotChecked}
	for _, m := range s.Mutations {
		if m.Verdict == NotApplied {
			t.Reasons = append(t.Reasons, m.Kind+": "+m.What)
		}
	}
	return []check.Tally{t}
}

// Sections implements report.Sectioned.
func (s *Trials) Sections() report.Sections {
	return report.Sections{After: s.write, Page: func(p *report.Page) {
		if s.Errors > 0 {
			p.Verdict.Remark("The project itself fails the gate with " + wording.Plural(s.Errors, "error") + ", which `assay proof check` shows.")
		}
		p.List("Every mutation", report.Each(s.Mutations, func(m Mutation) report.Markup {
			return report.Row(report.OutcomeBadge(m.Verdict, Caught, NotApplied), report.Prose(m.What), m.Rule)
		}))
	}}
}

// Line implements check.Result.
func (s *Trials) Line(*check.Report) string {
	return fmt.Sprintf("%s: %d caught, %d survived, %d not checked", wording.Plural(len(s.Mutations), "mutation"), s.Caught, s.Survived, s.NotChecked)
}

func (s *Trials) write(t *report.Writer) {
	t.Paragraph()
	for _, m := range s.Mutations {
		verdict, what := fmt.Sprintf("%-11s", m.Verdict), report.Safe(m.What)
		switch m.Verdict {
		case Caught:
			what += " " + t.Paint(report.Dim, "["+m.Rule+"]")
		case Survived:
			verdict = t.Paint(report.Red, verdict)
		case NotApplied:
			verdict, what = t.Paint(report.Yellow, verdict), m.Kind+": "+what
		}
		t.Line("%s  %s", verdict, what)
	}
	if s.Errors > 0 {
		t.Paragraph()
		t.Line("the project itself fails the gate with %s, which `assay proof check` shows", wording.Plural(s.Errors, "error"))
	}
}
