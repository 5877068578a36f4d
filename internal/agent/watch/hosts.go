package watch

import (
	"slices"
	"time"
)

// Deadline is how long a hook call may take before it lets the agent go on.
const Deadline = 20 * time.Second

// MaxTries is how many times one turn is sent back before the hook gives up.
const MaxTries = 3

// WarnOnlyFlag makes a hook tell the user instead of blocking.
const WarnOnlyFlag = "--warn-only"

// A Host is an agent program that calls hooks. Its paths have forward slashes.
type Host struct {
	Name    string // as `assay hook` takes it
	Title   string // as its makers spell it
	Program string // on the PATH

	Settings      string // the hooks' file, from the root, and also from the home folder for all of a user's projects
	LocalSettings string // one that is not committed, from the root; "" if the host has none

	// Flat says that an event lists commands, under "version": 1. Otherwise it
	// lists groups, each with a "matcher" and its "hooks" of "type": "command".
	Flat    bool
	Timeout int // the value of "timeout", in the host's own unit
	Events  []Wiring

	Note string // what the user must still do once it is wired; may be ""
}

// A Wiring is one event that the hook listens to.
type Wiring struct {
	Event     string // as the host spells it
	Moment    Moment
	Matcher   string // the tools; "" if the event takes none
	LoopLimit int    // the value of "loop_limit"; 0 to leave it out
}

// Hosts lists the hosts. A hook works with the Stop event alone; the others make it exact.
func Hosts() []Host {
	const seconds = int((Deadline + 10*time.Second) / time.Second)
	return []Host{{
		Name: "claude", Title: "Claude Code", Program: "claude",
		Settings: ".claude/settings.json", LocalSettings: ".claude/settings.local.json", Timeout: seconds,
		Events: []Wiring{
			{Event: "UserPromptSubmit", Moment: Start},
			{Event: "PostToolUse", Moment: Edit, Matcher: "Edit|MultiEdit|Write"},
			{Event: "Stop", Moment: Stop},
		},
	}, {
		Name: "codex", Title: "Codex", Program: "codex",
		Settings: ".codex/hooks.json", Timeout: seconds,
		Events: []Wiring{
			{Event: "UserPromptSubmit", Moment: Start},
			{Event: "PostToolUse", Moment: Edit, Matcher: "apply_patch"},
			{Event: "Stop", Moment: Stop},
		},
		Note: "Codex runs a hook only once you have trusted it: type /hooks there.",
	}, {
		Name: "gemini", Title: "Gemini CLI", Program: "gemini",
		Settings: ".gemini/settings.json", Timeout: 1000 * seconds,
		Events: []Wiring{
			{Event: "BeforeAgent", Moment: Start},
			{Event: "AfterTool", Moment: Edit, Matcher: "write_file|replace"},
			{Event: "AfterAgent", Moment: Stop},
		},
	}, {
		Name: "cursor", Title: "Cursor", Program: "cursor",
		Settings: ".cursor/hooks.json", Flat: true, Timeout: seconds,
		Events: []Wiring{
			{Event: "beforeSubmitPrompt", Moment: Start},
			{Event: "afterFileEdit", Moment: Edit},
			{Event: "afterAgentResponse", Moment: Say},
			{Event: "stop", Moment: Stop, LoopLimit: MaxTries + 1},
		},
	}}
}

// HostNamed finds a host by its Name.
func HostNamed(name string) (Host, bool) {
	hosts := Hosts()
	if at := slices.IndexFunc(hosts, func(h Host) bool { return h.Name == name }); at >= 0 {
		return hosts[at], true
	}
	return Host{}, false
}

// Command is the command line for every event of the host. Program is assay, as a shell should read it.
func (h Host) Command(program string, warnOnly bool) string {
	command := program + " hook " + h.Name
	if warnOnly {
		command += " " + WarnOnlyFlag
	}
	return command
}
