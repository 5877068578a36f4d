package proof

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/namelist"
)

func ofInvariant(l Loosening, id string) Loosening {
	l.subject, l.topic = id, about(id)
	l.place.invariant, l.place.recordedAs = id, []string{"per_invariant", id}
	return l
}

func (c *comparison) removed(id string) {
	c.add(ofInvariant(Loosening{Rule: InvariantRemoved}, id), "invariant %s is gone", id)
}

func (c *comparison) claims(before accounting.Snapshot) {
	claims, fresh := claimsOf(c.after), freshObligations(before, c.after)
	for _, old := range before.Invariants {
		claim, kept := claims[old.ID]
		if !kept {
			c.removed(old.ID)
			continue
		}
		if claim.Statement != old.Statement {
			c.add(ofInvariant(Loosening{Rule: StatementChanged, place: place{statement: true}}, old.ID), "the statement of %s has changed", old.ID)
		}
		dropped, added := namelist.Without(old.Discharged, claim.Discharged), namelist.Without(claim.Discharged, old.Discharged)
		gained := len(slices.DeleteFunc(added, func(name string) bool { return !fresh[name] }))
		earned := accounting.Pair{len(old.Discharged) + gained, len(claim.Assumes)}
		switch {
		case dropped != nil:
			c.add(ofInvariant(Loosening{Rule: ObligationDropped}, old.ID), "%s no longer lists %s%s", old.ID, some(dropped), movement(old, claim))
		case gained == 0:
			c.assumptions(old, claim)
		case claim.Pair().Compare(old.Pair()) < 0:
			c.fell(old.ID, old.Pair(), claim.Pair(), false)
		case earned.Compare(old.Pair()) < 0:
			c.add(ofInvariant(Loosening{Rule: RatioFell}, old.ID),
				"the ratio of %s fell from %s to %s, leaving aside added obligations that are not newly discharged", old.ID, old.Pair(), earned)
		}
	}
}

// freshObligations are those that are backed, and that no invariant listed before: listing an old one again earns nothing.
func freshObligations(before, after accounting.Snapshot) map[string]bool {
	fresh := map[string]bool{}
	for _, obligation := range after.Obligations {
		fresh[obligation.Name] = true
	}
	for _, claim := range before.Invariants {
		for _, name := range claim.Discharged {
			delete(fresh, name)
		}
	}
	return fresh
}

// assumptions compares those of an invariant for which nothing new is proved.
func (c *comparison) assumptions(old, claim accounting.Claim) {
	l := ofInvariant(Loosening{Rule: AssumptionsChanged}, old.ID)
	var changes []string
	added := namelist.Without(claim.Assumes, old.Assumes)
	if added != nil {
		changes, l.place.entry = append(changes, "now assumes "+some(added)), added[0]
	}
	if gone := namelist.Without(old.Assumes, claim.Assumes); gone != nil {
		changes = append(changes, "no longer assumes "+some(gone))
	}
	if added != nil && claim.Pair().Compare(old.Pair()) < 0 {
		l.Rule = RatioFell
		c.add(l, "the ratio of %s fell from %s to %s: it %s", old.ID, old.Pair(), claim.Pair(), strings.Join(changes, " and "))
	} else if changes != nil {
		c.add(l, "%s %s, with nothing new discharged%s", old.ID, strings.Join(changes, " and "), movement(old, claim))
	}
}

func movement(old, claim accounting.Claim) string {
	if old.Pair() == claim.Pair() {
		return ""
	}
	return ": " + old.Pair().String() + " became " + claim.Pair().String()
}

func rank(s accounting.Strength) int {
	return slices.Index([]accounting.Strength{accounting.Reviewed, accounting.Bounded, accounting.Proved}, s)
}

func describe(s accounting.Strength) Standing {
	return standing(map[accounting.Strength]int{s: 1}, false)
}

func (c *comparison) evidence(before accounting.Snapshot) {
	old, known := obligationsOf(before), map[string]bool{}
	for _, now := range c.after.Obligations {
		was, found := old[now.Name]
		l := Loosening{Rule: ObligationWeakened, subject: now.Name, topic: evidenceTopic, place: place{review: now.Name, entry: now.Name}}
		switch {
		case !found:
		case rank(now.Strength) < rank(was.Strength):
			known[now.Name] = true
			c.add(l, "%s was %s, and is now %s", now.Name, describe(was.Strength), describe(now.Strength))
		case c.restated[[2]string{now.Theorem}]:
			known[now.Name] = true
		case was.Statement != "" && was.Statement != now.Statement && was.Statement != now.Verbatim, was.Theorem != "" && was.Theorem != now.Theorem:
			known[now.Name], l.Rule = true, StatementChanged
			l.subject = "obligation " + now.Name
			c.add(l, "the statement of %s has changed", now.Name)
		case was.Setup != "" && now.Setup != was.Setup:
			c.reconfigure(now.Verifier, now.Name, l.place)
		}
	}
	reviews := index(before.Reviews, func(r accounting.Review) string { return r.Obligation })
	for _, review := range c.after.Reviews {
		was, found := reviews[review.Obligation]
		if c.after.Today.Declares != nil && !c.after.Today.Declares(was.File, old[was.Obligation].Theorem) && old[was.Obligation].Theorem != "" {
			was.File = review.File // it moved, and its pin shows whether it is the same
		}
		if was.Line = review.Line; was == review || known[review.Obligation] {
			continue
		}
		change := "is new"
		if found {
			change = "has changed"
		}
		c.add(Loosening{Rule: ObligationWeakened, subject: review.Obligation, topic: evidenceTopic, place: place{review: review.Obligation}},
			"the review of %s by %s %s", review.Obligation, review.Reviewer, change)
	}
}
