package verifier

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// KaniExport names, in Step.Files, an export as receipts of version 1 hold it. No run writes one now.
const KaniExport = "export.json"

type kaniExported struct {
	Schema        string `json:"schema_version"`
	State         string `json:"run_state"`
	Configuration struct {
		Checks struct {
			Memory     bool `json:"memory_safety"`
			Overflow   bool `json:"overflow"`
			Unwinding  bool `json:"unwinding"`
			Undefined  bool `json:"undefined_function"`
			Reach      bool `json:"assertion_reach_checks"`
			SafetyOnly bool `json:"prove_safety_only"`
		} `json:"checks"`
	} `json:"configuration"`
	Harnesses []struct {
		Name       string `json:"name"`
		Attributes struct {
			ShouldPanic bool             `json:"should_panic"`
			Stubs       []jsontext.Value `json:"stubs"`
		} `json:"attributes"`
		Outcome struct {
			Verdict string `json:"verdict"`
		} `json:"outcome"`
		Failed int `json:"n_failed"`
		Checks struct {
			Total   int `json:"total"`
			Success int `json:"success"`
		} `json:"checks"`
		Covers struct {
			Total     int      `json:"total"`
			Satisfied []string `json:"satisfied"`
		} `json:"covers"`
	} `json:"harnesses"`
}

// kaniExport reads schema 0.1.0, which was proposed for Kani and did not ship.
func kaniExport(text string) ([]*kaniHarness, error) {
	var export kaniExported
	err := json.Unmarshal([]byte(text), &export)
	switch on := export.Configuration.Checks; {
	case err != nil:
		return nil, errors.New("the export is cut short, or not recognised")
	case export.Schema != "0.1.0":
		return nil, fmt.Errorf("the export has schema_version %q, and only 0.1.0 is known", Excerpt(export.Schema))
	case export.State != "COMPLETE":
		return nil, fmt.Errorf("the export has run_state %q", Excerpt(export.State))
	case !on.Memory || !on.Overflow || !on.Unwinding || !on.Undefined || !on.Reach || on.SafetyOnly:
		return nil, errors.New("some of Kani's checks were switched off")
	}
	var harnesses []*kaniHarness
	for _, h := range export.Harnesses {
		verdict := "unknown " + h.Outcome.Verdict
		switch h.Outcome.Verdict {
		case "SUCCESS":
			verdict = "SUCCESSFUL"
		case "FAILURE":
			verdict = "FAILED"
		}
		harness := &kaniHarness{
			name: h.Name, verdicts: []string{verdict}, expectsPanic: h.Attributes.ShouldPanic,
			counted: true, checks: h.Checks.Total, failed: h.Failed, unreachable: h.Checks.Total - h.Checks.Success,
			covers: h.Covers.Total, satisfied: len(h.Covers.Satisfied),
		}
		for _, stub := range h.Attributes.Stubs {
			harness.stubs = append(harness.stubs, string(stub))
		}
		harnesses = append(harnesses, harness)
	}
	return harnesses, nil
}
