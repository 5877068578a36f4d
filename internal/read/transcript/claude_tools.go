package transcript

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

func claudeTool(name, result string) (Verb, string) {
	switch name {
	case "Bash":
		return Execute, ""
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		return Change, ""
	case "TaskOutput", "BashOutput", "AgentOutputTool":
		// TaskOutput fetches the output of a command or of an agent.
		if header, _, _ := strings.Cut(result, "<output>"); name == "BashOutput" || name == "TaskOutput" && strings.Contains(header, "<task_type>local_bash</task_type>") {
			return Poll, ""
		}
		return Poll, wordsDelegated
	case "Task", "Agent":
		return Delegate, wordsDelegated
	case "SendMessage":
		return Delegate, ""
	case "WebFetch":
		return Look, wordsPage
	case "WebSearch":
		return Look, wordsDigest
	case "ExitPlanMode", "TaskCreate", "TaskGet", "TaskList", "TodoRead":
		return Look, wordsPlan
	case "Read", "Grep", "Glob", "LS", "LSP", "NotebookRead", "ToolSearch", "TodoWrite", "TaskUpdate", "TaskStop",
		"KillShell", "KillBash", "Skill", "SlashCommand", "EnterPlanMode", "ListAgents", "AskUserQuestion":
		return Look, ""
	}
	return Unknown, ""
}

func claudeAction(call *Part, verb Verb) Action {
	type replacement struct {
		Old string `json:"old_string"`
		New string `json:"new_string"`
		All any    `json:"replace_all"`
	}
	var in struct {
		Command      jsontext.Value `json:"command"`
		Background   bool           `json:"run_in_background"`
		FilePath     string         `json:"file_path"`
		NotebookPath string         `json:"notebook_path"`
		lineRange
		Content any `json:"content"`
		replacement
		Edits        []replacement `json:"edits"`
		TaskID       string        `json:"task_id"`
		BashID       string        `json:"bash_id"`
		SubagentType string        `json:"subagent_type"`
		Isolation    string        `json:"isolation"`
	}
	if (verb != Look || call.Tool == "Read") && !call.decode(&in) {
		return Action{}
	}
	action := Action{Verb: verb, Background: in.Background}
	switch verb {
	case Execute:
		return action.running(in.Command)
	case Change:
		path := cmp.Or(in.FilePath, in.NotebookPath)
		switch {
		case path == "":
			return Action{}
		case in.Old != "" || in.New != "":
			in.Edits = []replacement{in.replacement}
		case len(in.Edits) == 0:
			text, _ := in.Content.(string)
			action.Edits = []Edit{{Path: path, New: text, Whole: true}}
		}
		for _, r := range in.Edits {
			action.Edits = append(action.Edits, Edit{Path: path, Old: r.Old, New: r.New, Everywhere: r.All == true})
		}
	case Poll:
		action.Job = cmp.Or(in.TaskID, in.BashID)
	case Delegate:
		action.ReadOnly = in.SubagentType == "Explore" || in.SubagentType == "Plan"
		action.Isolated, action.Resumes = in.Isolation != "", call.Tool == "SendMessage"
	default:
		action.Path, action.Entire = in.FilePath, in.isAllOf(in.FilePath)
	}
	return action
}

func claudeOutcome(o *Outcome, verb Verb, first string) {
	switch {
	case o.Failed && o.Exit == nil && isRefusal(first):
		o.Declined = true
	case verb == Poll:
		o.readTask()
	case verb == Execute:
		o.readBash(first)
	case verb == Look:
		o.Forked = strings.HasPrefix(first, "Skill ") && strings.Contains(first, "forked") || strings.Contains(o.Output, "\" completed (forked execution).\n")
	}
}

func (o *Outcome) readBash(first string) {
	_, id, _ := strings.Cut(first, "ID: ")
	switch {
	case o.Job != "":
		o.Exit, o.Unfinished, o.Output = nil, true, ""
	case id != "" && strings.HasPrefix(first, "Command ") && strings.Contains(first, "background"):
		id, _, _ = strings.Cut(id, " ")
		o.Job, o.Unfinished, o.Output = strings.TrimRight(id, ".)"), true, ""
	case !o.Failed:
		o.Exit = cmp.Or(o.Exit, new(0))
	default:
		if o.Exit != nil {
			_, o.Output, _ = strings.Cut(o.Output, "\n")
		}
		o.Unfinished = strings.Contains(o.Output, "Command timed out after") || strings.Contains(o.Output, "[Request interrupted by user") ||
			strings.Contains(o.Output, "Command was aborted")
	}
}

func (o *Outcome) readTask() {
	text := o.Output
	status := element(text, "status")
	o.Output, o.Exit = element(text, "output")+element(text, "stdout")+element(text, "stderr"), numberAfter(element(text, "exit_code"), "")
	o.Report = element(text, "result")
	o.Unfinished = status != "completed" && status != "failed"
}

// element returns the text of the first <name> element.
func element(text, name string) string {
	_, rest, _ := strings.Cut(text, "<"+name+">")
	inner, _, _ := strings.Cut(rest, "</"+name+">")
	return inner
}

// IsNotice reports whether a text is Claude Code's message that work in the background has ended.
func IsNotice(text string) bool {
	return strings.HasPrefix(text, "<task-notification>") || strings.HasPrefix(text, "<bash-notification>")
}

// Notice reads such a message.
func Notice(text string) (out Outcome, ok bool) {
	if !IsNotice(text) {
		return out, false
	}
	out.Job = cmp.Or(element(text, "task-id"), element(text, "shell-id"))
	summary := element(text, "summary")
	if at := strings.LastIndex(summary, "exit code "); at >= 0 {
		out.Exit = numberAfter(strings.TrimRight(summary[at:], ")."), "exit code ")
	}
	out.Unfinished, out.Report = out.Exit == nil, element(text, "result")
	return out, true
}
