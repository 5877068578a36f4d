package runner

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// splitCommitFlags takes -m or -F off the end of a bundle of flags that have no value, as in -qam.
func splitCommitFlags(args []string) []string {
	split := slices.Clone(args)
	for i, arg := range args {
		if bundle, ok := strings.CutPrefix(arg, "-"); ok {
			if last := strings.TrimLeft(bundle, "aeinoqsv"); last == "m" || last == "F" {
				split[i] = "-" + last
			}
		}
	}
	return split
}

func gitCommand(c shell.Command) action {
	c, verb, args := c.Git()
	switch verb {
	case "commit":
		return message(c, Step{InCommit: true}, splitCommitFlags(args), "-m --message", "-F --file")
	case "rm", "mv":
		if hasFlag(args, "--cached") {
			return action{}
		}
		return touching(Edited, c, operands(args, ""))
	case "checkout", "switch":
		if at := slices.Index(args, "--"); at >= 0 {
			return touching(MayEdit, c, args[at+1:])
		}
		if hasFlag(args, "-b -B -c -C") && len(operands(args, "")) == 1 {
			return action{}
		}
	case "restore":
		if hasFlag(args, "--staged -S") && !hasFlag(args, "--worktree -W") {
			return action{}
		}
		return touching(MayEdit, c, operands(args, "-s --source"))
	case "reset":
		if !hasFlag(args, "--hard --merge --keep") {
			return action{}
		}
	case "stash":
		if hasFlag(args, "list show drop clear") {
			return action{}
		}
	case "bisect":
		return only(Opaque)
	case "merge", "rebase", "pull", "cherry-pick", "revert", "apply", "am", "clean":
	default:
		return action{}
	}
	if isScratch(c.Dir + "/") { // named, so that a judge can see that it is outside the project
		return touching(MayEdit, c, []string{"."})
	}
	return only(MayEdit)
}

// stashes reports whether a command puts the changes aside, or brings them back.
func stashes(c shell.Command) (aside, ok bool) {
	_, verb, args := c.Git()
	return !hasFlag(args, "pop apply"), verb == "stash" && !hasFlag(args, "list show drop clear")
}

func forgeCommand(c shell.Command) action {
	if _, args, ok := named("gh pr create|gh pr edit|glab mr create|glab mr update", c.Args); ok {
		if c.Program() == "glab" {
			return message(c, Step{}, args, "-d --description", "")
		}
		return message(c, Step{}, args, "-b --body", "-F --body-file")
	}
	if _, _, ok := named("gh pr checkout|glab mr checkout", c.Args); ok {
		return only(MayEdit)
	}
	// A run in CI can be what a claim rests on.
	if _, _, ok := named("gh pr checks|gh run|glab ci", c.Args); ok || slices.ContainsFunc(c.Args, func(arg string) bool {
		return strings.Contains(arg, "statusCheckRollup") || strings.Contains(arg, "/check-runs")
	}) {
		return only(Opaque)
	}
	return action{}
}

// message gathers the text of a command's flags. For a file, Files holds its name, so that Read can look for its text.
func message(c shell.Command, step Step, args []string, textFlags, fileFlags string) action {
	step.Effect = Wrote
	var paragraphs []string
	eachArgument(args, textFlags+" "+fileFlags+" -t --title", func(flag, value string) {
		switch {
		case wordlist.In(flag, textFlags):
			paragraphs = append(paragraphs, value)
		case wordlist.In(flag, fileFlags) && wordlist.In(value, "- /dev/stdin"):
			paragraphs = append(paragraphs, c.Stdin)
		case wordlist.In(flag, fileFlags):
			step.Files = []string{value}
		}
	})
	step.Text = strings.Join(paragraphs, "\n\n")
	return action{effects: []Step{step}}
}
