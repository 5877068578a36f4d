package report

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/read/own"
)

func TestEveryReportIsKnownAsAssays(t *testing.T) {
	reports := []*audit.Report{{Sites: &audit.SitesSummary{}}, {Sites: &audit.SitesSummary{Base: "main"}}}
	for _, s := range []audit.Summary{
		{Cite: &audit.CiteSummary{}}, {Secret: &audit.SecretSummary{}}, {Mem: &memory.Summary{}}, {Det: &audit.DetSummary{}},
		{Run: &audit.RunSummary{Runs: 1}}, {Run: &audit.RunSummary{Runs: 2}}, {Proof: &audit.ProofSummary{}}, {Claim: &claim.Summary{}},
		{ProofRun: &audit.ProofRunSummary{}}, {Mutate: &audit.MutateSummary{}}, {Journal: &audit.JournalSummary{}},
	} {
		reports = append(reports, &audit.Report{Summary: s})
	}
	for _, r := range reports {
		for _, format := range []Format{Text, JSON, SARIF, GitHub, HTML, Markdown} {
			var out strings.Builder
			if err := Write(&out, r, Options{Format: format}); err != nil || !own.IsReport(out.String()) {
				t.Errorf("%s of %q is not known: %v", format, summary(r), err)
			}
		}
	}
}
