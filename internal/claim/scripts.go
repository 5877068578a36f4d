package claim

import (
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// A script calls tools, and each call is on record once it has ended. One that the script's text
// asks for and that is missing may still run, or the host may not record such steps at all.

// An openScript ended before one of its commands did.
type openScript struct {
	At   int       `json:"at"`
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// placeStep counts a step for the script that it belongs to. A command that outlasted its script takes that one's place in the history.
func (s *Session) placeStep(step *call, record *transcript.Record) {
	if at := slices.IndexFunc(s.Scripts, func(o openScript) bool { return !record.Began.Before(o.From) && !record.Began.After(o.To) }); at >= 0 {
		step.Since = s.Scripts[at].At
		return
	}
	for i := range slices.Backward(s.Calls) {
		if c := &s.Calls[i]; c.Verb == transcript.Script && c.By == step.By {
			switch {
			case step.Verb == transcript.Change && c.Patches > 0:
				c.Patches--
			case step.Verb == transcript.Change, step.Verb == transcript.Execute: // a command may do nothing but apply a patch
				c.Commands--
			}
			return
		}
	}
}

func (s *Session) endScript(c call, out transcript.Outcome) {
	h := &s.History
	if c.Patches > 0 && !out.Failed {
		h.doubt(lost, resultLost)
	}
	if c.Types {
		h.doubt(hidden, typedIn)
	}
	if c.Commands > 0 {
		h.unseen(unknown, runner.Suggests(strings.ReplaceAll(c.Text, `\n`, " ")), reason{cause: "a script's command had not ended, or is not in the transcript"})
		s.Scripts = latest(append(s.Scripts, openScript{h.Clock, timeOf(c.Time), timeOf(s.Time)}), maxJobs)
	}
}
