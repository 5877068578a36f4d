package fixer

import (
	"os"
	"path/filepath"
	"slices"
)

// A preset starts an agent that reads its task from stdin and edits without asking.
type preset struct {
	name                 string
	args                 []string
	confined, unconfined []string // one of them follows args
	offline, browsing    []string // and then one of these
	last                 []string // after the user's own arguments
	state                []string // where it keeps its sign-in, from the home folder
	stateVariable        string   // names a folder that replaces state
}

func presets() []preset {
	const instruction = "Carry out the task on standard input."
	const editing, web = "Read,Edit,Write,Glob,Grep", "WebFetch,WebSearch"
	return []preset{{
		name: "claude",
		args: []string{"-p", instruction, "--permission-mode", "acceptEdits", "--safe-mode", "--strict-mcp-config", "--no-session-persistence"},
		// Reading is approved beforehand, since the sources lie outside the copy.
		offline:  []string{"--tools", editing, "--allowedTools", "Read,Glob,Grep"},
		browsing: []string{"--tools", editing + "," + web, "--allowedTools", "Read,Glob,Grep," + web},
		state:    []string{".claude", ".claude.json"}, stateVariable: "CLAUDE_CONFIG_DIR",
	}, {
		name: "codex",
		args: []string{"exec", "--ephemeral", "--skip-git-repo-check"},
		// Its own sandbox on Linux, bubblewrap, cannot start under Landlock, which then takes its place.
		confined:   []string{"--sandbox", "danger-full-access"},
		unconfined: []string{"--sandbox", "workspace-write"},
		offline:    []string{"-c", `web_search="disabled"`},
		browsing:   []string{"-c", `web_search="live"`, "-c", "sandbox_workspace_write.network_access=true"},
		last:       []string{"-"},
		state:      []string{".codex"}, stateVariable: "CODEX_HOME",
	}, {
		name:     "gemini",
		args:     []string{"-p", instruction, "--approval-mode", "auto_edit"},
		browsing: []string{"--allowed-tools", "web_fetch,google_web_search"},
		state:    []string{".gemini"},
	}}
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

func (p preset) command(confined, browse bool, extra []string) []string {
	sandbox, tools := p.unconfined, p.offline
	if confined {
		sandbox = p.confined
	}
	if browse {
		tools = p.browsing
	}
	return slices.Concat([]string{p.name}, p.args, sandbox, tools, extra, p.last)
}

// statePaths gives those of the agent's own files that exist.
func (p preset) statePaths(browse bool) (paths []string) {
	if dir := os.Getenv(p.stateVariable); dir != "" {
		paths = append(paths, dir)
	} else if home, err := os.UserHomeDir(); err == nil {
		for _, name := range p.state {
			paths = append(paths, filepath.Join(home, name))
		}
	}
	if browse {
		paths = append(paths, "/dev/shm") // a browser's shared memory
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !exists(path) })
}

// presetEnv moves an agent's scratch files to where it may write.
func presetEnv(temp string) []string {
	return []string{"CLAUDE_CODE_TMPDIR=" + temp, "XDG_CACHE_HOME=" + filepath.Join(temp, "cache")}
}
