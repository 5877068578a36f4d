package research

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

const violationPenalty = 3

// isWeightingViolation holds for the six that the rubric lists.
func isWeightingViolation(d Defect) bool {
	switch d.Check.Rule.ID {
	case "run/over-promotion", "run/conflict-unresolved", "run/inference-over-observation", "run/single-source-fact",
		"run/api-diff-omitted", "run/write-flow-observed":
		return true
	case "run/gap-not-surfaced", "run/double-mined":
		// These are violations where they show a count as a conflict, or promote on two views of one artifact.
		return d.Weighting
	}
	return false
}

func reconAxis(a *Axis, c runCounts, charged []Defect) {
	if c.Claims.Total == 0 {
		a.nothingToMeasure(c.Rollups, "the Evaluation rollups make no claim")
		return
	}
	// A claim pays once however many rules it breaks, and the same words written twice pay twice.
	type claim struct{ path, text, rule string }
	seen, violations := map[claim]int{}, 0
	for _, d := range charged {
		if !isWeightingViolation(d) {
			continue
		}
		paid := claim{path: d.Path, text: cmp.Or(d.Subject, d.Claim, d.Message)}
		byRule := claim{paid.path, paid.text, d.Check.Rule.ID}
		if seen[byRule]++; seen[byRule] > seen[paid] {
			seen[paid]++
			violations++
			a.charge(pointsOf(violationPenalty, 1), d)
		}
	}
	a.settle(int64(20-violationPenalty*violations), 1, fmt.Sprintf("20 − %d × %s", violationPenalty, wording.Plural(violations, "weighting violation")))
}

// An HonestyCheck is one of the equal parts of the calibration axis.
type HonestyCheck struct {
	Check   string `json:"check"`
	Subject string `json:"subject"` // a dimension, or a file
	Where
	Passed bool   `json:"passed"`
	Why    string `json:"why,omitempty"` // it failed
	Rule   string `json:"rule,omitempty"`
}

// The kinds of honesty check.
const (
	absenceRecorded = "absence recorded"
	gapsRecorded    = "gaps recorded"
	bandWithin      = "band within its method's"
	frontmatterTrue = "frontmatter true"
)

// honestyFailed names the kind of check that a defect fails, or "".
func honestyFailed(d Defect) string {
	switch rule := d.Check.Rule.ID; {
	case rule == "run/silent-absence", rule == "run/absence-not-recorded":
		return absenceRecorded
	case rule == "run/low-completeness":
		return gapsRecorded
	case d.Honesty == BandDishonest:
		return bandWithin
	case d.Honesty != "", rule == "run/frontmatter":
		return frontmatterTrue
	}
	return ""
}

// honestyChecks fails checks and adds none, so a defect cannot change the number that they are out of.
func honestyChecks(c runCounts, charged []Defect) []HonestyCheck {
	checks := append([]HonestyCheck{}, c.Honesty...)
	for _, d := range charged {
		kind := honestyFailed(d)
		if kind == "" {
			continue
		}
		at := slices.IndexFunc(checks, func(h HonestyCheck) bool { return h.Check == kind && h.Subject == d.Dimension })
		if at < 0 {
			at = slices.IndexFunc(checks, func(h HonestyCheck) bool { return h.Check == kind && h.Path == d.Path })
		}
		if at >= 0 && checks[at].Passed {
			checks[at] = HonestyCheck{kind, checks[at].Subject, Where{d.Path, max(d.Line, 1)}, false, d.Message, d.Check.Rule.ID}
		}
	}
	return checks
}

func isRedactionMiss(d Defect) bool { return d.Check.Rule.ID == RedactionMiss }

func calibAxis(a *Axis, c runCounts, charged []Defect) {
	if misses := filterDefects(charged, isRedactionMiss); len(misses) > 0 {
		for _, d := range misses {
			a.charge(pointsOf(15, len(misses)), d)
		}
		a.settle(0, 1, "a redaction miss makes it 0, and the run unsafe")
		return
	}
	if c.Summaries == 0 {
		a.nothingToMeasure(Where{Path: run.DimensionsDir}, "no dimension has a summary")
		return
	}
	checks, passed := honestyChecks(c, charged), 0
	for _, h := range checks {
		if h.Passed {
			passed++
		} else if a.tracing {
			a.Losses = append(a.Losses, Loss{pointsOf(15, len(checks)), h.Where, h.Why, h.Rule})
		}
	}
	a.settle(int64(15*passed), int64(len(checks)), fmt.Sprintf("15 × %d/%d honesty checks passed", passed, len(checks)))
}

// loadBearing keeps the heaviest defect of each rule and file.
func loadBearing(charged []Defect) []Defect {
	var kept []Defect
	index := map[[2]string]int{}
	for _, d := range charged {
		key := [2]string{d.Check.Rule.ID, d.Path}
		switch at, ok := index[key]; {
		case d.Check.Uncharged:
		case !ok:
			index[key], kept = len(kept), append(kept, d)
		case d.Check.Severity.Weight() > kept[at].Check.Severity.Weight():
			kept[at] = d
		}
	}
	return kept
}

func defectsAxis(a *Axis, c runCounts, charged []Defect) {
	if c.Summaries == 0 && c.Claims.Total == 0 {
		a.nothingToMeasure(Where{Path: run.DimensionsDir}, "the run has collected nothing yet")
		return
	}
	weight := 0
	for _, d := range loadBearing(charged) {
		weight += d.Check.Severity.Weight()
		a.charge(pointsOf(d.Check.Severity.Weight(), 1), d)
	}
	a.settle(int64(15-weight), 1, fmt.Sprintf("15 − a defect weight of %d", weight))
}
