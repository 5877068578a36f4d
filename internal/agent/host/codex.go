package host

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// codex follows the schemas in https://github.com/openai/codex/tree/main/codex-rs/hooks.
// It refuses an answer with a key that they lack, such as hookSpecificOutput on Stop.
var codex = Host{
	Name: "codex", Title: "Codex",
	Events: []Wiring{
		{Event: "UserPromptSubmit", Moment: watch.Start},
		{Event: "PostToolUse", Moment: watch.Edit, Matcher: "apply_patch"},
		{Event: "Stop", Moment: watch.Stop},
	},
	Read: readCodex,
	Answer: func(m watch.Moment, toAgent, toUser string) any {
		return decide(m, toAgent, toUser, "block", "PostToolUse")
	},

	Settings: ".codex/hooks.json", Timeout: timeout, Servers: ".codex/config.toml",
	Switches: func(decode Decode) []Switch {
		var s struct {
			Features struct {
				Hooks      *bool `toml:"hooks"`
				CodexHooks *bool `toml:"codex_hooks"`
			} `json:"-" toml:"features"`
		}
		decode(&s)
		return []Switch{{Key: "features.hooks", Value: s.Features.Hooks}, {Key: "features.codex_hooks", Value: s.Features.CodexHooks}}
	},
	Untrusted: codexUntrusted, TrustsMain: true,
	Note:       "Codex runs a hook only once you have trusted it: trust the folder when it starts, then type /hooks there, and again whenever the hook's command changes.",
	SharedMark: "AGENTS.md", HomeVariable: "CODEX_HOME",

	Fixer: &fixer.Preset{Program: "codex", Launch: launchCodex, State: []string{".codex"}, StateVariable: "CODEX_HOME"},
	Judge: []string{"exec", "--sandbox", "read-only", "--ephemeral", "--skip-git-repo-check", "-"},
}

func readCodex(decode Decode) (in Input, event watch.Event) {
	decode(&in)
	event.Transcript, event.Message = in.Transcript, in.LastMessage
	var patch struct {
		Text string `json:"command"`
	}
	if in.Tool == "apply_patch" && json.Unmarshal(in.ToolInput, &patch, jsonopt.Tolerant) == nil {
		event.Edits = (&transcript.Part{Tool: in.Tool, Text: patch.Text}).Action().Edits
	}
	return in, event
}

// launchCodex relies on Codex's own sandbox, which also keeps its commands off the network.
// On Linux that is bubblewrap, and Landlock forbids the mounts that it needs.
func launchCodex(s fixer.Setting) (fixer.Launch, error) {
	given := func(prefixes ...string) bool {
		return slices.ContainsFunc(s.Extra, func(arg string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(arg, prefix) })
		})
	}
	bypassed := given("--dangerously-bypass-approvals-and-sandbox", "--yolo")
	args := []string{"exec", "--ephemeral", "--skip-git-repo-check"}
	if !bypassed && !given("--sandbox", "-s") {
		args = append(args, "--sandbox", "workspace-write")
	}
	search := "disabled"
	if s.Browse {
		search = "live"
	}
	// The real folder may lie in /tmp, or under a root that the user's settings make writable.
	args = append(args, "-c", `web_search="`+search+`"`, "-c", "sandbox_workspace_write.network_access=false",
		"-c", "sandbox_workspace_write.exclude_slash_tmp=true", "-c", "sandbox_workspace_write.writable_roots=[]")
	for _, path := range s.AllowWrite {
		args = append(args, "--add-dir", path)
	}
	off := bypassed || given("danger-full-access", "--sandbox=danger-full-access", "-sdanger-full-access", "-s=danger-full-access")
	return fixer.Launch{Args: slices.Concat(args, s.Extra, []string{"-"}), OwnSandbox: !off}, nil
}
