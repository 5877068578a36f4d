package host

import (
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// cursor follows https://cursor.com/docs/hooks.
var cursor = Host{
	Name: "cursor", Title: "Cursor",
	Events: []Wiring{
		{Event: "beforeSubmitPrompt", Moment: watch.Start},
		{Event: "afterFileEdit", Moment: watch.Edit},
		{Event: "afterAgentResponse", Moment: watch.Say},
		{Event: "stop", Moment: watch.Stop, LoopLimit: watch.MaxTries + 1},
	},
	Read: readCursor, Answer: answerCursor, Mute: true,
	Borrows: &claude, Borrowed: isCursor,

	Settings: ".cursor/hooks.json", Flat: true, Timeout: timeout, Comments: true,
	Servers: ".cursor/mcp.json", ServerType: "stdio", ServerFlags: []string{"--root", "${workspaceFolder}"},
	Note:  "Cursor runs a project's hooks only in a workspace that you have trusted. Turn the MCP server \"assay\" on in its settings.",
	Marks: []string{".cursorrules"}, ProjectVariable: "CURSOR_PROJECT_DIR",
}

func isCursor(decode Decode) bool {
	var in struct {
		Version any `json:"cursor_version"`
	}
	decode(&in)
	return in.Version != nil
}

func readCursor(decode Decode) (Input, watch.Event) {
	var in struct {
		Input
		Conversation string   `json:"conversation_id"`
		Roots        []string `json:"workspace_roots"`
		LoopCount    int      `json:"loop_count"`
		Text         string   `json:"text"`
		File         string   `json:"file_path"`
		Edits        []struct {
			Old string `json:"old_string"`
			New string `json:"new_string"`
		} `json:"edits"`
	}
	decode(&in)
	event := watch.Event{Session: in.Conversation, Message: in.Text, Continued: in.LoopCount > 0, Deaf: true}
	if len(in.Roots) > 0 {
		event.Dir = cursorPath(in.Roots[0])
	}
	if in.File != "" {
		event.Moment = watch.Edit
		for _, edit := range in.Edits {
			event.Edits = append(event.Edits, transcript.Edit{Path: cursorPath(in.File), Old: edit.Old, New: edit.New})
		}
		if len(in.Edits) == 0 {
			event.Edits = []transcript.Edit{{Path: cursorPath(in.File), Whole: true}}
		}
	} else if in.Text != "" {
		event.Moment = watch.Say
	}
	return in.Input, event
}

func answerCursor(moment watch.Moment, toAgent, _ string) any {
	switch {
	case moment == watch.Start:
		return map[string]bool{"continue": true}
	case moment == watch.Stop && toAgent != "":
		return map[string]string{"followup_message": toAgent}
	}
	return nil
}

// cursorPath also takes a Windows path in the form of a URL's, as /c:/work.
func cursorPath(path string) string {
	if rest := strings.TrimPrefix(path, "/"); strings.HasSuffix(filepath.VolumeName(rest), ":") {
		return rest
	}
	return path
}
