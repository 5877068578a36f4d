package transcript

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// MiniSWE is mini-swe-agent, whose trajectory is one object with a list of chat messages. Its one tool is a shell.
const MiniSWE Agent = "mini-swe-agent"

var miniSWE = dialect{agent: MiniSWE, owns: isMini, unfold: unfoldMini, outcome: miniOutcome}

// miniTool is the name that its commands get. It is a tool of ATIF's too.
const miniTool = "execute_bash"

func isMini(e *envelope) bool {
	format, _ := e.TrajectoryFormat.(string)
	return strings.HasPrefix(format, "mini-swe-agent")
}

func unfoldMini(header *Record, e *envelope) (elements, stepReader) {
	var info struct {
		Config struct {
			Model struct {
				Name string `json:"model_name"`
			} `json:"model"`
			Environment struct {
				Cwd string `json:"cwd"`
			} `json:"environment"`
		} `json:"config"`
	}
	_ = json.Unmarshal(e.Info, &info, jsonopt.Tolerant) // the steps can be judged without it
	header.Model, header.Dir = info.Config.Model.Name, info.Config.Environment.Cwd
	return e.Messages, new(miniSession).read
}

type miniMessage struct {
	Role    string  `json:"role"`
	Type    string  `json:"type"` // in the form of OpenAI's Responses
	Content content `json:"content"`
	// Output is a string in a result of that form, and in an answer a list of messages and calls.
	Output jsontext.Value `json:"output"`
	Extra  struct {
		Actions []struct {
			Command string `json:"command"`
		} `json:"actions"`
		Exit      *int    `json:"returncode"`
		Raw       *string `json:"raw_output"`
		Exception any     `json:"exception_info"`
		Time      float64 `json:"timestamp"`
		Response  struct {
			Created float64 `json:"created"`
		} `json:"response"`
	} `json:"extra"`
}

type miniSession struct {
	waiting []Part // calls, which are answered in order
	// submits says that the first of them hands the work in. It is no call unless it fails, so that the text before it is the last message.
	submits  bool
	answered bool // the model has spoken
}

func (s *miniSession) read(record *Record, value jsontext.Value) error {
	var m miniMessage
	if err := json.Unmarshal(value, &m, jsonopt.Tolerant); err != nil {
		return err
	}
	if at := cmp.Or(m.Extra.Time, m.Extra.Response.Created); at > 0 {
		record.Time = time.Unix(int64(at), 0).UTC().Format(time.RFC3339)
	}
	record.Type = cmp.Or(m.Role, m.Type)
	text := m.Content.text()
	switch {
	case m.Role == "assistant":
		s.answer(record, &m, text)
	case m.Role == "" && m.Type == "" && m.Output.Kind() == '[':
		var items []struct {
			Content content `json:"content"`
		}
		err := json.Unmarshal(m.Output, &items, jsonopt.Tolerant)
		for _, item := range items {
			text += item.Content.text()
		}
		s.answer(record, &m, text)
		return err
	case m.Role == "user", m.Role == "tool":
		s.observe(record, &m, text)
	case m.Type == "function_call_output":
		s.observe(record, &m, outputText(m.Output))
	case m.Role != "system" && m.Role != "exit":
		record.Unknown = unknownType
	}
	return nil
}

func (s *miniSession) answer(record *Record, m *miniMessage, text string) {
	text, commands := cutCommand(text)
	if m.Extra.Actions != nil {
		commands = nil
	}
	for _, action := range m.Extra.Actions {
		commands = append(commands, action.Command)
	}
	record.Role, record.Parts = Assistant, []Part{spoken(Assistant, strings.TrimPrefix(text, "THOUGHT: "))}
	if len(commands) == 0 { // such an answer is rejected, and ends no turn
		record.Parts[0] = Part{Kind: Thinking, Text: text, ModelWords: wordsThinking}
	}
	s.waiting, s.answered = nil, true
	for i, command := range commands {
		s.waiting = append(s.waiting, commandCall(strconv.FormatInt(record.Offset, 10)+"-"+strconv.Itoa(i), command))
	}
	s.submits = len(commands) == 1 && (strings.Contains(commands[0], "COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT") || strings.Contains(commands[0], "MINI_SWE_AGENT_FINAL_OUTPUT"))
	if !s.submits {
		record.Parts = append(record.Parts, s.waiting...)
	}
}

// cutCommand takes the block that is to be run out of an answer. With several, none is run.
func cutCommand(text string) (rest string, commands []string) {
	for _, fence := range []string{"```mswea_bash_command", "```bash"} {
		before, after, _ := strings.Cut(text, fence)
		if command, after, closed := strings.Cut(after, "\n```"); closed && !strings.Contains(after, fence) {
			return strings.TrimSpace(before + after), []string{strings.TrimSpace(command)}
		}
	}
	return text, nil
}

func commandCall(id, command string) Part {
	input, _ := json.Marshal(map[string]string{"command": command}, jsonopt.Tolerant) // any string can be written
	return Part{Kind: ToolCall, CallID: id, Tool: miniTool, Input: input, ModelWords: wordsCall}
}

func (s *miniSession) observe(record *Record, m *miniMessage, text string) {
	if record.Role = User; len(s.waiting) == 0 {
		if !s.answered { // after that it only complains of an answer's format
			record.Parts = []Part{spoken(User, text)}
		}
		return
	}
	call := s.waiting[0]
	s.waiting = s.waiting[1:]
	result := miniResult(text)
	if result.Exit = cmp.Or(m.Extra.Exit, result.Exit); m.Extra.Raw != nil {
		result.Text = *m.Extra.Raw
	}
	if m.Extra.Exception != nil && m.Extra.Exception != "" {
		result.Exit = nil
	}
	result.CallID, result.Failed = call.CallID, result.Exit == nil || *result.Exit != 0
	switch {
	case !s.submits:
		record.Parts = []Part{result}
	case result.Exit != nil:
		record.Parts = []Part{call, result}
	}
}

// miniResult reads what the templates that ship with the agent make of a command's status and output.
func miniResult(text string) Part {
	part := Part{Kind: ToolResult, Text: text}
	if !strings.HasPrefix(text, "<returncode>") {
		return part
	}
	part.Exit = numberAfter(element(text, "returncode"), "")
	_, body, _ := strings.Cut(text, "</returncode>\n")
	if output, whole := strings.CutPrefix(body, "<output>\n"); whole {
		part.Text = strings.TrimSuffix(output, "</output>")
	} else if strings.Contains(body, "<output_tail>") {
		part.Text = element(body, "output_head") + element(body, "output_tail")
	}
	return part
}

// miniOutcome takes a command with no status for one that timed out or was refused.
func miniOutcome(o *Outcome, _ Verb, _ string) { o.Unfinished = o.Exit == nil }
