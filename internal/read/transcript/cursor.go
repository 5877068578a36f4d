package transcript

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// Cursor writes a role and a message on each line. It records its calls, with no ID, and none of their results.
const Cursor Agent = "cursor"

var cursor = dialect{agent: Cursor, owns: isCursor, read: readCursor, tool: cursorTool, action: cursorAction, outcome: claudeOutcome, omitsDir: true}

func isCursor(e *envelope) bool {
	return e.Type == "turn_ended" && e.UUID == "" || e.Type == "" && (e.Role == "user" || e.Role == "assistant") && e.Message.Content != nil
}

func readCursor(record *Record, e *envelope) error {
	if record.Type != "" {
		return nil
	}
	role, _ := e.Role.(string)
	record.Type = role
	readClaudeMessage(record, Role(role), e.Message)
	for i := range record.Parts {
		switch part := &record.Parts[i]; {
		case part.Kind == ToolCall && part.CallID == "":
			part.CallID, part.NoResult = strconv.FormatInt(record.Offset, 10)+"-"+strconv.Itoa(i), true
		case part.Kind == Text && record.Role == User:
			record.Time = cmp.Or(cursorTime(element(part.Text, "timestamp")), record.Time)
			part.Text = cmp.Or(strings.TrimSpace(element(part.Text, "user_query")), part.Text)
		case part.Kind == Text:
			part.Text = strings.TrimSuffix(part.Text, "[REDACTED]") // it stands for the model's thinking
		}
	}
	return nil
}

// cursorTime turns "Friday, Jul 31, 2026, 5:10 PM (UTC-5)" into RFC 3339, or gives "".
func cursorTime(text string) string {
	local, zone, _ := strings.Cut(strings.TrimSuffix(text, ")"), " (UTC")
	at, err := time.Parse("Monday, Jan 2, 2006, 3:04 PM", local)
	if err != nil {
		return ""
	}
	hours, minutes, _ := strings.Cut(cmp.Or(zone, "0"), ":")
	ahead, err := time.ParseDuration(hours + "h" + cmp.Or(minutes, "0") + "m")
	if err != nil {
		return ""
	}
	return at.Add(-ahead).Format(time.RFC3339)
}

// cursorTool leaves the tools that it shares with Claude Code to that dialect, but for those with other arguments.
func cursorTool(name, _ string) (Verb, string) {
	switch name {
	case "Shell":
		return Execute, ""
	case "StrReplace", "Write", "Delete", "ApplyPatch", "EditNotebook":
		return Change, ""
	case "Subagent":
		return Delegate, wordsDelegated
	case "ReadFile", "SemanticSearch", "rg", "AskQuestion", "CreatePlan", "SwitchMode", "Await", "AwaitShell":
		return Look, ""
	}
	return Unknown, ""
}

func cursorAction(call *Part, verb Verb) Action {
	var in struct {
		Command  jsontext.Value `json:"command"`
		Dir      string         `json:"working_directory"`
		Path     string         `json:"path"`
		Notebook string         `json:"target_notebook"`
		Old      string         `json:"old_string"`
		New      string         `json:"new_string"`
		Patch    string         `json:"patch"`
		Text     string         `json:"contents"`
	}
	if call.Input.Kind() == '"' {
		in.Patch = outputText(call.Input)
	} else if !call.decode(&in) {
		return Action{}
	}
	path := cmp.Or(in.Path, in.Notebook)
	switch {
	case verb == Execute:
		return Action{Verb: verb, Dir: in.Dir}.running(in.Command)
	case verb != Change:
		return Action{Verb: verb, Path: path}
	case path != "":
		return Action{Verb: verb, Edits: []Edit{{Path: path, Old: in.Old, New: in.New + in.Text, Whole: in.Old == "" && in.New == "", Removed: call.Tool == "Delete"}}}
	}
	if edits := readPatch(in.Patch, ""); len(edits) > 0 {
		return Action{Verb: verb, Edits: edits}
	}
	return Action{}
}
