package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
)

func crossCuttingChecks() []Check {
	return []Check{{
		Rule: finding.Rule{
			ID:    "run/frontmatter",
			Title: "A summary's frontmatter is incomplete or untrue",
			Why:   "Every later step weighs a dimension by its status, method and confidence, without reading its evidence.",
			Fix:   "Fill in the field, or lower it to what the capture supports. A band above the method's needs a `method_note`.",
		},
		Mode: CrossCutting, Severity: High, Route: WithinRun, Assess: assessFrontmatter,
	}, {
		Rule: finding.Rule{
			ID:    "run/absence-not-recorded",
			Title: "An absent dimension is not written up as a finding",
			Why:   "That a product has no public source or no app is itself something learnt, if the run says how it knows.",
			Fix:   "Say in its summary what was searched and what that means, and give it a row in the README's table.",
		},
		Mode: CrossCutting, Severity: Low, Route: WithinRun, Assess: assessAbsenceRecord,
	}, missingReportCheck(), {
		Rule: finding.Rule{
			ID:    "run/novel",
			Title: "A judge found a defect that is not on the checklist",
			Why:   "The checklist is a floor. A defect that would recur on another target is a candidate for it.",
			Fix:   "See the judge's finding, which has its own severity and route.",
		},
		Mode: CrossCutting, Severity: Med, Route: WithinRun,
		Assess: func(*Input) Assessment { return awaitsJudge("only a judge or a person can add one") },
	}, {
		Rule: finding.Rule{
			ID:    "run/unparsable",
			Title: "A file of the run, or a part of one, cannot be parsed",
			Why:   "What cannot be read is neither checked nor counted, so the score says less than it seems to. It is a warning where the rest of the file was read.",
			Fix:   "Repair the place that the finding names.",
		},
		Mode: CrossCutting, Severity: Med, Route: WithinRun, Uncharged: true, Assess: assessParsing,
	}}
}

func assessParsing(in *Input) Assessment {
	var hits []Hit
	for _, problem := range in.Run.Problems {
		hit := hitAt(problem.Place, problem.Message, "part of the file cannot be parsed: "+problem.Message, "Repair this part of the file.")
		if hit.Mild = !problem.Whole; problem.Whole {
			hit.Message, hit.Clears = "the file cannot be parsed: "+problem.Message, "Save it again as Markdown text."
		}
		hits = append(hits, hit)
	}
	return assessed(hits, "every file was parsed")
}

func assessAbsenceRecord(in *Input) Assessment {
	r, absent := in.Run, 0
	var hits []Hit
	for _, d := range summarised(r) {
		s := d.Summary
		if s.Status != run.Absent && s.Status != run.Folded {
			continue
		}
		absent++
		if s.EmptyBody {
			hits = append(hits, hitAt(s.StatusField.Place, d.Name, fmt.Sprintf("%s is %s, and its summary says nothing more", d.Name, s.Status),
				"Say what was searched, and what the absence means for the run.").about(d.Name))
		}
		if r.Readme != nil && !readmeRecords(r, d.Name) {
			at := run.Place{Path: r.Readme.Path, Line: 1}
			if r.Readme.Table != nil {
				at = r.Readme.Table.Place
			}
			hits = append(hits, hitAt(at, d.Name, fmt.Sprintf("%s is %s, and the README does not list it", d.Name, s.Status),
				"Give "+d.Name+" a row in the table of dimensions.").about(d.Name))
		}
	}
	if absent == 0 {
		return notApplicable("no dimension is absent or folded")
	}
	return assessed(hits, "every absent or folded dimension is written up")
}

// readmeRecords looks for a dimension's row or, in a README with no such table, its name.
func readmeRecords(r *run.Run, name string) bool {
	if r.Readme.Table != nil {
		return slices.ContainsFunc(r.Readme.Rows, func(row *run.ReadmeRow) bool { return row.Dimension == name })
	}
	d, _ := r.Settings.Dimension(name)
	text := strings.ToLower(r.Readme.File.Text)
	return hasPhrase(text, name) || slices.ContainsFunc(d.Aliases, func(alias string) bool { return hasPhrase(text, alias) })
}
