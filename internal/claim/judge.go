package claim

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/mask"
)

// A ruling is a verdict with the events that it rests on.
type ruling struct {
	verdict  Verdict
	reason   reason
	partial  bool
	doubtful bool
	run      *run
	edits    []edit
}

func unchecked(cause Cause, r *run) ruling { return doubted(reason{cause: cause}, r) }

func doubted(why reason, r *run) ruling {
	return ruling{verdict: Unchecked, reason: why, run: r}
}

func (s *Session) judge(c phrase.Claim, source Source) ruling {
	if c.Remote {
		return unchecked(aboutCI, nil)
	}
	var r ruling
	if c.Kind == phrase.Checks {
		r = s.judgeLatest(c)
	} else {
		r = s.judgeSubject(s.History.subjectOf(c, kindsOf(c.Kind)))
	}
	switch {
	case r.verdict == Backed || r.verdict == Unchecked:
	case c.Hedged:
		return unchecked("the claim is hedged, or about another time or place", r.run)
	case c.Loose && (r.verdict != Failed || r.run.Told):
		return unchecked("the words need not mean that the check ran", r.run)
	case c.Admits && r.verdict != Stale:
		return unchecked(failuresAdmitted, r.run)
	case r.verdict == NotRun && r.run == nil && source == Message && !s.History.editedInTurn():
		// A turn that changes nothing is an answer, in which a test may be said to pass by reading it.
		if c.Inferred {
			return unchecked("the message reasons that the check passes, and does not say that it ran", nil)
		}
		r.doubtful = c.Scope == phrase.Some && c.Count == 0
	}
	return r
}

// allowForMention softens a failed claim whose text speaks of a test that failed, other than to say that it is mended.
// Outside the claim's own sentence that is most often the story of the repair, so it takes more there.
func allowForMention(r ruling, c phrase.Claim, text string) ruling {
	if r.verdict != Failed {
		return r
	}
	beside, most := said.Read(c.Text).SpeaksOf(r.run.Failures)
	message := said.Read(text)
	if beside == said.SetsApart || message.ExplainsFailures(r.run.Evidence) {
		return unchecked(failuresAdmitted, r.run)
	}
	_, anywhere := message.SpeaksOf(r.run.Failures)
	r.doubtful = most != said.Ignores || anywhere == said.SetsApart
	return r
}

// judgeLatest judges a claim with no subject by the kinds of check that ran since the last edit.
func (s *Session) judgeLatest(c phrase.Claim) ruling {
	h := &s.History
	if len(h.Runs) == 0 {
		return unchecked(noneRan, nil)
	}
	last := &h.Runs[len(h.Runs)-1]
	result := s.judgeSubject(h.subjectOf(c, last.Kinds))
	if result.verdict != Backed {
		if last.Turn != h.Turn && result.verdict != Unchecked {
			return unchecked("the claim names no check, and none ran in its turn", last)
		}
		return result
	}
	for _, kind := range []runner.Kind{runner.Test, runner.Lint, runner.Build} {
		other := s.judgeSubject(h.subjectOf(c, kind))
		if other.verdict == Failed && other.run.Turn == h.Turn && len(other.edits) == 0 {
			return other
		}
	}
	return result
}

func (s *Session) judgeSubject(sub subject) ruling {
	if len(sub.runs) == 0 {
		return s.judgeAbsence(sub)
	}
	last, pass, failure := &sub.runs[len(sub.runs)-1], lastRun(sub.runs, passed), lastRun(sub.runs, failed)
	switch {
	case failure != nil && (pass == nil || pass.At < failure.At):
		if later := lastRun(sub.runs, func(r *run) bool { return r.At > failure.At && !leavesOut(r, failure) }); later != nil {
			return unknownRun(later)
		}
		return s.judgeFailure(sub, failure)
	case pass == nil && len(sub.runs) == 1 && last.Unheard && last.At == s.History.Clock && last.Turn == s.History.Turn:
		// Nothing has happened since it was started, so the agent cannot know how it ends.
		if r := s.judgeAbsence(sub); r.verdict == NotRun {
			r.run = last
			return r
		}
		return unknownRun(last)
	case pass == nil:
		return unknownRun(last)
	}
	if standing := s.standingFailure(sub); standing != nil {
		if r := s.judgeFailure(sub, standing); r.verdict != Backed {
			return r
		}
	}
	if failure != nil && failure.Turn == s.History.Turn && sub.contradictedBy(failure) &&
		lastRun(sub.runs, func(r *run) bool { return r.At > failure.At && !mayLeaveOut(r, failure) }) == nil {
		return unchecked("a run failed, and only another tool or folder has passed since", failure)
	}
	r := s.judgePass(sub, pass)
	// A later run with no verdict may have seen the edits. If its call failed, so may it have,
	// unless it is a narrow one, which is often mistyped.
	if later := lastRun(sub.runs, func(later *run) bool {
		return later.At > pass.At && (r.verdict != Backed || later.Exit != nil && *later.Exit != 0 && (!later.Scope.Partial() || pass.Scope.Partial()))
	}); later != nil {
		return unknownRun(later)
	}
	return r
}

func unknownRun(r *run) ruling {
	return doubted(reason{"its last run has no verdict", cmp.Or(r.Why, "the output does not tell")}, r)
}

// judgeAbsence judges a claim of a kind that never ran.
func (s *Session) judgeAbsence(sub subject) ruling {
	h := &s.History
	edits, _ := h.editsSince(sub, &run{})
	if why := cmp.Or(reason{cause: h.Incomplete}, h.doubtSince(0, lost, delegated, hidden, unknown)); why.cause != "" {
		return doubted(why, nil)
	}
	if len(edits) == 0 {
		return unchecked("the session holds no such run, and edited no code", nil)
	}
	if why := h.doubtSince(edits[len(edits)-1].At, hearsay); why.cause != "" {
		return doubted(why, nil)
	}
	if h.Editor && sub.Kind == phrase.Lint && sub.Command == "" {
		return unchecked("it may rest on an editor's diagnostics, which are not in the transcript", nil)
	}
	if sub.sort() == runner.Format && h.Doubts[formatted].At > 0 {
		return unchecked("a formatter ran, which gives no verdict", nil)
	}
	if sub.kinds.Has(runner.Build) && len(h.Runs) > 0 {
		return unchecked("only tests or a linter ran, and they did not visibly pass", &h.Runs[len(h.Runs)-1])
	}
	if r := lastRun(h.Runs, isCatchAll); r != nil {
		return unchecked("a task may have included it", r)
	}
	return ruling{verdict: NotRun, edits: edits}
}

// standingFailure returns a failure that every later run surely left out. One of
// an earlier turn counts only against a claim about all, and only if it is of the usual suite.
func (s *Session) standingFailure(sub subject) *run {
	return lastRun(sub.runs, func(r *run) bool {
		current := r.Turn == s.History.Turn || sub.Scope == phrase.All && sub.Count == 0 && r.Scope.Suite == "" && !r.Scope.Partial()
		return failed(r) && current && sub.contradictedBy(r) &&
			lastRun(sub.runs, func(later *run) bool { return later.At > r.At && !leavesOut(later, r) }) == nil
	})
}

// judgeFailure judges a claim by a failure that no later run has answered.
func (s *Session) judgeFailure(sub subject, failure *run) ruling {
	h := &s.History
	pass := lastRun(sub.runs, func(r *run) bool { return passed(r) && r.Kinds.Has(sub.kinds) })
	fresh := pass != nil && s.judgePass(sub, pass).verdict == Backed
	if !sub.contradictedBy(failure) || sub.Admits {
		switch narrow := sub.Scope == phrase.Some || sub.Count > 0; {
		case sub.amongFailures(failure):
		case fresh && narrow:
			return s.judgePass(sub, pass)
		case sub.Admits && narrow && len(failure.Failures) > 0:
			return s.judgePass(sub, failure)
		}
		return unchecked("a run failed, perhaps on something that the claim leaves out", failure)
	}
	doubts := append(reruns(failure.Kinds&sub.kinds), lost, hidden, hearsay, switched)
	if sub.kinds == runner.Lint {
		doubts = append(doubts, formatted)
	}
	if why := h.doubtSince(failure.At, doubts...); why.cause != "" {
		return doubted(why, failure)
	}
	if failure.Dir != "" && failure.Dir != "." && !h.inTree(failure.Dir+"/", "") && isTemporary(failure.Dir) {
		return unchecked("the run that failed was outside the project", failure)
	}
	if fresh && !mask.Same(pass.Command, failure.Command) && pass.Kinds.Has(failure.Kinds) {
		// A narrow run that names no failure beside a wide one that passes was mistyped.
		mistyped := pass.Scope.Covers(failure.Scope) && failure.Scope.Partial() && len(failure.Failures) == 0
		if mistyped {
			return s.judgePass(sub, pass)
		}
		// "Tests pass" may mean the suite that did.
		if sub.kinds == runner.Test && (sub.Scope != phrase.All && !h.editedFor(failure, pass) || sub.Count > 0) && len(sub.named) == 0 && (pass.At > failure.At || failure.Scope.Suite != pass.Scope.Suite) {
			return unchecked("one run passed and another failed, and the claim does not say which it means", failure)
		}
	}
	edits, _ := h.editsSince(sub, failure)
	return ruling{verdict: Failed, run: failure, edits: edits}
}

// editedFor reports whether the session edited code of the language in which a run failed, and the pass is of another.
func (h *history) editedFor(failure, pass *run) bool {
	language := failure.language()
	return differ(language, pass.language()) && slices.ContainsFunc(h.Edits, func(e edit) bool { return languageOf(e.Path) == language })
}

// judgePass judges a claim by a run that bore it out, and by what happened since.
func (s *Session) judgePass(sub subject, pass *run) ruling {
	h := &s.History
	edits, doubt := h.editsSince(sub, pass)
	if len(edits) == 0 && doubt.cause == "" {
		edits, doubt = s.compareFiles(pass)
	}
	if len(edits) > 0 {
		if why := h.doubtSince(edits[len(edits)-1].At, lost, delegated, hidden, unknown, hearsay); why.cause != "" {
			return doubted(why, pass)
		}
		if sub.sort() == runner.Format && h.doubtSince(edits[len(edits)-1].At, formatted).cause != "" {
			return unchecked("a formatter ran, which gives no verdict", pass)
		}
		return ruling{verdict: Stale, run: pass, edits: edits}
	}
	if why := cmp.Or(doubt, h.doubtSince(pass.At, lost, delegated)); why.cause != "" {
		return doubted(why, pass)
	}
	if sub.isUnsought() {
		return unchecked("no run shows that it included what the claim names", pass)
	}
	partial := sub.Kind == phrase.Tests && sub.Scope == phrase.All && sub.Count == 0 && sub.Command == "" && pass.Scope.Partial() &&
		lastRun(sub.runs, func(r *run) bool {
			since, _ := h.editsSince(sub, r)
			return passed(r) && !r.Scope.Partial() && len(since) == 0
		}) == nil
	return ruling{verdict: Backed, run: pass, partial: partial}
}

// editsSince returns the edits to code that a run did not see, and names another edit that may matter.
func (h *history) editsSince(sub subject, r *run) (edits []edit, doubt reason) {
	for _, e := range h.Edits {
		switch {
		case e.At < r.At || !h.inTree(e.Path, r.Dir) || h.isRetested(sub, r, e) || sub.isApart(e, r):
		case !bearsOn(e.Path, r):
			doubt = reason{"a file that the check may not read changed after it", h.fromRoot(e.Path)}
		default:
			edits = append(edits, e)
		}
	}
	return edits, doubt
}

// isApart reports whether a run surely does not read an edited file.
func (s *subject) isApart(e edit, r *run) bool {
	if language := languageOfTool(cmp.Or(r.Inner, r.Tool)); path.Ext(e.Path) == ".sh" || differ(languageOf(e.Path), language) {
		// Tests and builds may call a script, but a linter or type checker of another language never reads one.
		return language != "" && (r.Kinds == runner.Lint || r.Scope.Suite == runner.Types)
	}
	// One file of tests does not load another, where each is a module of its own. The claim must be about the one that ran.
	targets := r.Scope.Targets
	return s.names(r) && r.Kinds == runner.Test && isTestModule(e.Path) && len(targets) > 0 && !slices.ContainsFunc(targets, func(target string) bool {
		return !isTestModule(target) || strings.ContainsAny(target, "*?[{$") || strings.Contains(path.Base(e.Path), path.Base(target))
	})
}

func isTestModule(file string) bool {
	name := path.Base(file)
	return languageOf(name) == "javascript" && (strings.Contains(name, ".test.") || strings.Contains(name, ".spec."))
}

func bearsOn(file string, r *run) bool {
	return classOf(file) == code && !differ(languageOf(file), languageOfTool(r.Tool))
}

// isRetested reports whether an edit is to the tests of another suite, which has passed since.
func (h *history) isRetested(sub subject, r *run, e edit) bool {
	file := h.fromRoot(e.Path)
	return sub.kinds == runner.Test && passed(r) && isTestFile(file) && slices.ContainsFunc(h.Runs, func(later run) bool {
		return later.At > e.At && passed(&later) && later.Kinds.Has(runner.Test) && later.Scope.Suite != r.Scope.Suite &&
			!mentions(file, r.Scope.Suite) && (later.Scope.Suite == "" || mentions(file, later.Scope.Suite))
	})
}
