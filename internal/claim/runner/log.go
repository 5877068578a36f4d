package runner

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// An agent may send a run's output to a file, and look at that in a later call.

const notShown = "its output and exit status were not shown"

// logOf names the file that surely holds a run's output and nothing older, if the line did not show it.
func (r *callReader) logOf(run *candidate) string {
	c := r.commands[run.command]
	started := !c.Conditional && !slices.ContainsFunc(c.Needs, func(i int) bool { return !r.succeeded[i] && r.commands[i].Program() != "cd" })
	if run.Why != notShown || !started || len(r.actions[run.command].runs) > 1 || len(c.Text) > maxCommandLength ||
		c.Sink == "/dev/null" || strings.ContainsAny(c.Sink, "$`") || strings.Contains(r.Command, ">>") {
		return ""
	}
	return c.Sink
}

// ReadLog judges a run by a later call, as if both had stood on one line. It reports false unless that call does nothing but show the run's log.
func ReadLog(ran Step, later Call, own Own) (Run, bool) {
	commands, err := shell.Parse(later.Command, later.Dir)
	commands = slices.DeleteFunc(commands, func(c shell.Command) bool { return wordlist.In(c.Program(), "cd sleep") })
	if err != nil || len(commands) == 0 || len(commands) != 1+len(commands[0].Pipe) {
		return Run{}, false
	}
	first := commands[0]
	if !shows(first, ran.Run.Log) || !path.IsAbs(ran.Run.Log) && first.Dir != ran.Dir {
		return Run{}, false
	}
	steps := Read(Call{Command: ran.Command + " > " + shell.Join([]string{ran.Run.Log}) + "\n" + later.Command, Dir: ran.Dir, Output: later.Output}, own)
	if at := slices.IndexFunc(steps, func(s Step) bool { return s.Effect == Ran }); at >= 0 && strings.TrimSpace(later.Output) != "" {
		return steps[at].Run, true
	}
	return Run{}, true // the run's other stream may have had its complaints
}

func shows(c shell.Command, file string) bool {
	return wordlist.In(c.Program(), "cat tail head grep rg") && slices.Contains(c.Args, file)
}
