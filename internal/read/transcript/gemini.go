package transcript

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// Gemini is Gemini CLI, which writes a header and then messages, each again whenever one of its tool calls moves on.
// Older versions keep the header and the messages in one object.
const Gemini Agent = "gemini-cli"

var gemini = dialect{
	agent: Gemini, owns: isGemini, read: readGemini, unfold: unfoldGemini, tool: geminiTool, action: geminiAction, outcome: geminiOutcome,
	injected: []string{"<session_context>", "System: Please continue."}, helperFile: geminiHelperFile, rewrites: true, omitsDir: true,
}

// geminiRecord leaves its members undecoded, since other dialects use the names in other ways.
type geminiRecord struct {
	ProjectHash jsontext.Value `json:"projectHash"`
	Model       any            `json:"model"`
	Kind        any            `json:"kind"`
	MessageID   jsontext.Value `json:"id"`
	Content     jsontext.Value `json:"content"`
	ToolCalls   jsontext.Value `json:"toolCalls"`
}

type geminiCall struct {
	ID     string         `json:"id"`
	Name   string         `json:"name"`
	Args   jsontext.Value `json:"args"`
	Status string         `json:"status"`
	Result jsontext.Value `json:"result"`
	Helper string         `json:"agentId"`
}

func isGemini(e *envelope) bool {
	if e.Type == "" {
		return e.ProjectHash != nil
	}
	return e.MessageID != nil && e.UUID == "" && e.Message.Content == nil &&
		(e.Type == "gemini" || e.Type == "user" && e.Content != nil || e.ToolCalls != nil)
}

func unfoldGemini(header *Record, e *envelope) (elements, stepReader) {
	if e.Type != "" {
		return elements{}, nil
	}
	header.Subagent = e.Kind == "subagent"
	return e.Messages, func(record *Record, message jsontext.Value) error {
		var e envelope
		if err := json.Unmarshal(message, &e, jsonopt.Tolerant); err != nil {
			return err
		}
		record.Type = e.Type
		record.Time, _ = e.Timestamp.(string)
		return readGemini(record, &e)
	}
}

func readGemini(record *Record, e *envelope) error {
	switch record.Type {
	case "info", "warning", "error": // what the program showed the user
		return nil
	case "user":
		record.Role = User
	case "gemini":
		record.Role = Assistant
		record.Model, _ = e.Model.(string)
	default:
		record.Unknown = unknownType
		return nil
	}
	if text, ok := geminiText(e.Content); !ok {
		record.Unknown = unknownMessage
	} else if text != "" {
		record.Parts = []Part{spoken(record.Role, text)}
	}
	if e.ToolCalls == nil {
		return nil
	}
	var calls []geminiCall
	if err := json.Unmarshal(e.ToolCalls, &calls, jsonopt.Tolerant); err != nil {
		return err
	}
	for _, c := range calls {
		record.Parts = append(record.Parts, Part{Kind: ToolCall, CallID: c.ID, Tool: c.Name, Input: c.Args, ModelWords: wordsCall})
		if c.Status == "success" || c.Status == "error" || c.Status == "cancelled" {
			text, relayed := c.output()
			record.Parts = append(record.Parts, Part{Kind: ToolResult, CallID: c.ID, Text: text, Failed: c.Status != "success"})
			record.Relayed += relayed
		}
		if c.Helper != "" {
			record.Helpers = append(record.Helpers, Helper{c.Helper, c.ID})
		}
	}
	return nil
}

// geminiText reads a string or a list of parts. The parts that hold results repeat what toolCalls has.
func geminiText(value jsontext.Value) (text string, ok bool) {
	if value.Kind() == '"' {
		return outputText(value), true
	}
	var parts []struct {
		Text    string `json:"text"`
		Thought bool   `json:"thought"`
	}
	ok = json.Unmarshal(value, &parts, jsonopt.Tolerant) == nil
	var all strings.Builder
	for _, part := range parts {
		if !part.Thought {
			all.WriteString(part.Text)
		}
	}
	return all.String(), ok
}

// output gives the tool's own words, and what a hook added to them.
func (c *geminiCall) output() (text, relayed string) {
	var parts []struct {
		Function struct {
			Response struct {
				Output string `json:"output"`
				Error  string `json:"error"`
			} `json:"response"`
		} `json:"functionResponse"`
	}
	if json.Unmarshal(c.Result, &parts, jsonopt.Tolerant) != nil || len(parts) == 0 {
		return outputText(c.Result), ""
	}
	text = cmp.Or(parts[0].Function.Response.Output, parts[0].Function.Response.Error)
	if rest, added := strings.CutSuffix(text, "</hook_context>"); added {
		if at := strings.LastIndex(rest, "\n\n<hook_context>"); at >= 0 {
			text, relayed = rest[:at], strings.TrimPrefix(rest[at:], "\n\n<hook_context>")+"\n"
		}
	}
	if inner, wrapped := strings.CutPrefix(text, "<untrusted_context>\n"); wrapped {
		text = strings.TrimSuffix(inner, "\n</untrusted_context>")
	}
	return text, relayed
}

func geminiHelperFile(session, id string) (folder string, patterns []string) {
	return filepath.Dir(session), []string{"*/" + id + ".jsonl"}
}

func geminiTool(name, _ string) (Verb, string) {
	switch name {
	case "run_shell_command":
		return Execute, ""
	case "replace", "write_file":
		return Change, ""
	case "invoke_agent", "delegate_to_agent", "codebase_investigator":
		return Delegate, wordsDelegated
	case "web_fetch":
		return Look, wordsPage
	case "google_web_search":
		return Look, wordsDigest
	case "write_todos", "exit_plan_mode", "update_topic", "complete_task", "tracker_create_task", "tracker_update_task", "tracker_get_task",
		"tracker_list_tasks", "tracker_add_dependency", "tracker_visualize":
		return Look, wordsPlan
	case "read_file", "read_many_files", "list_directory", "glob", "grep_search", "search_file_content", "save_memory", "get_internal_docs", "activate_skill", "ask_user",
		"enter_plan_mode", "read_mcp_resource", "list_mcp_resources":
		return Look, ""
	}
	return Unknown, ""
}

// geminiAction reads the tools for files as Claude Code's, whose arguments they share.
func geminiAction(call *Part, verb Verb) Action {
	var in struct {
		Command    jsontext.Value `json:"command"`
		Dir        string         `json:"dir_path"`
		Background bool           `json:"is_background"`
		FilePath   string         `json:"file_path"`
		lineRange
		OlderDir string `json:"directory"`
	}
	switch {
	case verb == Change:
		return claudeAction(call, verb)
	case !call.decode(&in):
		return Action{}
	case verb == Execute:
		return Action{Verb: verb, Dir: cmp.Or(in.Dir, in.OlderDir), Background: in.Background}.running(in.Command)
	}
	return Action{Verb: verb, Path: in.FilePath, Entire: in.isAllOf(in.FilePath)}
}

func geminiOutcome(o *Outcome, verb Verb, first string) {
	switch {
	case o.Failed && isRefusal(first):
		o.Declined = true
	case verb != Execute:
	case strings.HasPrefix(first, "Command ") && (strings.Contains(first, "cancelled") || strings.Contains(first, "background")), strings.HasPrefix(first, "[Operation Cancelled]"):
		o.Unfinished = true
	default:
		o.readShellReport()
	}
}

// readShellReport takes the lines about the process off the end of its output. Today they give a status only if it is not 0,
// so none means 0 only if the last of them is where it belongs.
func (o *Outcome) readShellReport() {
	text, whole := strings.CutPrefix(o.Output, "Output: ")
	if _, rest, found := strings.Cut(text, "\nDirectory: "); found && strings.HasPrefix(text, "Command: ") { // older versions repeat the call
		_, text, _ = strings.Cut(rest, "\nOutput: ")
	}
	whole = whole && strings.HasPrefix(text[strings.LastIndexByte(text, '\n')+1:], "Process Group PGID: ")
	for {
		at := strings.LastIndexByte(text, '\n')
		name, value, _ := strings.Cut(text[at+1:], ": ")
		if at < 0 || name != "Process Group PGID" && name != "Background PIDs" && name != "Signal" && (name != "Error" || value != "(none)") && (name != "Exit Code" || o.Exit != nil) {
			break
		}
		if text = text[:at]; name == "Exit Code" {
			o.Exit = numberAfter(value, "")
		}
		o.Unfinished = o.Unfinished || name == "Signal" && value != "(none)"
	}
	if o.Output = text; text == "(empty)" {
		o.Output = ""
	}
	if whole && !o.Failed && !o.Unfinished {
		o.Exit = cmp.Or(o.Exit, new(0))
	}
}
