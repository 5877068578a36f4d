package runner

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// listen gathers the lines that may be a run's own.
func (r *callReader) listen(run *candidate) {
	if r.viewOf(run).hidden {
		return
	}
	if !run.open {
		run.scan(&dialects[run.speaks], r.lines)
		r.nameFiles(run)
		if at := find(r.lines, "Found # warning* and 0 errors."); at >= 0 && hasFlag(r.commands[run.command].Args, "--deny-warnings") {
			run.fails = append(run.fails, at)
		}
		return
	}
	for i := range dialects {
		s := dialects[i]
		if dialect(i) == unittest && !anyTaskPrints(r.lines, "Ran % test* in *") {
			s.pass = "" // any script can print OK
		}
		if dialect(i) == bun && !anyTaskPrints(r.lines, bunCloses) {
			s.fail, _, _ = strings.Cut(s.fail, "\n") // any tool can count errors
		}
		if run.vague && run.runner == nil && (dialect(i) == playwright || dialect(i) == bun) {
			continue // nor is "2 failed" the mark of a tool
		}
		if run.vague || s.kinds.Has(run.Kinds) || dialect(i) == formatter && run.Kinds.Has(Lint) || dialect(i) == mypy && run.Scope.Suite == Types {
			run.scan(&s, r.lines)
		}
	}
	r.nameFiles(run)
	r.listenToTurbo(run)
	for _, inner := range r.echoed(run) {
		run.Implies |= inner.Kinds
	}
	if run.vague && run.program == "make" && run.failing == 0 {
		r.listenToTarget(run)
	}
}

const bunCloses = "Ran % test* across *"

// nameFiles names bun's failures by the files that head them, as jest's are named. Its own lines give only a test's title.
func (r *callReader) nameFiles(run *candidate) {
	if !run.failing.Has(Test) || len(r.runs) > 1 || find(r.lines, bunCloses) < 0 || r.viewOf(run).filtered {
		return
	}
	file := ""
	for _, l := range r.lines {
		switch {
		case fits("^@test.@:\n^@spec.@:", l.text):
			file = strings.TrimSuffix(l.text, ":")
		case fits("# test* failed:", l.text): // they are listed again, without their files
			file = ""
		case fits("(fail) *\n\\# Unhandled error between tests", l.text):
			run.name(file)
		}
	}
}

// listenToTurbo reads the lines with which turbo closes. It is most often behind a script, and they give the verdict of tools that print none.
func (r *callReader) listenToTurbo(run *candidate) {
	at := find(r.lines, "Tasks: # successful, # total\nTasks: 0 successful, # total")
	if at < 0 || len(r.runs) > 1 {
		return
	}
	if words := strings.Fields(r.lines[at].text); words[1] == words[3] {
		run.passes = append(run.passes, at)
	}
	for i, l := range r.lines[at:] {
		tasks, ok := strings.CutPrefix(strings.TrimSpace(l.text), "Failed: ")
		if !ok {
			continue
		}
		run.fails = append(run.fails, at+i)
		for task := range strings.SplitSeq(tasks, ", ") {
			_, name, _ := cutLast(task, "#")
			kinds := meaningOf(name).kinds
			run.kinds, run.failing = run.kinds|kinds, run.failing|kinds
		}
	}
}

// listenToTarget takes the kind of a failure from the name of the target that make stopped in.
func (r *callReader) listenToTarget(run *candidate) {
	for _, l := range r.lines {
		if target, ok := match("make*: \\*\\*\\* [*: @] *", l.text); ok && !strings.ContainsAny(target, "./") && !strings.HasSuffix(l.text, "(ignored)") {
			kinds := meaningOf(strings.TrimSuffix(target, "]")).kinds
			run.kinds, run.failing = run.kinds|kinds, run.failing|kinds
			return
		}
	}
}

// listenToRunner adds the task runner's own verdict. Its patterns that name no task count only if none names another.
func (r *callReader) listenToRunner(run *candidate) {
	if run.runner == nil {
		return
	}
	fail := run.patterns(run.runner.fail, false)
	if find(r.lines, fail+"\n"+run.runner.pass) < 0 {
		return
	}
	for i, l := range r.lines {
		switch {
		case fits(fail, l.text):
			if run.isNamedIn(l) || !slices.ContainsFunc(r.runs, func(other *candidate) bool { return other.isNamedIn(l) }) && !r.hasChore() {
				run.fails = append(run.fails, i)
			}
		case fits(run.runner.pass, l.text):
			run.passes = append(run.passes, i)
		}
	}
}

// hasChore reports whether the line also formats or generates, perhaps by a task that could be the one that failed.
func (r *callReader) hasChore() bool {
	return slices.ContainsFunc(r.actions, func(a action) bool {
		return len(a.runs) == 0 && slices.ContainsFunc(a.effects, func(s Step) bool { return s.Effect == Formatted || s.Effect == Opaque })
	})
}

func (c *candidate) isNamedIn(l line) bool {
	return c.runner != nil && fits(c.patterns(c.runner.fail, true), l.text)
}

func (c *candidate) patterns(patterns string, namedOnly bool) string {
	if namedOnly {
		patterns = strings.Join(slices.DeleteFunc(strings.Split(patterns, "\n"), func(p string) bool { return !strings.Contains(p, "TASK") }), "\n")
	}
	return strings.ReplaceAll(patterns, "TASK", literal(c.Scope.Task))
}

// announced reports whether the task runner said that it started the task.
func (r *callReader) announced(run *candidate) bool {
	return run.runner != nil && find(r.lines, run.patterns(run.runner.started, true)) >= 0
}

// echoesOneCommand reports whether a task's whole script is one simple command.
func (r *callReader) echoesOneCommand(run *candidate) bool {
	n := 0
	for _, l := range r.lines {
		// npm first prints the package and the task, as in "> shop@1.0.0 lint".
		if text, ok := cutEcho(l, run); ok && text != "" && !fits("@\\@%* @", text) {
			n += 1 + strings.Count(text, "&") + strings.Count(text, ";") + strings.Count(text, "|")
		}
	}
	return n == 1
}

// echoed gives the runs in the commands that a task runner printed before it ran them.
func (r *callReader) echoed(run *candidate) []candidate {
	if run.runner == nil {
		return nil
	}
	var tools []candidate
	for _, l := range r.lines {
		text, ok := cutEcho(l, run)
		if !ok || len(r.runs) > 1 && !strings.HasPrefix(l.text, "["+run.Scope.Task+"]") && !run.vague {
			continue
		}
		for command := range strings.SplitSeq(text, "&&") {
			if words := strings.Fields(command); len(words) > 0 {
				words = launched(words)
				if len(words) > 1 && wordlist.In(words[0], "pnpm yarn bun") && words[1] != "test" && words[1] != "build" {
					words = words[1:]
				}
				a, _ := toolCommand(words)
				tools = append(tools, a.runs...)
			}
		}
	}
	return tools
}

func cutEcho(l line, run *candidate) (string, bool) {
	for _, prompt := range [...]string{"$ ", "> ", "nox > "} {
		if text, ok := strings.CutPrefix(l.bare, prompt); ok {
			return text, true
		}
	}
	if fits("task: [@] *\n@: commands[%]> *", l.text) {
		return strings.SplitN(l.text, " ", 3)[2], true
	}
	return l.text, wordlist.In(run.program, "make gmake just") && !strings.HasPrefix(l.text, " ")
}

// shared reports whether another run of the line could have printed a line.
func (r *callReader) shared(run *candidate, at int) bool {
	return slices.ContainsFunc(r.runs, func(other *candidate) bool {
		return other != run && !other.dropped && other.Verdict != Passed && (!other.vague || run.vague) &&
			(other.isTargetIn(r.lines[at]) || !run.isTargetIn(r.lines[at])) &&
			(slices.Contains(other.fails, at) || slices.Contains(other.hints, at) || slices.Contains(other.passes, at))
	})
}

// isTargetIn reports whether a line names a package or file that the run was given.
func (c *candidate) isTargetIn(l line) bool {
	return slices.ContainsFunc(c.Scope.Targets, func(target string) bool {
		target = strings.Trim(target, "./")
		return target != "" && fits("*/"+literal(target)+" *\n* "+literal(target)+"*", l.bare)
	})
}

// own keeps the lines that only this run could have printed.
func (r *callReader) own(run *candidate, lines []int) []int {
	if len(r.runs) == 1 {
		return lines
	}
	lines = lines[max(0, len(lines)-maxFailures):]
	return slices.DeleteFunc(slices.Clone(lines), func(at int) bool { return r.shared(run, at) })
}
