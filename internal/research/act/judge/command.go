package judge

import (
	"errors"
	"os"
	"strings"
)

// Marker is set in a judge's environment, so that a hook in it can tell that assay started it.
const Marker = "ASSAY_JUDGE=1"

// A Command starts a judge.
type Command struct {
	Args []string
	// Isolated starts it in an empty folder, where no project's hooks, servers or instructions apply.
	Isolated bool
}

// Presets names the agents that ParseCommand knows.
func Presets() []string { return []string{"claude", "codex", "gemini"} }

// ParseCommand reads a preset's name, a program's path or a command line. As
// in git's settings, only a line that uses the shell's syntax needs a shell.
func ParseCommand(line string) (Command, error) {
	const instruction = "Follow the instructions on standard input, and reply with the JSON alone."
	switch line = strings.TrimSpace(line); line {
	case "":
		return Command{}, errors.New("the command is empty")
	case "claude":
		return Command{[]string{"claude", "-p", instruction, "--tools", "", "--safe-mode", "--strict-mcp-config",
			"--no-session-persistence", "--output-format", "json"}, true}, nil
	case "codex":
		return Command{[]string{"codex", "exec", "--sandbox", "read-only", "--ephemeral", "--skip-git-repo-check", "-"}, true}, nil
	case "gemini":
		return Command{[]string{"gemini", "-p", instruction, "--output-format", "json"}, true}, nil
	}
	if info, err := os.Stat(line); err == nil && info.Mode().IsRegular() {
		return Command{Args: []string{line}}, nil
	}
	if strings.ContainsAny(line, "|&;<>()$`\"'*?[#~=\n") || os.PathSeparator == '/' && strings.Contains(line, `\`) {
		return Command{Args: []string{"sh", "-c", line}}, nil
	}
	return Command{Args: strings.Fields(line)}, nil
}
