package claim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/wording"
)

// A call is a tool call that waits for its result.
type call struct {
	ID       string          `json:"id"`
	At       int             `json:"at"`
	Line     int             `json:"line"`
	Time     string          `json:"time,omitempty"`
	Tool     string          `json:"tool"`
	Verb     transcript.Verb `json:"verb"`
	Text     string          `json:"text,omitempty"`
	Dir      string          `json:"dir,omitempty"`
	Job      string          `json:"job,omitempty"` // that it reads
	Changes  []change        `json:"changes,omitempty"`
	Detached bool            `json:"detached,omitempty"`
	ReadOnly bool            `json:"read_only,omitempty"`
	Watched  bool            `json:"watched,omitempty"` // the delegated agent's steps are on record
	Asks     runner.Kind     `json:"asks,omitempty"`    // the checks that the delegated agent's task speaks of

	Followed bool   `json:"followed,omitempty"` // the delegated agent is one of the session's helpers
	Isolated bool   `json:"isolated,omitempty"`
	Resumes  bool   `json:"resumes,omitempty"`
	By       string `json:"by,omitempty"` // the call that started the agent which made this one

	// Of a script: what it calls for and is not yet on record.
	Commands int  `json:"commands,omitempty"`
	Patches  int  `json:"patches,omitempty"`
	Types    bool `json:"types,omitempty"`
	Since    int  `json:"-"` // of a step that outlasted its script, when that ended

	action transcript.Action // for the log, which is not saved
}

// An early is a result that was written before its call, or whose call is lost.
type early struct {
	ID     string `json:"id"`
	At     int    `json:"at"`
	Text   string `json:"text"`
	Failed bool   `json:"failed,omitempty"`
	Exit   *int   `json:"exit,omitempty"`
	Job    string `json:"job,omitempty"`
}

func (s *Session) call(record *transcript.Record, part *transcript.Part) []Judged {
	if record.Delegated {
		for i := range s.Calls {
			c := &s.Calls[i]
			c.Watched = c.Watched || c.Verb == transcript.Delegate && (record.DelegatedBy == "" || record.DelegatedBy == c.ID)
		}
	} else {
		s.History.Editor = s.History.Editor || tellsOfEditor(s.Said.Text)
		s.History.noteTelling(s.Said.Text)
		s.Said = message{}
	}
	action := part.Action()
	c := call{
		ID: part.CallID, At: s.History.tick(), Line: record.Line, Time: s.Time, Tool: wording.ClipBytes(part.Tool, 80), Verb: action.Verb, Text: wording.ClipBytes(action.Text, maxMessage),
		Dir: resolve(cmp.Or(slashed(record.Dir), s.Dir), action.Dir), Job: action.Job, Detached: action.Background, ReadOnly: action.ReadOnly,
		Followed: action.Inline, Isolated: action.Isolated, Resumes: action.Resumes, By: record.DelegatedBy, Commands: action.Commands, Patches: action.Patches, Types: action.Types,
	}
	if c.action = action; !record.Began.IsZero() {
		s.placeStep(&c, record)
	}
	if c.Verb == transcript.Unknown && !isHarmless(c.Tool) {
		countStranger(&s.Strange.Tools, c.Tool)
	}
	for _, e := range latest(action.Edits, maxEdits) {
		c.Changes = append(c.Changes, changeOf(e, c.Dir))
	}
	if c.Verb == transcript.Delegate {
		c.Asks = runner.Suggests(strings.ReplaceAll(string(part.Input), `\n`, " "))
	}
	if c.Job == "" {
		c.Job = s.jobOfFile(cmp.Or(action.Path, action.Text))
	}
	if part.NoResult {
		return s.finish(c, transcript.Outcome{Unrecorded: true, Unfinished: c.Verb != transcript.Change}, record.Line)
	}
	if at := slices.IndexFunc(s.Early, func(e early) bool { return e.ID == c.ID }); at >= 0 {
		e := s.Early[at]
		s.Early = slices.Delete(s.Early, at, at+1)
		result := transcript.Part{Text: e.Text, Failed: e.Failed, Exit: e.Exit, Job: e.Job}
		return s.finish(c, result.Outcome(record.Agent, c.Verb), record.Line)
	}
	s.Calls = slices.DeleteFunc(s.Calls, func(other call) bool { return other.ID == c.ID && c.ID != "" })
	if s.Calls = append(s.Calls, c); len(s.Calls) > maxCalls {
		s.finish(s.Calls[0], transcript.Outcome{Unfinished: true}, s.Calls[0].Line)
		s.Calls = s.Calls[1:]
	}
	return nil
}

func (s *Session) result(record *transcript.Record, part *transcript.Part) []Judged {
	s.judgeSaid()
	if part.Saved != "" {
		if whole, ok := transcript.SavedOutput(s.opts.File, part.Saved); ok {
			part = &transcript.Part{CallID: part.CallID, Text: whole, Failed: part.Failed, Exit: part.Exit, Job: part.Job}
		}
	}
	at := slices.IndexFunc(s.Calls, func(c call) bool { return c.ID == part.CallID })
	if at < 0 {
		s.Early = latest(append(s.Early, early{part.CallID, s.History.tick(), ends(part.Text, maxOutput), part.Failed, part.Exit, part.Job}), maxJobs)
		return nil
	}
	c := s.Calls[at]
	s.Calls = slices.Delete(s.Calls, at, at+1)
	return s.finish(c, part.Outcome(record.Agent, c.Verb), record.Line)
}

// abandonCalls gives up waiting for results and for the calls of results.
func (s *Session) abandonCalls() {
	if len(s.Early) > 0 {
		s.History.doubtAt(s.Early[len(s.Early)-1].At, lost, reason{cause: callLost})
	}
	for _, c := range s.Calls {
		c.Job = ""
		s.finish(c, transcript.Outcome{Unfinished: true}, c.Line)
	}
	s.Calls, s.Early = nil, nil
}

// finish enters a call in the history, and returns the claims that it wrote.
func (s *Session) finish(c call, out transcript.Outcome, line int) []Judged {
	h := &s.History
	if s.logCall(c, out, line); out.Declined {
		return nil
	}
	switch c.Verb {
	case transcript.Execute:
		s.readJobFile(c, out, line)
		s.readLog(c, out, line)
		return s.execute(c, out, line)
	case transcript.Change:
		s.change(c, out)
	case transcript.Poll:
		if len(strings.TrimSpace(c.Text)) > 1 {
			h.doubt(hidden, typedIn)
		}
		if c.Job != "" {
			s.follow(c.Job, out, line)
		}
	case transcript.Delegate:
		followed := c.Followed || c.Resumes && len(s.Helpers) > 0 && !s.Unfollowed
		if !followed && (!c.Watched || c.Detached || out.Unfinished) {
			h.unseenAgent(c, out.Output)
			s.Unfollowed = true
		}
	case transcript.Script:
		s.endScript(c, out)
	case transcript.Propose:
		if !out.Failed {
			return s.judgeText(c.Text, PullRequest, c.Line)
		}
	case transcript.Look:
		if out.Forked && !c.Followed {
			h.unseenAgent(c, out.Output)
		}
		s.readJobFile(c, out, line)
	case transcript.Unknown:
		if !isHarmless(c.Tool) {
			h.unknownTool(c.Tool)
		}
	}
	return nil
}

func (s *Session) change(c call, out transcript.Outcome) {
	if out.Failed {
		return
	}
	if out.Unfinished {
		s.History.doubtAt(c.At, lost, reason{cause: resultLost})
		return
	}
	for _, ch := range c.Changes {
		ch.Created = strings.HasPrefix(out.Output, "File created") || ch.Undo == "" && strings.Contains(out.Output, "\nA ")
		s.edit(ch, c.Line)
	}
}

func (s *Session) steps(c call, out transcript.Outcome) []runner.Step {
	steps := runner.Read(runner.Call{Command: c.Text, Dir: c.Dir, Output: out.Output, Exit: out.Exit, Unfinished: out.Unfinished}, runner.Table.Of(s.opts.Config))
	s.log.Ran(c.ID, out, steps)
	return steps
}

func (s *Session) execute(c call, out transcript.Outcome, line int) (written []Judged) {
	h := &s.History
	if c.Detached && out.Job == "" {
		out = transcript.Outcome{Unfinished: true}
	}
	var started []int
	for _, step := range s.steps(c, out) {
		switch step.Effect {
		case runner.Ran:
			if started = append(started, h.tick()); step.Run.Verdict == runner.Passed {
				h.clearListed(out.Output)
			}
			s.ran(s.runOf(step, c, out, cmp.Or(c.Since, h.Clock), line))
		case runner.Edited:
			if len(step.Files) == 0 {
				h.mayEdit(step, c, s.Time)
			}
			for _, file := range step.Files {
				// What the shell writes and later removes is taken for a scratch file.
				removes := strings.HasPrefix(step.Command, "rm ")
				if removes && isAbsent(file, out.Output) {
					continue
				}
				s.edit(change{Path: file, Created: !removes, Removed: removes}, c.Line)
			}
		case runner.MayEdit:
			h.mayEdit(step, c, s.Time)
		case runner.Formatted:
			h.doubt(formatted, "a formatter ran after the linter failed")
		case runner.Opaque:
			h.unknownCommand(step)
		case runner.Wrote:
			source := PullRequest
			if step.InCommit {
				source = Commit
			}
			written = append(written, s.judgeText(step.Text, source, c.Line)...)
		}
	}
	if out.Job != "" {
		s.Jobs = slices.DeleteFunc(s.Jobs, func(j job) bool { return j.ID == out.Job })
		s.Jobs = latest(append(s.Jobs, job{ID: out.Job, Call: c, Started: started, Output: ends(out.Output, maxOutput)}), maxJobs)
	}
	return written
}

// isAbsent reports whether rm said that a file was not there.
func isAbsent(file, output string) bool {
	for line := range strings.Lines(output) {
		if name, ok := strings.CutSuffix(strings.TrimSpace(line), ": No such file or directory"); ok && strings.HasPrefix(name, "rm: ") {
			name = strings.Trim(strings.TrimPrefix(name[len("rm: "):], "cannot remove "), "'")
			if strings.HasSuffix("/"+file, "/"+strings.TrimPrefix(slashed(name), "/")) {
				return true
			}
		}
	}
	return false
}

func (s *Session) runOf(step runner.Step, c call, out transcript.Outcome, at, line int) run {
	r := run{Run: step.Run, At: at, Turn: s.History.Turn, Line: line, Command: wording.ClipBytes(step.Command, maxCommand), Dir: cmp.Or(step.Dir, c.Dir), Exit: out.Exit}
	if r.Verdict == runner.Unknown && (out.Job != "" || c.Detached) && out.Unfinished {
		r.Why = "it ran in the background, and its result was not read"
		r.Unheard = out.Job != "" && strings.TrimSpace(out.Output) == ""
	}
	if out.Unrecorded {
		r.Why = "the transcript keeps no output of it"
	}
	return r
}
