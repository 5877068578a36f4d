package transcript

import (
	"strconv"
	"strings"
)

// attribute records which tool gave a result, and what follows from that.
func (p *Part) attribute(tool string) {
	p.Tool = tool
	switch tool {
	case "Task", "Agent", "AgentOutputTool", "spawn_agent", "wait", "wait_agent", "close_agent", "resume_agent":
		p.ModelWords = wordsDelegated
	case "TaskOutput":
		// It also fetches the output of a command that runs in the background.
		if header, _, _ := strings.Cut(p.Text, "<output>"); !strings.Contains(header, "<task_type>local_bash</task_type>") {
			p.ModelWords = wordsDelegated
		}
	case "WebFetch", "WebSearch":
		p.ModelWords = wordsDigest
	case "ExitPlanMode", "TaskCreate", "TaskGet", "TaskList", "TodoRead":
		p.ModelWords = wordsPlan
	}
}

// numberAfter reads the integer that follows prefix on the first line of text.
func numberAfter(text, prefix string) *int {
	line, _, _ := strings.Cut(text, "\n")
	digits, ok := strings.CutPrefix(line, prefix)
	if !ok {
		return nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(digits))
	if err != nil {
		return nil
	}
	return &n
}
