package report

import (
	"reflect"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/report/chart"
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
		"two":     {120, []research.Loss{{Points: point}, {Points: 2 * point}}, []int{12 * point, point, 2 * point}, 2},
		"floored": {0, []research.Loss{{Points: 10 * point}, {Points: 20 * point}, {Points: -15 * point}}, []int{0, 5 * point, 10 * point}, 3},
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

func TestLoopFigureTellsEachFate(t *testing.T) {
	ledger := &audit.Ledger{Shipped: 1, Score: 600, Scores: []research.Tenths{400}, Rounds: []audit.Round{
		{Outcome: audit.RoundBaseline, Score: 400, Inflated: 550}, {Number: 1, Outcome: audit.RoundKept, Score: 600},
		{Number: 2, Outcome: audit.RoundRejected, Score: 600, Reasons: []string{"it edited <evidence>"}},
		{Number: 3, Outcome: audit.RoundIdle, Score: 600}, {Number: 4, Outcome: audit.RoundKept, Score: 590},
	}}
	drawn := figures(&audit.Report{Summary: audit.Summary{Loop: ledger}})[0].HTML
	for _, want := range []string{
		"40.0 → 60.0", "kept and shipped", "kept, not shipped", "59.0 (-1.0)", "it edited &lt;evidence&gt;", "its 55.0 is superseded",
		"</svg>restored and shipped", "</svg>rejected", "</svg>no work to measure", "</svg>first measured",
	} {
		if !strings.Contains(drawn, want) {
			t.Errorf("no %q in %s", want, drawn)
		}
	}
}

func TestAnObligationWithNoArtifactIsNotDrawnAsProved(t *testing.T) {
	bar := invariantBar(proof.InvariantSummary{Standing: proof.StandsUnbacked, Assumes: []string{"P1"},
		Obligations: []proof.ObligationSummary{{Name: "a"}, {Name: "b", Strength: accounting.Proved}}})
	var tones []chart.Tone
	for _, part := range bar.Parts {
		tones = append(tones, part.Tone)
	}
	if bar.Value != "2:1" || bar.Tone != chart.Failure || !reflect.DeepEqual(tones, []chart.Tone{chart.Good, chart.Failure, chart.Quiet}) {
		t.Errorf("%+v", bar)
	}
}
