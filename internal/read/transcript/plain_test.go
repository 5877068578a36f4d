package transcript

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/testenv"
)

// outline gives a line for each part of a transcript, and for each record that is not understood.
func outline(t *testing.T, agent Agent, text string) (lines []string) {
	t.Helper()
	for _, r := range readAll(t, text) {
		if r.Agent != agent || r.Problem+r.Unknown != "" || r.Unfamiliar {
			lines = append(lines, strings.TrimSpace(fmt.Sprint("strange ", r.Type, " ", r.Problem, r.Unknown)))
		}
		if r.Header {
			lines = append(lines, "start in "+r.Dir)
		}
		for _, p := range r.Parts {
			line := fmt.Sprint(r.Role, " ", []string{"", "says", "thinks", "sums up", "calls", "gets"}[p.Kind], " ", p.Tool, " ", p.Text)
			if p.Exit != nil {
				line += fmt.Sprint(" exit ", *p.Exit)
			}
			if r.Delegated {
				line += " under " + r.DelegatedBy
			}
			lines = append(lines, strings.Join(strings.Fields(line), " "))
		}
	}
	return lines
}

func TestCopilotSession(t *testing.T) {
	var session strings.Builder
	for _, event := range [][2]string{
		{"session.start", `{"context":{"cwd":"/src"}}`},
		{"system.message", `{"content":"You are an agent."}`},
		{"user.message", `{"content":"Test it."}`},
		{"assistant.message", `{"content":"","reasoningText":"Hm.","toolRequests":[{"toolCallId":"c1","name":"task"}]}`},
		{"tool.execution_start", `{"toolCallId":"c1","toolName":"task","arguments":{"agent_type":"task"}}`},
		{"tool.execution_start", `{"toolCallId":"c2","toolName":"bash","arguments":{"command":"make"},"parentToolCallId":"c1"}`},
		{"tool.execution_complete", `{"toolCallId":"c2","success":true,"shellExecution":{"exitCode":2},"result":{"content":"no"},"parentToolCallId":"c1"}`},
		{"tool.execution_complete", `{"toolCallId":"c1","success":false,"error":{"message":"Not now.","code":"denied"}}`},
		{"hook.start", `{"content":7}`},
		{"session.compaction_complete", `{"summaryContent":"So far."}`},
		{"user.message", `{"content":"Go on.","source":"system"}`},
		{"assistant.speech", `{}`},
		{"assistant.message", `{"text":"Done."}`},
		{"session.task_complete", `{"summary":"Done."}`},
	} {
		fmt.Fprintf(&session, `{"type":%q,"data":%s,"id":"e","parentId":null}`+"\n", event[0], event[1])
	}
	want := []string{
		"start in /src", "user says Test it.", "assistant thinks Hm.", "assistant calls task", "assistant calls bash under c1",
		"user gets bash no exit 2 under c1", "user gets task Not permitted: Not now.", "sums up So far.", "system says Go on.",
		"strange assistant.speech", "strange assistant.message " + unknownMessage, "assistant says Done.",
	}
	if diff := cmp.Diff(want, outline(t, Copilot, session.String())); diff != "" {
		t.Error(diff)
	}
}

func TestCopilotNotice(t *testing.T) {
	record := readAll(t, `{"type":"system.notification","data":{"content":"It ended.","kind":{"shellId":"7","exitCode":3}},"id":"e","parentId":"d"}`)[0]
	got, _ := Notice(record.Parts[0].Text)
	if diff := cmp.Diff(Outcome{Job: "7", Exit: new(3)}, got); diff != "" {
		t.Error(diff)
	}
}

func TestCopilotSavedOutput(t *testing.T) {
	const name = "1-copilot-tool-output-2.txt"
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	testenv.Write(t, dir, map[string]string{name: "all of it"})
	record := readAll(t, `{"type":"tool.execution_complete","id":"e","data":{"shellExecution":{"exitCode":0},`+
		`"result":{"content":"Output too large to read at once (9 MB). Saved to: /elsewhere/`+name+`\nall"}}}`)[0]
	if text, _ := SavedOutput("events.jsonl", record.Parts[0].Saved); text != "all of it" {
		t.Errorf("got %q", text)
	}
}

func TestOpencodeSession(t *testing.T) {
	const session = `{"info":{"id":"ses_1","directory":"/src","path":"","summary":{}}}
{"info":{"id":"msg_1","role":"user","summary":{}},"parts":[{"type":"text","text":"Test it."},{"type":"text","text":"A file.","synthetic":true}]}
{"info":{"id":"msg_2","role":"assistant"},"parts":[{"type":"step-start"},{"type":"tool","tool":"task","callID":"c1","state":{"status":"running"}}]}
{"info":{"id":"msg_3","role":"assistant","delegatedBy":"c1"},"parts":[{"type":"tool","tool":"bash","callID":"c2","state":{"status":"completed","output":"no","metadata":{"exit":2}}}]}
{"info":{"id":"msg_2","role":"assistant"},"parts":[{"type":"tool","tool":"task","callID":"c1","state":{"status":"error","error":"Lost."}}]}
{"info":{"id":"msg_4","role":"assistant","summary":true},"parts":[{"type":"text","text":"So far."}]}
{"info":{"id":"msg_5","role":"user"},"parts":[{"type":"text","text":"Continue.","synthetic":true}]}
{"info":{"id":"msg_6","role":"assistant"},"parts":[{"type":"speech"},{"type":"text","text":"Done."}]}`
	want := []string{
		"start in /src", "user says Test it.", "assistant calls task", "assistant calls bash under c1", "assistant gets bash no exit 2 under c1",
		"assistant gets task Lost.", "assistant sums up So far.", "system says Continue.", "strange speech", "assistant says Done.",
	}
	if diff := cmp.Diff(want, outline(t, Opencode, session)); diff != "" {
		t.Error(diff)
	}
}

func TestOpencodeExport(t *testing.T) {
	const export = `{
"info": {"id": "ses_1", "directory": "/src"}, "messages": [
  {"info": {"id": "msg_1", "role": "user"}, "parts": [{"type": "text", "text": "Test it."}]},
  {"info": {"id": "msg_2", "role": "assistant"}, "content": "Done."}
]}`
	if diff := cmp.Diff([]string{"start in /src", "user says Test it.", "strange  " + unknownMessage}, outline(t, Opencode, export)); diff != "" {
		t.Error(diff)
	}
}

func TestPlainActions(t *testing.T) {
	const patch = `"*** Begin Patch\n*** Add File: a\n+x\n*** End Patch"`
	whole, replaced := Action{Verb: Change, Edits: []Edit{{Path: "a", New: "x\n", Whole: true}}}, Action{Verb: Change, Edits: []Edit{{Path: "a", Old: "x", New: "y"}}}
	for call, want := range map[[2]string]Action{
		{"bash", `{"command":"make","workdir":"/w"}`}:                {Verb: Execute, Text: "make", Dir: "/w"},
		{"read_bash", `{"shellId":"7"}`}:                             {Verb: Poll, Job: "7"},
		{"task", `{"agent_type":"explore"}`}:                         {Verb: Delegate, ReadOnly: true, Inline: true},
		{"task", `{"subagent_type":"general"}`}:                      {Verb: Delegate},
		{"view", `{"path":"a"}`}:                                     {Verb: Look, Path: "a", Entire: true},
		{"edit", `{"path":"a","old_str":"x","new_str":"y"}`}:         replaced,
		{"edit", `{"filePath":"a","oldString":"x","newString":"y"}`}: replaced,
		{"edit", `{"file":"a"}`}:                                     {},
		{"create", `{"path":"a","file_text":"x\n"}`}:                 whole,
		{"write", `{"filePath":"a","content":"x\n"}`}:                whole,
		{"apply_patch", patch}:                                       whole,
		{"apply_patch", `{"patchText":` + patch + `}`}:               whole,
	} {
		part := PlainCall("c", call[0], jsontext.Value(call[1]))
		if diff := cmp.Diff(want, part.Action()); diff != "" {
			t.Errorf("%s:\n%s", call, diff)
		}
	}
}

func TestPlainOutcomes(t *testing.T) {
	for _, c := range []struct {
		agent Agent
		part  Part
		want  Outcome
	}{
		{Copilot, Part{Text: "no\n<shellId: 0 completed with exit code 1>"}, Outcome{Output: "no\n", Exit: new(1)}},
		{Copilot, Part{Text: "<exited with exit code 0>"}, Outcome{Exit: new(0)}},
		{Copilot, Part{Text: "<command started in background with shellId: 7>"}, Outcome{Job: "7", Unfinished: true}},
		{Copilot, Part{Text: "ok\n<command with shellId: 3 is still running after 30 seconds.>"}, Outcome{Output: "ok\n", Job: "3", Unfinished: true}},
		{Copilot, Part{Text: "ok"}, Outcome{Output: "ok", Unfinished: true}},
		{Copilot, Part{Text: copilotRefused, Failed: true}, Outcome{Output: copilotRefused, Failed: true, Declined: true}},
		{Opencode, Part{Text: "(no output)", Exit: new(0)}, Outcome{Exit: new(0)}},
		{Opencode, Part{Text: "ok\n\n<shell_metadata>\nUser aborted the command\n</shell_metadata>"}, Outcome{Output: "ok", Unfinished: true}},
		{Opencode, Part{Text: "The user rejected permission", Failed: true}, Outcome{Output: "The user rejected permission", Failed: true, Declined: true}},
	} {
		if diff := cmp.Diff(c.want, c.part.Outcome(c.agent, Execute)); diff != "" {
			t.Errorf("%q:\n%s", c.part.Text, diff)
		}
	}
}
