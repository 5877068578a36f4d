package proof

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/namelist"
)

// checkRecorded requires the baseline to be the real state, where no other finding says why it is not.
// One command mends every difference, so they make one finding.
func (g *gate) checkRecorded(own accounting.Reference, now accounting.Snapshot) {
	if own.Numbers == nil {
		g.report(BaselineDiffers, accounting.RatioPath, 1, "baseline", "there is no [baseline] table, so nothing keeps the numbers from slipping", "")
		return
	}
	if differences, line := g.numberDifferences(*own.Numbers, now.Numbers()); differences != nil {
		g.report(BaselineDiffers, accounting.RatioPath, line, "baseline", strings.Join(differences, "; "), "")
		return
	}
	if own.Named == nil {
		return
	}
	if stale := g.namedDifferences(*own.Named, now); stale != nil {
		g.report(BaselineDiffers, accounting.BaselinePath, 1, "baseline", "the baseline is out of date about "+some(stale), "")
	} else if len(g.explained) == 0 && pinsMore(*own.Named, now) {
		g.report(Unpinned, accounting.BaselinePath, 1, "theorems", "there are theorems or verifiers' results that the baseline does not pin yet",
			"Run `assay proof baseline --reason TEXT`, and commit what it writes.")
	}
}

func (g *gate) numberDifferences(recorded, actual accounting.Numbers) (differences []string, line int) {
	const most = 4
	differs := func(text string, key ...string) {
		if differences == nil {
			line = g.Files.Ratio.RecordedLine(key...)
		}
		differences = append(differences, text)
	}
	compare := func(t topic, key string, was, now int) {
		if was != now && !g.explained[t] {
			differs(fmt.Sprintf("%s is recorded as %d, and is %d", key, was, now), key)
		}
	}
	compare(trustTopic, string(trustTopic), recorded.Trust, actual.Trust)
	compare(unprovenTopic, string(unprovenTopic), recorded.Unproven, actual.Unproven)
	for _, id := range idsOf(actual) {
		switch was, found := recorded.PerInvariant[id]; {
		case g.explained[about(id)] || !found && g.reported[[2]string{RatioFell.ID, totalSubject}]:
		case !found:
			differs(fmt.Sprintf("%s is not recorded, and is %s", id, actual.PerInvariant[id]), "per_invariant")
		case was != actual.PerInvariant[id]:
			differs(fmt.Sprintf("%s is recorded as %s, and is %s", id, was, actual.PerInvariant[id]), "per_invariant", id)
		}
	}
	compare(totalTopic, "discharged", recorded.Discharged, actual.Discharged)
	compare(totalTopic, "assumed", recorded.Assumed, actual.Assumed)
	if more := len(differences) - most; more > 1 {
		differences = append(differences[:most], fmt.Sprintf("and %d more differ", more))
	}
	return differences, line
}

// namedDifferences finds the gains that move no number, and room that was written into the file by hand.
// After a loosening the file must be recorded again anyway.
func (g *gate) namedDifferences(recorded, actual accounting.Snapshot) (stale []string) {
	if len(g.explained) > 0 {
		return nil
	}
	for _, part := range []struct {
		name string
		of   func(accounting.Snapshot) accounting.Snapshot
	}{
		{"the sources", func(s accounting.Snapshot) accounting.Snapshot {
			return accounting.Snapshot{Sources: s.Sources, Excluded: s.Excluded}
		}},
		{"the declared assumptions", func(s accounting.Snapshot) accounting.Snapshot {
			return accounting.Snapshot{Trust: s.Trust, Unproven: s.Unproven}
		}},
		{"the invariants", func(s accounting.Snapshot) accounting.Snapshot { return accounting.Snapshot{Invariants: s.Invariants} }},
		{"the reviews", func(s accounting.Snapshot) accounting.Snapshot { return accounting.Snapshot{Reviews: s.Reviews} }},
	} {
		if part.of(recorded).Digest() != part.of(actual).Digest() {
			stale = append(stale, part.name)
		}
	}
	was, now := obligationsOf(recorded), obligationsOf(actual)
	var changed []string
	for _, obligation := range slices.Concat(actual.Obligations, recorded.Obligations) {
		a, b := was[obligation.Name], now[obligation.Name]
		if a.Statement == b.Verbatim {
			a.Statement = b.Statement
		}
		if a.Verbatim = b.Verbatim; a != b {
			changed = append(changed, obligation.Name)
		}
	}
	if recorded.Today = (accounting.Today{}); len(SiteChanges(actual, recorded)) > 0 {
		stale = append(stale, "the trust sites")
	}
	return append(stale, namelist.Without(changed, nil)...)
}

// pinsMore reports a gain, which is a loosening seen from the other side.
func pinsMore(recorded, actual accounting.Snapshot) bool {
	recorded.Today = accounting.Today{}
	c := newComparison(recorded)
	c.theorems(actual)
	return c.list != nil
}
