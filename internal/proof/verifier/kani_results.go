package verifier

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
)

// KaniResults names, in Step.Files, the file that --export-json writes.
const KaniResults = "results.json"

type kaniResults struct {
	Run *struct {
		Summary struct {
			Total  int    `json:"total_harnesses"`
			Status string `json:"status"`
		} `json:"summary"`
		Results []kaniResult `json:"results"`
	} `json:"verification_results"`
}

type kaniResult struct {
	Harness string      `json:"harness_id"`
	Status  string      `json:"status"`
	Checks  []kaniCheck `json:"checks,omitempty"`
}

type kaniCheck struct {
	Function string `json:"function"`
	Category string `json:"category"`
	Status   string `json:"status"`
}

func (c kaniCheck) isOwnAssertion(harness string) bool {
	return c.Function == harness && c.Category == "assertion"
}

// isClean leaves covers to the text, which counts them.
func (c kaniCheck) isClean() bool {
	return slices.Contains([]string{"Success", "Unreachable", "Satisfied", "Unsatisfiable", "Covered", "Uncovered"}, c.Status)
}

// addKaniResults adds the export to what the text says of each harness. It cannot stand in for the
// text, since it names no stub; but it has the single checks, which terse and parallel output leave out.
func addKaniResults(harnesses []*kaniHarness, text string) error {
	var export kaniResults
	if err := json.Unmarshal([]byte(text), &export); err != nil || export.Run == nil {
		return errors.New("the export is cut short, or not recognised")
	}
	run, byName := export.Run, map[string][]*kaniHarness{}
	if run.Summary.Status != "completed" {
		return fmt.Errorf("the export has the status %q", Excerpt(run.Summary.Status))
	}
	if run.Summary.Total != len(harnesses) || len(run.Results) != len(harnesses) {
		return fmt.Errorf("the export has results for %d of %d harnesses, and the output shows %d", len(run.Results), run.Summary.Total, len(harnesses))
	}
	for _, h := range harnesses {
		byName[h.name] = append(byName[h.name], h)
	}
	for _, result := range run.Results {
		named := byName[result.Harness]
		if len(named) == 0 {
			return fmt.Errorf("the export has %s, and the output does not", Excerpt(result.Harness))
		}
		h := named[0]
		if byName[result.Harness] = named[1:]; result.Status != "Success" {
			h.failed++
		}
		for _, check := range result.Checks {
			if !check.isClean() {
				h.failed++
			}
			if check.isOwnAssertion(h.name) {
				if h.asserts++; check.Status == "Unreachable" {
					h.deadAsserts++
				}
			}
		}
	}
	return nil
}

// trimKaniResults drops times, paths and the checks that say nothing, and sorts what threads finish in any order.
func trimKaniResults(text string) string {
	var export kaniResults
	if err := json.Unmarshal([]byte(text), &export); err != nil || export.Run == nil {
		return text
	}
	for i := range export.Run.Results {
		result := &export.Run.Results[i]
		result.Checks = slices.DeleteFunc(result.Checks, func(c kaniCheck) bool { return c.isClean() && !c.isOwnAssertion(result.Harness) })
	}
	slices.SortStableFunc(export.Run.Results, func(a, b kaniResult) int { return cmp.Compare(a.Harness, b.Harness) })
	trimmed, err := json.Marshal(export)
	if err != nil {
		return text
	}
	return string(trimmed)
}
