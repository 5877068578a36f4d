package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// readLog gives a run its verdict when a later command shows the file that took its output. The run keeps its place in the history.
func (s *Session) readLog(c call, out transcript.Outcome, line int) {
	h := &s.History
	for i := range slices.Backward(h.Runs) {
		r := h.Runs[i]
		if r.Log == "" || !strings.Contains(c.Text, path.Base(r.Log)) {
			continue
		}
		later := runner.Call{Command: c.Text, Dir: c.Dir, Output: out.Output}
		seen, shown := runner.ReadLog(runner.Step{Command: r.Command, Dir: r.Dir, Run: r.Run}, later, runner.Table.Of(s.opts.Config))
		if !shown {
			h.Runs[i].Log = "" // it may have been written again
		} else if seen.Verdict != runner.Unknown && !out.Unfinished {
			h.Runs = slices.Delete(h.Runs, i, i+1)
			r.Run, r.Line, r.Exit = seen, line, nil
			s.ran(r)
			return
		}
	}
}
