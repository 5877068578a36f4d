package host

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/research/act/judge"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// gemini follows docs/hooks/reference.md in https://github.com/google-gemini/gemini-cli.
var gemini = Host{
	Name: "gemini", Title: "Gemini CLI",
	Events: []Wiring{
		{Event: "BeforeAgent", Moment: watch.Start},
		{Event: "AfterTool", Moment: watch.Edit, Matcher: "write_file|replace"},
		{Event: "AfterAgent", Moment: watch.Stop},
	},
	Read: readGemini,
	Answer: func(m watch.Moment, toAgent, toUser string) any {
		return decide(m, toAgent, toUser, "deny", "AfterTool")
	},

	Settings: ".gemini/settings.json", Timeout: 1000 * timeout, Comments: true, Servers: ".gemini/settings.json",
	Switches: func(decode Decode) []Switch {
		var s struct {
			Hooks struct {
				Enabled  *bool    `json:"enabled"`
				Disabled []string `json:"disabled"`
			} `json:"hooksConfig"`
		}
		decode(&s)
		return []Switch{{Key: "hooksConfig.enabled", Value: s.Hooks.Enabled}, {Key: "hooksConfig.disabled", Names: s.Hooks.Disabled}}
	},
	Extension: "extensions/assay", RootOnly: true,
	Note:  "Gemini CLI runs these hooks only if it starts in this folder, not in a subfolder, and once you have trusted the folder: answer its question when it starts.",
	Marks: []string{"GEMINI.md"}, ProjectVariable: "GEMINI_PROJECT_DIR", BaseVariable: "GEMINI_CLI_HOME",

	Fixer: &fixer.Preset{Program: "gemini", Launch: launchGemini, State: []string{".gemini"}},
	// The judge starts in an empty folder of assay's own, which nobody can have trusted.
	Judge: []string{"-p", judge.Instruction, "--skip-trust", "--output-format", "json"},
}

func readGemini(decode Decode) (Input, watch.Event) {
	var in struct {
		Input
		Response     string         `json:"prompt_response"`
		ToolResponse jsontext.Value `json:"tool_response"`
	}
	decode(&in)
	event := watch.Event{Transcript: in.Transcript, Message: in.Response, WholeTurn: true}
	// AfterTool also follows a tool that failed.
	var response struct {
		Error jsontext.Value `json:"error"`
	}
	if json.Unmarshal(in.ToolResponse, &response, jsonopt.Tolerant) != nil || response.Error == nil || response.Error.Kind() == 'n' {
		event.Edits = in.edits("write_file", "replace")
	}
	return in.Input, event
}

const geminiOffline = `[[rule]]
toolName = ["web_fetch", "google_web_search"]
decision = "deny"
priority = 999
`

// launchGemini approves edits. That mode approves web_fetch too, so a policy takes it back.
func launchGemini(s fixer.Setting) (fixer.Launch, error) {
	l := fixer.Launch{Args: []string{"-p", fixer.Instruction}}
	if !s.Browse {
		policy := filepath.Join(s.Temp, "offline.toml")
		if err := os.WriteFile(policy, []byte(geminiOffline), 0o600); err != nil {
			return fixer.Launch{}, err
		}
		l.Args = append(l.Args, "--admin-policy", policy) // --policy would replace the user's own
	}
	l.Args = append(append(l.Args, "--approval-mode", "auto_edit"), s.Extra...)
	const trust = "GEMINI_CLI_TRUST_WORKSPACE"
	if os.Getenv(trust) == "" && geminiTrusts(s.Dir) {
		l.Env = []string{trust + "=true"}
	}
	return l, nil
}

// geminiTrusts reports whether the user has trusted a folder, and so its copy. As in Gemini CLI, the longest rule decides.
func geminiTrusts(dir string) (trusted bool) {
	home, _ := os.UserHomeDir()
	standard := filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini", "trustedFolders.json")
	data, err := os.ReadFile(cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), standard))
	var rules map[string]string
	if err != nil || json.Unmarshal(data, &rules) != nil {
		return false
	}
	longest := 0
	for written, level := range rules {
		folder := written
		if level == "TRUST_PARENT" {
			folder = filepath.Dir(written)
		}
		trusts := level == "TRUST_FOLDER" || level == "TRUST_PARENT"
		folder, err := fspath.Real(folder)
		if _, inside := fspath.Under(folder, dir); err == nil && inside && (len(written) > longest || len(written) == longest && !trusts) {
			longest, trusted = len(written), trusts
		}
	}
	return trusted
}
