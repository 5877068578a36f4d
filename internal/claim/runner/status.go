package runner

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// findSuccesses marks the commands that surely exited 0.
func (r *callReader) findSuccesses() {
	vouch := func(commands []int) {
		for _, i := range commands {
			r.succeeded[i] = true
		}
	}
	for i, c := range r.commands {
		if c.Proven && !r.Unfinished && r.Exit != nil && *r.Exit == 0 {
			r.succeeded[i] = true
		}
		if c.Program() != "echo" || len(c.Args) < 2 || c.Conditional {
			continue
		}
		if text := squeeze(strings.Join(c.Args[1:], " ")); strings.Contains(text, "$?") {
			if r.printed(text, "0") && !r.printed(text, "#") {
				vouch(c.Previous)
			}
		} else if r.printed(text, "") && !slices.ContainsFunc(r.commands[:i], func(e shell.Command) bool { return slices.Equal(e.Args, c.Args) }) {
			vouch(c.Needs)
		}
	}
	for _, run := range r.runs {
		if r.announced(run) || !run.vague && len(r.own(run, run.fails))+len(r.own(run, run.passes)) > 0 {
			vouch(r.commands[run.command].Needs)
		}
	}
}

// printed reports whether the output has an echo's line, with the pattern in place of $?.
func (r *callReader) printed(text, status string) bool {
	return find(r.lines, strings.ReplaceAll(literal(strings.TrimSpace(text)), "$?", status)) >= 0
}

// blamed reports whether a failing exit status can only be this run's.
func (r *callReader) blamed(run *candidate) bool {
	c := r.commands[run.command]
	if len(r.actions[run.command].runs) > 1 || r.killed() || r.Unfinished {
		return false
	}
	if next := run.command + 1; next < len(r.commands) && r.commands[next].Program() == "echo" && slices.Equal(r.commands[next].Previous, []int{run.command}) {
		if text := squeeze(strings.Join(r.commands[next].Args[1:], " ")); strings.Contains(text, "$?") && r.printed(text, "#") && !r.printed(text, "0") {
			return true
		}
	}
	if r.Exit == nil || *r.Exit == 0 || !c.MayFail {
		return false
	}
	for i, other := range r.commands {
		// What follows in a chain started only if this run passed, and its output would then say so.
		follows := slices.Contains(other.Needs, run.command) && len(run.hints) > 0 && len(r.own(run, run.hints)) > 0 && len(run.passes) == 0
		if i != run.command && other.MayFail && !r.succeeded[i] && !wordlist.In(other.Program(), infallible) && !follows && (*r.Exit != 1 || !neverExitsOne(other)) {
			return false
		}
	}
	return true
}

// neverExitsOne reports whether a command is one with which git only shows something. Those fail with 128 or 129.
func neverExitsOne(c shell.Command) bool {
	return c.Program() == "git" && len(c.Args) > 1 && slices.Contains([]string{"diff", "status", "log"}, c.Args[1]) &&
		len(c.Writes) == 0 && !hasFlag(c.Args, "--exit-code --quiet --check --no-index")
}

// killed reports whether the status is that of a timeout or a signal.
func (r *callReader) killed() bool {
	return r.Exit != nil && (*r.Exit < 0 || slices.Contains([]int{124, 130, 137, 141, 143, 144}, *r.Exit))
}

// absent reports whether the program or its task was not found.
func (r *callReader) absent(run *candidate) bool {
	return find(r.lines, neverStarted) >= 0 && slices.ContainsFunc(r.lines, func(l line) bool {
		if !fits(neverStarted, l.text) {
			return false
		}
		words := strings.FieldsFunc(l.text, func(c rune) bool { return strings.ContainsRune(" /'\"`", c) })
		return slices.ContainsFunc(words, func(word string) bool {
			word = strings.TrimRight(word, ":.")
			return word == run.program || word != "" && word == run.Scope.Task && !strings.Contains(l.text, "No module")
		}) || len(r.runs) == 1 && r.Exit != nil && *r.Exit == 127
	})
}
