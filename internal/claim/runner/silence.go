package runner

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// saidNothing reports whether a tool that is quiet on success, or a task of such tools, was free to print and did not.
func (r *callReader) saidNothing(run *candidate, v view) bool {
	c := r.commands[run.command]
	// Without its lines of success, go test is as quiet as a compiler. But it is so too if a filter matches no test.
	quiet := dialects[run.speaks].quiet || run.speaks == goTest && v.filtered && run.Scope.Filter == ""
	if !quiet && run.runner == nil || v.filtered && !r.dropsOnlyChatter(c) || c.Conditional || r.Exit != nil && *r.Exit != 0 && !r.grepFoundNothing(run) {
		return false
	}
	// It must have started, and have had somewhere to complain.
	mayStopIt := func(i int) bool {
		return !r.succeeded[i] && len(r.actions[i].runs) == 0 && !wordlist.In(r.commands[i].Program(), infallible)
	}
	if slices.ContainsFunc(c.Needs, mayStopIt) || strings.Count(r.Command, "2>") > strings.Count(r.Command, "2>&1") {
		return false
	}
	lines, later := r.section(run)
	// A host may put all that went to the error stream at the end.
	listsOnly := run.speaks == listing && r.succeeded[run.command]
	if !blank(lines) || !listsOnly && !strings.Contains(r.Command, c.Text+" 2>&1") && !r.onlyMarks(later) {
		return false
	}
	// With nothing else printed, the first task's echo is its own.
	tools := r.echoed(run)
	if len(tools) == 0 && run == r.runs[0] && run.runner != nil {
		tools = (&callReader{lines: lines, runs: r.runs[:1]}).echoed(run)
	}
	return quiet || len(tools) > 0 && !slices.ContainsFunc(tools, func(c candidate) bool { return !dialects[c.speaks].quiet })
}

// dropsOnlyChatter reports whether a command's filters take out nothing but the lines that Go's tools print beside a failure or in its absence.
func (r *callReader) dropsOnlyChatter(c shell.Command) bool {
	isChatter := func(pattern string) bool {
		return slices.Contains([]string{"^ok", "no test files", "^#", "^$", "^?", `^\?`}, strings.TrimSpace(pattern))
	}
	return c.Sink == "" && !slices.ContainsFunc(c.Pipe, func(i int) bool {
		filter := r.commands[i]
		if wordlist.In(filter.Program(), "head tail") {
			return filter.Sink != ""
		}
		last := len(filter.Args) - 1
		return filter.Program() != "grep" || filter.Sink != "" || !wordlist.In(strings.Join(filter.Args[1:max(last, 1)], ""), "-v -vE -Ev -v-E -E-v") ||
			slices.ContainsFunc(strings.Split(strings.ReplaceAll(filter.Args[last], `\|`, "|"), "|"), func(pattern string) bool { return !isChatter(pattern) })
	})
}

// grepFoundNothing reports whether the line's status can be that of a later grep which ends it.
func (r *callReader) grepFoundNothing(run *candidate) bool {
	last := len(r.commands) - 1
	return *r.Exit == 1 && wordlist.In(r.commands[last].Program(), "grep egrep rg") && !slices.Contains(r.commands[run.command].Pipe, last)
}

// section gives the lines between those of the nearest echo before a run and the nearest after it. Without such a mark it reaches to that end of the output.
func (r *callReader) section(run *candidate) (own, later []line) {
	from := 0
	for i, c := range r.commands {
		at := r.markOf(c)
		switch {
		case at < 0:
		case i < run.command:
			from = at + 1
		case at >= from:
			return r.lines[from:at], r.lines[at:]
		}
	}
	return r.lines[from:], nil
}

func (r *callReader) onlyMarks(lines []line) bool {
	return blank(slices.DeleteFunc(slices.Clone(lines), func(l line) bool {
		return slices.ContainsFunc(r.commands, func(c shell.Command) bool { return echoText(c) == strings.TrimSpace(l.text) })
	}))
}

func echoText(c shell.Command) string {
	if c.Program() != "echo" || c.Conditional {
		return ""
	}
	return strings.TrimSpace(squeeze(strings.Join(c.Args[1:], " ")))
}

// markOf finds the one line that an echo printed, or gives -1.
func (r *callReader) markOf(c shell.Command) int {
	text := echoText(c)
	is := func(l line) bool { return strings.TrimSpace(l.text) == text }
	at := slices.IndexFunc(r.lines, is)
	if text == "" || at < 0 || slices.ContainsFunc(r.lines[at+1:], is) {
		return -1
	}
	return at
}
