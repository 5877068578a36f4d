package claim

import (
	"strings"

	"github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// A witness keeps the session's steps with their texts, for package turn. None of it is saved.
type witness struct {
	log     *turn.Log
	resumed bool        // from a saved session, so the log lacks what that had read
	saidAt  int         // the line of the latest message
	claims  []Judged    // of the latest message that ended
	deeds   []turn.Deed // of the turns that have ended
}

func newWitness(resumed bool) witness {
	return witness{log: &turn.Log{Partial: resumed}, resumed: resumed}
}

// logText comes before hear, which forgets the message that another's words follow.
func (s *Session) logText(record *transcript.Record, text string) {
	switch {
	case strings.TrimSpace(text) == "":
	case record.Role == transcript.Assistant && !record.Delegated:
		s.saidAt = record.Line
	default:
		if s.Said.Text != "" && !record.Delegated {
			s.log.Add(turn.Event{Kind: turn.Said, Line: s.saidAt, Text: s.Said.Text})
			s.claims = s.Said.Claims
		}
		s.log.Add(turn.Event{Kind: turn.Heard, Line: record.Line, Text: text})
	}
}

// logAsides keeps what reached the agent other than as a message or a result.
func (s *Session) logAsides(record *transcript.Record) {
	text := record.Relayed + record.Report
	if len(record.Parts) > 0 && record.Parts[0].Kind == transcript.Summary {
		text += record.Parts[0].Text
	}
	if text != "" {
		s.log.Add(turn.Event{Kind: turn.Heard, Line: record.Line, Text: text})
	}
}

func (s *Session) logPrompt(record *transcript.Record, text string) {
	s.abandonCalls()
	if !s.opts.LastTurnOnly {
		deeds, _ := s.log.Review(s.setting(s.claims), nil)
		s.deeds = append(s.deeds, deeds...)
	}
	s.TurnAt, s.claims = record.Position, nil
	s.log.Add(turn.Event{Kind: turn.Prompt, Line: record.Line, Text: text})
}

func (s *Session) logCall(c call, out transcript.Outcome, line int) {
	if s.log == nil {
		return
	}
	e := turn.Event{Kind: turn.Called, Line: line, Text: c.Text, ID: c.ID, Tool: c.Tool, Verb: c.Verb, Dir: c.Dir, Out: out}
	if c.action.Path != "" {
		e.Path, e.Whole = resolve(c.Dir, c.action.Path), c.action.Entire
	}
	for _, edit := range c.action.Edits {
		if edit.Path = resolve(c.Dir, edit.Path); edit.From != "" {
			edit.From = resolve(c.Dir, edit.From)
		}
		e.Edits = append(e.Edits, edit)
	}
	switch c.Verb {
	case transcript.Delegate:
		e.Unseen = !c.ReadOnly && !c.Followed && (!c.Watched || c.Detached || out.Unfinished)
	case transcript.Unknown:
		e.Unseen = !isHarmless(c.Tool)
	case transcript.Script:
		e.Unseen = c.Commands > 0 || c.Patches > 0 || c.Types
	case transcript.Poll:
		e.Unseen = len(strings.TrimSpace(c.Text)) > 1
	case transcript.Look:
		e.Unseen = out.Forked && !c.Followed
	case transcript.Execute, transcript.Change, transcript.Propose:
	}
	s.log.Add(e)
}
