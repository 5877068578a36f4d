package claim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// A job is a command that went on after its call returned.
type job struct {
	ID      string `json:"id"`
	Call    call   `json:"call"`
	Started []int  `json:"started,omitempty"` // when each of its runs began
	Output  string `json:"output,omitempty"`
	Exit    *int   `json:"exit,omitempty"`
}

// follow takes news of a job. Its runs keep their places in the history, so that an
// edit made while they ran counts as made after them.
func (s *Session) follow(id string, news transcript.Outcome, line int) {
	at := slices.IndexFunc(s.Jobs, func(j job) bool { return j.ID == id })
	if at < 0 && s.isHelper(id) {
		return
	}
	if at < 0 {
		signs := signsIn(news.Output + "\n" + news.Report)
		if news.Exit != nil {
			signs = runner.Any // a command whose start is not on record
		}
		s.History.unseen(unknown, signs, reason{cause: "the steps of a delegated agent or background task are not in the transcript"})
		return
	}
	j := &s.Jobs[at]
	j.Output, j.Exit = ends(j.Output+news.Output, maxOutput), cmp.Or(news.Exit, j.Exit)
	out := transcript.Outcome{Output: j.Output, Exit: j.Exit, Unfinished: news.Unfinished && j.Exit == nil, Job: id}
	if len(j.Started) == 0 {
		return
	}
	h := &s.History
	h.Runs = slices.DeleteFunc(h.Runs, func(r run) bool { return slices.Contains(j.Started, r.At) })
	n := 0
	for _, step := range s.steps(j.Call, out) {
		if step.Effect == runner.Ran {
			s.ran(s.runOf(step, j.Call, out, j.Started[min(n, len(j.Started)-1)], line))
			n++
		}
	}
}

// Job gives the command line and folder of a command that went on in the background. For other work it gives none.
func (s *Session) Job(id string) (command, dir string, known bool) {
	for _, j := range s.Jobs {
		if j.ID == id {
			return j.Call.Text, j.Call.Dir, true
		}
	}
	return "", "", s.isHelper(id)
}

// jobOfFile returns the job whose output file a path or command names, or "".
func (s *Session) jobOfFile(text string) string {
	for _, j := range s.Jobs {
		if strings.Contains(text, j.ID+".output") {
			return j.ID
		}
	}
	return ""
}

// readJobFile takes a job's output from a call that showed its file.
func (s *Session) readJobFile(c call, out transcript.Outcome, line int) {
	if c.Job == "" || out.Failed || out.Unfinished {
		return
	}
	var text strings.Builder
	for row := range strings.Lines(out.Output) {
		// The Read tool numbers its lines.
		if rest := strings.TrimLeft(row, " 0123456789"); c.Verb == transcript.Look && rest != row {
			row = strings.TrimPrefix(strings.TrimPrefix(rest, "\t"), "→")
		}
		text.WriteString(row)
	}
	s.follow(c.Job, transcript.Outcome{Output: "\n" + text.String()}, line)
}
