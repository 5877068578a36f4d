package gate

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/report/chart"
	"github.com/assay-dev/assay/internal/wording"
)

func (a *Audit) addToPage(p *report.Page) {
	a.draw(p.Figure("fig-invariants", "Invariants"))
	for _, project := range a.Projects {
		p.List(strings.TrimSuffix("What the proofs trust in "+project.Path, " in ."), trustRows(project))
		p.List("Loosened since "+project.Base+", with approval", report.LineRows(project.Approved))
	}
}

func (a *Audit) draw(c *chart.Canvas) {
	for _, p := range a.Projects {
		if len(p.Invariants) == 0 {
			continue
		}
		if p.Path != "." && p.Path != "" {
			c.Heading(p.Path)
		}
		words, tone := fmt.Sprintf("d:a in all, %s to %s", wording.Plural(p.Claimed, "listed obligation"), wording.Plural(p.Assumed, "assumption")), chart.Plain
		if unbacked := p.Claimed - p.Discharged; unbacked > 0 {
			words, tone = fmt.Sprintf("%s; %d with no artifact", words, unbacked), chart.Failure
		}
		c.Lead(fmt.Sprintf("%d:%d", p.Claimed, p.Assumed), words, tone)
		var bars []chart.Bar
		for _, invariant := range p.Invariants {
			bars = append(bars, invariantBar(invariant))
		}
		var keys []chart.Key
		for _, kind := range obligationKinds() {
			keys = append(keys, kind.Key)
		}
		c.Legend(append(keys, chart.Key{Tone: chart.Quiet, Label: "assumed"})...)
		c.Bars(bars)
	}
}

type obligationKind struct {
	chart.Key
	strength accounting.Strength
	standing proof.Standing // of an invariant whose weakest obligation is of this kind
}

// obligationKinds lists them from the strongest.
func obligationKinds() []obligationKind {
	return []obligationKind{
		{chart.Key{Tone: chart.Good, Label: "proved"}, accounting.Proved, proof.StandsProved},
		{chart.Key{Tone: chart.Plain, Label: "checked within bounds"}, accounting.Bounded, proof.StandsBounded},
		{chart.Key{Tone: chart.Doubt, Label: "by reviewed manifest"}, accounting.Reviewed, proof.StandsReviewed},
		{chart.Key{Tone: chart.Failure, Label: "no artifact"}, "", proof.StandsUnbacked},
	}
}

func invariantBar(invariant proof.InvariantSummary) chart.Bar {
	bar := chart.Bar{
		Label: invariant.ID, Detail: invariant.Statement, Value: fmt.Sprintf("%d:%d", len(invariant.Obligations), len(invariant.Assumes)),
		Status: string(invariant.Standing), Tone: chart.Quiet, Notes: []string{invariant.Sentence}, Table: chart.Table{Head: []string{"Rests on", "What"}},
	}
	for _, kind := range obligationKinds() {
		if kind.standing == invariant.Standing {
			bar.Tone = kind.Tone
		}
		for _, o := range invariant.Obligations {
			if o.Strength == kind.strength {
				bar.Parts = append(bar.Parts, chart.Part{Size: 1, Tone: kind.Tone, Title: o.Name + ": " + discharge(o)})
				bar.Table.Add("obligation", o.Name+": "+discharge(o))
			}
		}
	}
	for _, id := range invariant.Assumes {
		bar.Parts = append(bar.Parts, chart.Part{Size: 1, Tone: chart.Quiet, Title: "assumes " + id})
	}
	if len(invariant.Assumes) > 0 {
		bar.Table.Add("assumptions", strings.Join(invariant.Assumes, ", "))
	}
	for _, test := range invariant.Tested {
		bar.Table.Add("test", test)
	}
	return bar
}
func trustRows(p *Account) report.Markup {
	count := func(n int, what report.Markup, remark string) report.Markup {
		return report.Row(report.Tagf("<b>%s</b>", n), what, remark)
	}
	return count(p.Theorems, "pinned theorems", pinWords(p)) +
		count(p.TrustCount, "trust count", fmt.Sprintf("%d platform, %d proof validity%s", p.Platform, p.Validity, siteWords(p.Sites))) +
		count(p.InternalUnproven, "internal unproven", "the project's own code that the proofs rely on") +
		count(p.TestedOnly, "only tested", "tests are not proofs, and add nothing to d")
}
