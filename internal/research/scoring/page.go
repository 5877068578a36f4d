package scoring

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/report/chart"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/wording"
)

func (a *Audit) addToPage(p *report.Page) {
	// Of a run alone, a score says more than that nothing was found.
	if r, worst := p.Report, a.worst(); a.alone && len(r.Findings) == 0 && r.Trouble == nil {
		p.Verdict = report.Verdict{Tone: report.ToneNote, Headline: "Scored " + verdict(worst.Headline), Remarks: []string{"There are no findings."}}
		if len(a.Runs) > 1 {
			p.Verdict.Headline = "The worst run scored " + verdict(worst.Headline)
		}
		if worst.Unsafe {
			p.Verdict.Tone = report.ToneBad
		}
	}
	a.draw(p.FirstFigure("fig-score", "Score"))
	for _, run := range a.Runs {
		p.List("Fixes that would gain most in "+run.Path, fixRows(run))
		p.List("Checklist of "+run.Path, checklistRows(run))
		p.List("Notes on "+run.Path, report.LineRows(runNews(run)))
	}
}

// mostLosses is how many of an axis's largest losses are drawn and listed one by one.
const mostLosses = 40

func (a *Audit) draw(c *chart.Canvas) {
	for _, run := range a.Runs {
		name := run.Path
		if name == "." {
			name = run.Target
		}
		c.Heading(name)
		c.Lead(run.Total.String(), strings.TrimPrefix(verdict(run.Headline), run.Total.String()+" "), toneOfRun(run.Headline))
		c.Note(run.Gestalt)
		if run.OpenQuestions > 0 {
			c.Note(fmt.Sprintf("The answers to %s could lower the score to %s.", wording.Plural(run.OpenQuestions, "open question"), run.Lowest))
		}
		var bars []chart.Bar
		for _, axis := range run.Trace {
			bars = append(bars, axisBar(axis))
		}
		c.Bars(bars)
		c.Legend(chart.Key{Tone: chart.Plain, Label: "points earned"}, chart.Key{Tone: chart.Failure, Label: "points lost, a part for each cause"})
	}
}

func toneOfRun(h research.Headline) chart.Tone {
	switch {
	case h.Unsafe || h.Band == "weak":
		return chart.Failure
	case h.Band == "thin":
		return chart.Doubt
	}
	return chart.Good
}

func axisBar(axis research.Axis) chart.Bar {
	const pointsInTenth = 100_000
	bar := chart.Bar{
		Label: axis.Name, Value: fmt.Sprintf("%s / %d", axis.Score, axis.Max), Tone: chart.Quiet,
		Parts: []chart.Part{{Size: int(axis.Score) * pointsInTenth, Tone: chart.Plain, Title: axis.Score.String() + " earned"}},
		Notes: append([]string{axis.Arithmetic}, axis.Notes...), Table: chart.Table{Head: []string{"Points", "Cause"}},
	}
	lost, charged := int64(axis.Max*10-int(axis.Score))*pointsInTenth, int64(0)
	for _, loss := range axis.Losses {
		charged += int64(max(loss.Points, 0))
	}
	// Where a floor gave points back, the causes share what was lost. Slivers would merge, so they are drawn as one.
	rest := lost
	size := func(loss research.Loss) research.Points { return max(loss.Points, -loss.Points) }
	losses := slices.SortedStableFunc(slices.Values(axis.Losses), func(a, b research.Loss) int { return cmp.Compare(size(b), size(a)) })
	for _, loss := range losses[:min(len(losses), mostLosses)] {
		points := "-" + loss.Points.String()
		if loss.Points < 0 {
			points = "+" + (-loss.Points).String()
		} else if share := lost * int64(loss.Points) / max(charged, 1); share >= 2*pointsInTenth {
			bar.Parts, rest = append(bar.Parts, chart.Part{Size: int(share), Tone: chart.Failure, Title: points + ": " + loss.Why}), rest-share
		}
		bar.Table.Rows = append(bar.Table.Rows, chart.Row{Cells: []string{points, loss.Why}, Remark: lossPlace(loss)})
	}
	if rest > pointsInTenth/100 { // not what rounding left
		bar.Parts = append(bar.Parts, chart.Part{Size: int(rest), Tone: chart.Failure, Title: "other losses"})
	}
	if len(losses) > mostLosses {
		var together research.Points
		for _, loss := range losses[mostLosses:] {
			together += loss.Points
		}
		bar.Table.Add((-together).String(), fmt.Sprintf("%d more, none larger than these, which `assay score --explain` lists", len(losses)-mostLosses))
	}
	if !axis.Measured {
		bar.Status = "nothing to measure"
	} else if lost > 0 {
		bar.Status = research.Tenths(lost/pointsInTenth).String() + " lost"
	}
	return bar
}

func lossPlace(loss research.Loss) string {
	place := loss.Path
	if loss.Line > 0 {
		place += ":" + strconv.Itoa(loss.Line)
	}
	if loss.Rule != "" {
		place += " [" + loss.Rule + "]"
	}
	return strings.TrimSpace(place)
}

func fixRows(run *Run) report.Markup {
	return report.Each(run.Fixes, func(fix research.Fix) report.Markup {
		remark, place := fix.Rule, report.Markup("")
		if fix.Needs.Any() {
			remark = strings.TrimSpace(remark + " needs " + fix.Needs.String())
		}
		if fix.Path != "" {
			place = report.PlaceTag(path.Join(run.Path, fix.Path), fix.Line)
		}
		if fix.Places > 1 {
			place = report.Tagf("<small>The points are for %s places together. %s</small>", fix.Places, report.UnlessEmpty("The first is %s", place))
		}
		return report.Row(report.Badge(report.ToneNote, "+"+fix.Gain.String()), report.Tagf("%s %s", report.Prose(fix.Do), place), remark)
	})
}

func checklistRows(run *Run) (rows report.Markup) {
	for _, category := range run.Categories {
		for _, c := range category.Checks {
			label := report.OutcomeBadge(c.Status, research.Clear, research.NotAssessed)
			if c.Status == research.NotApplicable {
				label = report.Badge(report.ToneIdle, "not applicable")
			}
			rows += report.Row(label, report.Tagf("<code>%s</code>", c.Rule), c.Reason)
		}
	}
	return rows
}
