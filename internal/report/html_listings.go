package report

import (
	"fmt"
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/wording"
)

// A listing is a folded list of what a report holds beside its findings and figures.
type listing struct {
	title string
	rows  markup
}

func (p page) listings(all []listing) {
	if len(all) == 0 {
		return
	}
	p.sections([]section{{"details", "Details", each(all, func(l listing) markup {
		return tagf(`<details class="listing"><summary>%s</summary><ul>%s</ul></details>`, l.title, l.rows)
	})}})
}

// row is a label, what it is about, and a remark that may be empty.
func row(label, subject markup, remark string) markup {
	return tagf("<li><div>%s</div><div>%s%s</div></li>\n", label, subject, unlessEmpty("<small>%s</small>", prose(remark)))
}

func listings(r *audit.Report) (all []listing) {
	add := func(title string, rows markup) {
		if rows != "" {
			all = append(all, listing{mask.Redact(title), rows})
		}
	}
	add("Files fixed", each(r.Fixed, func(c audit.Count) markup {
		return row(badge(toneGood, wording.Plural(c.N, "edit")), placeTag(c.Label, 0), "")
	}))
	add("Every citation", each(r.Citations, citationRow))
	add("Every claim in the transcripts", each(r.Claims, claimRow))
	for _, run := range r.Runs {
		add("Fixes that would gain most in "+run.Path, fixRows(run))
		add("Checklist of "+run.Path, checklistRows(run))
		add("Notes on "+run.Path, lineRows(runNews(run)))
	}
	add("The loop's ledger", lineRows(loopLines(r.Summary.Loop, true)))
	if s := r.Summary.ProofRun; s != nil {
		for _, v := range s.Verifiers {
			add(fmt.Sprintf("Verifier %s (%s)", v.Name, v.Receipt), unlessEmpty("<li>%s</li>", v.Problem)+each(v.Results, resultRow))
		}
	}
	if s := r.Summary.Proof; s != nil {
		for _, project := range s.Each() {
			add(strings.TrimSuffix("What the proofs trust in "+project.Path, " in ."), trustRows(project))
			add("Loosened since "+project.Base+", with approval", lineRows(project.Approved))
		}
	}
	if s := r.Summary.Mutate; s != nil {
		add("Every mutation", each(s.Mutations, mutationRow))
	}
	add("Every file that was passed over", each(r.NotChecked, func(s finding.Skip) markup {
		return row(badge(toneIdle, "not checked"), placeTag(s.Path, 0), s.Reason)
	}))
	return all
}

func lineRows(lines []string) markup {
	return each(lines, func(line string) markup { return tagf(`<li class="line">%s</li>`, prose(line)) })
}

// outcomeBadge takes any outcome but held and unchecked for a failure.
func outcomeBadge[T ~string](outcome, held, unchecked T) markup {
	look := toneBad
	switch outcome {
	case held:
		look = toneGood
	case unchecked:
		look = toneIdle
	}
	return badge(look, strings.ReplaceAll(string(outcome), "-", " "))
}

func citationRow(c cite.Citation) markup {
	return row(outcomeBadge(c.Verdict, cite.Found, cite.Unchecked), tagf("<code>%s</code> %s", quote(c.Text), placeTag(c.Path, c.Line)), c.Reason)
}

func claimRow(j claim.Judged) markup {
	why := j.Reason
	if why == "" && j.Run != nil {
		why = fmt.Sprintf("the run at line %d: %s", j.Run.Line, quote(j.Run.Command))
	}
	return row(outcomeBadge(j.Verdict, claim.Backed, claim.Unchecked), tagf("%s %s", quote(j.Text), placeTag(j.Path, j.Line)), why)
}

func fixRows(run *audit.ScoredRun) markup {
	return each(run.Fixes, func(fix research.Fix) markup {
		remark, place := fix.Rule, markup("")
		if fix.Needs.Any() {
			remark = strings.TrimSpace(remark + " needs " + needs(fix.Needs))
		}
		if fix.Path != "" {
			place = placeTag(path.Join(run.Path, fix.Path), fix.Line)
		}
		return row(badge(toneNote, "+"+fix.Gain.String()), tagf("%s %s", prose(fix.Do), place), remark)
	})
}

func checklistRows(run *audit.ScoredRun) (rows markup) {
	for _, category := range run.Categories {
		for _, c := range category.Checks {
			label := outcomeBadge(c.Status, research.Clear, research.NotAssessed)
			if c.Status == research.NotApplicable {
				label = badge(toneIdle, "not applicable")
			}
			rows += row(label, tagf("<code>%s</code>", c.Rule), c.Reason)
		}
	}
	return rows
}

func trustRows(p *audit.ProofSummary) markup {
	count := func(n int, what markup, remark string) markup { return row(tagf("<b>%s</b>", n), what, remark) }
	return count(p.TrustCount, "trust count", fmt.Sprintf("%d platform, %d proof validity%s", p.Platform, p.Validity, siteWords(p.Sites))) +
		count(p.InternalUnproven, "internal unproven", "the project's own code that the proofs rely on") +
		count(p.TestedOnly, "only tested", "tests are not proofs, and add nothing to d")
}

func resultRow(result verifier.Result) markup {
	if result.Status.Discharges() {
		return row(badge(toneGood, result.Status), tagf("<code>%s</code>", result.Name), result.Bounds)
	}
	return row(badge(toneBad, result.Status), tagf("<code>%s</code>", result.Name), result.Reason)
}

func mutationRow(m audit.Mutation) markup {
	return row(outcomeBadge(m.Verdict, audit.Caught, audit.NotApplied), prose(m.What), m.Rule)
}
