package watch

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// latestTurn holds the tool calls since the last prompt. They are looked into only once it is known to be the last.
type latestTurn struct {
	claims   *claim.Session
	number   int
	prompted bool
	began    string
	reached  string // the time of the latest record
	spoke    bool   // the agent did
	calls    []toolCall
	ended    []string // work in the background, which may have written after the last stop
	unknown  string   // why one of the records was not understood
}

type toolCall struct {
	transcript.Part
	dir    string
	agent  transcript.Agent
	void   bool   // it was declined, or is an edit that failed
	helper string // the subagent that did it, once that has ended
}

func (t *latestTurn) observe(record *transcript.Record) {
	if n := t.claims.Turn(); n != t.number {
		*t = latestTurn{claims: t.claims, number: n, prompted: true, began: record.Time}
	}
	t.reached = cmp.Or(record.Time, t.reached)
	t.spoke = t.spoke || record.Role == transcript.Assistant
	if record.Unknown != "" {
		t.unknown = "assay does not understand a record of the transcript: " + record.Unknown
	}
	for _, part := range record.Parts {
		switch part.Kind {
		case transcript.Text:
			if notice, ok := transcript.Notice(part.Text); ok {
				t.ended = append(t.ended, notice.Job)
			}
		case transcript.ToolCall:
			part.Input = slices.Clone(part.Input)
			t.calls = append(t.calls, toolCall{Part: part, dir: record.Dir, agent: record.Agent})
		case transcript.ToolResult:
			t.settle(&part, record.Helpers)
		default:
		}
	}
}

func (t *latestTurn) settle(result *transcript.Part, helpers []transcript.Helper) {
	for i := range slices.Backward(t.calls) {
		if call := &t.calls[i]; call.CallID == result.CallID {
			// The verb does not bear on whether it was declined.
			out := result.Outcome(call.agent, transcript.Change)
			call.void = out.Declined || out.Failed && call.Action().Verb == transcript.Change
			if len(helpers) > 0 && !strings.HasPrefix(result.Text, "Async agent launched") {
				call.helper = helpers[0].ID
			}
			return
		}
	}
}

// absorb adds what the transcript shows to the turn.
func (c *call) absorb(t *latestTurn) {
	if retry := c.event.Continued && c.Turn.Pending; t.prompted && !retry {
		if c.Turn.Pending {
			c.Turn = turn{} // the user broke in while the agent was mending
		}
		c.Turn.Began, _ = time.Parse(time.RFC3339, t.began) // zero if it is not known
	}
	c.Turn.OnRecord = c.Turn.OnRecord || t.spoke
	var edits []transcript.Edit
	var named []string
	for _, call := range t.calls {
		if call.void {
			continue
		}
		switch action := call.Action(); {
		case action.Verb == transcript.Change:
			edits = append(edits, c.absorbEdits(action.Edits, call.dir)...)
		case action.Verb == transcript.Execute:
			named = append(named, c.absorbCommand(action.Text, from(call.dir, action.Dir))...)
		case action.Verb == transcript.Script:
			c.Turn.Acted = c.Turn.Acted || action.Commands > 0 || action.Types
		case action.Verb == transcript.Unknown, action.Verb == transcript.Delegate && !action.ReadOnly:
			c.Turn.Acted, c.Turn.Unnamed = true, true
			if call.helper != "" && action.Isolated {
				c.Turn.Apart.learn(call.helper)
			}
		}
	}
	for _, id := range t.ended {
		if command, dir, known := t.claims.Job(id); !known {
			c.Turn.Acted, c.Turn.Unnamed = true, true
			c.Turn.Apart.learn(id)
		} else if command != "" {
			named = append(named, c.absorbCommand(command, filepath.FromSlash(dir))...)
		}
	}
	c.noteEdits(edits)
	for _, path := range named {
		if path = c.inRoot(path); path != "" {
			c.Turn.Named.learn(path)
			delete(c.Turn.Originals, path)
		}
	}
}

// absorbEdits returns the edits of a call that was made in a folder, with their paths from there.
func (c *call) absorbEdits(given []transcript.Edit, dir string) (edits []transcript.Edit) {
	for _, edit := range given {
		edit.Path = from(dir, edit.Path)
		edits = append(edits, edit)
		// A file that is not where the tool put it was moved, or has another path here, so git must find it.
		if _, err := os.Lstat(from(c.event.Dir, edit.Path)); err != nil && edit.Whole && !edit.Removed {
			c.Turn.Acted = true
		}
	}
	return edits
}

// absorbCommand returns the files that a shell command says it writes.
func (c *call) absorbCommand(command, dir string) (files []string) {
	c.Turn.Acted = true
	for _, step := range runner.Read(runner.Call{Command: command, Dir: filepath.ToSlash(dir)}, runner.Table.Of(c.project.Config)) {
		switch step.Effect {
		case runner.Edited, runner.MayEdit:
			files = append(files, step.Files...)
			vague := func(file string) bool { return strings.ContainsAny(file, "*?[$") || filepath.Ext(file) == "" }
			c.Turn.Unnamed = c.Turn.Unnamed || len(step.Files) == 0 || slices.ContainsFunc(step.Files, vague)
		case runner.Opaque:
			c.Turn.Unnamed = true
		case runner.Wrote:
			c.Turn.Commits++
		case runner.Ran, runner.Formatted:
		}
	}
	return files
}

func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
