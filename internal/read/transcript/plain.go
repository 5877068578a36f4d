package transcript

import (
	"cmp"

	"github.com/go-json-experiment/json/jsontext"
)

// Copilot CLI and opencode give their tools the same plain names, such as bash and edit. A call does not
// say whose it is, so one reader takes the arguments of both.

// PlainCall makes a part of a call of either.
func PlainCall(id, tool string, input jsontext.Value) Part {
	call := Part{Kind: ToolCall, CallID: id, Tool: tool, Input: input, ModelWords: wordsCall}
	var patch struct {
		Text  string `json:"patchText"`
		Input string `json:"input"`
	}
	if input.Kind() == '"' {
		call.Text, call.Input = outputText(input), nil
	} else if tool == "apply_patch" && call.decode(&patch) {
		call.Text, call.Input = cmp.Or(patch.Text, patch.Input), nil
	}
	return call
}

func plainAction(call *Part, verb Verb) Action {
	var in struct {
		lineRange
		Command jsontext.Value `json:"command"`
		Dir     string         `json:"workdir"`
		Shell   string         `json:"shellId"`
		Keys    string         `json:"input"`

		Path      string `json:"path"`
		FilePath  string `json:"filePath"`
		OldStr    string `json:"old_str"`
		NewStr    string `json:"new_str"`
		OldString string `json:"oldString"`
		NewString string `json:"newString"`
		FileText  string `json:"file_text"`
		Content   string `json:"content"`
		All       bool   `json:"replaceAll"`

		CopilotAgent  string `json:"agent_type"`
		OpencodeAgent string `json:"subagent_type"`
		Background    bool   `json:"background"`
	}
	if (verb != Look || call.Tool == "view" || call.Tool == "read") && !call.decode(&in) {
		return Action{}
	}
	path := cmp.Or(in.FilePath, in.Path)
	switch {
	case verb == Execute:
		return Action{Verb: verb, Dir: in.Dir}.running(in.Command)
	case verb == Poll:
		return Action{Verb: verb, Job: in.Shell, Text: in.Keys}
	case verb == Delegate:
		return Action{Verb: verb, ReadOnly: cmp.Or(in.CopilotAgent, in.OpencodeAgent) == "explore", Background: in.Background, Inline: in.CopilotAgent != ""}
	case verb == Look:
		return Action{Verb: Look, Path: path, Entire: in.isAllOf(path)}
	case path == "":
		return Action{}
	}
	edit := Edit{Path: path, Old: cmp.Or(in.OldStr, in.OldString), New: cmp.Or(in.NewStr, in.NewString, in.FileText, in.Content), Everywhere: in.All}
	edit.Whole = edit.Old == "" && in.NewStr == ""
	return Action{Verb: verb, Edits: []Edit{edit}}
}
