package setup

import (
	"cmp"
	"os"
	"os/exec"
	"path"
	"path/filepath"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/read/tree"
)

// program is how settings name assay. They are shared, so they hold no path of one machine.
const program = "assay"

// An Agent is a host, with what init and doctor need beyond its hooks.
type Agent struct {
	watch.Host
	habits
}

type habits struct {
	marks        []string // files in a repository that show its use, beside its folder
	sharedMark   string   // one that other agents read too
	servers      string   // the repository's file of MCP servers
	serverType   string   // the "type" of a local server, if the agent wants one
	serverFlags  []string // for an agent that starts its servers outside the repository
	homeVariable string   // names the user's settings folder
	baseVariable string   // names the folder that holds that one
	transcripts  string   // in the user's folder; "" if assay cannot read them
	comments     bool     // its JSON may hold comments
}

func habitsOf(name string) habits {
	switch name {
	case "claude":
		return habits{marks: []string{"CLAUDE.md", "CLAUDE.local.md"}, servers: ".mcp.json", serverType: "stdio",
			homeVariable: "CLAUDE_CONFIG_DIR", transcripts: "projects"}
	case "codex":
		return habits{sharedMark: "AGENTS.md", servers: ".codex/config.toml", homeVariable: "CODEX_HOME", transcripts: "sessions"}
	case "gemini":
		return habits{marks: []string{"GEMINI.md"}, servers: ".gemini/settings.json", baseVariable: "GEMINI_CLI_HOME", comments: true}
	}
	return habits{marks: []string{".cursorrules"}, servers: ".cursor/mcp.json", serverType: "stdio",
		serverFlags: []string{"--root", "${workspaceFolder}"}, comments: true}
}

// Agents lists every agent that assay can be wired into.
func Agents() (all []Agent) {
	for _, host := range watch.Hosts() {
		all = append(all, Agent{host, habitsOf(host.Name)})
	}
	return all
}

// Items lists what init installs for the agent.
func (a Agent) Items(warnOnly bool) []Item {
	var server content = jsonServer{Type: a.serverType, Command: program, Args: append([]string{"mcp"}, a.serverFlags...)}
	if path.Ext(a.servers) == ".toml" {
		server = tomlServer{}
	}
	return []Item{
		{"the " + a.Title + " hook", a.Settings, hooks{a.Host, warnOnly}},
		{"the MCP server for " + a.Title, a.servers, server},
	}
}

// userFolder holds the user's own settings. It is "" if there is no home folder.
func (a Agent) userFolder() string {
	if dir := os.Getenv(a.homeVariable); dir != "" {
		return dir
	}
	home, _ := os.UserHomeDir()
	if home = cmp.Or(os.Getenv(a.baseVariable), home); home == "" {
		return ""
	}
	return filepath.Join(home, path.Dir(a.Settings))
}

// HoldsUserSettings reports whether a root's settings are the user's own, for all projects.
func HoldsUserSettings(t *tree.Tree) bool {
	home, _ := os.UserHomeDir()
	homeInfo, _ := os.Stat(home)
	rootInfo, _ := os.Stat(t.Dir())
	return os.SameFile(homeInfo, rootInfo)
}

// A Sighting is an agent in use, and what shows it.
type Sighting struct {
	Agent
	Sign string
}

// Find gives the agents that the repository's files show, or failing that those on this machine.
func Find(t *tree.Tree) []Sighting {
	var inRepository, byShared, onMachine []Sighting
	for _, a := range Agents() {
		own, shared, installed := firstIn(t, append([]string{path.Dir(a.Settings)}, a.marks...)...), firstIn(t, a.sharedMark), a.installed()
		switch {
		case own != "", shared != "" && installed != "":
			inRepository = append(inRepository, Sighting{a, cmp.Or(own, shared)})
		case shared != "":
			byShared = append(byShared, Sighting{a, shared})
		case installed != "":
			onMachine = append(onMachine, Sighting{a, installed})
		}
	}
	if len(inRepository) > 0 {
		return inRepository
	}
	if len(onMachine) > 0 {
		return onMachine
	}
	return byShared
}

func firstIn(t *tree.Tree, names ...string) string {
	for _, name := range names {
		if name != "" && t.Stat(name) != tree.Missing {
			return name
		}
	}
	return ""
}

func (a Agent) installed() string {
	if info, err := os.Stat(a.userFolder()); err == nil && info.IsDir() {
		return a.userFolder()
	}
	if found, err := exec.LookPath(a.Program); err == nil {
		return found
	}
	return ""
}

// OnPath reports whether the command that init writes finds assay here.
func OnPath() bool {
	_, err := exec.LookPath(program)
	return err == nil
}
