package hook

import (
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// cursor is the protocol of https://cursor.com/docs/hooks.
func cursor() protocol {
	type answer struct {
		Continue bool   `json:"continue,omitzero"`
		Followup string `json:"followup_message,omitempty"`
	}
	return protocol{
		mute: true,
		event: func(in input) watch.Event {
			event := watch.Event{Session: in.Conversation, Message: in.Text, Continued: in.LoopCount > 0, Deaf: true}
			if len(in.Roots) > 0 {
				event.Dir = cursorPath(in.Roots[0])
			}
			if in.File != "" {
				for _, edit := range in.Edits {
					event.Edits = append(event.Edits, transcript.Edit{Path: cursorPath(in.File), Old: edit.Old, New: edit.New})
				}
				if len(in.Edits) == 0 {
					event.Edits = []transcript.Edit{{Path: cursorPath(in.File), Whole: true}}
				}
			}
			return event
		},
		answer: func(r reply) any {
			switch {
			case r.moment == watch.Start:
				return answer{Continue: true}
			case r.moment == watch.Stop && r.toAgent != "":
				return answer{Followup: r.toAgent}
			}
			return nil
		},
	}
}

// cursorPath also takes a Windows path in the form of a URL's, as /c:/work.
func cursorPath(path string) string {
	if rest := strings.TrimPrefix(path, "/"); strings.HasSuffix(filepath.VolumeName(rest), ":") {
		return rest
	}
	return path
}
