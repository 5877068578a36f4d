package account

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/report/chart"
	"github.com/assay-dev/assay/internal/research"
)

func TestLoopFigureTellsEachFate(t *testing.T) {
	ledger := &Ledger{Shipped: 1, Score: 600, Scores: []research.Tenths{400}, Rounds: []Round{
		{Outcome: RoundBaseline, Score: 400, Inflated: 550}, {Number: 1, Outcome: RoundKept, Score: 600},
		{Number: 2, Outcome: RoundRejected, Score: 600, Reasons: []string{"it edited <evidence>"}},
		{Number: 3, Outcome: RoundIdle, Score: 600}, {Number: 4, Outcome: RoundKept, Score: 590},
	}}
	var canvas chart.Canvas
	ledger.draw(&canvas)
	drawn := canvas.String()
	for _, want := range []string{
		"40.0 → 60.0", "kept and shipped", "kept, not shipped", "59.0 (-1.0)", "it edited &lt;evidence&gt;", "its 55.0 is superseded",
		"</svg>restored and shipped", "</svg>rejected", "</svg>no work to measure", "</svg>first measured",
	} {
		if !strings.Contains(drawn, want) {
			t.Errorf("no %q in %s", want, drawn)
		}
	}
}
