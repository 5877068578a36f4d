package report

import (
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/report/chart"
)

// What the tests, which need the features and so lie outside this package, see of its inside.
const (
	MaxPageFindings = maxPageFindings
	MaxSARIFResults = maxSARIFResults
	FindingsAtOnce  = findingsAtOnce
)

var (
	PageScript = findingsScript + pageScript
	PageStyle  = pageStyle + findingsStyle + chart.CSS
	Inline     = inline
)

func VerdictOf(r *check.Report) Verdict { return newPage(r, tallies(r)).Verdict }
