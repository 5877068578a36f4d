package measure

import "github.com/assay-dev/assay/internal/research/run"

// lowered copies a run with the lessons' retractions made in it, and the plan's rows as they first were.
func lowered(original *run.Run, planned map[string]run.Status, lessons []lesson) *run.Run {
	r := copyOf(original)
	r.Dimensions = copies(r.Dimensions)
	if r.Plan = copyOf(r.Plan); r.Plan != nil {
		r.Plan.Rows = copies(r.Plan.Rows)
		for _, row := range r.Plan.Rows {
			if status, ok := planned[row.Dimension]; ok && !row.Reachable() {
				row.Status = status
			}
		}
	}
	if r.Coverage = copyOf(r.Coverage); r.Coverage != nil {
		r.Coverage.Features, r.Coverage.Scorecard = copies(r.Coverage.Features), copyOf(r.Coverage.Scorecard)
	}
	if r.Flows = copyOf(r.Flows); r.Flows != nil {
		r.Flows.Flows = copies(r.Flows.Flows)
	}
	for _, l := range lessons {
		l.lower(r)
	}
	return r
}

func (l lesson) lower(r *run.Run) {
	for _, d := range r.Dimensions {
		if status, ok := l.statuses[d.Name]; ok && d.Summary != nil && statusRank(d.Summary.Status) > statusRank(status) {
			d.Summary = copyOf(d.Summary)
			d.Summary.Status = status
		}
	}
	for _, f := range features(r) {
		if mark, ok := l.located[f.Name]; ok && markRank(f.Located) > markRank(mark) {
			f.Located = mark
		}
	}
	for _, f := range flows(r) {
		if mark, ok := l.observed[f.Name]; ok && flowRank(f) > markRank(mark) {
			f.Observed = mark
		}
	}
	if card := scorecard(r); card != nil && l.scorecard != nil {
		card.LocationRate = lesser(card.LocationRate, l.scorecard.LocationRate)
		card.FlowCoverage = lesser(card.FlowCoverage, l.scorecard.FlowCoverage)
		card.ScreenshotCoverage = lesser(card.ScreenshotCoverage, l.scorecard.ScreenshotCoverage)
		if l.scorecard.ExperientialGated.True {
			card.ExperientialGated = l.scorecard.ExperientialGated
		}
	}
}

func lesser(a, b run.Number) run.Number {
	if a.Valid && b.Valid && b.Hundredths < a.Hundredths {
		a.Hundredths = b.Hundredths
	}
	return a
}

func copyOf[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

func copies[T any](all []*T) []*T {
	out := make([]*T, len(all))
	for i, p := range all {
		out[i] = copyOf(p)
	}
	return out
}
