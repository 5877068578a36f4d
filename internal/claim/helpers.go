package claim

import (
	"cmp"
	"slices"
	"time"

	"github.com/assay-dev/assay/internal/read/transcript"
)

// A helper is a delegated agent that writes a file of its own. It may work beside the session,
// so its steps enter the history by their times, each before the session's first later record.
type helper struct {
	ID    string              `json:"id"`
	Call  string              `json:"call"` // that started it
	Agent transcript.Agent    `json:"agent"`
	File  string              `json:"file"`
	Line  int                 `json:"line"` // of the session's transcript, which stands for all its steps
	After transcript.Position `json:"after"`
	Dir   string              `json:"dir,omitempty"`
	Began time.Time           `json:"began,omitzero"`

	loaded  bool
	waiting []transcript.Record
}

// meetHelpers starts to follow the agents that a record names, if their files are there.
func (s *Session) meetHelpers(record *transcript.Record) {
	for _, named := range record.Helpers {
		at := slices.IndexFunc(s.Calls, func(c call) bool { return c.ID == named.Call })
		if at < 0 || s.Calls[at].Isolated || s.Calls[at].Watched {
			continue
		}
		if !s.isHelper(named.ID) {
			file := transcript.FindHelper(record.Agent, s.opts.File, named.ID)
			h := &helper{ID: named.ID, Call: named.Call, Agent: record.Agent, File: file, Line: record.Line}
			if file == "" || len(s.Helpers) == maxHelpers || !s.load(h) || len(h.waiting) == 0 {
				continue
			}
			h.Began = timeOf(h.waiting[0].Time)
			s.Helpers = append(s.Helpers, h)
		}
		s.Calls[at].Followed = true
	}
}

func (s *Session) isHelper(id string) bool {
	return slices.ContainsFunc(s.Helpers, func(h *helper) bool { return h.ID == id })
}

func (s *Session) load(h *helper) bool {
	var err error
	h.waiting, err = transcript.ReadHelper(h.Agent, s.opts.File, h.File, h.After)
	h.loaded = true
	return err == nil
}

// catchUp takes the helpers' steps up to a time, or all of them if that is zero.
func (s *Session) catchUp(until time.Time) (settled []Judged) {
	for {
		var next *helper
		var first time.Time
		for _, h := range s.Helpers {
			if !h.loaded && !s.load(h) {
				s.History.doubt(delegated, helperUnseen)
				s.Helpers, s.Unfollowed = slices.DeleteFunc(slices.Clone(s.Helpers), func(other *helper) bool { return other == h }), true
			} else if len(h.waiting) > 0 {
				if at := timeOf(h.waiting[0].Time); next == nil || at.Before(first) {
					next, first = h, at
				}
			}
		}
		if next == nil || !until.IsZero() && first.After(until) {
			return settled
		}
		record := &next.waiting[0]
		next.waiting = next.waiting[1:]
		next.adopt(record)
		settled = append(settled, s.take(record)...)
		if s.opts.Observe != nil {
			s.opts.Observe(record)
		}
	}
}

// adopt makes a helper's record a step of the session.
func (h *helper) adopt(record *transcript.Record) {
	h.After, h.Dir = transcript.Position{Line: record.EndLine, Offset: record.End}, cmp.Or(record.Dir, h.Dir)
	record.Line, record.Dir, record.Delegated, record.DelegatedBy = h.Line, h.Dir, true, h.Call
	// An agent that was forked from the session starts with a copy of some of it.
	inherited := !record.Began.IsZero() && record.Began.Before(h.Began)
	record.Parts = slices.DeleteFunc(record.Parts, func(p transcript.Part) bool {
		return inherited || p.CallID == h.Call || p.Kind == transcript.Summary
	})
}

// timeOf is zero if a record gives no time.
func timeOf(written string) time.Time {
	at, _ := time.Parse(time.RFC3339, written)
	return at
}
