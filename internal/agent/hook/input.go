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

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// maxInput bounds an event, which may hold a whole file twice.
const maxInput = 64 << 20

// readEvent reads what hosts word alike, on top of what the host reads.
// The event's Host is the one that sent it, which may have found the hook in the settings of h.
func readEvent(h *host.Host, r io.Reader) (none watch.Event, err error) {
	data, err := io.ReadAll(io.LimitReader(text.NewReader(r), maxInput+1)) // a shell on Windows may put a byte order mark first
	object := bytes.TrimSpace(data)
	switch {
	case err != nil:
		return none, fmt.Errorf("cannot read the event: %w", err)
	case len(data) > maxInput:
		return none, fmt.Errorf("the event is larger than %d MiB", maxInput>>20)
	case !bytes.HasPrefix(object, []byte("{")):
		return none, errors.New("standard input holds no JSON object")
	}
	decode := func(into any) { err = json.Unmarshal(object, into, jsonopt.Tolerant) }
	caller := h.Caller(decode)
	in, event := caller.Read(decode)
	if event.Host = caller.Name; caller != h {
		event.Via = h.Name
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return none, fmt.Errorf("the event's field %s has an unexpected type", strings.TrimPrefix(string(wrong.JSONPointer), "/"))
	} else if err != nil {
		return none, errors.New("the event is not valid JSON")
	}
	event.Moment = momentOf(slices.Concat(caller.Events, h.Events), in, event.Moment)
	event.Session, event.Dir = cmp.Or(event.Session, in.Session, in.Transcript), cmp.Or(event.Dir, in.Dir)
	// Some hosts hand a block's reason to the agent as a prompt, which starts no new turn. Nor does the end of work in the background.
	event.Continued = event.Continued || in.Active || event.Moment == watch.Start && transcript.IsNotice(in.Prompt) || isBlock(in.Prompt)
	return event, nil
}

// momentOf goes by the event's name. Without one it goes by its members, as the host may have done in guess.
func momentOf(events []host.Wiring, in host.Input, guess watch.Moment) watch.Moment {
	if in.Status == "aborted" || in.Status == "error" {
		return 0 // the turn did not end by the agent's choice
	}
	for _, wiring := range events {
		if wiring.Event == in.Event {
			return wiring.Moment
		}
	}
	switch {
	case in.Event != "":
		return 0
	case in.ToolInput != nil:
		return watch.Edit
	}
	return cmp.Or(guess, watch.Stop)
}
