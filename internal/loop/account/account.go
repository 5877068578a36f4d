// Package account is what a loop tells of itself: its ledger of rounds and defects, as data and in the reports.
package account

import "github.com/assay-dev/assay/internal/research"

// A Stop is why a loop ended.
type Stop string

// The reasons to stop.
const (
	StopConverged   Stop = "converged"
	StopRegression  Stop = "regression"
	StopCap         Stop = "cap"
	StopStalled     Stop = "stalled"
	StopFixerFailed Stop = "fixer-failed"
	StopInterrupted Stop = "interrupted"
)

// A RoundOutcome is what became of a round's work.
type RoundOutcome string

// The outcomes. Only the first two have a version of their own.
const (
	RoundBaseline    RoundOutcome = "baseline"
	RoundKept        RoundOutcome = "kept"
	RoundRejected    RoundOutcome = "rejected"
	RoundIdle        RoundOutcome = "idle"
	RoundFailed      RoundOutcome = "failed"
	RoundInterrupted RoundOutcome = "interrupted"
)

// Superseded marks a score that fell when it was measured again.
const Superseded = "superseded (inflated)"

// A Ledger is the account of one loop. Its paths are from the loop's folder.
// Scripts are written against it: add fields, but never rename or remove one.
type Ledger struct {
	StoppedOn  Stop              `json:"stopped_on"`
	Iterations int               `json:"iterations"` // the baseline is not counted
	Scores     []research.Tenths `json:"scores"`     // the baseline's first, all measured alike
	Score      research.Tenths   `json:"score"`      // of the version shipped
	Shipped    int               `json:"shipped"`    // the round that made it
	Why        string            `json:"why"`        // the stop, in words

	Path        string          `json:"path" path:"name"` // of the folder, from the working directory
	Cap         int             `json:"cap"`
	Tolerance   research.Tenths `json:"tolerance"`
	Fixer       string          `json:"fixer"`
	Confinement string          `json:"confinement"`

	Rounds  []Round  `json:"rounds"`
	Defects []Defect `json:"defects"` // every one that was ever found
	Advice  []string `json:"advice"`  // what is left for a person to do

	Proposals int    `json:"proposals"`        // harness changes that wait for approval
	Changed   int    `json:"files_changed"`    // by the write-back
	File      string `json:"ledger,omitempty"` // where the ledger was written, from the working directory
}

// A Round is one row of a ledger. One with no version of its own has the figures of the version that stood.
type Round struct {
	Number  int             `json:"round"`
	Outcome RoundOutcome    `json:"outcome"`
	Score   research.Tenths `json:"score"`
	// Inflated is the score as first measured, if that has been superseded.
	Inflated  research.Tenths `json:"superseded,omitzero"`
	Axes      *research.Axes  `json:"axes,omitempty"` // of a research run
	Unsafe    bool            `json:"unsafe"`
	Remaining int             `json:"remaining"` // within-run defects

	// Regressed marks a round whose version lost more than the tolerance. Its outcome is still "kept": it was measured.
	Regressed bool `json:"regressed,omitempty"`

	Cleared     int      `json:"cleared"`
	Files       []string `json:"files,omitempty"`   // that it changed
	Fixes       []string `json:"fixes,omitempty"`   // the built-in ones
	Reasons     []string `json:"reasons,omitempty"` // why its work was discarded
	Dropped     []string `json:"dropped,omitempty"` // why a part of it was, where the rest was kept
	Notes       []string `json:"notes,omitempty"`   // what it did that earned nothing
	Retractions []string `json:"retractions,omitempty"`
	Withdrawn   []string `json:"withdrawn,omitempty"`
	Added       []string `json:"added_evidence,omitempty"`
	Output      string   `json:"-"` // the end of what the fixer printed, with secrets masked
}

// Label is the outcome as people are told it.
func (r Round) Label() string {
	if r.Regressed {
		return "regressed"
	}
	return string(r.Outcome)
}

// HasVersion reports whether the round's work was measured and built on.
func (r Round) HasVersion() bool { return r.Outcome == RoundBaseline || r.Outcome == RoundKept }

// A DefectState is where a defect stands in the version shipped.
type DefectState string

// The states.
const (
	DefectOpen      DefectState = "open"
	DefectWaiting   DefectState = "waiting" // open, and its fix needs a person's confirmation
	DefectCleared   DefectState = "cleared"
	DefectDiscarded DefectState = "discarded" // only a version after the one shipped has it
)

// A Defect is a defect, as it was last seen.
type Defect struct {
	Rule    string         `json:"rule"`
	Path    string         `json:"path" path:"name"`
	Line    int            `json:"line"`
	Message string         `json:"message"`
	Advice  string         `json:"advice,omitempty"`
	Route   research.Route `json:"route"`
	Needs   research.Needs `json:"needs,omitzero"`
	State   DefectState    `json:"state"`
	Found   int            `json:"found_in"`
	Cleared int            `json:"cleared_in,omitzero"`
}

// Change words how round i moved the score.
func (l *Ledger) Change(i int) string {
	if i == 0 {
		return "—"
	}
	change := l.Rounds[i].Score - l.Rounds[i-1].Score
	if change > 0 {
		return "+" + change.String()
	}
	return change.String()
}

// Remarks lists, with their labels, what a reader must know of the round.
func (r Round) Remarks() (remarks []string) {
	for _, kind := range []struct {
		label string
		texts []string
	}{
		{"", r.Reasons}, {"dropped: ", r.Dropped}, {"built-in fix: ", r.Fixes}, {"earned nothing: ", r.Notes}, {"retracted: ", r.Retractions},
		{"withdrawn: ", r.Withdrawn}, {"evidence added by the fixer: ", r.Added},
	} {
		for _, text := range kind.texts {
			remarks = append(remarks, kind.label+text)
		}
	}
	return remarks
}
