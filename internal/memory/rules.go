// Package memory checks that memories rest on recorded evidence: the invariants
// of the provenance graph, in a log, in a database or in any other source of records.
package memory

import (
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/journal"
)

// The rules of the six invariants, in order, and of the checks beside them.
var (
	RuleOrphan = finding.Rule{
		ID: "mem/orphan", Severity: finding.Error,
		Title: "An L1 memory has no evidence among its parents (invariant 1)",
		Why:   "Nothing on record explains where the memory came from, yet an agent will believe it.",
		Fix:   "Record the evidence and name it in `parents`, or drop the memory.",
	}
	RuleDanglingParent = finding.Rule{
		ID: "mem/dangling-parent", Severity: finding.Error,
		Title: "A record names a parent that does not exist (invariant 2)",
		Why:   "What the record rests on was lost, deleted or never written.",
		Fix:   "Restore the parent, or correct the sha. Have the writer record a parent before it cites it.",
	}
	RuleUncitedEvidence = finding.Rule{
		ID: "mem/uncited-evidence", Severity: finding.Warning,
		Title: "No memory cites a piece of evidence (invariant 3)",
		Why:   "The memory that it was recorded for may be lost, as happens when a run is cut short.",
		Fix:   "Record the missing memory. If your store keeps evidence that it does not use, pass `--fail-on error`.",
	}
	RuleGateMismatch = finding.Rule{
		ID: "mem/gate-mismatch", Severity: finding.Error,
		Title: "A run's evidence and updating gates differ in number (invariant 4)",
		Why:   "Each decision to update memory leaves one evidence record, so a write was lost or bypassed its gate.",
		Fix:   "Have the writer record a gate and its evidence together.",
	}
	RuleCycle = finding.Rule{
		ID: "mem/cycle", Severity: finding.Error,
		Title: "A record rests on itself, directly or through others (invariant 5)",
		Why:   "Records that cite each other look supported without adding any evidence.",
		Fix:   "Remove the edge that points from an earlier record to a later one, or to itself.",
	}
	RuleLevelMismatch = finding.Rule{
		ID: "mem/level-mismatch", Severity: finding.Error,
		Title: "A parent is not exactly one level below its memory (invariant 6)",
		Why:   "A summary that passes for a first-hand memory, or the reverse, hides how far a belief is from its evidence.",
		Fix:   "Give an L1 memory only evidence as parents, and an L2 memory only L1 memories.",
	}
	RuleUngrounded = finding.Rule{
		ID: "mem/ungrounded", Severity: finding.Error,
		Title: "A memory above L1 has no path to evidence",
		Why:   "It sums up memories that themselves rest on nothing.",
		Fix:   "Give the memories below it their evidence, or drop it with them.",
	}
	RuleUnsupported = finding.Rule{
		ID: "mem/unsupported", Severity: finding.Error,
		Title: "A memory's evidence does not bear it out",
		Why: "The memory gives a number, date, quotation or literal that what it rests on does not, or the two share no word. " +
			"It is a warning where the support is only thin: another name, the opposite sense, or few words in common.",
		Fix: "Record a memory that says what the evidence says, or cite evidence that says this, with `assay mem add --replaces SHA`.",
	}
	RuleBadRecord = finding.Rule{
		ID: "mem/bad-record", Severity: finding.Error,
		Title: "A record cannot be read, or its sha already has other content",
		Why:   "The record was left out of the checks, and two readers may take it in two ways.",
		Fix:   "Write one JSON object on each line, with each key once, and give each sha one content.",
	}
	RuleDBDrift = finding.Rule{
		ID: "mem/db-drift", Severity: finding.Error,
		Title: "A project's database differs from its log",
		Why:   "The log is the authority, but `mem recall` answers from the database.",
		Fix:   "Check the log with `assay mem verify --log`, then run `assay mem rebuild`.",
	}
)

// Rules lists the rules that this package declares. It also applies journal.BrokenChain.
func Rules() []finding.Rule {
	var rules []finding.Rule
	for c := range brokenChain {
		rules = append(rules, *c.rule())
	}
	return append(rules, RuleStale, RuleDuplicate)
}

// A check is a rule by number. The first six are the invariants.
type check uint8

const (
	orphan check = iota
	danglingParent
	uncitedEvidence
	gateMismatch
	cycle
	levelMismatch
	ungrounded
	unsupported
	badRecord
	dbDrift
	brokenChain
	checkCount
)

func (c check) rule() *finding.Rule {
	return [checkCount]*finding.Rule{
		&RuleOrphan, &RuleDanglingParent, &RuleUncitedEvidence, &RuleGateMismatch, &RuleCycle, &RuleLevelMismatch,
		&RuleUngrounded, &RuleUnsupported, &RuleBadRecord, &RuleDBDrift, &journal.BrokenChain,
	}[c]
}

// invariant is the check's number among the six, or 0.
func (c check) invariant() int {
	if c > levelMismatch {
		return 0
	}
	return int(c) + 1
}
