package measure

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
)

// reviewCartography compares what the experiential axis counts.
func (q *inquiry) reviewCartography() {
	was, is := q.before.Audit.Run.Model, q.after.Audit.Run.Model
	follow(features(was), features(is), func(f *run.Feature) []string { return []string{f.Name, f.ID} }, q.reviewFeature)
	follow(flows(was), flows(is), func(f *run.Flow) []string { return []string{f.Name, f.ID} }, q.reviewFlow)
	follow(cards(was), cards(is), func(c *run.Card) []string { return []string{c.Name, strings.Join(c.Routes, " ")} }, q.reviewCard)
	follow(destinations(was), destinations(is), func(e *run.NavEntry) []string { return []string{e.Name, strings.Join(e.Routes, " ")} }, func(was, is *run.NavEntry) {
		if is == nil {
			q.rejectAt(ShrunkDenominator, was.Place, "the destination %s was taken out of the nav tree", was.Name)
		}
	})
	q.reviewScorecard()
}

// follow pairs rows by their first name, then by their second, and gives nil for the side that a row is not on.
func follow[T any](before, after []*T, names func(*T) []string, visit func(was, is *T)) {
	before, after = slices.Clone(before), slices.Clone(after)
	for i := range 2 {
		waiting, paired := map[string][]*T{}, map[*T]bool{}
		for _, is := range after {
			name := strings.ToLower(names(is)[i])
			waiting[name] = append(waiting[name], is)
		}
		before = slices.DeleteFunc(before, func(was *T) bool {
			name := strings.ToLower(names(was)[i])
			same := waiting[name]
			if len(same) == 0 || name == "" && i > 0 {
				return false
			}
			visit(was, same[0])
			paired[same[0]], waiting[name] = true, same[1:]
			return true
		})
		after = slices.DeleteFunc(after, func(is *T) bool { return paired[is] })
	}
	for _, was := range before {
		visit(was, nil)
	}
	for _, is := range after {
		visit(nil, is)
	}
}

func markRank(m run.Mark) int { return slices.Index([]run.Mark{run.Partly, run.Yes}, m) + 1 }

// flowRank reads a flow with no mark as the recount does: by its diagrams.
func flowRank(f *run.Flow) int {
	switch {
	case f.Observed != run.Unmarked:
		return markRank(f.Observed)
	case !f.HasSolidArrow():
		return 0
	case slices.ContainsFunc(f.Diagrams, func(d *run.Diagram) bool { return d.Inferred }):
		return 1
	}
	return 2
}

func (q *inquiry) reviewFeature(was, is *run.Feature) {
	switch {
	case is == nil:
		q.rejectAt(ShrunkDenominator, was.Place, "the row for %s was taken out of the coverage matrix: mark it ❌ with a disposition", was.Name)
	case was == nil:
		if markRank(is.Located) > 0 && !q.freshAbout(is.Name, is.Text, is.Routes) {
			q.rejectAt(Padding, is.Place, "%s is a new row that is marked located, with no new evidence", is.Name)
		}
	case markRank(is.Located) > markRank(was.Located), markRank(is.Walked) > markRank(was.Walked):
		if !q.freshAbout(is.Name, is.Text, is.Routes) {
			q.rejectAt(RaisedUnbacked, is.Place, "a mark of %s was raised with no new evidence about it", is.Name)
		}
	case is.Located == run.Unmarked && was.Located != run.Unmarked:
		q.rejectAt(ShrunkDenominator, is.Place, "the mark of %s can no longer be read", is.Name)
	case was.Band != run.NoBand && is.Band > was.Band && !q.freshAbout(is.Name, is.Text, is.Routes):
		q.rejectAt(RaisedUnbacked, is.Place, "the confidence of %s was raised with no new evidence about it", is.Name)
	case markRank(is.Located) < markRank(was.Located):
		q.retractAt(is.Place, "the located mark of %s was lowered", is.Name)
		put(&q.lesson.located, was.Name, is.Located)
	case markRank(is.Walked) < markRank(was.Walked):
		q.retractAt(is.Place, "the walked mark of %s was lowered", is.Name)
	}
}

func (q *inquiry) reviewFlow(was, is *run.Flow) {
	if is == nil || was != nil && was.Row != nil && is.Row == nil {
		q.rejectAt(ShrunkDenominator, was.Place, "the flow %s was taken out", was.Name)
		return
	}
	backed := func() bool {
		if is.Row == nil {
			return q.freshAbout(is.Name, "", nil)
		}
		var routes []string
		for _, cell := range is.Row.Cells {
			routes = append(routes, cell.Code...)
		}
		return q.freshAbout(is.Name, is.Row.Text, routes)
	}
	switch {
	case was == nil:
		if flowRank(is) > 0 && !backed() {
			q.rejectAt(Padding, is.Place, "%s is a new flow that is shown as observed, with no new evidence", is.Name)
		}
	case flowRank(is) > flowRank(was), flowRank(is) > 0 && len(was.Diagrams) > 0 && !was.HasSolidArrow() && is.HasSolidArrow():
		if !backed() {
			q.rejectAt(RaisedUnbacked, is.Place, "the flow %s is now shown as observed, with no new evidence about it", is.Name)
		}
	case flowRank(is) < flowRank(was), was.HasSolidArrow() && !is.HasSolidArrow() && len(is.Diagrams) > 0:
		q.retractAt(is.Place, "the observed mark of %s was lowered", is.Name)
		put(&q.lesson.observed, was.Name, run.No)
		if flowRank(is) > 0 && is.HasSolidArrow() {
			q.lesson.observed[was.Name] = run.Partly
		}
	}
}

func (q *inquiry) reviewCard(was, is *run.Card) {
	if is == nil {
		q.rejectAt(ShrunkDenominator, was.Place, "the surface card for %s was taken out", was.Name)
		return
	}
	if len(is.Images) == 0 || was != nil && len(was.Images) > 0 {
		return
	}
	borrowed := func(image *run.File) bool {
		_, fresh := q.fresh[image.Name]
		return !fresh && slices.ContainsFunc(cards(q.before.Audit.Run.Model), func(c *run.Card) bool {
			return slices.ContainsFunc(c.Images, func(f *run.File) bool { return f.Name == image.Name })
		})
	}
	if !slices.ContainsFunc(is.Images, func(image *run.File) bool { return !borrowed(image) }) {
		q.rejectAt(RaisedUnbacked, is.Place, "the card for %s now shows another card's screenshot", is.Name)
	}
}

// reviewScorecard allows any figure that the tables give, and no other way up.
func (q *inquiry) reviewScorecard() {
	was, is := q.before.Audit.Run.Recount(), q.after.Audit.Run.Recount()
	card, unbacked := scorecard(q.after.Audit.Run.Model), len(q.fresh) == 0
	if len(q.lesson.located)+len(q.lesson.observed) > 0 {
		q.lesson.scorecard = card
	}
	for _, terms := range [][2]research.Term{{was.Location, is.Location}, {was.Flows, is.Flows}, {was.Screenshots, is.Screenshots}, {was.Nav, is.Nav}} {
		from, to := terms[0], terms[1]
		// Rounding moves a figure by less than a point.
		rise := to.Used.Percent() - from.Used.Percent()
		sameTables := from.Strict == to.Strict && from.Lenient == to.Lenient
		recounted := to.Basis == research.FromRecount && from.Basis != research.FromGate && (!sameTables || from.Mismatch || !from.Stated.Valid || rise <= 1)
		switch {
		case rise > 0 && !recounted && unbacked:
			q.reject(RaisedUnbacked, run.CoverageFile, to.Stated.Line, "%s was raised with no new evidence", to.Field)
		case rise < 0 && sameTables && !to.Mismatch && card != nil && to.Basis != research.FromNothing:
			q.retract(run.CoverageFile, to.Stated.Line, "%s was lowered", to.Field)
			q.lesson.scorecard = card
		}
	}
	before := scorecard(q.before.Audit.Run.Model)
	if before == nil {
		return
	}
	if card == nil {
		q.reject(ShrunkDenominator, run.CoverageFile, 0, "the scorecard is gone, or can no longer be read")
		return
	}
	for _, d := range q.after.Run.Defects {
		if d.Check.Rule.ID == "run/scorecard-mismatch" && unbacked && figure(card, d.Subject) > figure(before, d.Subject) {
			q.reject(RaisedUnbacked, d.Path, d.Line, "%s was raised to a figure that the tables do not give", d.Subject)
		}
	}
}

func figure(card *run.Scorecard, field string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimSuffix(card.Fields.Value(field), "%"), 64) // what is no number is not raised
	return n
}

func scorecard(r *run.Run) *run.Scorecard {
	if r.Coverage == nil {
		return nil
	}
	return r.Coverage.Scorecard
}

func features(r *run.Run) []*run.Feature {
	if r.Coverage == nil {
		return nil
	}
	return r.Coverage.Features
}

func flows(r *run.Run) []*run.Flow {
	if r.Flows == nil {
		return nil
	}
	return r.Flows.Flows
}

func cards(r *run.Run) []*run.Card {
	if r.Map == nil {
		return nil
	}
	return r.Map.Cards
}

func destinations(r *run.Run) []*run.NavEntry {
	if r.Map == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Map.Nav), func(e *run.NavEntry) bool { return !e.Destination })
}
