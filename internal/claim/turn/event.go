package turn

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/token"
)

// A Kind is what happened in an Event.
type Kind uint8

// The kinds.
const (
	Prompt Kind = iota + 1 // the user spoke, which starts a turn
	Said                   // the agent stopped on a message
	Heard                  // other text reached the agent: a notice, a summary, a hook's words
	Called                 // a tool was called, and Verb says what for
)

// An Event is one step of a session. Its texts are as the transcript has them, secrets included.
type Event struct {
	Kind Kind
	Line int    // of the transcript: a message's own, or that of a call's result
	Text string // the words, or the command line

	ID, Tool string
	Verb     transcript.Verb
	Dir      string
	Path     string            // the file that was read
	Whole    bool              // all of it was asked for
	Edits    []transcript.Edit // with their paths joined to Dir
	Out      transcript.Outcome
	Steps    []runner.Step // of a command line
	Unseen   bool          // it may have done anything, and what it did is not on record
}

func (e *Event) size() int {
	const overhead = 256
	size := overhead + len(e.Text) + len(e.Out.Output)
	for _, edit := range e.Edits {
		size += len(edit.Old) + len(edit.New)
	}
	return size
}

func (e *Event) ran() bool {
	return e.Kind == Called && e.Verb == transcript.Execute && !e.Out.Declined
}

func (e *Event) edited() bool {
	return e.Verb == transcript.Change && !e.Out.Declined && !e.Out.Failed && !e.Out.Unfinished
}

func (e *Event) hasStep(fits func(*runner.Step) bool) bool {
	for i := range e.Steps {
		if fits(&e.Steps[i]) {
			return true
		}
	}
	return false
}

// written lists the files that an event is known to have written or removed. Some may be folders or globs.
func (e *Event) written() (files []string) {
	if e.edited() {
		for _, edit := range e.Edits {
			files = append(files, edit.Path)
		}
	}
	for i := range e.Steps {
		if step := &e.Steps[i]; step.Effect == runner.Edited || step.Effect == runner.MayEdit {
			files = append(files, step.Files...)
		}
	}
	return files
}

// mayWrite reports whether an event may have written files that it does not name.
func (e *Event) mayWrite() bool {
	isRedacted := func(edit transcript.Edit) bool { return strings.Contains(edit.Path, "REDACTED") } // as in a published transcript
	return e.Unseen || e.Verb == transcript.Change && e.Out.Unfinished || e.edited() && slices.ContainsFunc(e.Edits, isRedacted) || e.hasStep(func(s *runner.Step) bool {
		vague := func(file string) bool { return strings.ContainsAny(file, "*?[{") || path.Ext(file) == "" }
		return s.Effect == runner.Opaque && !isForge(s.Command) || s.Effect == runner.Formatted ||
			(s.Effect == runner.MayEdit || s.Effect == runner.Edited) && (len(s.Files) == 0 || slices.ContainsFunc(s.Files, vague))
	})
}

func isForge(command string) bool {
	return strings.HasPrefix(command, "gh ") || strings.HasPrefix(command, "glab ") || strings.HasPrefix(command, "git ")
}

// description gives the body of a pull request that an event wrote, or "".
func (e *Event) description() string {
	if e.Out.Declined || e.Out.Failed {
		return ""
	}
	if e.Verb == transcript.Propose {
		return e.Text
	}
	for i := range e.Steps {
		if step := &e.Steps[i]; step.Effect == runner.Wrote && !step.InCommit {
			return step.Text
		}
	}
	return ""
}

func (e *Event) name() string {
	switch {
	case e.Kind == Prompt:
		return "(the user's message)"
	case e.Verb == transcript.Execute:
		return e.Text
	}
	return e.Tool
}

// plainOutput gives what a call printed, or what the user wrote.
func (e *Event) plainOutput() string {
	if e.Kind != Called {
		return e.Text
	}
	return token.BlankColours(e.Out.Output)
}

// brings reports whether a text came to the agent with this event, or went into a file or a command.
func (e *Event) brings(text string) bool {
	return e.Kind != Said && (strings.Contains(e.Out.Output, text) || strings.Contains(e.Text, text) ||
		e.edited() && slices.ContainsFunc(e.Edits, func(edit transcript.Edit) bool { return strings.Contains(edit.New, text) }))
}
