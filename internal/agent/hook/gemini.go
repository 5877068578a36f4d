package hook

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// gemini is the protocol of docs/hooks/reference.md in https://github.com/google-gemini/gemini-cli.
func gemini() protocol {
	return protocol{
		event: func(in input) watch.Event {
			event := watch.Event{Message: in.Response}
			// AfterTool also follows a tool that failed.
			var response struct {
				Error jsontext.Value `json:"error"`
			}
			if json.Unmarshal(in.ToolResponse, &response, transcript.Tolerant()) != nil || response.Error == nil || response.Error.Kind() == 'n' {
				event.Edits = editsOf(in, "write_file", "replace")
			}
			return event
		},
		answer: func(r reply) any { return decide(r, "deny", "AfterTool") },
	}
}
