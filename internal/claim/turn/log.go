// Package turn holds what an agent said of a turn to what the turn did.
//
// A Log keeps the session's events as they come, and does no work on them. When a turn ends, Review reads its
// last message. It follows each failure from the run that showed it to the run that no longer does, and looks up
// each statement of a deed in the tools' results. Both only record what they saw, as a Sight. One table,
// rulings, then gives each sight its verdict, rule and severity.
package turn

import (
	"slices"

	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// maxLog bounds the text that a log keeps, in bytes. It is more than a model's context holds.
const maxLog = 6 << 20

// A Log is the latest events of a session. A nil Log keeps nothing.
type Log struct {
	Partial bool // it lacks the start of the session

	events []*Event
	size   int
}

// Add appends an event, and forgets the oldest if there are too many.
func (l *Log) Add(e Event) {
	if l == nil {
		return
	}
	l.events, l.size = append(l.events, &e), l.size+e.size()
	for l.size > maxLog && len(l.events) > 1 {
		l.size -= l.events[0].size()
		l.events[0], l.events, l.Partial = nil, l.events[1:], true
	}
}

// Ran gives a command its steps. For one in the background that happens again whenever more of its output is read.
func (l *Log) Ran(id string, out transcript.Outcome, steps []runner.Step) {
	if l == nil {
		return
	}
	for _, e := range slices.Backward(l.events) {
		if e.Kind == Called && e.ID == id {
			l.size += len(out.Output) - len(e.Out.Output)
			e.Out, e.Steps = out, steps
			return
		}
	}
}

// HasPrompt reports whether the log holds its last turn from the start.
func (l *Log) HasPrompt() bool {
	return slices.ContainsFunc(l.events, func(e *Event) bool { return e.Kind == Prompt })
}
