package fixer

import (
	"os"
	"path/filepath"
	"slices"
)

// A Preset starts an agent that reads its task from stdin and edits its copy without asking.
// It lets the agent do nothing else that the agent would not do unasked in the real folder.
type Preset struct {
	Program       string
	Launch        func(Setting) (Launch, error)
	State         []string // where it keeps its sign-in, from the home folder
	StateVariable string   // names a folder that replaces State
}

// A Setting is where, and with what leave from the user, a preset runs in one round. Its paths are absolute.
type Setting struct {
	Root, Dir     string // the repository, and the real folder in it
	CopyDir, Temp string
	Browse        bool
	AllowWrite    []string
	Extra         []string // the user's own arguments
}

// A Launch is how a preset's program is started.
type Launch struct {
	Args, Env []string
	Folders   []string // of the agent's own, which it must be able to write and which may not exist yet
	// OwnSandbox says that the agent confines itself, and cannot under Landlock.
	OwnSandbox bool
}

// Instruction is the prompt for an agent that needs one on its command line.
const Instruction = "Carry out the task on standard input."

// statePaths gives those of the agent's own files that exist.
func (p *Preset) statePaths() (paths []string) {
	if dir := os.Getenv(p.StateVariable); dir != "" {
		paths = append(paths, dir)
	} else if home, err := os.UserHomeDir(); err == nil {
		for _, name := range p.State {
			paths = append(paths, filepath.Join(home, name))
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !exists(path) })
}
