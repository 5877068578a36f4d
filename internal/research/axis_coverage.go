package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

const (
	blockedPenalty         = 3
	undispositionedPenalty = 2
)

func dimAxis(a *Axis, c runCounts, charged []Defect) {
	reachable, complete, blocked := 0, 0, 0
	for _, d := range c.Dimensions {
		if d.Reachable {
			reachable++
		}
	}
	if reachable == 0 {
		a.nothingToMeasure(c.Plan, "the plan names no dimension as available or partial")
		return
	}
	share := pointsOf(15, reachable)
	var unplanned []dimensionCount
	for _, d := range c.Dimensions {
		dishonest := slices.IndexFunc(charged, func(f Defect) bool { return f.Honesty == StatusDishonest && f.Dimension == d.Name })
		isComplete := d.Status == run.Complete && dishonest < 0
		switch {
		case isComplete && d.Reachable:
			complete++
		case isComplete:
			unplanned = append(unplanned, d)
		case d.Reachable && d.Status == run.Complete:
			a.charge(share, charged[dishonest])
		case d.Reachable:
			a.lose(share, d.At, d.Name+" is reachable, and "+d.Standing)
		}
		if d.Available && d.Status == run.Blocked {
			blocked++
			a.lose(pointsOf(blockedPenalty, 1), d.At, d.Name+" is blocked where the plan predicted available")
		}
	}
	for _, d := range unplanned[:min(len(unplanned), reachable-complete)] {
		complete++
		a.lose(-share, d.At, d.Name+" is complete though the plan did not expect it")
	}
	arithmetic := fmt.Sprintf("15 × %d complete ÷ %d reachable", complete, reachable)
	if blocked > 0 {
		arithmetic += fmt.Sprintf(" − %d × %d blocked", blockedPenalty, blocked)
	}
	a.settle(int64(15*complete-blockedPenalty*blocked*reachable), int64(reachable), arithmetic)
}

func iaAxis(a *Axis, c runCounts, charged []Defect) {
	if c.Gated != "" {
		a.note("experiential_gated (%s): this adds nothing, and flows and screenshots score 0", c.Gated)
	}
	if !slices.ContainsFunc(c.Terms[:], func(t termCount) bool { return t.Measured }) {
		a.nothingToMeasure(c.Terms[0].At, "there is no coverage matrix, scorecard, flow or surface card")
		return
	}
	// The sum is n ÷ d points. Only the last term is not a percentage, so d stays small.
	n, d := int64(0), wholePercent*int64(c.Terms[navTermIndex].Whole)
	var parts []string
	for i, t := range c.Terms {
		n += int64(t.Weight*t.Part) * (d / int64(t.Whole))
		figure := strings.TrimSuffix(pointsOf(100*t.Part, t.Whole).String(), ".00") + "%"
		if i == navTermIndex {
			figure = fmt.Sprintf("%d/%d", t.Part, t.Whole)
		}
		parts = append(parts, fmt.Sprintf("%d × %s %s", t.Weight, figure, t.Name))
		a.note("%s: %s", t.Name, t.Basis)
		a.shareOut(pointsOf(t.Weight*(t.Whole-t.Part), t.Whole), t)
	}
	arithmetic := strings.Join(parts, " + ")
	loose := filterDefects(charged, func(f Defect) bool { return f.Check.Rule.ID == "run/feature-undispositioned" })
	for _, f := range loose {
		a.charge(pointsOf(undispositionedPenalty, 1), f)
	}
	if len(loose) > 0 {
		arithmetic += fmt.Sprintf(" − %d × %d undispositioned", undispositionedPenalty, len(loose))
	}
	a.settle(n-int64(undispositionedPenalty*len(loose))*d, d, arithmetic)
}

// shareOut splits what a term lost among the rows, flows or cards that fell short.
func (a *Axis) shareOut(lost Points, t termCount) {
	if len(t.Short) == 0 {
		a.lose(lost, t.At, t.Name+": "+t.Basis)
	}
	for _, s := range t.Short {
		a.lose(lost/Points(len(t.Short)), s.At, s.Why)
	}
}

func provAxis(a *Axis, c runCounts, _ []Defect) {
	if c.Captures == 0 && c.Claims.Total == 0 {
		a.nothingToMeasure(Where{}, "there is no capture and no claim")
		return
	}
	captures, claims := max(c.Captures, 1), max(c.Claims.Total, 1)
	for _, s := range c.Unsatisfied {
		a.lose(pointsOf(15, 2*captures), s.At, s.Why)
	}
	if c.Captures == 0 {
		a.lose(pointsOf(15, 2), Where{Path: run.DimensionsDir}, "there is no capture to measure")
	}
	if c.Claims.Total == 0 {
		a.lose(pointsOf(15, 2), c.Rollups, "there is no claim to measure")
	}
	if a.tracing {
		for _, s := range c.NotBacked {
			a.lose(pointsOf(15, 2*claims), s.At, s.Why)
		}
	}
	if c.Claims.NoToken > 0 {
		a.note("not backed for want of a checkable token: %s", wording.Plural(c.Claims.NoToken, "claim"))
	}
	if c.Claims.Repeated > 0 {
		a.note("not counted again: %s", wording.Plural(c.Claims.Repeated, "repeated claim"))
	}
	satisfied := c.Captures - len(c.Unsatisfied)
	a.settle(15*(int64(satisfied)*int64(claims)+int64(c.Claims.Backed)*int64(captures)), 2*int64(captures)*int64(claims),
		fmt.Sprintf("7.5 × %d/%d manifests satisfied + 7.5 × %d/%d claims backed", satisfied, c.Captures, c.Claims.Backed, c.Claims.Total))
}
