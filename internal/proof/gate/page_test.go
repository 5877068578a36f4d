package gate

import (
	"reflect"
	"testing"

	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/report/chart"
)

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
