package host

import (
	"cmp"
	_ "embed"
	"os"
	"path/filepath"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/loop/fixer"
)

//go:embed opencode.js
var opencodePlugin string

// opencode has no hooks that are commands. Its plugin, opencode.js, calls the hook in Claude Code's protocol.
var opencode = Host{
	Name: "opencode", Title: "opencode",
	Events: []Wiring{
		{Event: "UserPromptSubmit", Moment: watch.Start},
		{Event: "PostToolUse", Moment: watch.Edit},
		{Event: "Stop", Moment: watch.Stop},
	},
	Read: func(decode Decode) (in Input, _ watch.Event) {
		decode(&in)
		return in, watch.Event{Transcript: in.Transcript, Message: in.LastMessage, Edits: plainEdits(in.Tool, in.ToolInput)}
	},
	Answer: func(m watch.Moment, toAgent, toUser string) any {
		return decide(m, toAgent, toUser, "block", "PostToolUse")
	},
	Mute: true, // `opencode run` shows no toast

	Settings: ".opencode/plugins/assay.js", Script: &opencodePlugin, MoreSettings: []string{"~/plugins/assay.js"},
	Note:  "opencode loads its plugins when it starts, and none with --pure.",
	Marks: []string{".opencode", "opencode.json", "opencode.jsonc"}, Home: ".config/opencode", HomeVariable: "OPENCODE_CONFIG_DIR",

	Fixer:    &fixer.Preset{Program: "opencode", Launch: launchOpencode},
	Judge:    []string{"run", "--pure"},
	JudgeEnv: []string{`OPENCODE_PERMISSION={"*":"deny"}`},
}

// launchOpencode only takes tools away, so that the user's own denials stand. Each tool of an MCP server has "_" in its name.
func launchOpencode(s fixer.Setting) (fixer.Launch, error) {
	denied := `"bash":"deny","task":"deny","*_*":"deny"`
	if !s.Browse {
		denied += `,"webfetch":"deny","websearch":"deny","codesearch":"deny"`
	}
	l := fixer.Launch{Args: append([]string{"run", "--pure", "--dir", s.CopyDir}, s.Extra...), Env: []string{"OPENCODE_PERMISSION={" + denied + "}"}}
	home, _ := os.UserHomeDir()
	for _, base := range [][2]string{{"XDG_DATA_HOME", ".local/share"}, {"XDG_STATE_HOME", ".local/state"}, {"XDG_CONFIG_HOME", ".config"}} {
		l.Folders = append(l.Folders, filepath.Join(cmp.Or(os.Getenv(base[0]), filepath.Join(home, base[1])), "opencode"))
	}
	return l, nil
}
