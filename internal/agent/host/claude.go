package host

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/act/judge"
)

// claude follows https://code.claude.com/docs/en/hooks.
var claude = Host{
	Name: "claude", Title: "Claude Code",
	Events: []Wiring{
		{Event: "UserPromptSubmit", Moment: watch.Start},
		{Event: "PostToolUse", Moment: watch.Edit, Matcher: "Edit|MultiEdit|Write"},
		{Event: "Stop", Moment: watch.Stop},
	},
	Read: func(decode Decode) (in Input, _ watch.Event) {
		decode(&in)
		return in, watch.Event{Project: os.Getenv("CLAUDE_PROJECT_DIR"), Transcript: in.Transcript, Message: in.LastMessage, Edits: in.edits("Edit", "MultiEdit", "Write")}
	},
	Answer: func(m watch.Moment, toAgent, toUser string) any {
		return decide(m, toAgent, toUser, "block", "PostToolUse")
	},

	Settings: claudeSettings, LocalSettings: claudeLocalSettings, Timeout: timeout, Servers: ".mcp.json", ServerType: "stdio",
	Switches: disablesAll, Plugin: claudePlugin, RootOnly: true,
	Note:  "Claude Code runs these hooks only if it starts in this folder, not in a subfolder. When it asks about the MCP server \"assay\", choose to use it: the default is no.",
	Marks: []string{"CLAUDE.md", "CLAUDE.local.md"}, ProjectVariable: "CLAUDE_PROJECT_DIR", HomeVariable: "CLAUDE_CONFIG_DIR",

	Fixer: &fixer.Preset{Program: "claude", Launch: launchClaude, State: []string{".claude", ".claude.json"}, StateVariable: "CLAUDE_CONFIG_DIR"},
	Judge: []string{"-p", judge.Instruction, "--tools", "", "--safe-mode", "--strict-mcp-config", "--no-session-persistence", "--output-format", "json"},
}

const claudeSettings, claudeLocalSettings = ".claude/settings.json", ".claude/settings.local.json"

func disablesAll(decode Decode) []Switch {
	var s struct {
		Off *bool `json:"disableAllHooks"`
	}
	decode(&s)
	return []Switch{{Key: "disableAllHooks", Value: s.Off, Off: true}}
}

func claudePlugin(decode Decode) *bool {
	var s struct {
		Plugins struct {
			Assay *bool `json:"assay@assay"`
		} `json:"enabledPlugins"`
	}
	decode(&s)
	return s.Plugins.Assay
}

// launchClaude gives Claude Code its file tools alone. Beyond the copy it may read the repository, as it may when started there.
func launchClaude(s fixer.Setting) (fixer.Launch, error) {
	tools, allowed := "Read,Edit,Write,Glob,Grep", []string{"Read(" + claudePath(s.Root) + "/**)"}
	if s.Browse {
		tools, allowed = tools+",WebFetch,WebSearch", append(allowed, "WebFetch", "WebSearch")
	}
	denied, err := claudeDenials(s)
	if err != nil {
		return fixer.Launch{}, err
	}
	args := append([]string{"-p", fixer.Instruction, "--tools", tools, "--allowedTools"}, allowed...)
	if len(denied) > 0 {
		args = append(append(args, "--disallowedTools"), denied...)
	}
	args = append(args, "--permission-mode", "acceptEdits", "--safe-mode", "--strict-mcp-config", "--no-session-persistence")
	return fixer.Launch{Args: append(args, s.Extra...), Env: []string{"CLAUDE_CODE_TMPDIR=" + s.Temp}}, nil
}

// claudePath spells an absolute path as a permission rule does: //home/a, or //c/Users/a.
func claudePath(dir string) string {
	volume := filepath.VolumeName(dir)
	return "/" + path.Join("/", strings.ToLower(strings.TrimSuffix(filepath.ToSlash(volume), ":")), filepath.ToSlash(dir[len(volume):]))
}

// claudeDenials carries over what the project's settings deny or ask about, since Claude Code does not find them from the copy.
func claudeDenials(s fixer.Setting) (rules []string, err error) {
	project, err := tree.Open(s.Root)
	if err != nil {
		return nil, err
	}
	defer project.Close()
	for _, name := range []string{claudeSettings, claudeLocalSettings} {
		var settings struct {
			Permissions struct {
				Deny []string `json:"deny"`
				Ask  []string `json:"ask"`
			} `json:"permissions"`
		}
		file, err := project.Read(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil || strings.TrimSpace(file.Text) != "" && json.Unmarshal([]byte(file.Text), &settings) != nil {
			return nil, fmt.Errorf("%s cannot be read as JSON settings, so what it denies to the fixer is not known", name)
		}
		for _, rule := range slices.Concat(settings.Permissions.Deny, settings.Permissions.Ask) {
			rules = append(rules, anchored(rule, s)...)
		}
	}
	return rules, nil
}

// anchored makes a rule of the project mean the same files, in the repository and in the copy.
func anchored(rule string, s fixer.Setting) []string {
	tool, pattern, _ := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	switch {
	case !slices.Contains([]string{"Read", "Edit", "Write", "Glob", "Grep", "WebFetch", "WebSearch"}, tool):
		return nil // the preset has no such tool
	case pattern == "", strings.HasPrefix(tool, "Web"), strings.HasPrefix(pattern, "//"), strings.HasPrefix(pattern, "~/"):
		return []string{rule}
	}
	if pattern = strings.TrimPrefix(pattern, "./"); !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		pattern = "**/" + pattern // as in .gitignore, a bare name stands at any depth
	}
	pattern = strings.TrimPrefix(pattern, "/")
	under := func(dir, pattern string) string { return tool + "(" + claudePath(dir) + "/" + pattern + ")" }
	rules := []string{under(s.Root, pattern)}
	folder, _ := filepath.Rel(s.Root, s.Dir)
	for name := range strings.SplitSeq(filepath.ToSlash(folder), "/") {
		first, rest, _ := strings.Cut(pattern, "/")
		if name == "." || first == "**" {
			break
		}
		if matches, _ := path.Match(first, name); !matches {
			return rules
		}
		if pattern = rest; rest == "" {
			pattern = "**"
		}
	}
	return append(rules, under(s.CopyDir, pattern))
}
