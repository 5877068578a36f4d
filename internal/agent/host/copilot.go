package host

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// copilot follows https://docs.github.com/en/copilot/reference/copilot-cli-reference/cli-hooks-reference.
// An event that is wired under Claude Code's name comes in Claude Code's form, with Copilot's own arguments for a tool.
var copilot = Host{
	Name: "copilot", Title: "Copilot CLI",
	Events: []Wiring{
		{Event: "UserPromptSubmit", Alias: "userPromptSubmitted", Moment: watch.Start},
		{Event: "PostToolUse", Alias: "postToolUse", Moment: watch.Edit, Matcher: "Edit|Write"},
		{Event: "Stop", Alias: "agentStop", Moment: watch.Stop},
	},
	Read: readCopilot, Answer: answerCopilot,
	Borrows: &claude, Borrowed: isCopilot,

	Settings: ".github/hooks/assay.json", Flat: true, Timeout: timeout, Comments: true, Servers: ".github/mcp.json", ServerType: "stdio",
	MoreSettings: []string{
		"~/settings.json", "~/hooks/*.json", "~/mcp-config.json", ".mcp.json", ".github/hooks/*.json",
		claudeSettings, claudeLocalSettings, ".github/copilot/settings.json", ".github/copilot/settings.local.json",
	},
	Switches: disablesAll,
	Note:     "Copilot CLI runs a repository's hooks only once you have trusted its folder: answer its question when it starts, or give `copilot -p` the flag --trust-folder.",
	Marks:    []string{".github/hooks/*.json", ".github/copilot"}, SharedMark: ".github/copilot-instructions.md",
	ProjectVariable: "COPILOT_PROJECT_DIR", Home: ".copilot", HomeVariable: "COPILOT_HOME",

	Fixer: &fixer.Preset{Program: "copilot", Launch: launchCopilot},
	// An empty list of tools would leave it all of them.
	Judge: []string{"--available-tools=none", "--disable-builtin-mcps", "--no-custom-instructions", "--no-ask-user", "--silent"},
}

// isCopilot asks for the variable and the member both, since Claude Code may have been started from a hook of Copilot's.
func isCopilot(decode Decode) bool {
	if os.Getenv("COPILOT_PROJECT_DIR") == "" {
		return false
	}
	var in struct {
		Time any `json:"timestamp"`
	}
	decode(&in)
	return in.Time != nil
}

// readCopilot also takes the form that an event has when it is wired by hand under Copilot's own name, such as agentStop.
func readCopilot(decode Decode) (Input, watch.Event) {
	var in struct {
		Input
		Parent string `json:"parent_agent_id"`
		Time   any    `json:"timestamp"`

		OwnParent     string         `json:"parentAgentId"`
		OwnSession    string         `json:"sessionId"`
		OwnTranscript string         `json:"transcriptPath"`
		OwnTool       string         `json:"toolName"`
		OwnToolInput  jsontext.Value `json:"toolArgs"`
	}
	decode(&in)
	parent := cmp.Or(in.Parent, in.OwnParent)
	event := watch.Event{
		Session: cmp.Or(parent, in.OwnSession), Project: os.Getenv("COPILOT_PROJECT_DIR"), Transcript: cmp.Or(in.Transcript, in.OwnTranscript),
		Message: in.LastMessage, Continued: strings.HasPrefix(in.Prompt, "<system_notification>"),
	}
	// The start of this hook is itself on record, after all that the agent said.
	switch at := in.Time.(type) {
	case string:
		event.Written, _ = time.Parse(time.RFC3339, at) // zero if it is none
	case float64:
		event.Written = time.UnixMilli(int64(at))
	}
	if in.OwnTool != "" {
		in.Tool, in.ToolInput = in.OwnTool, in.OwnToolInput
	}
	switch {
	case in.Tool == "Edit", in.Tool == "Write":
		if event.Edits = plainEdits("edit", in.ToolInput); event.Edits == nil {
			event.Edits = plainEdits("apply_patch", in.ToolInput)
		}
	case in.Tool != "":
		event.Edits = plainEdits(in.Tool, in.ToolInput)
	case parent != "":
		in.Event = "Subagent" + in.Event // its prompt and its stop are not those of the turn
	case in.Prompt != "":
		event.Moment = watch.Start
	}
	return in.Input, event
}

func plainEdits(tool string, input jsontext.Value) []transcript.Edit {
	call := transcript.PlainCall("", tool, input)
	return call.Action().Edits
}

// answerCopilot adds a line of progress, since Copilot CLI shows the user that and no systemMessage.
func answerCopilot(moment watch.Moment, toAgent, toUser string) any {
	d, spoke := decide(moment, toAgent, toUser, "block", "PostToolUse").(decision)
	if !spoke {
		return nil
	}
	if d.Addition != nil {
		d.Context = toAgent
	}
	if toUser == "" {
		return d
	}
	return Lines{struct {
		Type    string `json:"type"`
		Message string `json:"message"`
	}{"progress", toUser}, d}
}

// launchCopilot gives Copilot CLI its file tools alone. It takes standard input as its prompt.
func launchCopilot(s fixer.Setting) (fixer.Launch, error) {
	tools := "view,create,edit,apply_patch,grep,rg,glob"
	args := []string{"--allow-tool=write", "--disallow-temp-dir", "--disable-builtin-mcps", "--no-ask-user"}
	if s.Browse {
		tools, args = tools+",web_fetch,web_search", append(args, "--allow-all-urls")
	}
	l := fixer.Launch{Args: append(append(args, "--available-tools="+tools), s.Extra...)}
	home, _ := os.UserHomeDir()
	l.Folders = []string{cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(home, ".copilot"))}
	if cache := os.Getenv("COPILOT_CACHE_HOME"); cache != "" {
		l.Folders = append(l.Folders, cache) // it unpacks itself there
	}
	return l, nil
}
