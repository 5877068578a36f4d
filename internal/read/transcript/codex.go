package transcript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

func isCodex(e *envelope) bool {
	switch e.Type {
	case "session_meta", "turn_context", "response_item", "event_msg", "compacted":
		return e.Payload.Kind() == '{'
	}
	return false
}

// readCodex passes over event_msg, which repeats the response items.
func readCodex(record *Record, payload jsontext.Value) error {
	var p struct {
		Type    string `json:"type"`
		Cwd     string `json:"cwd"`
		Message string `json:"message"`
	}
	if record.Type == "event_msg" {
		return nil
	}
	if err := json.Unmarshal(payload, &p, Tolerant()); err != nil {
		return err
	}
	record.Dir = p.Cwd
	switch record.Type {
	case "compacted":
		record.Role, record.Parts = System, []Part{{Kind: Summary, Text: p.Message, ModelWords: wordsSummary}}
	case "response_item":
		return readCodexItem(record, p.Type, payload)
	}
	return nil
}

type codexItem struct {
	Role    string  `json:"role"`
	Content content `json:"content"`
	Summary content `json:"summary"`

	CallID    string         `json:"call_id"`
	Name      string         `json:"name"`
	Arguments jsontext.Value `json:"arguments"`
	Input     jsontext.Value `json:"input"`
	Action    jsontext.Value `json:"action"`
	Output    jsontext.Value `json:"output"`
}

func readCodexItem(record *Record, itemType string, payload jsontext.Value) error {
	isCall, isResult := strings.HasSuffix(itemType, "_call"), strings.HasSuffix(itemType, "_call_output")
	if !isCall && !isResult && itemType != "message" && itemType != "reasoning" {
		noteCodexItem(record, payload)
		return nil
	}
	var item codexItem
	if err := json.Unmarshal(payload, &item, Tolerant()); err != nil {
		return err
	}
	var part Part
	switch {
	case isCall:
		record.Role, part = Assistant, codexCall(itemType, &item)
	case isResult:
		record.Role, part = User, codexResult(&item)
	case itemType == "reasoning":
		record.Role, part = Assistant, Part{Kind: Thinking, Text: cmp.Or(item.Content.text(), item.Summary.text()), ModelWords: wordsThinking}
	default:
		if record.Role = Role(item.Role); record.Role != User && record.Role != Assistant {
			record.Role = System
		}
		part = spoken(record.Role, item.Content.text())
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
	_ = json.Unmarshal(payload, &signs, Tolerant()) // any object fits
	if record.Unfamiliar = true; len(signs.Role)+len(signs.Arguments)+len(signs.Input)+len(signs.Output) > 0 {
		record.Unknown = unknownType
	}
}

func codexCall(itemType string, item *codexItem) Part {
	part := Part{Kind: ToolCall, CallID: item.CallID, Tool: cmp.Or(item.Name, strings.TrimSuffix(itemType, "_call")), ModelWords: wordsCall}
	for _, input := range []jsontext.Value{item.Arguments, item.Input, item.Action} {
		// Arguments are JSON inside a string; a patch is a plain string.
		if input.Kind() == '"' {
			part.Text = outputText(input)
			input = jsontext.Value(part.Text)
		}
		if input.Kind() == '{' && input.IsValid(Tolerant()) {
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
	isWrapped := strings.HasPrefix(part.Text, "{") && json.Unmarshal([]byte(part.Text), &wrapped, Tolerant()) == nil &&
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
