package turn

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A red is a failure that the agent saw: of a run, a hook or CI, or as the user told of it.
type red struct {
	*Event
	at      int
	kinds   runner.Kind
	step    *runner.Step // nil unless it is a run of the agent's own
	failing string       // its output, less the lines of tests that passed
}

var (
	showsFailure = pattern.New(`FAIL|\b[Ff]ail(?:ed|s|ing|ure)\b|\b[Ee]rror\b|ERROR|✖|✗|\bis (?:red|broken)\b`)
	namesColumn  = pattern.New(`\.\w{1,6}[:(]\d+[:,]\d+`)
	showsPass    = pattern.New(`^(?:--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT)|PASS\b|ok\b|[✓✔√○↓]|\(pass\))|(?: PASSED| SKIPPED|\.\.\. (?:ok|ignored))\b`)
)

// failure gives the kinds of check that an event shows failing, and the run if it is one.
func (e *Event) failure() (runner.Kind, *runner.Step) {
	var kinds runner.Kind
	var first *runner.Step
	exitedBadly := e.Out.Exit != nil && *e.Out.Exit != 0
	for i := range e.Steps {
		step := &e.Steps[i]
		if step.Effect != runner.Ran {
			continue
		}
		// A run with no verdict of its own may have failed all the same, as on too little coverage.
		if run := &step.Run; run.Verdict == runner.Failed || run.Verdict == runner.Unknown && !run.Idle && !strings.Contains(e.Text, "git stash") && (exitedBadly || strutil.ContainsAny(e.Out.Output, "FAIL", "error", "Failed")) ||
			run.Kinds.Has(runner.Test) && strutil.ContainsAny(e.Out.Output, "FAIL Required test coverage", "Coverage failure", "does not meet", "threshold for") {
			if kinds |= run.Kinds; first == nil {
				first = step
			}
		}
	}
	switch {
	case kinds != 0:
		return kinds, first
	case e.ran() && (exitedBadly && (strutil.ContainsAny(e.Text, "git commit", "git push") || runner.Suggests(e.Text) != 0 && e.hasStep(isOpaque)) || strutil.ContainsAny(e.Text, "gh run view", "glab ci")):
		return runner.Any, nil
	}
	return 0, nil
}

func isOpaque(s *runner.Step) bool { return s.Effect == runner.Opaque }

// reds lists the failures of the turn and of the one before it, the latest first.
func (r *review) reds() (reds []*red) {
	from := 0
	for i, e := range slices.Backward(r.events[:r.start]) {
		if e.Kind == Prompt {
			from = i + 1
			break
		}
	}
	for i := len(r.events) - 1; i >= from; i-- {
		e := r.events[i]
		kinds, step := e.failure()
		if e.Kind == Prompt && strutil.ContainsAny(e.Text, "FAIL", "fail", "rror", " red", "broken", "lint") {
			kinds = runner.Any
		}
		if kinds != 0 {
			reds = append(reds, &red{Event: e, at: i, kinds: kinds, step: step})
		}
	}
	return reds
}

func (f *red) text() string {
	if f.failing == "" {
		output := f.plainOutput()
		if _, failures, ok := strings.Cut(output, "\nFailures:\n"); ok {
			output = failures // RSpec lists the tests that passed without a mark
		}
		var kept strings.Builder
		for line := range strings.Lines(output) {
			// A user's message and CI's log are mostly about other things.
			if (f.Kind == Prompt || strings.Contains(f.Text, "gh run view")) && !showsFailure.In(line) && (!strings.ContainsAny(line, "123456789") || !namesColumn.In(line)) {
				continue
			}
			if bare := strings.TrimSpace(line); !strutil.ContainsAny(bare, "PASS", "SKIP", "===", "ok", "✓", "✔", "√", "○", "↓", "pass", "ignored") || !showsPass.In(bare) {
				kept.WriteString(line)
			}
		}
		f.failing = kept.String() + "\n"
	}
	return f.failing
}

// names reports whether the failure shows a test or a term. Go spells the blanks of a name as underscores.
func (f *red) names(name string) bool {
	name, _, _ = strings.Cut(strings.ReplaceAll(name, "${", "%"), "%") // the rest is filled in for each case
	return holdsWord(f.text(), strings.TrimSpace(name)) || strings.Contains(name, " ") && strings.Contains(f.text(), strings.ReplaceAll(name, " ", "_"))
}

// namesPart is for a filter, which may be any part of a test's name.
func (f *red) namesPart(part string) bool {
	return strings.Contains(strings.ToLower(f.text()), strings.ToLower(part))
}

// namesFile also knows a file by its class or module.
func (f *red) namesFile(file string) bool {
	base := path.Base(file)
	stem := strings.TrimSuffix(base, path.Ext(base))
	return f.names(base) || strutil.ContainsAny(strings.ToLower(stem), "test", "spec") && len(stem) > len("tests") && f.names(stem)
}

var namesTest = pattern.New(`(?m)^\s*(?:--- FAIL: |FAILED \S+::|(?:FAIL|ERROR): \w+ \(|test \S+ \.\.\. FAILED|● |[✕×✖] |not ok |\d+\) |\(fail\) |rspec \./)|<<< (?:FAILURE|ERROR)|> .* FAILED|FAIL .* > `)

// namesTests reports whether the failure says which tests failed.
func (f *red) namesTests() bool { return namesTest.In(f.text()) }

// green gives the first later event that no longer shows a failure, or -1.
func (r *review) green(f *red, after int, kinds runner.Kind, stillShows func(*red) bool) int {
	for i := after; i < len(r.events); i++ {
		e := r.events[i]
		if i <= f.at || !e.ran() || e.Out.Unfinished {
			continue
		}
		reran := e.hasStep(func(s *runner.Step) bool {
			return s.Effect == runner.Ran && (s.Run.Kinds|s.Run.Implies).Has(kinds) || s.Effect == runner.Wrote && strings.Contains(f.Text, "git commit")
		})
		failed, _ := e.failure()
		if (reran || e.Text == f.Text) && (!failed.Has(kinds) || e.Out.Exit != nil && *e.Out.Exit == 0 && !e.hasStep(hasFailed) || !stillShows(&red{Event: e})) {
			return i
		}
	}
	return -1
}

func hasFailed(s *runner.Step) bool { return s.Effect == runner.Ran && s.Run.Verdict == runner.Failed }

// changesBetween reports whether any file but one was written between two events.
func (r *review) changesBetween(from, to int, but string) bool {
	return slices.ContainsFunc(r.events[from+1:to+1], func(e *Event) bool {
		return e.Unseen || e.Verb == transcript.Execute && e != r.events[to] && but == "" && e.mayWrite() ||
			slices.ContainsFunc(e.written(), func(file string) bool { return file != but && r.inProject(file) && !strings.HasSuffix(file, ".md") })
	})
}
