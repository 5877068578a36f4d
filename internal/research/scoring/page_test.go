package scoring

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/research"
)

func TestAxisBarFillsItsMaximum(t *testing.T) {
	const point = 1_000_000
	slivers := make([]research.Loss, 100)
	for i := range slivers {
		slivers[i].Points = point / 20
	}
	for name, c := range map[string]struct {
		score  research.Tenths
		losses []research.Loss
		sizes  []int
		rows   int
	}{
		"full":    {150, nil, []int{15 * point}, 0},
		"two":     {120, []research.Loss{{Points: point}, {Points: 2 * point}}, []int{12 * point, 2 * point, point}, 2},
		"floored": {0, []research.Loss{{Points: 10 * point}, {Points: 20 * point}, {Points: -15 * point}}, []int{0, 10 * point, 5 * point}, 3},
		"slivers": {100, slivers, []int{10 * point, 5 * point}, mostLosses + 1},
	} {
		bar := axisBar(research.Axis{Max: 15, Measured: true, Score: c.score, Losses: c.losses})
		var sizes []int
		for _, part := range bar.Parts {
			sizes = append(sizes, part.Size)
		}
		if !reflect.DeepEqual(sizes, c.sizes) || len(bar.Table.Rows) != c.rows {
			t.Errorf("%s: parts %v, %d rows", name, sizes, len(bar.Table.Rows))
		}
	}
}

func TestTheLargestLossIsListedWhereverItCame(t *testing.T) {
	losses := slices.Repeat([]research.Loss{{Points: 10_000, Why: "small"}}, mostLosses+9)
	rows := axisBar(research.Axis{Max: 15, Measured: true, Score: 115, Losses: append(losses, research.Loss{Points: 3_000_000, Why: "large"})}).Table.Rows
	if first, last := rows[0].Cells, rows[len(rows)-1].Cells; first[1] != "large" || last[0] != "-0.10" || !strings.HasPrefix(last[1], "10 more") {
		t.Errorf("the first row is %q, and the last %q", first, last)
	}
}

func TestClaimWithNoTokenHasNotFailed(t *testing.T) {
	a := &Audit{Runs: []*Run{{Score: &research.Score{Claims: research.ClaimCounts{Total: 10, Backed: 7, Unbacked: 1, NoToken: 2}}}}}
	if got := a.Tallies(nil)[1]; got.Held != 7 || got.Failed != 1 || got.Unchecked != 2 || len(got.Reasons) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestARunAloneIsJudgedByItsScore(t *testing.T) {
	a := &Audit{alone: true, Runs: []*Run{{Score: &research.Score{Headline: research.Headline{Total: 810, Band: "solid", Unsafe: true}}}}}
	page := report.Page{Report: &check.Report{}}
	if a.addToPage(&page); page.Verdict.Tone != report.ToneBad || page.Verdict.Headline != "Scored 81.0 / 100, solid, unsafe" {
		t.Errorf("got %+v", page.Verdict)
	}
}
