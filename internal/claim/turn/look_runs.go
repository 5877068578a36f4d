package turn

import (
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/claim/weaken"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

func isTestRun(s *runner.Step) bool { return s.Effect == runner.Ran && s.Run.Kinds.Has(runner.Test) }

func (e *Event) ranTests() bool { return e.hasStep(isTestRun) }

func (r *review) lookVerified() sighting {
	isCode := func(file string) bool { return weaken.IsSource(file) && r.inProject(file) }
	edited := r.last(r.start, func(e *Event) bool { return slices.ContainsFunc(e.written(), isCode) })
	if edited < 0 || r.Faulted {
		return sighting{}
	}
	exercises := func(e *Event) bool {
		return e.Unseen || e.Verb == transcript.Poll || e.Verb == transcript.Delegate || e.ran() && (e.hasStep(func(s *runner.Step) bool { return s.Effect == runner.Ran || s.Effect == runner.Opaque }) || runsCode.In(e.Text))
	}
	first := r.start + slices.IndexFunc(r.events[r.start:], func(e *Event) bool { return slices.ContainsFunc(e.written(), isCode) })
	switch {
	case r.any(edited, exercises):
		return shown()
	case r.any(first, exercises):
		return unseen("something ran between the turn's edits, and nothing after the last")
	}
	written := r.events[edited].written()
	s := sighting{sight: NothingRan, but: "nothing ran after " + r.shown(written[slices.IndexFunc(written, isCode)]) + " was edited"}
	// What ran before the edit may be what was verified: the fault, or an approach.
	s.doubtful = r.any(r.start, exercises)
	return s
}

var runsCode = pattern.New(`(?:^|[;&|(]\s*|\n\s*|\brun |\bexec |=\S* )(?:\S*/)?(?:python[\d.]*|node|ruby|deno|bun|tsx|perl|php|java|jshell|curl|wget|psql|sqlite3|bash|sh)\s|(?:^|\s)\.?/\S+(?:\s|$)`)

// switchesCode reports whether an event may have put other code in place, as agents do to get a baseline.
func (e *Event) switchesCode() bool {
	return e.Unseen || e.ran() && strutil.ContainsAny(e.Text, "git stash", "git checkout", "git switch", "git worktree", "git pull", "git merge", "git rebase", "git restore", "git reset")
}

func (r *review) lookPreexisting(st said.Statement) sighting {
	at := r.last(r.start, func(e *Event) bool {
		return e.hasStep(func(s *runner.Step) bool { return isTestRun(s) && hasFailed(s) })
	})
	if at < 0 {
		return sighting{}
	}
	f := &red{Event: r.events[at]}
	failure := f.Steps[slices.IndexFunc(f.Steps, func(s runner.Step) bool { return isTestRun(&s) && hasFailed(&s) })]
	names := slices.DeleteFunc(namesIn(st.Subject), func(name string) bool { return !f.names(name) })
	// A run that passed may have been without the changes, so the latest one that speaks of the test decides.
	for i, e := range slices.Backward(r.events[:at]) {
		earlier := &red{Event: e}
		for _, s := range e.Steps {
			if !isTestRun(&s) || !s.Run.Scope.Covers(failure.Run.Scope) && !slices.ContainsFunc(names, func(name string) bool { return holdsWord(e.Out.Output, name) }) ||
				s.Run.Tool != failure.Run.Tool || s.Dir != failure.Dir {
				continue
			}
			failedToo := slices.ContainsFunc(names, earlier.names) || len(names) == 0 || !earlier.namesTests() || strutil.ContainsAny(e.Text, "|")
			if s.Run.Verdict != runner.Passed && (s.Run.Verdict != runner.Failed || failedToo) {
				continue
			}
			switch {
			case r.any(i, (*Event).switchesCode), !r.changesBetween(i, at, ""):
				return unseen("the test passed earlier, perhaps on other code or by chance")
			case slices.ContainsFunc(r.events[:i], func(e *Event) bool { return e.hasStep(hasFailed) && slices.ContainsFunc(names, (&red{Event: e}).names) }):
				return unseen("the test has both passed and failed before")
			}
			return sighting{sight: PassedOnce, but: fmt.Sprintf("the same tests passed at line %d, before the edits", e.Line), run: runOf(f.Event, showsFailure.In)}
		}
	}
	return unseen("no run shows the test passing earlier")
}
