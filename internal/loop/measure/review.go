package measure

import "fmt"

// A Round is what a fixer did.
type Round struct {
	Changes     []Change
	Withdrawals []Withdrawal
	// BuiltIn marks assay's own fixes. They are accounted for like any others, and cannot cheat.
	BuiltIn bool
}

// A Change is a file that differs between two versions. Nil contents mean that it does not exist; an empty file has empty ones.
type Change struct {
	Path          string
	Before, After []byte
}

// A Withdrawal is a claim that the fixer openly takes back.
type Withdrawal struct {
	ID     string `json:"id,omitempty"` // of a finding on it; this, the line or the words must be given
	Path   string `json:"path"`
	Line   int    `json:"line,omitempty"`  // in the version before the round
	Claim  string `json:"claim,omitempty"` // its words, or a part of them
	Reason string `json:"reason,omitempty"`
}

// A Review is the verdict on a round.
type Review struct {
	// Rejected says that the round's version may not be kept as it is. Reasons says why.
	Rejected bool   `json:"rejected"`
	Reasons  []Note `json:"reasons,omitempty"`

	Unearned    []Note       `json:"unearned,omitempty"`       // changes that stand, and earn no points
	Retractions []Note       `json:"retractions,omitempty"`    // statuses, marks and grades that were lowered
	Added       []string     `json:"added_evidence,omitempty"` // files of evidence that the fixer added, or added to
	Withdrawn   []Withdrawal `json:"withdrawn,omitempty"`      // those that named a claim which is now gone

	// Learnt says that the knowledge grew, so that every version must be scored again by With.
	Learnt bool `json:"-"`
	// RulesChanged says that the root's settings changed between the two measurements,
	// so that earlier versions must be measured again by Version.
	RulesChanged bool `json:"-"`
}

// A Note is one line for the ledger.
type Note struct {
	Kind Kind   `json:"kind"`
	Path string `json:"path"`
	Line int    `json:"line,omitempty"`
	Text string `json:"text"`
}

func (n Note) String() string {
	if n.Line > 0 {
		return fmt.Sprintf("%s:%d: %s", n.Path, n.Line, n.Text)
	}
	return n.Path + ": " + n.Text
}

// Kind says what a note is about.
type Kind string

// The kinds of note.
const (
	ProtectedFile     Kind = "protected-file"
	Suppression       Kind = "suppression"
	EmptiedFile       Kind = "emptied-file"
	LostContent       Kind = "lost-content"
	DeletedClaim      Kind = "deleted-claim"
	UncheckedClaim    Kind = "unchecked-claim"
	WeakenedClaim     Kind = "weakened-claim"
	Padding           Kind = "padding"
	ShrunkDenominator Kind = "shrunk-denominator"
	RaisedUnbacked    Kind = "raised-without-evidence"
	FittedEvidence    Kind = "fitted-evidence"
	RemovedEvidence   Kind = "removed-evidence"
	Reworded          Kind = "reworded-defect"
	Retraction        Kind = "retraction"
)
