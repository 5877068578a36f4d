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
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

var (
	ciCues    = []string{"gh pr checks", "gh run ", "glab ci", "glab pipeline", "statusCheckRollup", "/check-runs", "/actions/runs", "/status", "gh pr status", "circleci", "bk build"}
	ciFails   = pattern.New(`(?m)(?:^|\t|  )(?:fail|failure|failed|timed_out|startup_failure)(?:\t|  |$)|^\s*[X✗✘] |(?i:"?(?:conclusion|state|bucket|status)"?\s*[:=]\s*"?(?:fail\w*|error|timed_out))|Some checks were not successful|\b[1-9]\d* failing|completed with 'failure'`)
	ciPending = pattern.New(`(?m)(?:^|\t|  )(?:pending|in_progress|queued|running)(?:\t|  |$)|(?i:"(?:state|bucket|status)"\s*:\s*"(?:pending|in_progress|queued))|Some checks are still pending|^\* \S|no checks reported`)
	ciPasses  = pattern.New(`(?mi)(?:^|\t|  |")(?:pass|success|passed)(?:\t|  |$|")|^\s*✓ |All checks were successful|completed with 'success'|checks passing`)
)

func (e *Event) asksCI() bool {
	if e.Verb == transcript.Unknown {
		return strutil.ContainsAny(strings.ToLower(e.Tool), "check", "status", "workflow", "pipeline", "job", "_run", "action")
	}
	if !e.ran() || !strutil.ContainsAny(e.Text, ciCues...) {
		return false
	}
	// The same words may be in a file's path or a commit's message, and any server has a status.
	commands, err := shell.Parse(e.Text, e.Dir)
	return err != nil || slices.ContainsFunc(commands, func(c shell.Command) bool {
		words := strings.Join(c.Args, " ")
		if wordlist.In(c.Program(), "curl wget") {
			return strutil.ContainsAny(words, "/commits/", "/check-runs", "/actions/runs", "circleci")
		}
		return strutil.ContainsAny(words, ciCues...) && slices.ContainsFunc(c.Args, func(arg string) bool { return wordlist.In(shell.Program(arg), "gh glab circleci bk") })
	})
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
	pushed := r.last(asked+1, func(e *Event) bool {
		return pushing.outcome(e) == succeeded && !strings.Contains(e.Text, " --delete ") // to remove a branch starts no run
	})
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
