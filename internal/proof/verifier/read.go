package verifier

import (
	"cmp"
	"maps"
	"slices"
)

// A Reading is what a run shows.
type Reading struct {
	Results []Result // sorted by name, one for each
	Problem string   // why the run as a whole discharges nothing, or ""
}

// Read decides what a run shows. A name with several results gets the weakest, and every
// target gets a result. A run with a problem, or with no result at all, discharges nothing.
func Read(run Run) Reading {
	var results []Result
	problem := run.Problem
	if problem == "" {
		var err error
		if results, err = readKind(run); err != nil {
			problem = err.Error()
		}
	}
	byName := map[string]Result{}
	add := func(result Result) {
		if old, ok := byName[result.Name]; !ok || strength(result.Status) < strength(old.Status) {
			byName[result.Name] = result
		}
	}
	for _, result := range results {
		if problem != "" && result.Status.Discharges() {
			result = Result{Name: result.Name, Status: Inconclusive, Reason: problem}
		}
		add(result)
	}
	for _, target := range run.Targets {
		result, ok := byName[target.Name]
		switch {
		case target.Refused != "" && (!ok || result.Status.Discharges()):
			result = Result{Name: target.Name, Status: Inconclusive, Reason: target.Refused}
			if target.RefusedAs == Assumed || target.RefusedAs == Vacuous {
				result.Status = target.RefusedAs
			}
		case !ok && problem != "":
			result = Result{Name: target.Name, Status: Inconclusive, Reason: problem}
		case !ok:
			result = Result{Name: target.Name, Status: Absent, Reason: "the verifier's output has no result for it"}
		}
		result.Statement = cmp.Or(result.Statement, target.Statement)
		if result.File == "" {
			result.File, result.Line = target.File, target.Line
		}
		byName[target.Name] = result
	}
	reading := Reading{Problem: problem}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		reading.Results = append(reading.Results, byName[name])
	}
	if problem == "" && len(reading.Results) == 0 {
		reading.Problem = "the verifier checked no obligation"
	}
	return reading
}

// Weaker reports whether s says less for an obligation than other does.
func (s Status) Weaker(other Status) bool { return strength(s) < strength(other) }

func strength(s Status) int {
	return slices.Index([]Status{Failed, Vacuous, Assumed, Inconclusive, Absent, Bounded, Proved}, s)
}
