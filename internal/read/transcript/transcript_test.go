package transcript

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const claudeSession = `{"type":"summary","summary":"Fixing the pool","leafUuid":"x"}
{"type":"user","uuid":"u1","parentUuid":null,"cwd":"/src","timestamp":"t1","message":{"content":"run the tests"}}
{"type":"assistant","uuid":"a1","parentUuid":"u1","message":{"content":[{"type":"thinking","thinking":"hm"}]}}
{"type":"assistant","uuid":"a2","parentUuid":"a1","message":{"content":[{"type":"tool_use","id":"c1","name":"Bash","input":{"command":"go test"}}]}}
{"type":"user","uuid":"u2","parentUuid":"a2","message":{"content":[{"type":"tool_result","tool_use_id":"c1","is_error":true,"content":"Exit code 2\nFAIL \ud83d"}]}}
{"type":"assistant","uuid":"a3","parentUuid":"u2","message":{"content":[{"type":"tool_use","id":"c2","name":"Task","input":{}}]}}
{"type":"progress","uuid":"p1","parentUuid":"a3","parentToolUseID":"c2","data":{"type":"agent_progress","message":{"type":"assistant","message":{"content":[{"type":"tool_use","id":"c3","name":"Read","input":{}}]}}}}
{"type":"progress","uuid":"p2","parentUuid":"p1","parentToolUseID":"c2","data":{"type":"agent_progress","message":{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"c3","content":[{"type":"text","text":"a"},{"type":"image"},{"type":"text","text":"b"}]}]}}}}
{"type":"user","uuid":"u3","parentUuid":"a3","message":{"content":[{"type":"tool_result","tool_use_id":"c2","content":"All good"}]}}
{"type":"assistant","uuid":"a4","parentUuid":"u3","message":{"content":[{"type":"text","text":"Done"}]}}
{"type":"user","uuid":"u4","parentUuid":"a4","isCompactSummary":true,"message":{"content":"So far"}}
{"type":"user","uuid":"u5","parentUuid":"u4","message":{"content":[{"type":"tool_result","tool_use_id":"gone","content":"?"}]}}
{"type":"user","uuid":"u6","parentUuid":"u5","message":{"content":[{"type":"tool_result","tool_use_id":"c4","content":"late"}]}}
{"type":"assistant","uuid":"a5","parentUuid":"u6","message":{"content":[{"type":"tool_use","id":"c4","name":"Bash","input":{}}]}}
{"type":"invented-later","uuid":"n1","parentUuid":"a5","message":7}`

const codexSession = `{"type":"session_meta","payload":{"cwd":"/src"}}
{"type":"response_item","payload":{"type":"function_call","name":"shell","call_id":"c1","arguments":"{\"command\":[\"ls\"]}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"c1","output":"{\"output\":\"a.go\",\"metadata\":{\"exit_code\":0}}"}}
{"type":"response_item","payload":{"type":"custom_tool_call","name":"apply_patch","call_id":"c2","input":"*** Begin"}}
{"type":"response_item","payload":{"type":"custom_tool_call_output","call_id":"c2","output":"Exit code: 1\nWall time: 0\nOutput:\nno"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"c1","output":[{"type":"input_text","text":"parts"}]}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"c1","output":{"content":"object","success":false}}}
{"type":"response_item","payload":{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done"}]}}
{"type":"event_msg","payload":{"type":"agent_message","message":"Done"}}
{"type":"compacted","payload":{"message":"So far"}}
`

func readAll(tb testing.TB, text string) []Record {
	tb.Helper()
	var all []Record
	for r := NewReader(strings.NewReader(text)); ; {
		record, err := r.Next()
		if errors.Is(err, io.EOF) {
			return all
		}
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, record)
	}
}

func TestClaude(t *testing.T) {
	records := readAll(t, claudeSession)
	for line, want := range map[int]Record{
		2: {Agent: Claude, Type: "user", ID: "u1", Time: "t1", Dir: "/src", Role: User, Parts: []Part{{Kind: Text, Text: "run the tests"}}},
		4: {Agent: Claude, Type: "assistant", ID: "a2", Parent: "a1", Role: Assistant, Parts: []Part{
			{Kind: ToolCall, CallID: "c1", Tool: "Bash", Input: []byte(`{"command":"go test"}`), ModelWords: wordsCall}}},
		5: {Agent: Claude, Type: "user", ID: "u2", Parent: "a2", Role: User, Parts: []Part{
			{Kind: ToolResult, CallID: "c1", Tool: "Bash", Text: "Exit code 2\nFAIL \ufffd", Failed: true, Exit: new(2)}}},
		8: {Agent: Claude, Type: "progress", ID: "p2", Parent: "p1", Loose: true, Role: User, Delegated: true, DelegatedBy: "c2", Parts: []Part{
			{Kind: ToolResult, CallID: "c3", Tool: "Read", Text: "a\nb"}}},
		15: {Type: "invented-later", ID: "n1", Parent: "a5"},
	} {
		if diff := cmp.Diff(want, records[line-1], cmpopts.IgnoreFields(Record{}, "Position", "End", "EndLine")); diff != "" {
			t.Errorf("line %d (-want +got):\n%s", line, diff)
		}
	}
}

func TestCodex(t *testing.T) {
	var got []Part
	for _, record := range readAll(t, codexSession) {
		got = append(got, record.Parts...)
	}
	want := []Part{
		{Kind: ToolCall, CallID: "c1", Tool: "shell", Input: []byte(`{"command":["ls"]}`), ModelWords: wordsCall},
		{Kind: ToolResult, CallID: "c1", Tool: "shell", Text: "a.go", Exit: new(0)},
		{Kind: ToolCall, CallID: "c2", Tool: "apply_patch", Text: "*** Begin", ModelWords: wordsCall},
		{Kind: ToolResult, CallID: "c2", Tool: "apply_patch", Text: "Exit code: 1\nWall time: 0\nOutput:\nno", Failed: true, Exit: new(1)},
		{Kind: ToolResult, CallID: "c1", Tool: "shell", Text: "parts"},
		{Kind: ToolResult, CallID: "c1", Tool: "shell", Text: "object", Failed: true},
		{Kind: Text, Text: "Done", ModelWords: wordsMessage},
		{Kind: Summary, Text: "So far", ModelWords: wordsSummary},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSavedAnyWay(t *testing.T) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + claudeSession)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"bom":    "\ufeff" + claudeSession,
		"crlf":   strings.ReplaceAll(claudeSession, "\n", "\r\n"),
		"blank":  strings.ReplaceAll(claudeSession, "\n", "\n \n") + "\n",
		"glued":  strings.ReplaceAll(claudeSession, "\n", ""),
		"long":   strings.Replace(claudeSession, `"cwd"`, `"pad":"`+strings.Repeat("x", 3<<20)+`","cwd"`, 1),
		"UTF-16": string(wide),
	} {
		if diff := cmp.Diff(readAll(t, claudeSession), readAll(t, text), cmpopts.IgnoreFields(Record{}, "Position", "End", "EndLine")); diff != "" {
			t.Errorf("%s (-plain +got):\n%s", name, diff)
		}
	}
}

func TestPlacesAndProblems(t *testing.T) {
	got := readAll(t, "\ufeff{} {}\r\n\nnot json\n"+`{"type":"user","uuid":"u","message":3}`+"\n{\"a\":\n{\"a\":")
	want := []Record{
		{Position: Position{1, 3}, End: 5, EndLine: 1},
		{Position: Position{1, 6}, End: 8, EndLine: 1},
		{Position: Position{3, 11}, End: 20, EndLine: 3, Problem: "it is not a JSON object"},
		{Position: Position{4, 20}, End: 58, EndLine: 4, Type: "user", ID: "u", Problem: "its member message has the wrong type"},
		{Position: Position{5, 59}, End: 65, EndLine: 5, Problem: "it is cut short"},
		{Position: Position{6, 65}, End: 70, EndLine: 6, Problem: "it is cut short", Unfinished: true},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestIdentify(t *testing.T) {
	for text, want := range map[string]Agent{
		claudeSession: Claude, "cut short\"}\n" + claudeSession: Claude, codexSession: Codex,
		"": "", "# Notes\n": "", `{"type":"user","name":"a"}`: "", `{"kind":"gate","run":"r","update":true}`: "",
	} {
		format, again, err := Identify(iotest.OneByteReader(strings.NewReader(text)))
		if err != nil || format.Agent != want {
			t.Fatalf("%.30q is %q, %v; want %q", text, format.Agent, err, want)
		}
		if all, _ := io.ReadAll(again); string(all) != text {
			t.Errorf("%.30q was not given back whole", text)
		}
	}
}

func TestResultAt(t *testing.T) {
	for _, c := range []struct {
		session  string
		from, to int
		want     Evidence
		err      error
	}{
		{claudeSession, 4, 5, Evidence{"Exit code 2\nFAIL \ufffd", 5, 5, "c1"}, nil},
		{claudeSession, 8, 8, Evidence{"a\nb", 8, 8, "c3"}, nil},
		{claudeSession, 13, 13, Evidence{"late", 13, 13, "c4"}, nil},
		{codexSession, 3, 3, Evidence{"a.go", 3, 3, "c1"}, nil},
		{claudeSession, 0, 0, Evidence{}, ErrNoResult},
		{claudeSession, 1, 1, Evidence{}, ErrModelWords},
		{claudeSession, 2, 2, Evidence{"run the tests", 2, 2, ""}, nil},
		{claudeSession, 3, 5, Evidence{}, ErrModelWords},
		{claudeSession, 4, 4, Evidence{}, ErrModelWords},
		{claudeSession, 9, 9, Evidence{}, ErrModelWords},
		{claudeSession, 10, 10, Evidence{}, ErrModelWords},
		{claudeSession, 11, 11, Evidence{}, ErrModelWords},
		{claudeSession, 12, 12, Evidence{}, ErrModelWords},
		{codexSession, 8, 8, Evidence{}, ErrModelWords},
		{codexSession, 9, 9, Evidence{}, ErrNoResult},
		{codexSession, 10, 10, Evidence{}, ErrModelWords},
	} {
		if got, err := ResultAt(strings.NewReader(c.session), c.from, c.to); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("lines %d-%d: %+v, %v; want %+v, %v", c.from, c.to, got, err, c.want, c.err)
		}
	}
	if _, err := ResultAt(strings.NewReader(codexSession), 3, 99); err == nil {
		t.Error("lines past the end were accepted")
	}
}

func TestBackgroundOutput(t *testing.T) {
	for text, want := range map[string]string{
		"<task_type>local_bash</task_type><output>ok":                                 "",
		"<task_type>local_agent</task_type><output><task_type>local_bash</task_type>": wordsDelegated,
	} {
		part := Part{Text: text}
		if part.attribute("TaskOutput"); part.ModelWords != want {
			t.Errorf("%s: %q, want %q", text, part.ModelWords, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	for line := range strings.Lines(claudeSession + "\n" + codexSession) {
		f.Add([]byte(line + line))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) > 0 && data[0] >= 0xfe {
			t.Skip("offsets in UTF-16 are not the file's")
		}
		var end int64
		for _, r := range readAll(t, string(data)) {
			if r.Offset < end || r.End <= r.Offset || r.End > int64(len(data)) || r.Line != 1+bytes.Count(data[:r.Offset], []byte("\n")) {
				t.Fatalf("misplaced after %d: %+v", end, r)
			}
			if end = r.End; r.Problem == "" && (data[r.Offset] != '{' || data[r.End-1] != '}') {
				t.Fatalf("no object at %+v", r)
			}
			checkTools(t, &r)
		}
		if e, err := ResultAt(bytes.NewReader(data), 1, 2); err == nil && (e.From < 1 || e.To > 2) {
			t.Fatalf("evidence from other lines: %+v", e)
		}
	})
}

func checkTools(t *testing.T, r *Record) {
	t.Helper()
	for _, part := range r.Parts {
		if action := part.Action(); action.Verb == Execute && action.Text == "" {
			t.Fatalf("a command with no text: %+v", part)
		}
		if out := part.Outcome(r.Agent, Execute); len(out.Output) > len(part.Text) {
			t.Fatalf("output from nowhere: %+v", out)
		}
	}
}
