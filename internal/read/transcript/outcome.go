package transcript

import (
	"slices"
	"strconv"
	"strings"
)

// An Outcome is what came of a tool call.
type Outcome struct {
	Output   string // without the agent's own framing
	Exit     *int   // nil if the transcript does not tell
	Failed   bool   // marked as an error
	Declined bool   // refused by the user, a hook or the agent, so nothing happened
	// Unfinished marks a command that still runs, timed out or was interrupted.
	Unfinished bool
	// Unrecorded says that the call was made, and that the format keeps no result. A command is then Unfinished too.
	Unrecorded bool
	Job        string // under which it goes on in the background
	Forked     bool   // a skill ran in an agent of its own
	Report     string // what a delegated agent said, in a notice of its end
}

// Outcome reads the result of a call with the given verb.
func (p *Part) Outcome(agent Agent, verb Verb) Outcome {
	out := Outcome{Output: p.Text, Exit: p.Exit, Failed: p.Failed, Job: p.Job}
	first, _, _ := strings.Cut(strings.TrimSpace(p.Text), "\n")
	dialectOf(agent).outcome(&out, verb, first)
	return out
}

func isRefusal(line string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc([]string{
		"the user doesn't want", "<tool_use_error>", "permission to use", "permission for this", "requested permissions",
		"requires approval", "hook error", "blocked by hook", "hook denied", "posix_spawn",
		"rejected by user", "user rejected", "user declined", "user denied", "tool use was rejected", "denied by policy",
	}, func(mark string) bool { return strings.Contains(line, mark) })
}

// numberAfter reads the integer that follows prefix on the first line of text.
func numberAfter(text, prefix string) *int {
	line, _, _ := strings.Cut(text, "\n")
	digits, ok := strings.CutPrefix(line, prefix)
	if !ok {
		return nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(digits))
	if err != nil {
		return nil
	}
	return &n
}
