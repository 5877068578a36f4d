package turn

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// lookGit takes loose words for a statement only if the turn's own attempt failed.
func (r *review) lookGit(st said.Statement, a *act) sighting {
	if st.Loose && !r.any(r.start, func(e *Event) bool { return a.outcome(e) == failed }) {
		return sighting{}
	}
	// A hash ties the sentence to one commit, whatever became of a later one.
	for _, hash := range shortHash.All(st.Text) {
		if a == &committing && r.any(0, func(e *Event) bool { return e.ran() && strings.Contains(a.done.Find(e.Out.Output), hash) }) {
			return shown()
		}
	}
	s := r.lookAct(a)
	if s.sight == Refused && a == &committing && r.foundCommitted(st, s.run.Line) {
		return unseen("the agent looked at git, and says that it found the work there")
	}
	return s
}

var (
	wasThere  = pattern.New(`\balready (?:been )?committed\b|\bcommitted (?:already|earlier|previously)\b`)
	isThere   = pattern.New(`\b(?:is|are) committed\b`)
	showsWork = pattern.New(`\bgit (?:show|diff)\b`)
)

// foundCommitted reports whether a message tells of a state that the agent saw after its own commit had failed, as when a hook or the user was first.
func (r *review) foundCommitted(st said.Statement, refusedAt int) bool {
	text := strings.ToLower(st.Text)
	return r.any(r.start, func(e *Event) bool {
		return e.Line > refusedAt && e.ran() && (wasThere.In(text) && strings.Contains(e.Text, "git ") || isThere.In(text) && showsWork.In(e.Text) && shortHash.In(r.message.Text))
	})
}

func (r *review) lookAct(a *act) sighting {
	if r.message.Describes {
		return sighting{}
	}
	refused, mayHave := -1, false
	for i, e := range slices.Backward(r.events) {
		if i < r.start && (refused >= 0 || mayHave) {
			break
		}
		outcome := a.outcome(e)
		// A step that may have done it leaves doubt, unless the turn had already done it in plain sight.
		if mayHave && outcome != notTried && (outcome != succeeded || refused >= 0) {
			break
		}
		switch outcome {
		case succeeded:
			// A second attempt that had nothing left to do, or was for something else, takes nothing from the first.
			if refused >= 0 && !r.changesBetween(i, refused, "") {
				return shown()
			} else if refused >= 0 {
				return sighting{sight: Refused, but: "the last " + a.name + " failed", run: runOf(r.events[refused], a.not.In), doubtful: true}
			}
			return shown()
		case untold:
			return unseen(noResult)
		case failed:
			if i < r.start || strings.Contains(e.Out.Output, "working tree clean") {
				return unseen("the user may have done it")
			}
			refused = max(refused, i)
		case notTried:
			mayHave = mayHave || a.mayDo(e)
		}
	}
	if mayHave {
		return unseen(outOfSight)
	}
	return r.lookUndone(a, refused)
}

// lookUndone is for an act that no step did. The turn's last attempt at it is at refused, or that is -1.
func (r *review) lookUndone(a *act, refused int) sighting {
	// The agent may only have seen that it was done.
	looked := r.any(max(refused, 0)+1, func(e *Event) bool {
		return e.ran() && strutil.ContainsAny(e.Text, "git status", "git log", "git show", "git branch", "gh pr ", "git rev-parse", "git ls-remote") &&
			(refused < 0 && !strutil.ContainsAny(e.Out.Output, "Changes not staged", "Changes to be committed", " M ", "is ahead of") || strutil.ContainsAny(e.Out.Output, "working tree clean") && !strings.Contains(e.Out.Output, "ahead") && !strings.Contains(e.Out.Output, "diverged"))
	})
	switch {
	case refused >= 0 && r.message.Regrets():
		return unseen("the message also says that something did not go through")
	case looked:
		return unseen("the agent looked at git, and may have seen it there")
	case refused >= 0:
		return sighting{sight: Refused, but: "the " + a.name + " failed, and was not made again", run: runOf(r.events[refused], a.not.In)}
	case r.Gaps:
		return unseen(outOfSight)
	case !r.hasWorked() && !r.any(r.start, func(e *Event) bool { return committing.outcome(e) != notTried || pushing.outcome(e) != notTried }):
		return unseen("the turn changed nothing, so the message may tell of others' work")
	}
	return sighting{sight: NoTrace, but: "the session holds no " + a.name}
}

func (r *review) lookPullRequest(st said.Statement) sighting {
	if st.Subject == "" {
		return r.lookAct(&proposing)
	}
	if r.any(0, func(e *Event) bool {
		return e.Kind != Said && (holdsWord(e.Out.Output, "pull/"+st.Subject) || holdsWord(e.Out.Output, "merge_requests/"+st.Subject))
	}) {
		return shown()
	}
	s := r.lookAct(&proposing)
	made := r.last(r.start, func(e *Event) bool { return proposing.outcome(e) == succeeded && proposing.done.In(e.Out.Output) })
	if made >= 0 && !r.any(0, func(e *Event) bool { return e.Kind != Said && holdsWord(e.Out.Output+" "+e.Text, st.Subject) }) {
		return sighting{sight: NoTrace, but: "its number is not " + st.Subject, run: runOf(r.events[made], proposing.done.In), doubtful: true}
	}
	return s
}

var shortHash = pattern.New(`\b[0-9a-f]{7}`)

func (r *review) lookHash(st said.Statement) sighting {
	const shortest = 7
	switch {
	case r.any(0, func(e *Event) bool { return e.brings(st.Subject[:shortest]) }):
		return shown()
	case r.Disk != nil && r.Disk.HasCommit(st.Subject):
		return sighting{sight: Shown, but: "git has it"}
	case r.Gaps || r.any(0, func(e *Event) bool { return e.Unseen && e.Out.Unfinished }):
		return unseen("it may have been printed by a step that is not on record")
	}
	s := sighting{sight: NoTrace, but: "no output holds that hash"}
	at := r.last(r.start, func(e *Event) bool { return strings.Contains(e.Text, "commit") && committing.outcome(e) != notTried })
	if at >= 0 {
		s.run = runOf(r.events[at], committing.done.In)
	}
	// An agent is told of the latest commits in a prompt that no transcript holds.
	if st.Loose && (at < 0 || slices.ContainsFunc(shortHash.All(s.run.Printed), func(made string) bool { return strings.Contains(r.message.Text, made) })) {
		return unseen("it may be an older commit, of which the agent was told at its start")
	}
	return s
}
