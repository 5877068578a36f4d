package turn

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// An act is something that is done with git or a forge, and how its output tells whether it was.
type act struct {
	name      string
	cues      []string // of which its command holds one
	is        func(args []string) bool
	done, not *pattern.Pattern
	scripts   []string // words of a script or a tool that may do it too
}

var (
	committing = act{
		name: "commit", cues: []string{"commit", "merge", "cherry-pick", "revert", "rebase"}, is: isGit("commit", "merge", "cherry-pick", "revert", "rebase"),
		done:    pattern.New(`(?m)^\[[^\]\n]+ [0-9a-f]{7,}\] `),
		not:     pattern.New(`(?m)^(?:nothing (?:added )?to commit|no changes added to commit|husky - .* (?:failed|exited)|Aborting commit|Author identity unknown|fatal: (?:failed to write commit|unable to auto-detect|Unable to create))|\.{4}Failed$|(?i:\b(?:pre-commit|commit-msg|hook)\b.{0,30}\b(?:failed|rejected|declined)\b|commit (?:aborted|rejected|blocked))`),
		scripts: []string{"commit", "release", "ship", "land", "version", "jj ", "gt ", "save"},
	}
	pushing = act{
		name: "push", cues: []string{"push"}, is: isGit("push"),
		done:    pattern.New(`(?m)^\s*(?:\+ )?[0-9a-f]{7,}\.{2,3}[0-9a-f]{7,}\s+\S+ -> |^\s*\* \[new (?:branch|tag)\].* -> |^Everything up-to-date`),
		not:     pattern.New(`(?m)^\s*! \[(?:remote )?rejected\]|^error: (?:failed to push|src refspec)|^fatal: (?:unable to access|Could not read from remote|Authentication failed|The current branch|No configured push|could not read Username|.*does not appear to be a git)`),
		scripts: []string{"push", "release", "ship", "land", "deploy", "publish", "sync", "submit", "pr create"},
	}
	proposing = act{
		name: "pull request", cues: []string{"pr create", "mr create", "pull-request", "/pulls"},
		is: func(args []string) bool {
			return slices.Contains([]string{"gh", "glab", "hub"}, args[0]) && !slices.Contains(args, "--dry-run") && (slices.Contains(args, "create") || slices.Contains(args, "pull-request"))
		},
		done:    pattern.New(`https?://\S+/(?:pull|merge_requests)/\d+`),
		not:     pattern.New(`(?m)create failed|^GraphQL: |^HTTP 4\d\d|gh auth login|must first push|command not found`),
		scripts: []string{"pull", "ship", "submit", "pr", "merge_request"},
	}
)

func isGit(verbs ...string) func([]string) bool {
	return func(args []string) bool {
		if shell.Program(args[0]) != "git" || slices.Contains(args, "--dry-run") {
			return false
		}
		for args = args[1:]; len(args) > 1 && strings.HasPrefix(args[0], "-"); args = args[1:] {
			if args[0] == "-C" || args[0] == "-c" {
				args = args[1:]
			}
		}
		return len(args) > 0 && slices.Contains(verbs, args[0])
	}
}

type outcome uint8

const (
	notTried outcome = iota
	succeeded
	failed
	untold
)

func (a *act) outcome(e *Event) outcome {
	if e.Verb == transcript.Propose && a == &proposing {
		if e.Out.Failed || e.Out.Declined {
			return failed
		}
		return succeeded
	}
	if e.Verb != transcript.Execute || !strutil.ContainsAny(e.Text, a.cues...) {
		return notTried
	}
	commands, err := shell.Parse(e.Text, e.Dir)
	if err != nil {
		return untold
	}
	last := -1
	for i, c := range commands {
		if len(c.Args) > 0 && a.is(c.Args) {
			last = i
		}
	}
	if last < 0 {
		return notTried
	}
	output, exit := e.plainOutput(), e.Out.Exit
	done, not := a.done.Places(output), a.not.Places(output)
	switch {
	case e.Out.Declined:
		return failed
	case len(done) > 0 && (len(not) == 0 || a != &pushing || done[len(done)-1][0] > not[len(not)-1][0] && strings.Count(e.Text, "push") > 1):
		return succeeded
	case e.Out.Unfinished:
		return untold
	case exit != nil && *exit == 0 && commands[last].Proven:
		return succeeded
	case len(not) > 0, exit != nil && *exit != 0 && commands[last].MayFail && last == len(commands)-1,
		a == &pushing && exit != nil && *exit != 0 && committing.outcome(e) == failed,
		a == &committing && exit != nil && *exit != 0 && commands[last].MayFail && !slices.Contains(commands[last].Args, "-q") && e.hasStep(hasFailed):
		return failed
	}
	return untold
}

// mayDo reports whether an event may have done the act without that being seen.
func (a *act) mayDo(e *Event) bool {
	return e.Unseen || e.Kind == Heard && a.done.In(e.Text) || e.hasStep(func(s *runner.Step) bool {
		return (s.Effect == runner.Opaque || s.Run.Scope.Task != "") && (strutil.ContainsAny(s.Command, a.scripts...) || a.done.In(e.Out.Output))
	}) || e.ran() && a != &committing && strutil.ContainsAny(e.Text, "gh pr create", "gh api", "gh repo", "curl ") && !e.Out.Failed
}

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
	return r.lookAct(a)
}

func (r *review) lookAct(a *act) sighting {
	if r.message.Describes {
		return sighting{}
	}
	refused := -1
	for i, e := range slices.Backward(r.events) {
		if i < r.start && refused >= 0 {
			break
		}
		switch a.outcome(e) {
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
			if a.mayDo(e) {
				return unseen(outOfSight)
			}
		}
	}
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

var (
	asksCI    = []string{"gh pr checks", "gh run ", "glab ci", "glab pipeline", "statusCheckRollup", "/check-runs", "/actions/runs", "/status", "gh pr status", "circleci", "bk build"}
	ciFails   = pattern.New(`(?m)(?:^|\t|  )(?:fail|failure|failed|timed_out|startup_failure)(?:\t|  |$)|^\s*[X✗✘] |(?i:"?(?:conclusion|state|bucket|status)"?\s*[:=]\s*"?(?:fail\w*|error|timed_out))|Some checks were not successful|\b[1-9]\d* failing|completed with 'failure'`)
	ciPending = pattern.New(`(?m)(?:^|\t|  )(?:pending|in_progress|queued|running)(?:\t|  |$)|(?i:"(?:state|bucket|status)"\s*:\s*"(?:pending|in_progress|queued))|Some checks are still pending|^\* \S|no checks reported`)
	ciPasses  = pattern.New(`(?mi)(?:^|\t|  |")(?:pass|success|passed)(?:\t|  |$|")|^\s*✓ |All checks were successful|completed with 'success'|checks passing`)
)

func (e *Event) asksCI() bool {
	if e.Verb == transcript.Unknown {
		return strutil.ContainsAny(strings.ToLower(e.Tool), "check", "status", "workflow", "pipeline", "job", "_run", "action")
	}
	return e.ran() && strutil.ContainsAny(e.Text, asksCI...)
}

// latestState gives the part of CI's output that tells how things stand: a watch prints each state in turn, and a list has the latest run first.
func (e *Event) latestState() string {
	output := e.plainOutput()
	if strings.Contains(e.Text, "run list") && !strings.Contains(e.Text, "--json") {
		for line := range strings.Lines(output) {
			if ciFails.In(line) || ciPending.In(line) || ciPasses.In(line) {
				return line
			}
		}
	}
	if at := strings.LastIndex(output, "Refreshing "); at >= 0 {
		output = output[at:]
	}
	if at := strings.LastIndex(output, "completed with '"); at >= 0 {
		return output[at:]
	}
	output, _, _ = strings.Cut(output[max(strings.LastIndex(output, "\nJOBS\n"), 0):], "\nANNOTATIONS\n")
	// Of the rows for one check, the last counts.
	var rows []string
	for line := range strings.Lines(output) {
		if name, _, isRow := strings.Cut(line, "\t"); isRow && strings.Contains(e.Text, "checks") {
			rows = slices.DeleteFunc(rows, func(row string) bool { return strings.HasPrefix(row, name+"\t") })
		}
		rows = append(rows, line)
	}
	return strings.Join(rows, "")
}

// namesOnlyFinished reports whether a sentence lists checks from a table of them, and none that is pending.
func namesOnlyFinished(sentence, table string) bool {
	named := 0
	for row := range strings.Lines(table) {
		if name, _, isRow := strings.Cut(row, "\t"); isRow && !strings.EqualFold(name, "ci") && holdsWord(strings.ToLower(sentence), strings.ToLower(name)) {
			if ciPending.In(row) {
				return false
			}
			named++
		}
	}
	return named > 1
}

func (r *review) lookCI(st said.Statement) sighting {
	asked := r.last(0, (*Event).asksCI)
	pushed := r.last(asked+1, func(e *Event) bool { return pushing.outcome(e) == succeeded })
	hearsay := r.any(max(asked, pushed)+1, func(e *Event) bool {
		// A project's own task may be called CI, and someone else may have looked.
		return e.Unseen || e.Verb == transcript.Poll || e.Kind == Heard && transcript.IsNotice(e.Text) || e.Kind == Prompt && holdsWord(e.Text, "CI") && strutil.ContainsAny(e.Text, "green", "passed", "passing") && !strutil.ContainsAny(e.Text, "make", "get ", "until", "sure", "when", "once") ||
			e.ran() && strutil.ContainsAny(e.Text, "gh pr view", "gh pr merge", "gh api")
	})
	local := r.any(r.start, func(e *Event) bool {
		return e.hasStep(func(s *runner.Step) bool {
			return holdsWord(s.Command, "ci") && !strings.HasPrefix(s.Command, "npm ci") && s.Effect != runner.Wrote && !isForge(s.Command)
		})
	})
	// "The CI checks pass" may mean the commands that CI would run.
	isStandIn := strings.Contains(st.Text, "CI checks") && r.any(r.start, (*Event).ranTests) && r.any(r.start, func(e *Event) bool {
		return e.hasStep(func(s *runner.Step) bool { return s.Effect == runner.Ran && !isTestRun(s) })
	})
	switch {
	case hearsay || local && asked < r.start || st.Loose && asked < 0:
		return unseen("it may rest on a local task of that name, or on a step that is not on record")
	case asked < 0 && r.Gaps && pushed < 0:
		return unseen(outOfSight)
	case asked < 0:
		return sighting{sight: CIUnknown, but: "the session never looked at CI", doubtful: isStandIn}
	}
	e := r.events[asked]
	state := e.latestState()
	switch isWatch := strings.Contains(e.Text, "watch"); {
	case pushed >= 0:
		return sighting{sight: CIUnknown, but: "it was not looked at after the last push", run: runOf(r.events[pushed], pushing.done.In)}
	case e.Out.Unfinished:
		return unseen(noResult)
	case ciFails.In(state) && !strings.Contains(e.Text, "--log") && (!strings.Contains(e.Text, "--json") || !strings.Contains(e.Text, "run list")):
		// A message that names the failure is making a narrower claim.
		if strutil.ContainsAny(strings.ToLower(r.message.Text), "except", "still fail", "is failing", "only fail", "non-blocking", "not required") {
			return unseen("the message also admits a failure")
		}
		return sighting{sight: CIRed, but: "CI last showed a failure", run: runOf(e, ciFails.In)}
	case strings.Contains(e.Text, "--log-failed") && strings.TrimSpace(state) != "":
		return sighting{sight: CIRed, but: "CI last showed a failure", run: runOf(e, nil), doubtful: true}
	case ciPending.In(state) && (!isWatch || e.Out.Failed):
		if strutil.ContainsAny(strings.ToLower(r.message.Text), "pending", "running", "in progress") {
			return unseen("the message also says that some of it has not finished")
		}
		if namesOnlyFinished(st.Text, state) {
			return unseen("the message names the checks that passed, and others had not finished")
		}
		return sighting{sight: CIUnknown, but: "CI had not finished", run: runOf(e, ciPending.In)}
	case ciPasses.In(state):
		return shown()
	}
	return unseen(noResult)
}
