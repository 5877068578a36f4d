package transcript

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// ATIF is the Agent Trajectory Interchange Format, in which Harbor and other harnesses save any agent's run as one
// object with a list of steps. Tools keep the names that their agent gave them, and a result has no member for a status.
const ATIF Agent = "atif"

var atif = dialect{agent: ATIF, owns: isATIF, unfold: unfoldATIF, tool: atifTool, action: atifAction, outcome: atifOutcome}

func isATIF(e *envelope) bool {
	version, _ := e.SchemaVersion.(string)
	return strings.HasPrefix(version, "ATIF") && e.Steps.present
}

func unfoldATIF(header *Record, e *envelope) (elements, stepReader) {
	var agent struct {
		Name  string `json:"name"`
		Model string `json:"model_name"`
	}
	_ = json.Unmarshal(e.Program, &agent, jsonopt.Tolerant) // the steps can be judged without it
	header.Program, header.Model = agent.Name, agent.Model
	return e.Steps, readATIFStep
}

type atifStep struct {
	Source  string  `json:"source"`
	Time    string  `json:"timestamp"`
	Model   string  `json:"model_name"`
	Message content `json:"message"`
	Copied  bool    `json:"is_copied_context"`
	Calls   []struct {
		ID        string         `json:"tool_call_id"`
		Name      string         `json:"function_name"`
		Arguments jsontext.Value `json:"arguments"`
	} `json:"tool_calls"`
	Observation struct {
		Results []atifResult `json:"results"`
	} `json:"observation"`
	Extra struct {
		Sidechain any `json:"is_sidechain"`
	} `json:"extra"`
}

type atifResult struct {
	Call    string         `json:"source_call_id"`
	Content jsontext.Value `json:"content"`
	Extra   struct {
		Exit   jsontext.Value `json:"exit_code"`
		Failed any            `json:"is_error"`
	} `json:"extra"`
}

func readATIFStep(record *Record, value jsontext.Value) error {
	var step atifStep
	if err := json.Unmarshal(value, &step, jsonopt.Tolerant); err != nil {
		return err
	}
	record.Type, record.Time, record.Model, record.Delegated = step.Source, step.Time, step.Model, step.Extra.Sidechain == true
	switch text := step.Message.text(); {
	case step.Copied: // what came before the context was cut is in another file
		record.Role, record.Parts = System, []Part{{Kind: Summary, Text: text, ModelWords: wordsSummary}}
	case step.Source == "user", step.Source == "system":
		record.Role, record.Parts = Role(step.Source), []Part{spoken(User, text)}
	case step.Source == "agent":
		record.Role, record.Parts = Assistant, append([]Part{spoken(Assistant, text)}, step.work(strconv.FormatInt(record.Offset, 10)+"-")...)
	default:
		record.Unknown = unknownType
	}
	return nil
}

// work gives a step's calls, each with its result. IDs need only differ within a step, so they get a prefix.
func (s *atifStep) work(prefix string) (parts []Part) {
	results := s.Observation.Results
	var typed []string
	for i, c := range s.Calls {
		call := Part{Kind: ToolCall, CallID: prefix + strconv.Itoa(i), Tool: c.Name, Input: c.Arguments, ModelWords: wordsCall}
		var in struct {
			Message any `json:"message"`
			Keys    any `json:"keystrokes"`
		}
		call.decode(&in)
		at := slices.IndexFunc(results, func(r atifResult) bool { return r.Call != "" && r.Call == c.ID })
		if at < 0 && len(results) == len(s.Calls) && results[i].Call == "" {
			at = i
		}
		switch keys, types := in.Keys.(string); {
		case c.Name == "finish", c.Name == "mark_task_complete": // the agent's way to end its turn
			message, _ := in.Message.(string)
			parts = append(parts, spoken(Assistant, message))
		case types:
			typed = append(typed, strings.TrimSpace(keys))
		case at < 0 || results[at].Content.Kind() == 0 || results[at].Content.Kind() == 'n':
			call.NoResult = true
			parts = append(parts, call)
		default:
			parts = append(parts, call, results[at].part(call.CallID))
		}
	}
	return append(parts, terminalWork(prefix+"keys", typed, results)...)
}

// terminalWork reads what Terminus typed in one step as one command line, since one screen answers all of it.
func terminalWork(id string, typed []string, results []atifResult) []Part {
	typed = slices.DeleteFunc(typed, func(keys string) bool { return keys == "" || keys == "C-c" || keys == "clear" })
	if len(typed) == 0 {
		return nil
	}
	var screen strings.Builder
	for _, r := range results {
		screen.WriteString(outputText(r.Content) + "\n")
	}
	call := commandCall(id, strings.Join(typed, "\n"))
	first, _, _ := strings.Cut(typed[0], "\n")
	// The screen may still show earlier runs, and a command that has ended is followed by the prompt.
	at := strings.Index(screen.String(), first[:min(len(first), 40)])
	if strings.Contains(screen.String(), "Current Terminal Screen:") {
		at = strings.LastIndex(screen.String(), first[:min(len(first), 40)])
	}
	output := strings.TrimSpace(screen.String()[max(at, 0):])
	if call.NoResult = at < 0; call.NoResult {
		return []Part{call}
	}
	return []Part{call, {Kind: ToolResult, CallID: id, Text: output, Failed: !strings.HasSuffix(output, "#") && !strings.HasSuffix(output, "$")}}
}

// part takes off the frame that the agent or the harness put around a result, and finds the status in it.
func (r *atifResult) part(id string) Part {
	part := codexResult(&codexItem{CallID: id, Output: r.Content})
	text, failed := strings.CutSuffix(part.Text, "[error] tool reported failure")
	for _, repeat := range []string{"\n[stdout]\n", "\n[stderr]\n", "\n[metadata] {"} {
		text, _, _ = strings.Cut(text, repeat)
	}
	mini := miniResult(text)
	part.Text, part.Exit = mini.Text, cmp.Or(numberAfter(string(r.Extra.Exit), ""), part.Exit, mini.Exit, numberAfter(text, "Exit code "))
	if at := strings.LastIndex(text, "\n[Command finished with exit code "); at >= 0 { // OpenHands
		part.Exit = cmp.Or(part.Exit, numberAfter(strings.TrimRight(text[at+1:], "]\n"), "[Command finished with exit code "))
	}
	part.Failed = part.Failed || failed || r.Extra.Failed == true || part.Exit != nil && *part.Exit != 0
	return part
}

// atifTool has the tools of the agents that only harnesses save: OpenHands and SWE-agent.
func atifTool(name, _ string) (Verb, string) {
	switch name {
	case miniTool, "bash", "terminal":
		return Execute, ""
	case "str_replace_editor", "str_replace_based_edit_tool", "file_editor":
		return Change, ""
	case "think", "task_tracker":
		return Look, wordsPlan
	}
	return Unknown, ""
}

func atifAction(call *Part, verb Verb) Action {
	var in struct {
		Command jsontext.Value `json:"command"`
		Path    string         `json:"path"`
		Old     string         `json:"old_str"`
		New     string         `json:"new_str"`
		Text    string         `json:"file_text"`
	}
	switch {
	case verb == Look:
		return Action{Verb: verb}
	case !call.decode(&in), verb == Change && in.Path == "":
		return Action{}
	case verb == Execute:
		return Action{Verb: verb}.running(in.Command)
	case outputText(in.Command) == "view":
		return Action{Verb: Look, Path: in.Path}
	}
	return Action{Verb: verb, Edits: []Edit{{Path: in.Path, Old: in.Old, New: in.New + in.Text, Whole: in.Old == "" && in.New == ""}}}
}

// atifOutcome never takes silence for a status of 0, since a harness may have dropped it.
func atifOutcome(o *Outcome, verb Verb, first string) {
	codexOutcome(o, verb, first)
	o.Failed = o.Failed || verb == Change && strings.HasPrefix(first, "ERROR")
	o.Unfinished = o.Unfinished || verb == Execute && o.Exit == nil && (o.Failed || strings.HasPrefix(first, "Command ") && strings.Contains(first, "background"))
}
