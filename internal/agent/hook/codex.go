package hook

import (
	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// codex is the protocol of the schemas in https://github.com/openai/codex/tree/main/codex-rs/hooks.
// It refuses an answer with a key that they lack, such as hookSpecificOutput on Stop.
func codex() protocol {
	return protocol{
		event: func(in input) watch.Event {
			event := watch.Event{Transcript: in.Transcript, Message: in.LastMessage}
			var patch struct {
				Text string `json:"command"`
			}
			if in.Tool == "apply_patch" && json.Unmarshal(in.ToolInput, &patch, transcript.Tolerant()) == nil {
				event.Edits = (&transcript.Part{Tool: in.Tool, Text: patch.Text}).Action().Edits
			}
			return event
		},
		answer: func(r reply) any { return decide(r, "block", "PostToolUse") },
	}
}
