package audit

import (
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/check/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

func TestFindingsInAModuleMoveToTheCall(t *testing.T) {
	const inModule = modulePrefix + "example.com/dice@v1.0.0/roll.go"
	reach := func(rule finding.Rule, root string) finding.Finding {
		f := rule.At(inModule, 9, "it varies")
		f.Data = detrule.Data{Roots: []string{root}, Path: []detrule.Step{
			{Func: "m.play", Path: "game.go", Line: 4}, {Func: "dice.Roll", Path: inModule, Line: 9},
		}}
		return f
	}
	got := atOwnCalls([]finding.Finding{reach(detrule.GlobalState, "m.B"), reach(detrule.Random, "m.A"), detrule.Clock.At("game.go", 7, "now")})
	if len(got) != 2 || got[0].Rule != detrule.Random.ID || got[0].Path != "game.go" || got[0].Line != 4 || got[1].Line != 7 {
		t.Fatalf("got %+v", got)
	}
	if data, _ := got[0].Data.(detrule.Data); !slices.Equal(data.Roots, []string{"m.A", "m.B"}) {
		t.Errorf("roots: %v", data.Roots)
	}
}
