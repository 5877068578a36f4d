package transcript

import (
	"bytes"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// Most of Codex's models reach a tool only through JavaScript that they give to "exec". What such a script
// did is in events, which are read here as the calls and results that another model would have made.

// scriptStep opens the ID of a script's step. An event with another ID repeats a response item.
const scriptStep = "exec-"

type codexStep struct {
	Type   string `json:"type"`
	ID     string `json:"id"`
	Status string `json:"status"`

	Command jsontext.Value `json:"command"`
	Cwd     string         `json:"cwd"`
	Output  string         `json:"aggregated_output"`
	Exit    *int           `json:"exit_code"`

	Changes map[string]struct {
		Type   string `json:"type"`
		Diff   string `json:"unified_diff"`
		MoveTo string `json:"move_path"`
		Text   string `json:"content"`
	} `json:"changes"`
	Stdout string `json:"stdout"`

	Server    string         `json:"server"`
	Tool      string         `json:"tool"`
	Arguments jsontext.Value `json:"arguments"`
	Result    jsontext.Value `json:"result"`

	Kind   string `json:"kind"`
	Thread string `json:"agent_thread_id"`
}

func readCodexEvent(record *Record, payload jsontext.Value) error {
	// Most events are of no use, and are not worth decoding.
	if !bytes.Contains(payload, []byte(`"item_completed"`)) ||
		!bytes.Contains(payload, []byte(`"`+scriptStep)) && !bytes.Contains(payload, []byte(`"SubAgentActivity"`)) {
		return nil
	}
	var event struct {
		Item  codexStep `json:"item"`
		Began int64     `json:"started_at_ms"`
	}
	if err := json.Unmarshal(payload, &event, jsonopt.Tolerant); err != nil {
		return err
	}
	step := &event.Item
	if step.Type == "SubAgentActivity" && step.Kind == "started" {
		record.Helpers = []Helper{{step.Thread, step.ID}}
	}
	if !strings.HasPrefix(step.ID, scriptStep) {
		return nil
	}
	call := Part{Kind: ToolCall, CallID: step.ID, ModelWords: wordsCall}
	result := Part{Kind: ToolResult, CallID: step.ID, Failed: step.Status != "completed"}
	switch step.Type {
	case "CommandExecution":
		input, err := json.Marshal(struct {
			Command jsontext.Value `json:"command"`
			Dir     string         `json:"workdir"`
		}{step.Command, pathOfURL(step.Cwd)}, jsonopt.Tolerant)
		if err != nil {
			return err
		}
		call.Tool, call.Input, result.Text, result.Exit = "exec_command", input, step.Output, step.Exit
	case "FileChange":
		call.Tool, call.Text, result.Text = "apply_patch", step.patch(), step.Stdout
	case "McpToolCall":
		var answer struct {
			Content content `json:"content"`
		}
		_ = json.Unmarshal(step.Result, &answer, jsonopt.Tolerant) // a call that failed has none
		call.Tool, call.Input, result.Text = "mcp__"+step.Server+"__"+step.Tool, step.Arguments, answer.Content.text()
	case "WebSearch":
		record.Browsed = true
		return nil
	case "ImageView", "Plan", "SubAgentActivity":
		return nil
	default:
		call.Tool = step.Type
	}
	if step.Status == "declined" {
		result.Text, result.Exit = "rejected by user", nil
	}
	record.Role, record.Parts, record.Began = Assistant, []Part{call, result}, time.UnixMilli(event.Began).UTC()
	return nil
}

// patch spells the changes as apply_patch takes them.
func (s *codexStep) patch() string {
	var patch strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s.Changes)) {
		switch change := s.Changes[name]; {
		case change.Type == "add":
			patch.WriteString("*** Add File: " + name + "\n")
			for line := range strings.Lines(change.Text) {
				patch.WriteString("+" + strings.TrimSuffix(line, "\n") + "\n")
			}
		case change.Type == "delete":
			patch.WriteString("*** Delete File: " + name + "\n")
		case change.MoveTo != "":
			patch.WriteString("*** Delete File: " + name + "\n*** Move to: " + change.MoveTo + "\n")
		default:
			patch.WriteString("*** Update File: " + name + "\n" + change.Diff + "\n")
		}
	}
	return patch.String()
}

// pathOfURL takes a file: URL, or a path.
func pathOfURL(text string) string {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "file" {
		return text
	}
	if len(u.Path) > 2 && u.Path[2] == ':' {
		return u.Path[1:] // it starts with a drive
	}
	return u.Path
}

// scriptAction counts the calls in a script's text, so that a step which is not on record can be missed.
func scriptAction(script string) Action {
	calls := func(tool string) int { return strings.Count(script, "tools."+tool+"(") }
	action := Action{Verb: Script, Text: script, Commands: calls("exec_command") + calls("shell_command") + calls("shell"), Patches: calls("apply_patch")}
	if calls("write_stdin") > 0 {
		for _, rest := range strings.Split(script, "chars")[1:] {
			keys := strings.TrimLeft(strings.TrimLeft(rest, `"'`), ": ")
			action.Types = action.Types || !strings.HasPrefix(keys, `""`) && !strings.HasPrefix(keys, "''") && !strings.HasPrefix(keys, `"\`)
		}
	}
	return action
}
