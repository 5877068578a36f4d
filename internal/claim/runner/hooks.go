package runner

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// Hook starts the Tool of a run that a commit or a push made.
const Hook = "git hook"

// hookSteps reads what the hooks of a commit or a push ran, when nothing else of the line is a run.
func (r *callReader) hookSteps() (steps []Step) {
	lines := splitOutput(r.Output)
	var decided Kind
	for _, l := range lines {
		if run, ok := hookRun(l.text); ok {
			steps, decided = append(steps, Step{Effect: Ran, Run: run}), decided|run.Kinds
		}
	}
	var tests, all reading
	for i := range dialects {
		if all.scan(&dialects[i], lines); dialects[i].kinds == Test && dialects[i].language != "" {
			tests.scan(&dialects[i], lines)
		}
	}
	// Other commands, such as git log, may print the words of an old run.
	alone := !slices.ContainsFunc(r.commands, func(c shell.Command) bool {
		return !wordlist.In(c.Program(), silent) && (c.Program() != "git" || !hasFlag(c.Args, "add commit push status")) && c.Stdin == ""
	})
	if run := (Run{Tool: Hook, Kinds: Test, Implies: Build}); alone && !decided.Has(Test) && tests.kinds != 0 {
		switch {
		case len(tests.fails) > 0:
			run.Verdict, run.Evidence, run.Failures = Failed, quote(lines, tests.hints, tests.fails), tests.names
		case len(tests.hints) == 0 && (tests.closed || !slices.ContainsFunc(r.commands, func(c shell.Command) bool { return len(c.Pipe) > 0 }) && r.Exit != nil && *r.Exit == 0):
			run.Verdict, run.Evidence = Passed, quote(lines, tests.passes)
		}
		if run.Verdict != Unknown {
			steps, decided = append(steps, Step{Effect: Ran, Run: run}), decided|Test
		}
	}
	if alone && r.Exit != nil && *r.Exit == 0 && !slices.ContainsFunc(r.commands, func(c shell.Command) bool { return c.Program() == "git" && !c.Proven }) {
		for _, run := range echoedByHook(lines) {
			steps, decided = append(steps, Step{Effect: Ran, Run: run}), decided|run.Kinds
		}
	}
	if all.kinds != 0 || find(lines, "*husky*\n*lint-staged*\n*lefthook*") >= 0 {
		steps = slices.Insert(steps, 0, Step{Effect: Opaque, Hides: Any &^ decided})
	}
	return steps
}

// echoedByHook gives the linters and compilers that the scripts of a hook echoed, and that found nothing. The hook let the commit through.
func echoedByHook(lines []line) (runs []Run) {
	for i, l := range lines {
		if !fits("$ @*\n> @*", l.text) || strings.ContainsAny(l.text, "|;&") {
			continue
		}
		a, _ := toolCommand(launched(strings.Fields(l.text)[1:]))
		if len(a.runs) != 1 || a.runs[0].Kinds.Has(Test) || a.runs[0].speaks == listing {
			continue
		}
		// An echo goes to the error stream, which a host may put apart from the rest.
		tool, speaks := a.runs[0], &dialects[a.runs[0].speaks]
		if tool.scan(speaks, lines); len(tool.fails)+len(tool.hints) == 0 && (speaks.quiet || len(tool.passes) > 0) {
			tool.Tool, tool.Verdict, tool.Evidence = Hook+" "+tool.Tool, Passed, quote(lines, []int{i}, tool.passes)
			runs = append(runs, tool.Run)
		}
	}
	return runs
}

// hookRun reads a line of pre-commit or prek whose hook is named for a check: "Unit tests.......Passed".
func hookRun(text string) (Run, bool) {
	name, _, _ := strings.Cut(text, "....")
	words := splitName(name)
	if len(words) == 0 || !fits("*....Passed\n*....Failed", text) {
		return Run{}, false
	}
	// The check is the name's last word, which leaves out "python tests naming".
	m := meaningOf(strings.Join(words[max(0, len(words)-2):], " "))
	if m.kinds == 0 || meaningOf(words[len(words)-1]).kinds == 0 && m.suite != Types {
		return Run{}, false
	}
	run := Run{Tool: Hook + " " + name, Kinds: m.kinds, Verdict: Passed, Evidence: text}
	if wordlist.In(m.suite, "types format e2e integration smoke") {
		run.Scope.Suite = m.suite
	}
	if strings.HasSuffix(text, "Failed") {
		if run.Verdict = Failed; m.kinds == Lint {
			run.Verdict, run.Why = Unknown, "a hook also fails when it has fixed a file"
		}
	}
	return run, true
}
