package proof

import (
	"maps"
	"slices"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/namelist"
)

// totalSubject stands for the global ratios. No invariant has an id that starts with a space.
const totalSubject = " total"

func samePairs(a, b accounting.Numbers) bool { return maps.Equal(a.PerInvariant, b.PerInvariant) }

func idsOf(n accounting.Numbers) []string {
	return slices.SortedFunc(maps.Keys(n.PerInvariant), accounting.CompareIDs)
}

// numbers compares counts. If byName, each invariant has been compared by its names already.
func (c *comparison) numbers(before accounting.Numbers, byName bool) {
	c.grew(Loosening{Rule: TrustGrew, topic: trustTopic}, "the trust count", before.Trust, c.now.Trust)
	c.grew(Loosening{Rule: UnprovenGrew, topic: unprovenTopic}, "the internal-unproven count", before.Unproven, c.now.Unproven)
	for _, id := range idsOf(before) {
		if !byName && !c.found[about(id)] {
			c.pair(id, before.PerInvariant[id])
		}
	}
	if !c.found[totalTopic] {
		c.total(before)
	}
}

func (c *comparison) grew(l Loosening, what string, was, now int) {
	if now > was && !c.found[l.topic] {
		l.byNumber, l.subject, l.place.recordedAs = true, string(l.topic), []string{string(l.topic)}
		c.add(l, "%s grew from %d to %d", what, was, now)
	}
}

func (c *comparison) pair(id string, was accounting.Pair) {
	switch now, kept := c.now.PerInvariant[id]; {
	case !kept:
		c.removed(id)
	case now.Compare(was) < 0:
		c.fell(id, was, now, true)
	case now[0] < was[0]:
		c.add(ofInvariant(Loosening{Rule: ObligationDropped, byNumber: true}, id), "%s lists fewer obligations: %s became %s", id, was, now)
	case now[0] == was[0] && now[1] < was[1]:
		c.add(ofInvariant(Loosening{Rule: AssumptionsChanged, byNumber: true}, id),
			"%s lists fewer assumptions, with nothing new discharged: %s became %s", id, was, now)
	}
}

func (c *comparison) fell(id string, was, now accounting.Pair, byNumber bool) {
	c.add(ofInvariant(Loosening{Rule: RatioFell, byNumber: byNumber}, id), "the ratio of %s fell from %s to %s", id, was, now)
}

func (c *comparison) total(before accounting.Numbers) {
	was, now := accounting.Pair{before.Discharged, before.Assumed}, accounting.Pair{c.now.Discharged, c.now.Assumed}
	if now.Compare(was) < 0 {
		c.totalFell(before, "the global ratio", was, now)
	}
}

// distinct keeps an obligation that is listed again from paying for new assumptions.
func (c *comparison) distinct(before accounting.Snapshot) {
	numbers := before.Numbers()
	was, now := accounting.Pair{before.Distinct(), numbers.Assumed}, accounting.Pair{c.after.Distinct(), c.now.Assumed}
	if now.Compare(was) < 0 {
		c.totalFell(numbers, "the global ratio over distinct obligations", was, now)
	}
}

// totalFell points at a new invariant if there is one, as that is the usual cause.
func (c *comparison) totalFell(before accounting.Numbers, what string, was, now accounting.Pair) {
	l := Loosening{Rule: RatioFell, subject: totalSubject, topic: totalTopic, place: place{recordedAs: []string{"discharged"}}}
	cause := ""
	if added := namelist.Without(idsOf(c.now), idsOf(before)); added != nil {
		l.place.invariant, cause = added[0], ", with "+some(added)+" added"
	}
	c.add(l, "%s fell from %s to %s%s", what, was, now, cause)
}
