package transcript

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// Copilot is GitHub Copilot CLI, which writes a log of events, those of its delegated agents among them.
// Its package describes them in schemas/session-events.schema.json.
const Copilot Agent = "copilot-cli"

var copilot = dialect{
	agent: Copilot, owns: isCopilot, read: readCopilot, tool: copilotTool, action: plainAction, outcome: copilotOutcome,
	injected: []string{"<system_notification>", "<system_reminder>"},
}

type copilotRecord struct {
	PreviousEvent jsontext.Value `json:"parentId"`
	Subagent      jsontext.Value `json:"agentId"`
}

// copilotData has the members of the events that are steps of a session.
type copilotData struct {
	Content   *string `json:"content"`
	Reasoning string  `json:"reasoningText"`
	Source    string  `json:"source"` // of a message that the user did not type
	Summary   string  `json:"summary"`
	Compacted string  `json:"summaryContent"`

	Model    any `json:"model"`
	Selected any `json:"selectedModel"`

	Dir     string `json:"cwd"`
	Context struct {
		Dir string `json:"cwd"`
	} `json:"context"`

	Call      string         `json:"toolCallId"`
	By        string         `json:"parentToolCallId"`
	Tool      string         `json:"toolName"`
	Arguments jsontext.Value `json:"arguments"`
	Success   bool           `json:"success"` // true of a command that failed, too
	Result    struct {
		Content string `json:"content"`
	} `json:"result"`
	Error jsontext.Value `json:"error"`
	Shell struct {
		Exit *int `json:"exitCode"`
	} `json:"shellExecution"`

	Kind struct {
		Shell string `json:"shellId"`
		Exit  *int   `json:"exitCode"`
	} `json:"kind"`
}

var copilotSteps = map[string]func(*Record, *copilotData){
	"session.start":           func(r *Record, d *copilotData) { r.Header, r.Dir = true, d.Context.Dir },
	"session.resume":          func(r *Record, d *copilotData) { r.Dir = d.Context.Dir },
	"session.context_changed": func(r *Record, d *copilotData) { r.Dir = d.Dir },
	"user.message":            readCopilotPrompt,
	"assistant.message":       readCopilotMessage,
	"tool.execution_start":    readCopilotCall,
	"tool.user_requested":     readCopilotCall,
	"tool.execution_complete": readCopilotResult,
	"system.notification":     readCopilotNotice,
	// On autopilot, this takes the place of the last message.
	"session.task_complete": func(r *Record, d *copilotData) { r.Role, r.Parts = Assistant, []Part{spoken(Assistant, d.Summary)} },
	// The steps that it sums up stay in the log.
	"session.compaction_complete": func(r *Record, d *copilotData) {
		r.Parts = []Part{{Kind: Summary, Text: d.Compacted, ModelWords: wordsSummary}}
	},
}

func isCopilot(e *envelope) bool {
	return e.Type != "" && e.UUID == "" && e.Data != nil && e.MessageID != nil && (e.PreviousEvent != nil || copilotSteps[e.Type] != nil)
}

func readCopilot(record *Record, e *envelope) error {
	read := copilotSteps[record.Type]
	if read == nil {
		record.Unfamiliar = !isCopilotBookkeeping(record.Type)
		return nil
	}
	var data copilotData
	if err := json.Unmarshal(e.Data, &data, jsonopt.Tolerant); err != nil {
		return err
	}
	record.Delegated, record.DelegatedBy = e.Subagent.Kind() == '"' || data.By != "", data.By
	if record.Model, _ = data.Model.(string); record.Model == "" {
		record.Model, _ = data.Selected.(string)
	}
	read(record, &data)
	return nil
}

func isCopilotBookkeeping(eventType string) bool {
	subject, _, _ := strings.Cut(eventType, ".")
	return slices.Contains([]string{
		"session", "hook", "permission", "subagent", "skill", "model", "mcp", "sandbox", "abort", "agent", "tool_search", "user_input",
		"human_response", "exit_plan_mode", "prompt_cache_break",
	}, subject) || slices.Contains([]string{
		"system.message", "assistant.turn_start", "assistant.turn_end", "assistant.turn_retry", "assistant.reasoning", "assistant.intent", "assistant.usage",
	}, eventType)
}

func readCopilotPrompt(record *Record, d *copilotData) {
	if d.Content == nil {
		record.Unknown = unknownMessage
		return
	}
	part := spoken(User, *d.Content)
	if record.Role = User; record.Delegated {
		part.ModelWords = wordsPrompt
	} else if d.Source != "" && d.Source != "user" && !strings.HasPrefix(d.Source, "command") && !strings.HasPrefix(d.Source, "schedule") {
		record.Role = System
	}
	record.Parts = []Part{part}
}

// readCopilotMessage leaves out the calls that it asks for, since each has an event of its own.
func readCopilotMessage(record *Record, d *copilotData) {
	if record.Role = Assistant; d.Reasoning != "" {
		record.Parts = []Part{{Kind: Thinking, Text: d.Reasoning, ModelWords: wordsThinking}}
	}
	if d.Content == nil {
		record.Unknown = unknownMessage
	} else if *d.Content != "" {
		record.Parts = append(record.Parts, spoken(Assistant, *d.Content))
	}
}

func readCopilotCall(record *Record, d *copilotData) {
	record.Role, record.Parts = Assistant, []Part{PlainCall(d.Call, d.Tool, d.Arguments)}
}

func readCopilotResult(record *Record, d *copilotData) {
	var failure struct {
		Message string `json:"message"`
		Code    string `json:"code"`
	}
	if json.Unmarshal(d.Error, &failure, jsonopt.Tolerant) != nil {
		failure.Message = outputText(d.Error)
	}
	text := cmp.Or(d.Result.Content, failure.Message)
	if own, relayed, added := strings.Cut(text, " Additional guidance from postToolUse hooks:\n"); added {
		if at := strings.LastIndex(own, "\n\nTool \""); at >= 0 {
			text, record.Relayed = own[:at], relayed
		}
	}
	if failure.Code == "denied" || failure.Code == "rejected" {
		text = copilotRefused + " " + text
	}
	result := Part{Kind: ToolResult, CallID: d.Call, Text: text, Failed: !d.Success, Exit: d.Shell.Exit}
	// The file lacks the last line, so it serves only if the status is on record beside the text.
	if first, _, _ := strings.Cut(text, "\n"); result.Exit != nil && strings.HasPrefix(first, "Output too large") {
		_, result.Saved, _ = strings.Cut(first, "Saved to: ")
	}
	record.Role, record.Parts = User, []Part{result}
}

// copilotRefused opens the result of a call that did not run, whatever words a hook or the user gave for that.
const copilotRefused = "Not permitted:"

// readCopilotNotice words the end of a command in the background as Notice reads it.
func readCopilotNotice(record *Record, d *copilotData) {
	text := *cmp.Or(d.Content, new(""))
	if d.Kind.Shell != "" && d.Kind.Exit != nil {
		text = fmt.Sprintf("<task-notification><task-id>%s</task-id><summary>exit code %d</summary></task-notification>", d.Kind.Shell, *d.Kind.Exit)
	}
	record.Role, record.Parts = System, []Part{{Kind: Text, Text: text, ModelWords: wordsDelegated}}
}

func copilotTool(name, _ string) (Verb, string) {
	switch name {
	case "bash", "powershell":
		return Execute, ""
	case "create", "edit", "str_replace", "insert":
		return Change, ""
	case "read_bash", "read_powershell", "write_bash", "write_powershell":
		return Poll, ""
	case "task":
		return Delegate, wordsDelegated
	case "read_agent", "list_agents":
		return Look, wordsDelegated
	case "update_todo", "report_intent", "task_complete", "sql", "session_store_sql", "store_memory":
		return Look, wordsPlan
	case "view", "grep", "rg", "glob", "skill", "lsp", "show_file", "stop_bash", "list_bash", "stop_powershell", "list_powershell", "write_agent",
		"fetch_copilot_cli_documentation", "vote_memory", "tool_search_tool_regex":
		return Look, ""
	}
	return Unknown, ""
}

// copilotOutcome reads the line in angle brackets with which a command's output ends.
func copilotOutcome(o *Outcome, verb Verb, first string) {
	if o.Failed && o.Exit == nil && (strings.HasPrefix(first, copilotRefused) || isRefusal(first)) {
		o.Declined = true
		return
	}
	if verb != Execute && verb != Poll {
		return
	}
	text := strings.TrimSpace(o.Output)
	at := strings.LastIndexByte(text, '\n') + 1
	ending, framed := strings.CutPrefix(strings.TrimSuffix(text[at:], ">"), "<")
	_, status, ended := strings.Cut(ending, " with exit code ")
	_, shell, _ := strings.Cut(ending, "Id: ")
	switch {
	case framed && ended:
		o.Output, o.Exit = text[:at], cmp.Or(o.Exit, numberAfter(status, ""))
	case o.Exit != nil:
	case framed && shell != "" && !strings.Contains(ending, "is already running"):
		shell, _, _ = strings.Cut(shell, " ")
		o.Output, o.Job, o.Unfinished = text[:at], strings.TrimSuffix(shell, "."), true
	default:
		o.Unfinished = true
	}
}
