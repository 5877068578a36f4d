package judge

import (
	"errors"
	"os"
	"strings"

	"github.com/assay-dev/assay/internal/sys/fspath"
)

// Marker is set in a judge's environment, so that a hook in it can tell that assay started it.
const Marker = "ASSAY_JUDGE=1"

// A Command starts a judge.
type Command struct {
	Args []string
	Env  []string // beside assay's own
	// Isolated starts it in an empty folder, where no project's hooks, servers or instructions apply.
	Isolated bool
}

// Instruction is the prompt for an agent that needs one on its command line.
const Instruction = "Follow the instructions on standard input, and reply with the JSON alone."

// ParseCommand reads a program's path or a command line. As in git's settings,
// only a line that uses the shell's syntax needs a shell.
func ParseCommand(line string) (Command, error) {
	if line = strings.TrimSpace(line); line == "" {
		return Command{}, errors.New("the command is empty")
	}
	if fspath.IsFile(line) {
		return Command{Args: []string{line}}, nil
	}
	if strings.ContainsAny(line, "|&;<>()$`\"'*?[#~=\n") || os.PathSeparator == '/' && strings.Contains(line, `\`) {
		return Command{Args: []string{"sh", "-c", line}}, nil
	}
	return Command{Args: strings.Fields(line)}, nil
}
