package transcript

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// Claude is Claude Code, which writes a tree of records, linked by uuid and parentUuid.
const Claude Agent = "claude-code"

var claude = dialect{
	agent: Claude, owns: isClaude, read: readClaude, tool: claudeTool, action: claudeAction, outcome: claudeOutcome,
	injected: []string{"Stop hook feedback", "<system-reminder>", "Tool loaded."}, helperFile: claudeHelperFile,
}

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

	ToolUseResult claudeEnding `json:"toolUseResult"`

	SourceToolUseID string           `json:"sourceToolUseID"`
	Attachment      claudeAttachment `json:"attachment"`
}

// claudeAttachment is what the program adds to a turn.
type claudeAttachment struct {
	notice  string // that work in the background has ended
	relayed string // by a hook
}

// UnmarshalJSONFrom takes any value, since each type of attachment has its own members.
func (a *claudeAttachment) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	if in.PeekKind() != '{' {
		return in.SkipValue()
	}
	var members struct {
		Type    any            `json:"type"`
		Prompt  jsontext.Value `json:"prompt"`
		Content jsontext.Value `json:"content"`
	}
	err := json.UnmarshalDecode(in, &members)
	switch members.Type {
	case "queued_command":
		if text := outputText(members.Prompt); IsNotice(text) {
			a.notice = text
		}
	case "hook_additional_context", "hook_success":
		a.relayed = strings.Join(words(members.Content), "\n")
	}
	return err
}

// claudeEnding is what a tool's result says beside its text.
type claudeEnding struct {
	job         string // it outlasted its timeout, and goes on
	interpreted bool   // its status was 1, which for grep or diff is not marked as an error
	saved       string // the file of an output that was too long
	helper      string // the agent that did the work
}

// UnmarshalJSONFrom takes any value, since each tool writes its own.
func (e *claudeEnding) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	if in.PeekKind() != '{' {
		return in.SkipValue()
	}
	var members struct {
		Job     any `json:"backgroundTaskId"`
		Meaning any `json:"returnCodeInterpretation"`
		Saved   any `json:"persistedOutputPath"`
		Helper  any `json:"agentId"`
	}
	err := json.UnmarshalDecode(in, &members)
	e.job, _ = members.Job.(string)
	e.saved, _ = members.Saved.(string)
	e.helper, _ = members.Helper.(string)
	e.interpreted = members.Meaning != nil && members.Meaning != ""
	return err
}

type claudeMessage struct {
	Content content `json:"content"`
	Model   any     `json:"model"`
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

func isClaude(c *envelope) bool {
	switch c.Type {
	case "summary":
		return c.LeafUUID != ""
	case "file-history-snapshot", "queue-operation":
		return true
	case "user", "assistant":
		if len(c.Message.Content) > 0 {
			return true
		}
	}
	return c.UUID != "" && (c.ParentUUID.present || isClaudeNode(c.Type))
}

func readClaude(record *Record, c *envelope) error {
	record.Dir, record.Delegated = c.Cwd, c.IsSidechain
	record.Unfamiliar = len(c.Payload) > 0 // it is a step in another dialect's form
	switch record.Type {
	case "user", "assistant":
		readClaudeMessage(record, Role(record.Type), c.Message)
		if model, _ := c.Message.Model.(string); model != "<synthetic>" { // that marks the program's own words
			record.Model = model
		} else {
			record.Canned = true
		}
		if len(record.Parts) == 1 && record.Parts[0].Kind == ToolResult {
			c.ToolUseResult.addTo(record, &record.Parts[0])
		}
		if c.IsMeta {
			if record.Role = System; c.SourceToolUseID != "" {
				record.Relayed = c.Message.Content.text() // a skill's text, with its commands run
			}
		}
		if c.IsCompactSummary {
			record.Role, record.Parts = System, []Part{{Kind: Summary, Text: c.Message.Content.text(), ModelWords: wordsSummary}}
		}
	case "summary":
		record.Parts = []Part{{Kind: Summary, Text: c.Summary, ModelWords: wordsSummary}}
	case "system":
		record.Role = System
	case "progress":
		record.Loose = true
		return readClaudeProgress(record, c)
	case "attachment":
		if record.Relayed = c.Attachment.relayed; c.Attachment.notice != "" {
			record.Role, record.Parts = System, []Part{{Kind: Text, Text: c.Attachment.notice, ModelWords: wordsDelegated}}
		}
	case "api-request-blob": // a copy of what was sent to the model
	default:
		if record.Unfamiliar = record.Unfamiliar || c.UUID != ""; len(c.Message.Content) > 0 {
			record.Unknown = unknownType
		}
	}
	return nil
}

func (e *claudeEnding) addTo(record *Record, result *Part) {
	if result.Saved = e.saved; e.helper != "" {
		record.Helpers = []Helper{{e.helper, result.CallID}}
	}
	if !result.Failed {
		if result.Job = e.job; e.interpreted {
			result.Exit = new(1)
		}
	}
}

// claudeFolder names the folder that a session keeps beside its transcript.
func claudeFolder(session string) string {
	return strings.TrimSuffix(filepath.Base(session), filepath.Ext(session))
}

func claudeHelperFile(session, id string) (folder string, patterns []string) {
	return filepath.Dir(session), []string{claudeFolder(session) + "/subagents/agent-" + id + ".jsonl"}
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
func readClaudeProgress(record *Record, c *envelope) error {
	if !bytes.Contains(c.Data, []byte(`"agent_progress"`)) {
		return nil
	}
	var data struct {
		Type    string `json:"type"`
		Message struct {
			Type    Role          `json:"type"`
			Message claudeMessage `json:"message"`
		} `json:"message"`
	}
	if err := json.Unmarshal(c.Data, &data, jsonopt.Tolerant); err != nil || data.Type != "agent_progress" {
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
			record.Browsed = record.Browsed || strings.HasPrefix(b.Type, "web_")
			continue
		}
		record.Parts = append(record.Parts, part)
	}
}
