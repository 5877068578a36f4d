package gate

import (
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

// Summary implements check.Result.
func (s *Results) Summary() any { return s }

// Merge has nothing to do, as verifiers run in one project.
func (*Results) Merge(check.Result) {}

// Tallies implements check.Result.
func (s *Results) Tallies(*check.Report) []check.Tally {
	about := fmt.Sprintf("%s run: %d proved, %d checked within bounds", wording.Plural(len(s.Verifiers), "verifier"), s.Proved, s.Bounded)
	return []check.Tally{{Name: "Verifier results", About: about, Of: check.Checks, Held: s.Proved + s.Bounded, Failed: s.NotDischarged}}
}

// Sections implements report.Sectioned.
func (s *Results) Sections() report.Sections {
	return report.Sections{Leads: true, Before: s.write, Page: func(p *report.Page) {
		for i, v := range s.Verifiers {
			rows := report.UnlessEmpty("<li>%s</li>", v.Problem) + report.Each(v.Results, resultRow)
			p.Listings = slices.Insert(p.Listings, i, report.Listing{Title: fmt.Sprintf("Verifier %s (%s)", v.Name, v.Receipt), Rows: rows})
		}
	}}
}

// maxDischarged keeps a large project's passes from pushing its failures off the screen.
const maxDischarged = 50

// write lists each verifier that ran, with its obligations.
func (s *Results) write(t *report.Writer) {
	for _, v := range s.Verifiers {
		t.Paragraph()
		program, state := v.Kind, "is unchanged"
		if v.Version != "" {
			program = v.Version
		}
		if v.Written {
			state = "was written"
		}
		t.Line("%s (%s): %s %s", t.Paint(report.Bold, report.Safe(v.Name)), report.Safe(program), report.SafePath(v.Receipt), state)
		if v.Problem != "" {
			t.Line("  %s: %s", t.Paint(report.Red, "nothing is discharged"), report.Safe(v.Problem))
		}
		discharged := 0
		for _, result := range v.Results {
			if result.Status.Discharges() {
				if discharged++; discharged > maxDischarged && !t.All {
					continue
				}
			}
			if v.Problem == "" || result.Reason != v.Problem {
				writeObligationResult(t, result)
			}
		}
		if discharged > maxDischarged && !t.All {
			t.Line("  and %d more discharged; --all lists them", discharged-maxDischarged)
		}
	}
}

func writeObligationResult(t *report.Writer, result verifier.Result) {
	status, detail := fmt.Sprintf("%-12s", result.Status), ""
	if !result.Status.Discharges() {
		status, detail = t.Paint(report.Red, status), ": "+report.Safe(result.Reason)
	} else if result.Bounds != "" {
		detail = t.Paint(report.Dim, " ("+report.Safe(result.Bounds)+")")
	}
	t.Line("  %s %s%s", status, report.Safe(result.Name), detail)
}

// Line implements check.Result.
func (s *Results) Line(*check.Report) string {
	return fmt.Sprintf("%s run: %d proved, %d checked within bounds, %d not discharged",
		wording.Plural(len(s.Verifiers), "verifier"), s.Proved, s.Bounded, s.NotDischarged)
}
func resultRow(result verifier.Result) report.Markup {
	if result.Status.Discharges() {
		return report.Row(report.Badge(report.ToneGood, result.Status), report.Tagf("<code>%s</code>", result.Name), result.Bounds)
	}
	return report.Row(report.Badge(report.ToneBad, result.Status), report.Tagf("<code>%s</code>", result.Name), result.Reason)
}
