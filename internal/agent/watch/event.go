// Package watch checks an agent's turn when its host calls a hook, and keeps what
// the next call needs. It writes only in the state folder, never in the tree.
package watch

import (
	"time"

	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// A Moment is the point of a turn at which a hook is called.
type Moment int

// The moments. The zero Moment is an event that the hook has no use for.
const (
	Start Moment = iota + 1 // the user has given a prompt
	Edit                    // a tool has written files
	Say                     // the agent has replied, in a host that gives the text apart from Stop
	Stop                    // the agent wants to end its turn
)

// An Event is a host's call, in terms that all hosts share.
type Event struct {
	Host       string // a Host's Name
	Via        string // how it came, if not from the host's own settings
	Moment     Moment
	Session    string
	Dir        string            // where the agent works
	Project    string            // the folder that the host opened, if it says
	Transcript string            // "" if the host gives none that can be read
	Written    time.Time         // if set, the host writes its transcript late, and that is whole once it has a record of this time
	Message    string            // the agent's last words, if the host gives them
	WholeTurn  bool              // Message holds all that it said in the turn, withdrawn words too
	Edits      []transcript.Edit // paths are absolute, or from Dir
	Deaf       bool              // the host ignores the answer to this event
	Continued  bool              // a hook sent the agent back, so this is still the same turn
	WarnOnly   bool
}

// An Outcome is what a call found that nobody has been told yet. The zero Outcome is silence.
type Outcome struct {
	Errors []finding.Finding // new in this turn, for the agent to mend
	Stale  []finding.Finding // in living documents, which name what the turn renamed or removed
	// Weakened holds the trust sites that the turn added, and the pinned statements that it changed.
	Weakened []finding.Finding
	Try      int               // how many times the turn has now been sent back
	GaveUp   bool              // the tries are used up, and the errors are in Notices
	Doubts   []finding.Finding // warnings that an edit brought, for the agent to check

	Notices   []finding.Finding // for the user
	Unchecked []string          // for the user: what could not be checked, and why

	Checked Checked
	Twin    bool // another call has handled the event
}

// Checked counts what a call looked at, so that silence can be told from idleness.
type Checked struct {
	Documents int `json:"documents"`
	Citations int `json:"citations"`
	Claims    int `json:"claims"`
	Unchecked int `json:"unchecked"` // of the claims

	Unjudged string `json:"unjudged,omitempty"` // why the transcript could not serve to judge claims
	claim.Strangers
}
