package transcript

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// Codex writes a list of records, each a type and its payload.
const Codex Agent = "codex"

var codex = dialect{
	agent: Codex, owns: isCodex, read: readCodex, tool: codexTool, action: codexAction, outcome: codexOutcome,
	injected: []string{"<hook_prompt", "<environment_context>", "<user_instructions>", "# AGENTS.md instructions"}, helperFile: codexHelperFile,
}

type codexRecord struct {
	Payload jsontext.Value `json:"payload"`
}

func isCodex(e *envelope) bool {
	switch e.Type {
	case "session_meta", "turn_context", "response_item", "event_msg", "compacted", "world_state", "token_usage_record", "inter_agent_communication_metadata":
		return e.Payload.Kind() == '{'
	}
	return false
}

func readCodex(record *Record, e *envelope) error {
	var p struct {
		Type    string `json:"type"`
		Cwd     string `json:"cwd"`
		Message string `json:"message"`
		Model   any    `json:"model"`
		Parent  any    `json:"parent_thread_id"`
		Source  any    `json:"source"`
	}
	if record.Header = record.Type == "session_meta"; record.Type == "event_msg" {
		return readCodexEvent(record, e.Payload)
	}
	// Codex writes an item's type first, which spares a reading of the largest records.
	if rest, first := bytes.CutPrefix(e.Payload, []byte(`{"type":"`)); first && record.Type == "response_item" {
		if name, _, _ := bytes.Cut(rest, []byte(`"`)); !bytes.Contains(name, []byte(`\`)) {
			return readCodexItem(record, string(name), e.Payload)
		}
	}
	if err := json.Unmarshal(e.Payload, &p, jsonopt.Tolerant); err != nil {
		return err
	}
	record.Dir = p.Cwd
	source, _ := p.Source.(map[string]any)
	record.Subagent = record.Header && (p.Parent != nil || source["subagent"] != nil)
	record.Model, _ = p.Model.(string)
	switch record.Type {
	case "compacted":
		record.Role, record.Parts = System, []Part{{Kind: Summary, Text: p.Message, ModelWords: wordsSummary}}
	case "response_item":
		return readCodexItem(record, p.Type, e.Payload)
	}
	return nil
}

type codexItem struct {
	Role    string  `json:"role"`
	Content content `json:"content"`
	Summary content `json:"summary"`

	Origin jsontext.Value `json:"internal_chat_message_metadata_passthrough"`

	CallID    string         `json:"call_id"`
	Name      string         `json:"name"`
	Namespace string         `json:"namespace"`
	Arguments jsontext.Value `json:"arguments"`
	Input     jsontext.Value `json:"input"`
	Action    jsontext.Value `json:"action"`
	Output    jsontext.Value `json:"output"`
}

func readCodexItem(record *Record, itemType string, payload jsontext.Value) error {
	isCall, isResult := strings.HasSuffix(itemType, "_call"), strings.HasSuffix(itemType, "_call_output") || itemType == "tool_search_output"
	if itemType == "additional_tools" {
		return nil // the list of tools, in the form of a message
	}
	if !isCall && !isResult && itemType != "message" && itemType != "reasoning" && itemType != "agent_message" {
		record.Type += "/" + itemType
		noteCodexItem(record, payload)
		return nil
	}
	var item codexItem
	if err := json.Unmarshal(payload, &item, jsonopt.Tolerant); err != nil {
		return err
	}
	var part Part
	switch {
	case isCall:
		record.Role, part = Assistant, codexCall(itemType, &item)
		record.Browsed = itemType == "web_search_call"
	case isResult:
		record.Role, part = User, codexResult(&item)
	case itemType == "agent_message":
		record.Report = item.Content.text()
		return nil
	case itemType == "reasoning":
		record.Role, part = Assistant, Part{Kind: Thinking, Text: cmp.Or(item.Content.text(), item.Summary.text()), ModelWords: wordsThinking}
	default:
		if record.Role = Role(item.Role); record.Role != User && record.Role != Assistant {
			record.Role = System
		}
		part = spoken(record.Role, item.Content.text())
		if record.Role == System && bytes.Contains(item.Origin, []byte(`"hooks.additional_context"`)) {
			record.Relayed = part.Text
		}
		hasText := func(b block) bool { return b.Text != nil || b.Type == "refusal" }
		if record.Role == Assistant && part.Text == "" && (item.Content == nil || len(item.Content) > 0 && !slices.ContainsFunc(item.Content, hasText)) {
			record.Unknown = unknownMessage
		}
	}
	record.Parts = []Part{part}
	return nil
}

// noteCodexItem looks in an item of an unknown type for the signs of a message or a call.
func noteCodexItem(record *Record, payload jsontext.Value) {
	var signs struct {
		Role      jsontext.Value `json:"role"`
		Arguments jsontext.Value `json:"arguments"`
		Input     jsontext.Value `json:"input"`
		Output    jsontext.Value `json:"output"`
	}
	_ = json.Unmarshal(payload, &signs, jsonopt.Tolerant) // any object fits
	if record.Unfamiliar = true; len(signs.Role)+len(signs.Arguments)+len(signs.Input)+len(signs.Output) > 0 {
		record.Unknown = unknownType
	}
}

func codexCall(itemType string, item *codexItem) Part {
	part := Part{Kind: ToolCall, CallID: item.CallID, Tool: cmp.Or(item.Name, strings.TrimSuffix(itemType, "_call")), ModelWords: wordsCall}
	if strings.HasPrefix(item.Namespace, "mcp__") {
		part.Tool = strings.TrimSuffix(item.Namespace, "__") + "__" + part.Tool
	}
	for _, input := range []jsontext.Value{item.Arguments, item.Input, item.Action} {
		// Arguments are JSON inside a string; a patch is a plain string.
		if input.Kind() == '"' {
			part.Text = outputText(input)
			input = jsontext.Value(part.Text)
		}
		if input.Kind() == '{' && input.IsValid(jsonopt.Tolerant) {
			part.Text, part.Input = "", input
		}
	}
	return part
}

func codexResult(item *codexItem) Part {
	part := Part{Kind: ToolResult, CallID: item.CallID, Text: outputText(item.Output)}
	var wrapped struct {
		Output   *string `json:"output"`
		Content  *string `json:"content"`
		Success  *bool   `json:"success"`
		Metadata struct {
			ExitCode *int `json:"exit_code"`
		} `json:"metadata"`
	}
	// A tool may itself print JSON with an "output" member, so a string is unwrapped only with its status.
	isWrapped := strings.HasPrefix(part.Text, "{") && json.Unmarshal([]byte(part.Text), &wrapped, jsonopt.Tolerant) == nil &&
		(wrapped.Metadata.ExitCode != nil || item.Output.Kind() == '{')
	if text := cmp.Or(wrapped.Output, wrapped.Content); isWrapped && text != nil {
		part.Text, part.Exit = *text, wrapped.Metadata.ExitCode
		part.Failed = wrapped.Success != nil && !*wrapped.Success
	} else if header, _, ok := strings.Cut(part.Text, "\nOutput:"); ok {
		for line := range strings.Lines(header) {
			part.Exit = cmp.Or(part.Exit, numberAfter(line, "Exit code: "), numberAfter(line, "Process exited with code "))
		}
	}
	part.Failed = part.Failed || part.Exit != nil && *part.Exit != 0
	return part
}

// codexHelperFile looks among the rollouts of the session's day, and then those of the other days.
func codexHelperFile(session, id string) (folder string, patterns []string) {
	day, name := filepath.Dir(session), "rollout-*-"+id+".jsonl"
	top := filepath.Dir(filepath.Dir(filepath.Dir(day)))
	if date, err := filepath.Rel(top, day); err == nil && filepath.Base(top) == "sessions" {
		return top, []string{filepath.ToSlash(date) + "/" + name, "*/*/*/" + name}
	}
	return day, []string{name}
}

func codexTool(name, _ string) (Verb, string) {
	switch name {
	case "shell", "shell_command", "exec_command", "local_shell", "container.exec":
		return Execute, ""
	case "apply_patch":
		return Change, ""
	case "exec":
		return Script, ""
	case "write_stdin":
		return Poll, ""
	case "spawn_agent", "wait", "wait_agent", "resume_agent":
		return Delegate, wordsDelegated
	case "send_input", "send_message", "followup_task":
		return Delegate, ""
	case "close_agent", "list_agents", "interrupt_agent":
		return Look, wordsDelegated
	case "update_plan", "view_image", "web_search", "grep_files", "request_user_input", "tool_search":
		return Look, ""
	}
	return Unknown, ""
}

func codexAction(call *Part, verb Verb) Action {
	var in struct {
		Command          jsontext.Value `json:"command"`
		Cmd              jsontext.Value `json:"cmd"`
		Workdir          string         `json:"workdir"`
		WorkingDirectory string         `json:"working_directory"`
		Input            string         `json:"input"`
		Patch            string         `json:"patch"`
		SessionID        jsontext.Value `json:"session_id"`
		Chars            string         `json:"chars"`
		Cell             jsontext.Value `json:"cell_id"`
	}
	if verb != Look && !call.decode(&in) {
		return Action{}
	}
	action := Action{Verb: verb, Dir: cmp.Or(in.Workdir, in.WorkingDirectory)}
	switch verb {
	case Execute:
		if run := action.running(in.Command); run.Verb != Unknown {
			return run
		}
		return action.running(in.Cmd)
	case Change:
		if action.Edits = readPatch(cmp.Or(call.Text, in.Input, in.Patch), ""); len(action.Edits) == 0 {
			return Action{}
		}
	case Poll:
		action.Job, action.Text = strings.Trim(string(in.SessionID), `"`), in.Chars
	case Script:
		return scriptAction(call.Text)
	case Delegate:
		if in.Cell != nil {
			return Action{Verb: Look} // it waits for a script
		}
		action.Resumes = call.Tool != "spawn_agent"
	default:
	}
	return action
}

func codexOutcome(o *Outcome, verb Verb, first string) {
	if verb == Script {
		o.Failed = o.Failed || first == "Script failed"
		return
	}
	header, output, framed := strings.Cut(o.Output, "\nOutput:")
	if framed && (strings.Contains(header, "Wall time") || strings.HasPrefix(header, "Exit code") || strings.HasPrefix(header, "Process ")) {
		o.Output = strings.TrimPrefix(output, "\n")
		for line := range strings.Lines(header) {
			if id := numberAfter(line, "Process running with session ID "); id != nil {
				o.Job, o.Unfinished = strconv.Itoa(*id), true
			}
		}
	} else if o.Exit == nil || *o.Exit != 0 {
		o.Declined = isRefusal(first) || strings.HasPrefix(first, "apply_patch verification failed") ||
			strings.HasPrefix(first, "patch rejected") || strings.HasPrefix(first, "failed to parse function arguments") ||
			o.Exit == nil && isUnapproved(first)
		o.Unfinished = strings.HasPrefix(first, "aborted") || strings.Contains(first, "failed in sandbox")
	}
	o.Unfinished = o.Unfinished || strings.Contains(header, "aborted by user") || o.Failed && strings.Contains(o.Output, "command timed out")
}

// isUnapproved reports whether a command never started, since it needed an approval that was not given or could not be asked for.
func isUnapproved(first string) bool {
	_, cause, _ := strings.Cut(first, " failed")
	return strings.HasPrefix(first, "approval policy is ") || strings.Contains(cause, `CreateProcess { message: "Rejected(`)
}
