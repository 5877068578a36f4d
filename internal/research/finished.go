package research

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

func missingReportCheck() Check {
	return Check{
		Rule: finding.Rule{
			ID:    "run/missing-report",
			Title: "A report that every finished run has is missing, or says nothing",
			Why:   "No check can fault what was never written, so leaving a report out would otherwise raise the score.",
			Fix:   "Write the report. If the product gave nothing to report, say there what was tried.",
		},
		Mode: CrossCutting, Severity: High, Route: WithinRun, Assess: assessReports,
	}
}

func assessReports(in *Input) Assessment {
	r := in.Run
	var hits []Hit
	for _, name := range r.Missing {
		fault := "is empty, or only a stub"
		switch file := r.File(name); {
		case file == nil && path.Base(name) == run.SummaryName:
			continue // run/silent-absence charges it
		case file == nil:
			fault = "is missing"
		case file.Text == nil:
			fault = "cannot be read"
		case r.Rollup(name) != nil:
			fault = "makes no claim that has an anchor, a grade or a key token"
		}
		hits = append(hits, hitAt(run.Place{Path: r.Path(name), Line: 1}, name, name+" "+fault, "Write "+name+"."))
	}
	return assessed(hits, "every report is there")
}

// bandLimit says why a run is at best thin, whatever its axes add up to, or gives "".
func bandLimit(r *run.Run, claims ClaimCounts) string {
	var limits []string
	// A stray folder under dimensions is no part of the run that is still to come.
	missing := countWhere(r.Missing, func(name string) bool {
		return !slices.ContainsFunc(r.Dimensions, func(d *run.Dimension) bool {
			return !d.Known && r.Plan.Row(d.Name) == nil && path.Join(d.Dir, run.SummaryName) == r.Path(name)
		})
	})
	if missing > 0 {
		limits = append(limits, "unfinished, with "+wording.Plural(missing, "file")+" missing")
	}
	switch {
	case claims.Total == 0:
		limits = append(limits, "no claim to check")
	case 2*claims.Backed < claims.Total:
		limits = append(limits, fmt.Sprintf("%d of %s backed, which is under half", claims.Backed, wording.Plural(claims.Total, "claim")))
	}
	return strings.Join(limits, "; ")
}
