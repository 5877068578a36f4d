package proof

import (
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/wording"
)

// Summary is the numbers of a report.
type Summary struct {
	TrustCount       int `json:"trust_count"` // Platform + Validity
	Platform         int `json:"platform"`    // P and G ids
	Validity         int `json:"validity"`    // V ids and sites
	InternalUnproven int `json:"internal_unproven"`

	Claimed    int `json:"claimed"`    // obligations as listed
	Distinct   int `json:"distinct"`   // of those, each name once
	Discharged int `json:"discharged"` // of those listed, backed by an artifact: Proved + Bounded + Manifest
	Proved     int `json:"proved"`
	Bounded    int `json:"bounded"`
	Manifest   int `json:"manifest"`
	Assumed    int `json:"assumed"`
	TestedOnly int `json:"tested_only"` // invariants with tests and no obligation

	Theorems       int `json:"theorems"`        // pinned, whether or not an invariant lists them
	TheoremsPassed int `json:"theorems_passed"` // of those, discharged by a receipt for today's sources
	Definitions    int `json:"definitions"`     // pinned with them

	StaleReceipts int `json:"stale_receipts,omitzero"` // that are missing or are not for today's sources

	PerInvariant map[string]accounting.Pair `json:"per_invariant"` // as listed
	Sites        map[string]int             `json:"sites"`         // by kind
	Invariants   []InvariantSummary         `json:"invariants"`
	Approved     []string                   `json:"approved,omitempty"` // loosenings that an approval excuses
}

// A Standing is the most that can be said of an invariant: that of its weakest obligation.
type Standing string

// The standings, from the strongest.
const (
	StandsProved   Standing = "proved"
	StandsBounded  Standing = "checked within bounds"
	StandsReviewed Standing = "by reviewed manifest"
	StandsTested   Standing = "only tested"
	StandsAssumed  Standing = "not checked"
	StandsUnbacked Standing = "not backed" // it lists an obligation that has no artifact
)

// An InvariantSummary is one invariant's part of the report.
type InvariantSummary struct {
	ID          string              `json:"id"`
	Statement   string              `json:"statement"`
	Phase       string              `json:"phase,omitempty"`
	Standing    Standing            `json:"standing"`
	Sentence    string              `json:"sentence"`
	Discharged  int                 `json:"discharged"` // backed by an artifact
	Obligations []ObligationSummary `json:"obligations"`
	Assumes     []string            `json:"assumes"`
	Tested      []string            `json:"tested"`
}

// An ObligationSummary says how one obligation is discharged, or why it is not.
type ObligationSummary struct {
	Name     string              `json:"name"`
	Strength accounting.Strength `json:"strength,omitempty"`
	Verifier string              `json:"verifier,omitempty"`
	Reviewer string              `json:"reviewer,omitempty"`
	Reason   string              `json:"reason,omitempty"`
}

func summarize(s State, backed map[string]backing) Summary {
	sum := Summary{
		Validity: len(s.Sites), Distinct: len(backed),
		PerInvariant: map[string]accounting.Pair{}, Sites: map[string]int{}, Invariants: []InvariantSummary{},
	}
	for _, site := range s.Sites {
		sum.Sites[site.Kind]++
	}
	for _, assumption := range s.Files.Assumptions {
		switch accounting.ClassOf(assumption.ID) {
		case accounting.Validity:
			sum.Validity++
		case accounting.Unproven:
			sum.InternalUnproven++
		default:
			sum.Platform++
		}
	}
	for _, theorem := range slices.Concat(s.Written.Theorems, s.Verified.Theorems) {
		isStale := slices.ContainsFunc(s.ReceiptFaults, func(f ReceiptFault) bool { return f.Verifier == theorem.Verifier && f.Rule != Unpinned })
		if sum.Theorems++; theorem.Strength != "" && !isStale {
			sum.TheoremsPassed++
		}
	}
	for _, fault := range s.ReceiptFaults {
		if fault.Rule == StaleReceipt {
			sum.StaleReceipts++
		}
	}
	sum.Definitions = len(s.Written.Definitions) + len(s.Verified.Definitions)
	sum.TrustCount = sum.Platform + sum.Validity
	for _, invariant := range s.invariants() {
		sum.add(invariant, backed)
	}
	return sum
}

func (s *Summary) add(invariant accounting.Invariant, backed map[string]backing) {
	one := InvariantSummary{
		ID: invariant.ID, Statement: invariant.Statement, Phase: invariant.Phase, Obligations: []ObligationSummary{},
		Assumes: accounting.Names(invariant.Assumes), Tested: accounting.Names(invariant.Tested),
	}
	counts := map[accounting.Strength]int{}
	for _, entry := range invariant.Discharged {
		b := backed[entry.Name]
		counts[b.Strength]++
		one.Obligations = append(one.Obligations, ObligationSummary{entry.Name, b.Strength, b.Verifier, b.reviewer, b.Reason})
	}
	one.Discharged = len(invariant.Discharged) - counts[""]
	one.Standing = standing(counts, len(one.Tested) > 0)
	one.Sentence = fmt.Sprintf("%s rests on %s and %s", one.ID, wording.Plural(one.Discharged, "discharged lemma"), wording.Plural(len(one.Assumes), "assumption"))

	s.Claimed += len(invariant.Discharged)
	s.Discharged += one.Discharged
	s.Proved += counts[accounting.Proved]
	s.Bounded += counts[accounting.Bounded]
	s.Manifest += counts[accounting.Reviewed]
	s.Assumed += len(one.Assumes)
	if one.Standing == StandsTested {
		s.TestedOnly++
	}
	s.PerInvariant[one.ID] = accounting.Pair{len(invariant.Discharged), len(one.Assumes)}
	s.Invariants = append(s.Invariants, one)
}

func standing(counts map[accounting.Strength]int, tested bool) Standing {
	switch {
	case counts[""] > 0:
		return StandsUnbacked
	case counts[accounting.Reviewed] > 0:
		return StandsReviewed
	case counts[accounting.Bounded] > 0:
		return StandsBounded
	case counts[accounting.Proved] > 0:
		return StandsProved
	case tested:
		return StandsTested
	}
	return StandsAssumed
}
