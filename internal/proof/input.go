// Package proof is the gate: it holds a project's accounting against the artifacts
// that back it and against its baseline. It reads nothing itself.
package proof

import (
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
)

// Input is one project as it is today and, optionally, as it was at a revision.
type Input struct {
	Dir string // the project's folder from the root, for the paths of findings
	State
	Base *Base
}

// State is a project at one time. Its paths are from the project's folder.
type State struct {
	Files *accounting.Files
	Sites []accounting.Site
	// IdleSites are left out of Sites, since no statement depends on them.
	IdleSites []accounting.Site
	// These are as in a snapshot.
	Written, Verified meaning.Pins
	Verifiers         []accounting.Verifier
	Today             accounting.Today

	ReceiptFaults []ReceiptFault
	// Sources are the patterns under which sites were counted; none means the whole project.
	// Excluded is all that was left out of them, nested projects included.
	Sources, Excluded []string
	// Outcomes holds what receipts say, by the obligation's name as it is listed.
	// A name that no verifier answers for is absent.
	Outcomes map[string]Outcome
	// Items holds what was parsed from each file that the manifest names.
	Items map[string]Parsed
}

// An Outcome is what a verifier's receipt says of one obligation.
type Outcome struct {
	Verifier  string
	Strength  accounting.Strength // Proved or Bounded; empty if it is not discharged
	Statement string              // a digest; may be empty
	Theorem   string              // the name under which its statement is pinned; may be empty
	Setup     string              // a digest of the settings that decide what a pass means; may be empty
	Reason    string              // why it is not discharged
}

// Parsed is a source file, or why it could not be read.
type Parsed struct {
	Source *proofsrc.Source
	Err    error
}

// A Base is the project at a revision.
type Base struct {
	Rev       string               // as it is shown
	Reference accounting.Reference // from State.Reference at that revision
	// Approved says that an approval covers today's Baseline.Digest against Reference.Digest.
	Approved bool
	Refusal  string // why the approval that is there does not hold; empty if there is none
}
