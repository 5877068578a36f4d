package scoring

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/wording"
)

// worst gives the run that a threshold would stop first.
func (a *Audit) worst() *Run {
	return slices.MinFunc(a.Runs, func(a, b *Run) int {
		switch {
		case a.Unsafe == b.Unsafe:
			return cmp.Or(cmp.Compare(a.Total, b.Total), cmp.Compare(a.Sum, b.Sum))
		case a.Unsafe:
			return -1
		}
		return 1
	})
}

// Summary is the score of the one run or, of several, the worst: so a script can hold any number to a threshold.
func (a *Audit) Summary() any {
	if len(a.Runs) == 0 {
		return nil
	}
	worst := a.worst()
	return struct {
		research.Headline
		Path string `json:"path"`
		Runs int    `json:"runs"`
	}{worst.Headline, worst.Path, len(a.Runs)}
}

// Sections implements report.Sectioned.
func (a *Audit) Sections() report.Sections {
	return report.Sections{After: a.writeRuns, Log: a.logLines, JSON: func(d *report.Document) { d.Add("runs", a.Runs) }, Page: a.addToPage}
}

// Line counts checks by outcome, so that one that was not assessed is not taken for a pass.
func (a *Audit) Line(*check.Report) string {
	byStatus := map[research.Outcome]int{}
	backed, claims := 0, 0
	for _, run := range a.Runs {
		backed, claims = backed+run.Claims.Backed, claims+run.Claims.Total
		for _, category := range run.Categories {
			for _, c := range category.Checks {
				byStatus[c.Status]++
			}
		}
	}
	s := a.worst()
	text := "1 run scored " + verdict(s.Headline)
	if len(a.Runs) > 1 {
		text = fmt.Sprintf("%d runs, the worst scored %s", len(a.Runs), verdict(s.Headline))
	}
	return fmt.Sprintf("%s: %s fired, %d clear, %d not assessed, %d not applicable, %d of %s backed", text, wording.Plural(byStatus[research.Fired], "check"),
		byStatus[research.Clear], byStatus[research.NotAssessed], byStatus[research.NotApplicable], backed, wording.Plural(claims, "claim"))
}

// logLines gives each run's outcome as plain lines, for a log.
func (a *Audit) logLines(bool) (lines []string) {
	for _, run := range a.Runs {
		lines = append(append(lines, runNews(run)...), runVerdict(run)+": "+report.Safe(run.Gestalt))
	}
	return lines
}

// Tallies implements check.Result.
func (a *Audit) Tallies(*check.Report) []check.Tally {
	checks := check.Tally{Name: "Research checks", About: "scored " + verdict(a.worst().Headline), Of: check.Checks}
	if len(a.Runs) > 1 {
		checks.About = fmt.Sprintf("%d runs; the worst %s", len(a.Runs), checks.About)
	}
	claims := check.Tally{Name: "Research claims", About: "held means backed by the run's own files"}
	for _, run := range a.Runs {
		claims.Held, claims.Failed = claims.Held+run.Claims.Backed, claims.Failed+run.Claims.Unbacked
		claims.Unchecked += run.Claims.NoToken
		where := ""
		if len(a.Runs) > 1 {
			where = run.Path + ": "
		}
		for _, category := range run.Categories {
			for _, c := range category.Checks {
				switch c.Status {
				case research.Clear:
					checks.Held++
				case research.Fired:
					checks.Failed++
				case research.NotAssessed:
					checks.Unchecked, checks.Reasons = checks.Unchecked+1, append(checks.Reasons, where+c.Rule+": "+c.Reason)
				default:
				}
			}
		}
	}
	if claims.Unchecked > 0 {
		claims.Reasons = []string{wording.Plural(claims.Unchecked, "claim") + ": no token to look for"}
	}
	return []check.Tally{checks, claims}
}
