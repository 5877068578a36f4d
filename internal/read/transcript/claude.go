package transcript

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type claudeRecord struct {
	UUID       string `json:"uuid"`
	ParentUUID parent `json:"parentUuid"`
	Cwd        string `json:"cwd"`

	Message          claudeMessage `json:"message"`
	IsSidechain      bool          `json:"isSidechain"`
	IsMeta           bool          `json:"isMeta"`
	IsCompactSummary bool          `json:"isCompactSummary"`

	Summary  string `json:"summary"`
	LeafUUID string `json:"leafUuid"`

	Data            jsontext.Value `json:"data"` // its shape depends on the kind of progress
	ParentToolUseID string         `json:"parentToolUseID"`
}

type claudeMessage struct {
	Content content `json:"content"`
}

// parent tells a null parentUuid from none, since its presence marks Claude Code's records.
type parent struct {
	value   string
	present bool
}

// UnmarshalJSONFrom reads a string or null.
func (p *parent) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	p.present = true
	return json.UnmarshalDecode(in, &p.value)
}

// isClaudeNode reports whether records of a type form the tree of a session.
func isClaudeNode(recordType string) bool {
	return recordType == "user" || recordType == "assistant" || recordType == "system" || recordType == "progress"
}

func isClaude(recordType string, c *claudeRecord) bool {
	switch recordType {
	case "summary":
		return c.LeafUUID != ""
	case "file-history-snapshot", "queue-operation":
		return true
	case "user", "assistant":
		if len(c.Message.Content) > 0 {
			return true
		}
	}
	return c.UUID != "" && (c.ParentUUID.present || isClaudeNode(recordType))
}

func readClaude(record *Record, c *claudeRecord) error {
	if isClaude(record.Type, c) {
		record.Agent = Claude
	}
	record.Dir, record.Delegated = c.Cwd, c.IsSidechain
	switch record.Type {
	case "user", "assistant":
		readClaudeMessage(record, Role(record.Type), c.Message)
		if c.IsMeta {
			record.Role = System
		}
		if c.IsCompactSummary {
			record.Role, record.Parts = System, []Part{{Kind: Summary, Text: c.Message.Content.text(), ModelWords: wordsSummary}}
		}
	case "summary":
		record.Parts = []Part{{Kind: Summary, Text: c.Summary, ModelWords: wordsSummary}}
	case "system":
		record.Role = System
	case "progress":
		return readClaudeProgress(record, c)
	case "attachment":
	default:
		if record.Unfamiliar = c.UUID != ""; len(c.Message.Content) > 0 {
			record.Unknown = unknownType
		}
	}
	return nil
}

// isAttachment reports whether blocks of a type hold neither words nor a step on the user's machine.
func isAttachment(blockType string) bool {
	switch blockType {
	case "image", "document", "redacted_thinking", "search_result", "tool_reference", "container_upload", "fallback", "compaction":
		return true
	}
	// Such as server_tool_use and web_search_tool_result, which the model's host runs.
	return strings.HasSuffix(blockType, "_tool_use") || strings.HasSuffix(blockType, "_tool_result")
}

// readClaudeProgress unwraps a delegated agent's step. Other progress only previews a result.
func readClaudeProgress(record *Record, c *claudeRecord) error {
	var data struct {
		Type    string `json:"type"`
		Message struct {
			Type    Role          `json:"type"`
			Message claudeMessage `json:"message"`
		} `json:"message"`
	}
	if err := json.Unmarshal(c.Data, &data, Tolerant()); err != nil || data.Type != "agent_progress" {
		if data.Type == "agent_progress" {
			return err
		}
		return nil
	}
	record.Delegated, record.DelegatedBy = true, c.ParentToolUseID
	readClaudeMessage(record, data.Message.Type, data.Message.Message)
	return nil
}

func readClaudeMessage(record *Record, role Role, message claudeMessage) {
	if record.Role = role; message.Content == nil && (role == User || role == Assistant) {
		record.Unknown = unknownMessage
	}
	for _, b := range message.Content {
		var part Part
		switch b.Type {
		case "text":
			if b.Text == nil {
				record.Unknown = unknownMessage
				continue
			}
			part = spoken(role, *b.Text)
			if role == User && record.Delegated {
				part.ModelWords = wordsPrompt
			} else if role == User && strings.HasPrefix(part.Text, "<task-notification>") {
				record.Role, part.ModelWords = System, wordsDelegated
			}
		case "thinking":
			part = Part{Kind: Thinking, Text: b.Thinking, ModelWords: wordsThinking}
		case "tool_use":
			part = Part{Kind: ToolCall, CallID: b.ID, Tool: b.Name, Input: b.Input, ModelWords: wordsCall}
		case "tool_result":
			part = Part{Kind: ToolResult, CallID: b.ToolUseID, Text: outputText(b.Content), Failed: b.IsError}
			if b.IsError {
				part.Exit = numberAfter(part.Text, "Exit code ")
			}
		default:
			if !isAttachment(b.Type) {
				record.Unknown = unknownBlock
			}
			continue
		}
		record.Parts = append(record.Parts, part)
	}
}
