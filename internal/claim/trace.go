package claim

import (
	"github.com/assay-dev/assay/internal/claim/runner"
)

// An Event is something that a session did, for a reader who wants more than its claims. Its text is not masked.
type Event struct {
	Kind EventKind
	Line int    // of the transcript
	Text string // the path of an edit, or the command of a run
	// Of a run. One in the background is told of again, under the same ID, as its result comes in.
	ID      int
	Verdict runner.Verdict
}

// An EventKind says what happened.
type EventKind uint8

// The kinds.
const (
	Prompted EventKind = iota + 1
	Edited
	Ran
)

func (s *Session) trace(e Event) {
	if s.opts.Trace != nil {
		s.opts.Trace(e)
	}
}

func (s *Session) edit(c change, line int) {
	s.History.edit(c, line)
	s.trace(Event{Kind: Edited, Line: line, Text: s.History.fromRoot(c.Path)})
}

func (s *Session) ran(r run) {
	s.History.ran(r)
	s.trace(Event{Kind: Ran, Line: r.Line, Text: r.Command, ID: r.At, Verdict: r.Verdict})
}
