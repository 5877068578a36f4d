package claim

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// Deeds gives what each turn so far is said to have done, and what it left unsaid. It changes nothing.
func (s *Session) Deeds() []turn.Deed {
	var last *turn.Event
	if s.judgeSaid(); s.Said.Text != "" && !s.Torn {
		last = &turn.Event{Kind: turn.Said, Line: s.saidAt, Text: s.Said.Text}
	}
	deeds, _ := s.log.Review(s.setting(s.Said.Claims), last)
	return slices.Concat(s.deeds, deeds)
}

// Review gives the deeds of a turn that has just stopped on a message, which the transcript need not hold yet.
//
// A session that was taken up again lacks the steps that an earlier call read. They are read again only as far as they matter.
func (s *Session) Review(message string, disk turn.Disk) []turn.Deed {
	if strings.TrimSpace(message) == "" || !s.Started || s.Torn {
		return nil
	}
	setting := s.setting(s.Judge(message))
	setting.Disk = disk
	last := &turn.Event{Kind: turn.Said, Line: s.After.Line + 1, Text: message}
	if s.Said.Text != "" && s.saidAt > 0 {
		last.Line = s.saidAt
	}
	log := s.log
	if s.resumed && !log.HasPrompt() {
		log = s.reread(s.TurnAt)
	}
	deeds, wantsPast := log.Review(setting, last)
	if wantsPast && s.resumed && log.Partial {
		deeds, _ = s.reread(transcript.Position{}).Review(setting, last)
	}
	return deeds
}

// ReadOutside gives a test of whether the session has read, outside the project, a file whose path ends in a name.
func (s *Session) ReadOutside() func(name string) bool {
	whole := sync.OnceValue(func() *turn.Log {
		if s.resumed {
			return s.reread(transcript.Position{})
		}
		return s.log
	})
	return func(name string) bool { return s.Started && whole().ReadOutside(s.History.Root, name) }
}

// reread gives the log of the transcript from a place on, or the session's own if that cannot be read.
func (s *Session) reread(from transcript.Position) *turn.Log {
	file, err := os.Open(s.opts.File)
	if err != nil {
		return s.log
	}
	defer file.Close()
	opts := s.opts
	opts.Observe, opts.LastTurnOnly = nil, true
	again := NewSession(opts)
	again.After, again.Seal, again.Dir, again.log.Partial = from, seal(file, from.Offset), s.Dir, from.Offset > 0
	if _, err := again.Read(file); err != nil && !errors.Is(err, io.EOF) {
		return s.log
	}
	return again.log
}

func (s *Session) setting(claims []Judged) turn.Setting {
	h := &s.History
	return turn.Setting{
		Path: s.opts.Path, Turn: h.Turn, Root: h.Root, Cite: s.cite, Failing: h.leftFailing(),
		Gaps:    h.Incomplete.OfTranscript() || h.Doubts[lost].At > 0,
		Faulted: slices.ContainsFunc(claims, func(j Judged) bool { return j.Verdict != Backed && j.Verdict != Unchecked }),
	}
}
