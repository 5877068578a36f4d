package setup

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/read/tree"
)

// program is how settings name assay. They are shared, so they hold no path of one machine.
const program = "assay"

// Items lists what init installs for the agent.
func Items(a *host.Host, warnOnly bool) []Item {
	if a.Script != nil {
		return []Item{{"the " + a.Title + " plugin, with the hook and the MCP server", a.Settings, script{hooks{a, warnOnly}}}}
	}
	var server content = jsonServer{Type: a.ServerType, Command: program, Args: append([]string{"mcp"}, a.ServerFlags...)}
	if path.Ext(a.Servers) == ".toml" {
		server = tomlServer{}
	}
	return []Item{
		{"the " + a.Title + " hook", a.Settings, hooks{a, warnOnly}},
		{"the MCP server for " + a.Title, a.Servers, server},
	}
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
	*host.Host
	Sign string
}

// Find gives the agents that the repository's files show, or failing that those on this machine.
func Find(t *tree.Tree) []Sighting {
	var inRepository, byShared, onMachine []Sighting
	for _, a := range host.All() {
		marks := a.Marks
		if a.Home == "" {
			marks = append([]string{path.Dir(a.Settings)}, marks...)
		}
		own, shared, here := firstIn(t, marks...), firstIn(t, a.SharedMark), installed(a)
		switch {
		case own != "", shared != "" && here != "":
			inRepository = append(inRepository, Sighting{a, cmp.Or(own, shared)})
		case shared != "":
			byShared = append(byShared, Sighting{a, shared})
		case here != "":
			onMachine = append(onMachine, Sighting{a, here})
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
		if found, _ := fs.Glob(t.Root().FS(), name); len(found) > 0 { // the patterns are sound
			name = found[0]
		}
		if name != "" && t.Stat(name) != tree.Missing {
			return name
		}
	}
	return ""
}

func installed(a *host.Host) string {
	if info, err := os.Stat(a.UserFolder()); err == nil && info.IsDir() {
		return a.UserFolder()
	}
	if found, err := exec.LookPath(a.Name); err == nil {
		return found
	}
	return ""
}

// OnPath reports whether the command that init writes finds assay here.
func OnPath() bool {
	_, err := exec.LookPath(program)
	return err == nil
}
