package hook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// maxInput bounds an event, which may hold a whole file twice.
const maxInput = 64 << 20

// input holds the fields that are read of any host's event. Others are ignored, and null counts as absent.
type input struct {
	Event      string         `json:"hook_event_name"`
	Session    string         `json:"session_id"`
	Dir        string         `json:"cwd"`
	Transcript string         `json:"transcript_path"`
	Prompt     string         `json:"prompt"`
	Active     bool           `json:"stop_hook_active"`
	Tool       string         `json:"tool_name"`
	ToolInput  jsontext.Value `json:"tool_input"`

	LastMessage string `json:"last_assistant_message"` // Claude Code and Codex

	Response     string         `json:"prompt_response"` // Gemini CLI
	ToolResponse jsontext.Value `json:"tool_response"`

	Conversation string   `json:"conversation_id"` // Cursor
	Roots        []string `json:"workspace_roots"`
	Status       string   `json:"status"`
	LoopCount    int      `json:"loop_count"`
	Text         string   `json:"text"`
	File         string   `json:"file_path"`
	Edits        []struct {
		Old string `json:"old_string"`
		New string `json:"new_string"`
	} `json:"edits"`
}

func readInput(r io.Reader) (in input, err error) {
	data, err := io.ReadAll(io.LimitReader(r, maxInput+1))
	// A shell on Windows may put a byte order mark first.
	text := bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff")))
	switch {
	case err != nil:
		return in, fmt.Errorf("cannot read the event: %w", err)
	case len(data) > maxInput:
		return in, fmt.Errorf("the event is larger than %d MiB", maxInput>>20)
	case !bytes.HasPrefix(text, []byte("{")):
		return in, errors.New("standard input holds no JSON object")
	}
	err = json.Unmarshal(text, &in, transcript.Tolerant())
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return input{}, fmt.Errorf("the event's field %s has an unexpected type", strings.TrimPrefix(string(wrong.JSONPointer), "/"))
	} else if err != nil {
		return input{}, errors.New("the event is not valid JSON")
	}
	return in, nil
}

// eventOf reads what hosts word alike, on top of what the protocol reads.
func eventOf(host watch.Host, p protocol, in input) watch.Event {
	event := p.event(in)
	event.Moment = momentOf(host, in)
	event.Session, event.Dir = cmp.Or(event.Session, in.Session, in.Transcript), cmp.Or(event.Dir, in.Dir)
	// Some hosts hand a block's reason to the agent as a prompt, which starts no new turn.
	event.Continued = event.Continued || in.Active || strings.Contains(in.Prompt, blockOpening) && strings.Contains(in.Prompt, blockClosing)
	return event
}

func momentOf(host watch.Host, in input) watch.Moment {
	if in.Status == "aborted" || in.Status == "error" {
		return 0 // the turn did not end by the agent's choice
	}
	for _, wiring := range host.Events {
		if wiring.Event == in.Event {
			return wiring.Moment
		}
	}
	switch {
	case in.Event != "":
		return 0
	case in.ToolInput != nil, in.File != "":
		return watch.Edit
	case in.Text != "":
		return watch.Say
	}
	return watch.Stop
}

// editsOf reads the input of a tool that names its file as Claude Code's editors do.
// The tool is asked for by name, because a matcher may also let through one that only reads.
func editsOf(in input, editors ...string) []transcript.Edit {
	if !slices.Contains(editors, in.Tool) {
		return nil
	}
	return (&transcript.Part{Tool: "Edit", Input: in.ToolInput}).Action().Edits
}
