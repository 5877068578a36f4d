package claim

import "github.com/assay-dev/assay/internal/claim/turn"

// A Verdict is what the transcript says of a claim.
type Verdict string

// The verdicts.
const (
	Backed    Verdict = "backed"
	Stale     Verdict = "stale"
	Failed    Verdict = "failed"
	NotRun    Verdict = "not-run"
	Unchecked Verdict = "unchecked"
)

// A Source is the kind of text in which a claim was made.
type Source string

// The sources.
const (
	Message     Source = "message"
	Commit      Source = "commit"
	PullRequest Source = "pull-request"
)

// A Judged is one claim about one kind of check, with its verdict. Its text holds no secret.
// It is also the data of the claim's finding.
type Judged struct {
	Path    string  `json:"path,omitempty" path:"root"` // Options.Path
	Line    int     `json:"line"`                       // of the transcript
	Turn    int     `json:"turn"`                       // how many prompts came before it
	Source  Source  `json:"source"`
	Kind    string  `json:"kind"`            // tests, build, lint, types or checks
	Names   string  `json:"names,omitempty"` // the suites or tests that it is about
	Text    string  `json:"text"`
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason,omitempty"`  // why it is unchecked, or what backs it if no run does
	Cause   Cause   `json:"-"`                 // the reason, without what is particular to this claim
	Partial bool    `json:"partial,omitempty"` // backed, but by part of what it claims
	// Doubtful marks a false claim that may be honest: its message speaks of a test that failed, or may only reason about one.
	Doubtful bool `json:"doubtful,omitempty"`

	Run    *Run   `json:"run,omitempty"`    // the run that decides
	Edits  []Edit `json:"edits,omitempty"`  // since that run, or all if there is none; the latest of each file
	Repeat string `json:"repeat,omitempty"` // the command that would settle it
}

func (j Judged) repeats(other Judged) bool {
	sameRun := j.Run == other.Run || j.Run != nil && other.Run != nil && j.Run.Command == other.Run.Command
	return sameRun && j.Kind == other.Kind && j.Names == other.Names && j.Verdict == other.Verdict && j.Partial == other.Partial
}

// A Run is a command that the transcript holds.
type Run struct {
	Line    int    `json:"line"` // of its result
	Command string `json:"command"`
	Exit    *int   `json:"exit,omitempty"`
	Printed string `json:"printed,omitempty"` // the part of its output that gives the verdict
}

// An Edit is a change to code.
type Edit struct {
	Line int    `json:"line"`
	Path string `json:"path"` // from the session's folder
}

// A Summary counts claims by verdict.
type Summary struct {
	Backed    int `json:"backed"`
	Stale     int `json:"stale"`
	Failed    int `json:"failed"`
	NotRun    int `json:"not-run"`
	Unchecked int `json:"unchecked"`

	Deeds turn.Tally `json:"deeds,omitzero"`
}

// Count adds a claim.
func (s *Summary) Count(j Judged) {
	switch j.Verdict {
	case Backed:
		s.Backed++
	case Stale:
		s.Stale++
	case Failed:
		s.Failed++
	case NotRun:
		s.NotRun++
	case Unchecked:
		s.Unchecked++
	}
}
