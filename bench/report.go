package main

import (
	"fmt"

	"github.com/go-json-experiment/json"
)

// A report holds what the benchmarks read of assay's JSON. It shares no type with
// assay, so that any build can be measured.
type report struct {
	Documents int
	Findings  []finding
	Citations []citation
	Claims    []struct {
		Line    int
		Verdict string
	}
	Runs    []struct{ Claims struct{ Total int } }
	Summary struct {
		Det   struct{ Roots, Unchecked, Unresolved int }
		Mem   struct{ Records, Rules map[string]int }
		Loop  struct{ Rounds []struct{ Outcome string } }
		Proof struct {
			Sites map[string]int
			Files int
		}
	}
}

type finding struct {
	Rule, Severity, Path, Message string
	Line                          int
	Data                          struct{ Roots []string }
}

func (f finding) String() string {
	return fmt.Sprintf("%s:%d: %s %s: %s", f.Path, f.Line, f.Severity, f.Rule, f.Message)
}

type citation struct {
	Path, Text, Verdict string
	Line                int
}

// report runs one of assay's commands once, for its JSON. The operands may start with a dash.
func (c command) report(operands ...string) report {
	return decode[report](c.with("--format", "json", "--").with(operands...).output())
}

// decode matches names in any case, which saves a tag on every field.
func decode[T any](text string) (value T) {
	check(json.Unmarshal([]byte(text), &value, json.MatchCaseInsensitiveNames(true)))
	return value
}
