package turn

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// An act is something that is done with git or a forge, and how its output tells whether it was.
type act struct {
	name      string
	cues      []string // of which its command holds one
	is        func(shell.Command) bool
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
		is: func(c shell.Command) bool {
			return wordlist.In(c.Program(), "gh glab hub") && !slices.Contains(c.Args, "--dry-run") && (slices.Contains(c.Args, "create") || slices.Contains(c.Args, "pull-request"))
		},
		done:    pattern.New(`https?://\S+/(?:pull|merge_requests)/\d+`),
		not:     pattern.New(`(?m)create failed|^GraphQL: |^HTTP 4\d\d|gh auth login|must first push|command not found`),
		scripts: []string{"pull", "ship", "submit", "pr", "merge_request"},
	}
)

func isGit(verbs ...string) func(shell.Command) bool {
	return func(c shell.Command) bool {
		_, verb, args := c.Git()
		return slices.Contains(verbs, verb) && !slices.ContainsFunc(args, func(arg string) bool { return wordlist.In(arg, "--dry-run --abort --no-commit") })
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
		if a.is(c) {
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
