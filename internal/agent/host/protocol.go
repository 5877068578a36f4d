package host

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// Input is the part of an event that Claude Code defined and other hosts took over. A host embeds it beside
// its own members, so that an event is decoded once. Other members are ignored, and null counts as absent.
type Input struct {
	Event       string         `json:"hook_event_name"`
	Session     string         `json:"session_id"`
	Dir         string         `json:"cwd"`
	Transcript  string         `json:"transcript_path"`
	Prompt      string         `json:"prompt"`
	LastMessage string         `json:"last_assistant_message"`
	Active      bool           `json:"stop_hook_active"`
	Status      string         `json:"status"` // Cursor's, which may call another host's hooks too
	Tool        string         `json:"tool_name"`
	ToolInput   jsontext.Value `json:"tool_input"`
}

// edits reads the input of a tool that names its file as Claude Code's editors do.
// The tool is asked for by name, because a matcher may also let through one that only reads.
func (in *Input) edits(editors ...string) []transcript.Edit {
	if !slices.Contains(editors, in.Tool) {
		return nil
	}
	return (&transcript.Part{Tool: "Edit", Input: in.ToolInput}).Action().Edits
}

// A decision is the answer in that protocol.
type decision struct {
	Decision      string  `json:"decision,omitempty"`
	Reason        string  `json:"reason,omitempty"`
	Addition      *addend `json:"hookSpecificOutput,omitempty"`
	Context       string  `json:"additionalContext,omitempty"` // for a host that reads no Addition
	SystemMessage string  `json:"systemMessage,omitempty"`     // for the user
}

// An addend is shown to the agent beside a tool's result.
type addend struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

// decide never refuses an edit: it has been made, and a refusal can take the place of the tool's result.
func decide(moment watch.Moment, toAgent, toUser, refusal, editEvent string) any {
	d := decision{SystemMessage: toUser}
	switch {
	case toAgent == "" && toUser == "":
		return nil
	case toAgent == "":
	case moment == watch.Stop:
		d.Decision, d.Reason = refusal, toAgent
	default:
		d.Addition = &addend{editEvent, toAgent}
	}
	return d
}
