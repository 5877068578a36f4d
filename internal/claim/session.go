// Package claim judges an agent's claims that tests, a build or a linter pass
// against the runs and edits in its transcript. A Session folds the records
// into a small history, so that it can be saved and taken up again.
package claim

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/wording"
)

// Options say how to judge a session.
type Options struct {
	Path   string        // names the transcript in what is judged
	Config config.Config // for the project's own commands
	// File is where the transcript lies. If it is set, the files that the session keeps beside it are read too.
	File string
	// Dir is where the session worked, for an agent whose transcript does not say.
	Dir string
	// Root is a folder whose files may be looked at, to learn whether a command such as
	// a fixer changed them. It is used only if the session worked in it, and may be empty.
	Root string
	// Observe, if set, is shown each record that Read has added.
	Observe func(*transcript.Record)
	// Trace, if set, is told of each prompt, edit and run.
	Trace func(Event)
	// LastTurnOnly spares the review of each turn as it ends, for a caller that will not ask for Deeds.
	LastTurnOnly bool
}

// A Session is what a transcript has shown so far.
type Session struct {
	opts Options
	state
	witness
}

// NewSession starts before a transcript's first record.
func NewSession(opts Options) *Session {
	return &Session{opts: opts, state: state{Version: stateVersion}, witness: newWitness(false)}
}

// Add takes the next record, and returns the claims that it settles: those of a commit
// message or pull request, and those of a turn's last message once the next prompt comes.
func (s *Session) Add(record *transcript.Record) []Judged {
	if s.Torn = record.Unfinished; s.Torn {
		return nil
	}
	s.After = transcript.Position{Line: record.EndLine, Offset: record.End}
	return s.take(record)
}

// take enters a record of the session's own, or of a helper.
func (s *Session) take(record *transcript.Record) (settled []Judged) {
	if !leavesHistory(record) {
		s.judgeSaid()
	}
	if record.Problem != "" {
		s.History.doubt(lost, lineUnreadable)
		return nil
	}
	s.meetHelpers(record)
	if own := !record.Delegated && len(record.Parts) > 0; len(s.Helpers) > 0 && (own || len(record.Helpers) > 0) {
		// A record that is written again keeps its first time, which is before the work that its result ends.
		until := timeOf(record.Time)
		if record.Agent.Rewrites() {
			until = time.Time{}
		}
		settled = s.catchUp(until)
	}
	if record.Unknown != "" {
		s.History.doubt(lost, UnknownRecord)
	}
	if record.Unknown != "" || record.Unfamiliar {
		countStranger(&s.Strange.Records, record.Type)
	}
	s.locate(record)
	s.logAsides(record)
	for i := range record.Parts {
		switch part := &record.Parts[i]; part.Kind {
		case transcript.Text:
			if record.Canned {
				continue
			}
			s.logText(record, part.Text)
			settled = append(settled, s.hear(record, part.Text)...)
		case transcript.ToolCall:
			settled = append(settled, s.call(record, part)...)
		case transcript.ToolResult:
			settled = append(settled, s.result(record, part)...)
		case transcript.Summary:
			// A record of type "summary" is only the title of a conversation.
			if record.Role == transcript.System {
				s.History.Incomplete = transcriptCompacted
			}
		case transcript.Thinking:
		}
	}
	s.overhear(record) // a hook ran after the edit whose result it joins
	return settled
}

// leavesHistory reports whether a record surely changes nothing that the message before it is judged by, unless it also drops that message, as a call does.
func leavesHistory(r *transcript.Record) bool {
	own := r.Role == transcript.Assistant && !r.Delegated && !slices.ContainsFunc(r.Parts, func(p transcript.Part) bool { return p.Kind == transcript.Summary })
	return (own || len(r.Parts) == 0) && r.Problem == "" && r.Unknown == "" && r.Relayed == "" && r.Report == ""
}

// judgeSaid judges what the agent has said. Most of its words are followed by a call, and are dropped unread.
func (s *Session) judgeSaid() {
	for _, said := range s.Said.waiting {
		s.Said.Claims = latest(append(s.Said.Claims, s.judgeText(said.text, Message, said.line)...), maxClaims)
	}
	s.Said.waiting = nil
}

// locate notes where and when the session stands, and whether its start is on record.
func (s *Session) locate(record *transcript.Record) {
	h := &s.History
	dir := record.Dir
	if record.Agent.OmitsDir() {
		dir = s.opts.Dir
	}
	if dir = slashed(dir); dir != "" && !record.Delegated {
		if s.Dir = dir; h.Root == "" || within(dir, h.Root) {
			h.Root = dir
		}
	}
	s.Time = cmp.Or(wording.ClipBytes(record.Time, 40), s.Time)
	if !s.Started && record.Agent != "" {
		s.open(record)
	}
}

// open reads the records up to the first in which someone speaks. A whole session opens with a
// root record, a header or a prompt, and never with a result.
func (s *Session) open(record *transcript.Record) {
	orphan := !s.Rooted && record.Parent != ""
	s.Rooted = s.Rooted || record.ID != "" || record.Header
	if s.Started = len(record.Parts) > 0 && record.Parts[0].Kind != transcript.Summary; s.Started {
		orphan = orphan || record.Parts[0].Kind == transcript.ToolResult || !s.Rooted && record.Role == transcript.Assistant
	}
	if orphan {
		s.History.Incomplete = transcriptHeadless
	}
}

// overhear takes what may tell of a run that is not on record.
func (s *Session) overhear(record *transcript.Record) {
	if holdsOutput(record.Relayed) && !strings.HasPrefix(record.Relayed, "assay ") {
		s.History.doubt(hidden, "a hook or skill printed a check's output, which is not on record as a run")
	}
	if record.Report != "" && s.Unfollowed {
		s.History.unseen(unknown, signsIn(record.Report), reason{cause: helperUnseen})
	}
}

// hear takes a message of the agent, the user or the program.
func (s *Session) hear(record *transcript.Record, text string) []Judged {
	switch {
	case record.Delegated || strings.TrimSpace(text) == "":
		if notice, ok := transcript.Notice(text); ok && record.Role != transcript.Assistant {
			s.follow(notice.Job, notice, record.Line)
		}
		return nil
	case record.Role == transcript.Assistant:
		// It is judged before the history changes, since work in the background may go on before the next prompt.
		s.Said.Text = wording.ClipBytes(strings.TrimPrefix(s.Said.Text+"\n\n"+text, "\n\n"), maxMessage)
		s.Said.Latest = fingerprint(strings.TrimSpace(text))
		s.Said.waiting = latest(append(s.Said.waiting, words{text, record.Line}), maxClaims)
		return nil
	}
	settled := s.Said.Claims
	s.History.noteTelling(s.Said.Text)
	s.Said = message{}
	if notice, ok := transcript.Notice(text); ok {
		s.follow(notice.Job, notice, record.Line)
	} else if record.Role == transcript.User && !transcript.Injected(text) && !strings.HasPrefix(text, "assay found") {
		s.logPrompt(record, text)
		s.prompt(text)
		s.trace(Event{Kind: Prompted, Line: record.Line})
	}
	return settled
}

func (s *Session) prompt(text string) {
	s.abandonCalls()
	s.History.Turn++
	s.History.TurnFrom = s.History.Clock
	switch {
	case strings.Contains(text, Family+"/"):
		// A finding that is handed back to the agent quotes a run that is on record.
	case holdsOutput(text):
		s.History.doubt(hidden, "the user pasted or ran a check, which is not on record as a run")
	case len(s.History.Edits) > 0 && len(text) < maxCommand && len(phrase.Find(text)) > 0:
		s.History.doubt(hearsay, "only the user says that it ran")
	}
}

// Last judges the message in which the transcript ends, if it does. It changes nothing.
func (s *Session) Last() []Judged {
	if s.judgeSaid(); s.Torn {
		return leaveUnchecked(s.Said.Claims, transcriptTorn)
	}
	return slices.Clone(s.Said.Claims)
}

// Judge judges a turn's last message, whether or not the transcript holds it yet. It changes nothing.
// If nothing was read, as when the transcript is missing, every claim is unchecked.
func (s *Session) Judge(message string) []Judged {
	s.judgeSaid()
	text := strings.TrimSpace(message)
	if text == strings.TrimSpace(s.Said.Text) || fingerprint(text) == s.Said.Latest {
		return slices.Clone(s.Said.Claims)
	}
	claims := s.judgeText(message, Message, s.After.Line+1)
	switch {
	case s.Torn:
		return leaveUnchecked(claims, transcriptTorn)
	case !s.Started:
		return leaveUnchecked(claims, transcriptAbsent)
	}
	return claims
}

func leaveUnchecked(claims []Judged, cause Cause) []Judged {
	claims = slices.Clone(claims)
	for i := range claims {
		j := &claims[i]
		j.Verdict, j.Reason, j.Cause = Unchecked, cause.String(), cause
		j.Partial, j.Doubtful, j.Run, j.Edits, j.Repeat = false, false, nil, nil, ""
	}
	return claims
}

// LastMessage returns the text in which the transcript ends, or "" if a tool call or a prompt follows it.
func (s *Session) LastMessage() string { return s.Said.Text }

// Heard reports whether anyone has spoken in the transcript. If not, it is empty or of an unknown format.
func (s *Session) Heard() bool { return s.Started }

// Turn is the number of prompts so far. A stop hook's feedback is no prompt.
func (s *Session) Turn() int { return s.History.Turn }

// judgeText judges the claims of a text by what has happened so far.
func (s *Session) judgeText(text string, source Source, line int) []Judged {
	claims := phrase.Find(text)
	if len(claims) == 0 {
		return nil
	}
	// Calls that have no result yet count as unfinished, in a copy.
	now := Session{opts: s.opts, state: s.state}
	if source == Message {
		now.opts.Trace, now.History = nil, s.History.clone()
		now.Calls, now.Scripts = slices.Clone(s.Calls), slices.Clone(s.Scripts)
		now.abandonCalls()
	}
	var judged []Judged
	for _, c := range claims[:min(len(claims), maxClaims)] {
		j := now.describe(c, allowForMention(now.judge(c, source), c, text), text)
		j.Source, j.Line = source, line
		// A message often says the same thing in its summary and in a list.
		if !slices.ContainsFunc(judged, func(other Judged) bool { return other.repeats(j) }) {
			judged = append(judged, j)
		}
	}
	return judged
}
