package report

import (
	"fmt"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/wording"
)

// maxDischarged keeps a large project's passes from pushing its failures off the screen.
const maxDischarged = 50

// verifierRuns lists each verifier that ran, with its obligations.
func (t *textWriter) verifierRuns(s *audit.ProofRunSummary) {
	if s == nil {
		return
	}
	for _, v := range s.Verifiers {
		t.paragraph()
		program, state := v.Kind, "is unchanged"
		if v.Version != "" {
			program = v.Version
		}
		if v.Written {
			state = "was written"
		}
		t.line("%s (%s): %s %s", t.paint(bold, Safe(v.Name)), Safe(program), safePath(v.Receipt), state)
		if v.Problem != "" {
			t.line("  %s", t.paint(red, "nothing is discharged"))
		}
		discharged := 0
		for _, result := range v.Results {
			if result.Status.Discharges() {
				if discharged++; discharged > maxDischarged && !t.All {
					continue
				}
			}
			if v.Problem == "" || result.Reason != v.Problem {
				t.obligationResult(result)
			}
		}
		if discharged > maxDischarged && !t.All {
			t.line("  and %d more discharged; --all lists them", discharged-maxDischarged)
		}
	}
}

func (t *textWriter) obligationResult(result verifier.Result) {
	status, detail := fmt.Sprintf("%-12s", result.Status), ""
	if !result.Status.Discharges() {
		status, detail = t.paint(red, status), ": "+Safe(result.Reason)
	} else if result.Bounds != "" {
		detail = t.paint(dim, " ("+Safe(result.Bounds)+")")
	}
	t.line("  %s %s%s", status, Safe(result.Name), detail)
}

func proofRunSummary(s *audit.ProofRunSummary) string {
	return fmt.Sprintf("%s run: %d proved, %d checked within bounds, %d not discharged",
		wording.Plural(len(s.Verifiers), "verifier"), s.Proved, s.Bounded, s.NotDischarged)
}
