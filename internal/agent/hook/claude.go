package hook

import (
	"os"

	"github.com/assay-dev/assay/internal/agent/watch"
)

// claude is the protocol of https://code.claude.com/docs/en/hooks.
func claude() protocol {
	return protocol{
		event: func(in input) watch.Event {
			return watch.Event{
				Project: os.Getenv("CLAUDE_PROJECT_DIR"), Transcript: in.Transcript,
				Message: in.LastMessage, Edits: editsOf(in, "Edit", "MultiEdit", "Write"),
			}
		},
		answer: func(r reply) any { return decide(r, "block", "PostToolUse") },
	}
}

// A decision is the answer that Claude Code defined and that Codex and Gemini CLI took over.
type decision struct {
	Decision      string  `json:"decision,omitempty"`
	Reason        string  `json:"reason,omitempty"`
	Addition      *addend `json:"hookSpecificOutput,omitempty"`
	SystemMessage string  `json:"systemMessage,omitempty"` // for the user
}

// An addend is shown to the agent beside a tool's result.
type addend struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

// decide never refuses an edit: it has been made, and a refusal can take the place of the tool's result.
func decide(r reply, refusal, editEvent string) any {
	d := decision{SystemMessage: r.toUser}
	switch {
	case r.toAgent == "" && r.toUser == "":
		return nil
	case r.toAgent == "":
	case r.moment == watch.Stop:
		d.Decision, d.Reason = refusal, r.toAgent
	default:
		d.Addition = &addend{editEvent, r.toAgent}
	}
	return d
}
