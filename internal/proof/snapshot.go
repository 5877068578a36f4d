package proof

import "github.com/assay-dev/assay/internal/proof/accounting"

// Snapshot names what the project holds today, for a new baseline. An obligation with no artifact
// keeps what the baseline knew of it, so that a stale receipt cannot wipe out its statement or strength.
func (s State) Snapshot() accounting.Snapshot { return s.snapshot(s.backings()) }

func (s State) snapshot(backed map[string]backing) accounting.Snapshot {
	now := accounting.Snapshot{Sources: s.Sources, Excluded: s.Excluded, Sites: s.Sites, Reviews: s.Files.Reviews}
	now.Written, now.Verified, now.Verifiers, now.Today = s.Written, s.Verified, s.Verifiers, s.Today
	for _, assumption := range s.Files.Assumptions {
		if accounting.ClassOf(assumption.ID) == accounting.Unproven {
			now.Unproven = append(now.Unproven, assumption.ID)
		} else {
			now.Trust = append(now.Trust, assumption.ID)
		}
	}
	for _, invariant := range s.invariants() {
		now.Invariants = append(now.Invariants, accounting.Claim{
			ID: invariant.ID, Statement: accounting.StatementDigest(invariant.Statement),
			Discharged: accounting.Names(invariant.Discharged), Assumes: accounting.Names(invariant.Assumes),
		})
	}
	var known map[string]accounting.Obligation
	if s.Files.Baseline != nil {
		known = obligationsOf(s.Files.Baseline.Snapshot)
	}
	for _, name := range s.Files.Ratio.Obligations() {
		if b := backed[name]; b.Strength != "" {
			o := accounting.Obligation{Name: name, Strength: b.Strength, Theorem: b.Theorem, Verbatim: b.Statement, Verifier: b.Verifier, Setup: b.Setup}
			if o.Theorem == "" {
				o.Statement = b.Statement
			}
			now.Obligations = append(now.Obligations, o)
		} else if old, found := known[name]; found {
			now.Obligations = append(now.Obligations, old)
		}
	}
	return now
}

// Reference gives what a later state is held to: the recorded baseline, with the named sets from the state
// itself if it has no baseline file. Theorems that were proved and not yet recorded count too.
func (s State) Reference() accounting.Reference {
	now := s.Snapshot()
	reference := s.recorded(now)
	switch {
	case reference.Named == nil:
		reference.Named = &now
	case reference.Stored == nil && Loosenings(reference, now) == nil && len(SiteChanges(now, *reference.Named)) == 0:
		named := *reference.Named
		named.Written, named.Verified, named.Verifiers, named.Sites = now.Written, now.Verified, now.Verifiers, now.Sites
		return accounting.Reference{Numbers: reference.Numbers, Named: &named, Stored: &reference}
	}
	return reference
}

// Recorded is the project's own baseline, for comparing the project with.
func (s State) Recorded() accounting.Reference { return s.recorded(s.Snapshot()) }

// invariants leaves out the repeats of an id, which are reported and never counted.
func (s State) invariants() (first []accounting.Invariant) {
	seen := map[string]bool{}
	for _, invariant := range s.Files.Ratio.Invariants {
		if !seen[invariant.ID] {
			seen[invariant.ID] = true
			first = append(first, invariant)
		}
	}
	return first
}

func obligationsOf(s accounting.Snapshot) map[string]accounting.Obligation {
	return index(s.Obligations, func(o accounting.Obligation) string { return o.Name })
}

func claimsOf(s accounting.Snapshot) map[string]accounting.Claim {
	return index(s.Invariants, func(c accounting.Claim) string { return c.ID })
}
