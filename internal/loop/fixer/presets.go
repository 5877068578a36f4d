package fixer

import (
	"os"
	"path/filepath"
	"slices"
)

// A preset starts an agent that reads its task from stdin and edits its copy without asking.
// It lets the agent do nothing else that the agent would not do unasked in the real folder.
type preset struct {
	name          string
	launch        func(setting) (launch, error)
	state         []string // where it keeps its sign-in, from the home folder
	stateVariable string   // names a folder that replaces state
}

// A setting is where, and with what leave from the user, a preset runs in one round. Its paths are absolute.
type setting struct {
	root, dir     string // the repository, and the real folder in it
	copyDir, temp string
	browse        bool
	allowWrite    []string
	extra         []string // the user's own arguments
}

// A launch is how a preset's program is started.
type launch struct {
	args, env []string
	// ownSandbox says that the agent confines itself, and cannot under Landlock.
	ownSandbox bool
}

const instruction = "Carry out the task on standard input."

func presets() []preset {
	return []preset{
		{name: "claude", launch: launchClaude, state: []string{".claude", ".claude.json"}, stateVariable: "CLAUDE_CONFIG_DIR"},
		{name: "codex", launch: launchCodex, state: []string{".codex"}, stateVariable: "CODEX_HOME"},
		{name: "gemini", launch: launchGemini, state: []string{".gemini"}},
	}
}

// Presets names the agents that need no command line.
func Presets() (names []string) {
	for _, p := range presets() {
		names = append(names, p.name)
	}
	return names
}

func presetNamed(name string) (preset, bool) {
	for _, p := range presets() {
		if p.name == name {
			return p, true
		}
	}
	return preset{}, false
}

// statePaths gives those of the agent's own files that exist.
func (p preset) statePaths() (paths []string) {
	if dir := os.Getenv(p.stateVariable); dir != "" {
		paths = append(paths, dir)
	} else if home, err := os.UserHomeDir(); err == nil {
		for _, name := range p.state {
			paths = append(paths, filepath.Join(home, name))
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !exists(path) })
}
