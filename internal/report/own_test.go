package report_test

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/det"
	"github.com/assay-dev/assay/internal/memory/chain"
	"github.com/assay-dev/assay/internal/memory/verify"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/secret"
)

func TestEveryReportIsKnownAsAssays(t *testing.T) {
	var reports []*check.Report
	scored := &scoring.Run{Path: "run", Score: &research.Score{Headline: research.Headline{Band: "weak"}}}
	for _, result := range []check.Result{
		&gate.Sites{}, &gate.Sites{Base: "main"}, &cite.Audit{}, &cite.Audit{Counts: cite.Counts{Uncited: cite.UncitedCounts{Found: 2}}},
		&secret.Audit{}, &verify.Audit{}, &det.Audit{},
		&scoring.Audit{Runs: []*scoring.Run{scored}}, &scoring.Audit{Runs: []*scoring.Run{scored, scored}},
		&gate.Audit{Projects: []*gate.Account{{}}}, &claim.Audit{Counts: &claim.Summary{}}, &gate.Results{}, &gate.Trials{}, &chain.Audit{},
	} {
		reports = append(reports, &check.Report{Results: only(result)})
	}
	for _, r := range reports {
		for _, format := range []report.Format{report.Text, report.JSON, report.SARIF, report.GitHub, report.HTML, report.Markdown} {
			var out strings.Builder
			if err := report.Write(&out, r, report.Options{Format: format}); err != nil || !own.IsReport(out.String()) {
				t.Errorf("%s of %q is not known: %v", format, report.SummaryLine(r), err)
			}
		}
	}
}
