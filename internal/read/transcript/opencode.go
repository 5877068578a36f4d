package transcript

import (
	"cmp"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// Opencode keeps its sessions in a database. `opencode export` gives one as {info, messages}. assay's plugin gives the
// same a line at a time: {info}, then each message, with those of a delegated agent between its call and its result.
const Opencode Agent = "opencode"

var opencode = dialect{
	agent: Opencode, owns: isOpencode, read: readOpencode, tool: opencodeTool, action: plainAction, outcome: opencodeOutcome,
	unfold: unfoldOpencode, rewrites: true,
}

type opencodeRecord struct {
	Parts jsontext.Value `json:"parts"`
}

// opencodeInfo is that of a session or of a message.
type opencodeInfo struct {
	ID        string `json:"id"`
	Role      Role   `json:"role"`
	Directory string `json:"directory"`
	Path      any    `json:"path"`    // of a message, an object with its cwd
	Summary   any    `json:"summary"` // true if the message is one
	By        string `json:"delegatedBy"`
	Model     string `json:"modelID"`
	Time      struct {
		Created int64 `json:"created"`
	} `json:"time"`
}

type opencodePart struct {
	Type      string `json:"type"`
	Text      string `json:"text"`
	Synthetic bool   `json:"synthetic"` // opencode wrote it
	Tool      string `json:"tool"`
	Call      string `json:"callID"`
	State     struct {
		Status   string         `json:"status"`
		Input    jsontext.Value `json:"input"`
		Output   string         `json:"output"`
		Error    string         `json:"error"`
		Metadata struct {
			Exit any `json:"exit"`
		} `json:"metadata"`
	} `json:"state"`
}

func isOpencode(e *envelope) bool {
	var info opencodeInfo
	return e.Type == "" && e.Info != nil && json.Unmarshal(e.Info, &info, jsonopt.Tolerant) == nil &&
		(strings.HasPrefix(info.ID, "ses_") || strings.HasPrefix(info.ID, "msg_") && e.Parts != nil)
}

func unfoldOpencode(header *Record, e *envelope) (elements, stepReader) {
	if !e.Messages.present || readOpencode(header, e) != nil {
		return elements{}, nil
	}
	return e.Messages, func(record *Record, message jsontext.Value) error {
		var e envelope
		if err := json.Unmarshal(message, &e, jsonopt.Tolerant); err != nil {
			return err
		}
		if e.Parts == nil {
			record.Unknown = unknownMessage
			return nil
		}
		return readOpencode(record, &e)
	}
}

func readOpencode(record *Record, e *envelope) error {
	var info opencodeInfo
	if err := json.Unmarshal(e.Info, &info, jsonopt.Tolerant); err != nil {
		return err
	}
	if info.Time.Created > 0 {
		record.Time = time.UnixMilli(info.Time.Created).UTC().Format(time.RFC3339Nano)
	}
	if e.Parts == nil {
		record.Header, record.Dir = true, info.Directory
		return nil
	}
	path, _ := info.Path.(map[string]any)
	record.Dir, _ = path["cwd"].(string)
	record.Model = info.Model
	record.Type, record.Role, record.Delegated, record.DelegatedBy = string(info.Role), info.Role, info.By != "", info.By
	if info.Role != User && info.Role != Assistant {
		record.Role, record.Unknown = "", unknownType
		return nil
	}
	var parts []opencodePart
	if err := json.Unmarshal(e.Parts, &parts, jsonopt.Tolerant); err != nil {
		return err
	}
	typed := false
	for i := range parts {
		typed = typed || parts[i].Type == "text" && !parts[i].Synthetic
	}
	if info.Role == User && !typed {
		record.Role = System
	}
	for i := range parts {
		if p := &parts[i]; info.Summary == true && p.Type == "text" {
			record.Parts = append(record.Parts, Part{Kind: Summary, Text: p.Text, ModelWords: wordsSummary})
		} else if !p.Synthetic || !typed { // beside a prompt, such a part is an attached file
			p.addTo(record)
		}
	}
	return nil
}

func (p *opencodePart) addTo(record *Record) {
	switch p.Type {
	case "text":
		part := spoken(record.Role, p.Text)
		if record.Delegated && record.Role != Assistant {
			part.ModelWords = wordsPrompt
		} else if strings.HasPrefix(p.Text, "<task ") && record.Role == System {
			part.ModelWords, record.Report = wordsDelegated, p.Text
		}
		record.Parts = append(record.Parts, part)
	case "reasoning":
		record.Parts = append(record.Parts, Part{Kind: Thinking, Text: p.Text, ModelWords: wordsThinking})
	case "tool":
		record.Parts = append(record.Parts, PlainCall(p.Call, p.Tool, p.State.Input))
		if s := &p.State; s.Status == "completed" || s.Status == "error" {
			result := Part{Kind: ToolResult, CallID: p.Call, Text: cmp.Or(s.Output, s.Error), Failed: s.Status == "error"}
			if exit, ok := s.Metadata.Exit.(float64); ok {
				result.Exit = new(int(exit))
			}
			record.Parts = append(record.Parts, result)
		}
	case "step-start", "step-finish", "patch", "snapshot", "file", "agent", "subtask", "retry", "compaction":
	default:
		record.Unfamiliar, record.Type = true, p.Type
	}
}

// opencodeTool knows the tools that Copilot CLI does not have under the same name.
func opencodeTool(name, _ string) (Verb, string) {
	switch name {
	case "write":
		return Change, ""
	case "todowrite", "todoread", "plan_enter", "plan_exit":
		return Look, wordsPlan
	case "read", "list", "question", "webfetch", "websearch", "codesearch", "invalid":
		return Look, ""
	}
	return Unknown, ""
}

func opencodeOutcome(o *Outcome, verb Verb, first string) {
	switch {
	case o.Failed && (isRefusal(first) || strings.Contains(first, "specified a rule which prevents") || strings.Contains(first, "invalid arguments")):
		o.Declined = true
	case verb == Execute:
		// A command that timed out or was aborted has no status.
		o.Output, _, _ = strings.Cut(o.Output, "\n\n<shell_metadata>\n")
		if o.Unfinished = o.Exit == nil; o.Output == "(no output)" {
			o.Output = ""
		}
	}
}
