package match_test

import (
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/token"
)

func TestTextsCountAsOne(t *testing.T) {
	texts := match.Texts{match.NewText("Fares rose 12% in Oslo."), match.NewText("Tolls fell 3% in Bergen.")}
	var lacking []string
	for _, s := range texts.FindAll(token.ReadClaim("Fares rose 12% in Oslo, tolls fell 3% and ferries 7%.")) {
		if s.Kind == match.Wording {
			lacking = append(lacking, s.Shortfall.Missing...)
		} else if !s.Holds() {
			lacking = append(lacking, s.Text)
		}
	}
	if !slices.Equal(lacking, []string{"7%", "ferries"}) {
		t.Errorf("they lack %q", lacking)
	}
}
