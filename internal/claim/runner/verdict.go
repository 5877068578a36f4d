package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// judge gives each run of the line its verdict.
func (r *callReader) judge() {
	for _, run := range r.runs {
		r.listen(run)
	}
	for _, run := range r.runs {
		if !run.vague || run.Kinds != 0 || run.kinds|run.Implies != 0 {
			r.listenToRunner(run)
		}
	}
	r.findSuccesses()
	for _, run := range r.runs {
		if r.succeeded[run.command] {
			r.judgeSuccess(run)
		}
	}
	for _, run := range r.runs {
		if !r.succeeded[run.command] {
			if run.dropped = r.skipped(r.commands[run.command]); !run.dropped {
				r.judgeOutput(run)
			}
		}
	}
	for _, run := range r.runs {
		r.settleKinds(run)
		if r.stashed(run) {
			run.doubt("it ran with the changes stashed")
		}
	}
}

func (c *candidate) doubt(why string) {
	c.Verdict, c.Why, c.Evidence, c.Failures = Unknown, why, "", nil
}

// idle is a doubt about a run that checked nothing.
func (c *candidate) idle(why string) {
	c.doubt(why)
	c.Idle = true
}

func (r *callReader) pass(run *candidate, otherwise string) {
	if run.Verdict, run.Evidence = Passed, quote(r.lines, run.passes); run.Evidence == "" {
		run.Evidence = otherwise
	}
}

func (r *callReader) fail(run *candidate) {
	run.Verdict, run.Evidence, run.Failures = Failed, quote(r.lines, run.hints, run.fails), run.names
	if run.Evidence == "" && r.Exit != nil {
		run.Evidence = fmt.Sprintf("exit status %d", *r.Exit)
	}
}

// judgeSuccess judges a run that exited 0. A passing test may log anything, so only a closing summary speaks against it.
func (r *callReader) judgeSuccess(run *candidate) {
	switch {
	case run.speaks == listing && !blank(r.lines) && !r.saidNothing(run, r.viewOf(run)):
		run.doubt("it exits 0 whatever it finds")
	case lastOf(r.own(run, run.fails)) > lastOf(run.passes) && run.Kinds.Has(Test) && len(r.runs) == 1:
		r.fail(run)
	case len(r.own(run, run.fails)) > 0 && (run.open || run.Kinds != Test) && len(r.runs) == 1:
		run.doubt("it exited 0, but printed a failure")
	case run.testedNothing():
		run.idle("no tests ran")
	default:
		r.pass(run, "exit status 0")
	}
}

func (c *candidate) testedNothing() bool {
	return c.empty && c.Kinds == Test && (!c.kinds.Has(Test) || c.speaks == unittest || c.speaks == tap)
}

// judgeOutput judges a run whose exit status is lost or is not 0.
func (r *callReader) judgeOutput(run *candidate) {
	c, v := r.commands[run.command], r.viewOf(run)
	fails, hints := r.own(run, run.fails), r.own(run, run.hints)
	blamed := r.blamed(run)
	// A pass after a failure's lines, with nothing dropped between, shows that a passing test logged them.
	logged := !blamed && !v.filtered && !c.Conditional && run.Kinds == Test && lastOf(run.passes) > lastOf(hints)
	switch {
	case !run.kinds.Has(Any) && len(hints) == 0 && r.absent(run):
		run.dropped = true
	case len(run.passes) == 0 && find(r.lines, misused) >= 0 && !r.testsFailed(run):
		run.idle("it stopped before it checked anything: " + strings.TrimSpace(r.lines[find(r.lines, misused)].text))
	case run.Kinds == Test && run.failing == 0 && r.lastOfChain(run) == Failed:
		run.doubt("the task stopped in a check of another kind")
	case run.Kinds == Test && run.closed && run.failing == 0 && (blamed || len(fails) > 0):
		run.doubt("its tests passed, but the command failed") // as on too little coverage
	case len(fails) > 0 && (!logged || !run.nested(fails)), len(hints) > 0 && !logged && (blamed || !run.vague && !r.noisy(run)):
		r.fail(run)
	case r.Unfinished || c.Background:
		run.doubt("it had not finished")
	case r.killed():
		run.doubt("it was stopped before it finished")
	case run.testedNothing() && len(c.Pipe) > 0:
		run.doubt("the output that was shown has no test that ran")
	case run.testedNothing():
		run.idle("no tests ran")
	case blamed:
		r.fail(run)
	case v.hidden:
		run.doubt(notShown)
	case (len(run.fails) > 0 || len(run.hints) > 0) && (!logged || len(fails) < len(run.fails)):
		run.doubt("its output does not show which command failed")
	default:
		r.judgeRest(run, v)
	}
}

// judgeRest judges a run that shows no failure.
func (r *callReader) judgeRest(run *candidate, v view) {
	c, s := r.commands[run.command], &dialects[run.speaks]
	onePackage := run.speaks == goTest && len(run.Scope.Targets) == 1 && !strings.Contains(run.Scope.Targets[0], "...")
	complete := v.cutBy == "" || onePackage || !run.open && !s.pieces && run.Kinds == Test && run.speaks != mocha
	suspect := c.MayFail && r.Exit != nil && *r.Exit != 0
	switch {
	case len(run.passes) > 0 && complete && (!suspect || !run.open):
		r.pass(run, "")
	case v.cutBy != "":
		run.doubt("its verdict was cut off by " + v.cutBy)
	case r.saidNothing(run, v):
		r.pass(run, "no output")
	case suspect:
		run.doubt("the command line failed, and its output does not show where")
	case !v.filtered && r.lastOfChain(run) == Passed:
		r.pass(run, strings.TrimSpace(r.lines[len(r.lines)-1].text))
	case run.speaks == goTest && v.filtered && find(r.lines, "^PASS") >= 0:
		r.pass(run, "PASS")
	default:
		run.doubt("its exit status was lost, and its output gives no verdict")
	}
}

// lastOfChain gives the verdict of the linter with which a task's output ends. A chain of scripts stops at its first failure, so that is the task's too.
func (r *callReader) lastOfChain(run *candidate) Verdict {
	tools := r.echoed(run)
	if len(r.runs) > 1 || len(tools) == 0 || tools[len(tools)-1].Kinds != Lint {
		return Unknown
	}
	var last reading
	last.scan(&dialects[tools[len(tools)-1].speaks], r.lines)
	switch {
	case len(last.fails) > 0:
		return Failed
	case len(last.hints) == 0 && lastOf(last.passes) == len(r.lines)-1:
		return Passed
	}
	return Unknown
}

// nested reports whether the failures are those of a run inside a test: the tool's one summary follows them.
func (c *candidate) nested(fails []int) bool {
	return c.speaks == pytest && lastOf(c.passes) > lastOf(fails)
}

// testsFailed reports whether tests themselves failed, whatever else the output complains of.
func (r *callReader) testsFailed(run *candidate) bool {
	return run.Kinds.Has(Test) && len(run.hints) > 0 && find(r.lines, "*[setup failed]") < 0
}

// noisy reports whether another command could have printed what looks like a failure of the run.
func (r *callReader) noisy(run *candidate) bool {
	if slices.ContainsFunc(r.runs, func(other *candidate) bool {
		return other != run && len(other.fails) > 0 && !slices.Contains(r.commands[other.command].Needs, run.command)
	}) {
		return true
	}
	for i, c := range r.commands {
		a := r.actions[i]
		quiet := wordlist.In(c.Program(), silent) || c.Sink != "" || r.holdsLog(i) || len(a.runs) == 0 && len(a.effects) > 0
		if !quiet {
			return true
		}
	}
	return false
}

// settleKinds decides what a task of several kinds, or of none that its name tells, has checked.
func (r *callReader) settleKinds(run *candidate) {
	heard := run.kinds
	if heard.Has(Build) && heard.Has(Lint) { // a compiler's lines could be either
		heard &^= Lint &^ run.Implies
	}
	if len(run.languages) == 1 && run.open && run.Kinds|run.kinds == Test && (run.Verdict == Failed || len(r.commands[run.command].Pipe) == 0) {
		run.Language = run.languages[0]
	}
	if tools := r.echoed(run); len(tools) == 1 && len(r.runs) == 1 && r.echoesOneCommand(run) {
		run.Inner = tools[0].Tool
	}
	if at := find(r.lines, reportsFailure); run.namedTest && run.Verdict == Failed && run.kinds|run.failing == 0 && at >= 0 {
		run.Kinds, run.failing, run.Scope.Targets, run.Evidence = Test, Test, []string{run.Tool}, quote(r.lines, []int{at})
	}
	if run.vague {
		if len(r.runs) > 1 && run.runner == nil {
			heard = 0
		}
		run.Kinds |= heard | run.Implies
		run.dropped = run.dropped || run.Kinds == 0
	}
	jvm := run.runner != nil && run.runner.jvm
	if jvm && run.Scope.Wide {
		run.Implies |= Lint // the lifecycle runs the project's linters
	}
	if run.Verdict != Failed || jvm && !run.vague {
		return
	}
	if failing := run.Kinds & run.failing; failing != 0 {
		run.Kinds = failing
	} else if run.vague && run.Kinds != Build {
		run.doubt("its output does not show which check failed")
	}
}

// stashed reports whether a run saw the code without the changes.
func (r *callReader) stashed(run *candidate) bool {
	for _, c := range slices.Backward(r.commands[:run.command]) {
		if aside, ok := stashes(c); ok {
			return aside
		}
	}
	return false
}
