package proof

import (
	"fmt"
	"path"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/accounting"
)

// Faults reports repeats and undeclared assumptions, over which no baseline should be recorded.
func Faults(in Input) []finding.Finding {
	g := newGate(in)
	g.checkLists()
	finding.Sort(g.findings)
	return g.findings
}

func (g *gate) checkLists() {
	declared := index(g.Files.Assumptions, func(a accounting.Assumption) string { return a.ID })
	first, undeclared := map[string]int{}, map[string]bool{}
	for _, invariant := range g.Files.Ratio.Invariants {
		id := invariant.ID
		if line, twice := first[id]; twice {
			g.report(DuplicateInvariant, accounting.RatioPath, invariant.Line, id, fmt.Sprintf("invariant %s is defined again, after line %d", id, line), "")
			g.explain(about(id), true)
			continue
		}
		first[id] = invariant.Line
		g.checkRepeats(DuplicateObligation, id, invariant.Discharged)
		g.checkRepeats(DuplicateAssumption, id, invariant.Assumes)
		for _, entry := range invariant.Assumes {
			if _, found := declared[entry.Name]; found {
				continue
			}
			g.explain(about(id), true)
			if !undeclared[entry.Name] {
				undeclared[entry.Name] = true
				g.reportUndeclared(id, entry)
			}
		}
	}
}

func (g *gate) checkRepeats(rule finding.Rule, id string, entries []accounting.Entry) {
	times := map[string]int{}
	for _, entry := range entries {
		if times[entry.Name]++; times[entry.Name] == 2 {
			g.report(rule, accounting.RatioPath, entry.Line, id+" "+entry.Name, fmt.Sprintf("%s lists %s more than once", id, entry.Name), "")
			g.explain(about(id), true)
		}
	}
}

func (g *gate) reportUndeclared(id string, entry accounting.Entry) {
	advice := fmt.Sprintf("Declare it there in bold, as **%s**, outside code and comments.", entry.Name)
	switch accounting.ClassOf(entry.Name) {
	case accounting.NoClass:
		advice = "An id is P, G, V, U or I and a number, such as P1."
	case accounting.Unproven:
		g.explain(unprovenTopic, false)
	default:
		g.explain(trustTopic, false)
	}
	g.report(UndeclaredAssumption, accounting.RatioPath, entry.Line, entry.Name,
		fmt.Sprintf("%s assumes %s, which %s does not declare", id, entry.Name, path.Base(accounting.AssumptionsPath)), advice)
}

// checkArtifacts reports an obligation once, however many invariants list it.
func (g *gate) checkArtifacts() {
	seen := map[string]bool{}
	for _, invariant := range g.invariants() {
		backed := len(invariant.Discharged) > 0
		for _, entry := range invariant.Discharged {
			b := g.backed[entry.Name]
			if b.Strength == "" && !seen[entry.Name] {
				g.reportUnbacked(entry, b)
			}
			seen[entry.Name], backed = true, backed && b.Strength != ""
		}
		if backed && len(invariant.Tested) == 0 {
			g.report(Untested, accounting.RatioPath, invariant.Line, invariant.ID, invariant.ID+" has no test written from its statement", "")
		}
	}
	for _, review := range g.Files.Reviews {
		why := "no invariant lists it"
		if b, listed := g.backed[review.Obligation]; b.reviewLine > 0 {
			continue
		} else if listed {
			why = "verifier " + b.Verifier + " answers for it"
		}
		g.report(UnusedReview, accounting.ManifestPath, review.Line, review.Obligation, fmt.Sprintf("the review of %s is not used: %s", review.Obligation, why), "")
	}
}

func (g *gate) reportUnbacked(entry accounting.Entry, b backing) {
	file, line, advice := accounting.RatioPath, entry.Line, ""
	if b.reviewLine > 0 {
		file, line, advice = accounting.ManifestPath, b.reviewLine, "Mend the proof, or have it reviewed again and update this entry."
	} else if b.Verifier != "" {
		advice = "Run `assay proof run`, mend what it reports, and commit the receipt."
	}
	g.report(NoArtifact, file, line, entry.Name, fmt.Sprintf("%s is not discharged: %s", entry.Name, b.Reason), advice)
	g.findings[len(g.findings)-1].Data = unbacked{b.Reason}
}

// unbacked keeps obligations apart, in a report that folds them, by why they have no artifact. So a stale receipt hides no failed proof.
type unbacked struct {
	Reason string `json:"-"`
}

func (u unbacked) Cause() string { return u.Reason }
