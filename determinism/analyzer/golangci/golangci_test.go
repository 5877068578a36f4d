package golangci

import (
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
)

func TestSettingsReachTheAnalyzer(t *testing.T) {
	build, err := register.GetPlugin("assay")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := build(map[string]any{"strcit": true}); err == nil {
		t.Error("a mistyped setting was accepted")
	}
	linter, err := build(map[string]any{"strict": true})
	if err != nil {
		t.Fatal(err)
	}
	analyzers, err := linter.BuildAnalyzers()
	if err != nil || analysis.Validate(analyzers) != nil || linter.GetLoadMode() != register.LoadModeTypesInfo {
		t.Fatalf("analyzers %v, error %v", analyzers, err)
	}
	if strict := analyzers[0].Flags.Lookup("strict").Value.String(); strict != "true" {
		t.Errorf("strict is %s", strict)
	}
}
