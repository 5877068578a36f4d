package transcript

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
)

func TestAction(t *testing.T) {
	const patch = `*** Begin Patch\n*** Update File: a.go\n@@\n keep\n-old\n+new\n*** Add File: b.go\n+x\n*** Delete File: c.go\n*** End Patch`
	patched := func(dir string) Action {
		return Action{Verb: Change, Edits: []Edit{
			{Path: dir + "a.go", Old: "keep\nold\n", New: "keep\nnew\n", Hunks: []Hunk{{Old: "keep\nold\n", New: "keep\nnew\n"}}},
			{Path: dir + "b.go", New: "x\n", Whole: true}, {Path: dir + "c.go", Whole: true, Removed: true},
		}}
	}
	for _, c := range []struct {
		tool, input string
		want        Action
	}{
		{"Bash", `{"command":"make","run_in_background":true}`, Action{Verb: Execute, Text: "make", Background: true}},
		{"Bash", `{"command":7}`, Action{}},
		{"shell", `{"command":["zsh","-lc","a | b"],"workdir":"/w"}`, Action{Verb: Execute, Text: "a | b", Dir: "/w"}},
		{"local_shell", `{"command":["go","test"],"working_directory":"/w"}`, Action{Verb: Execute, Text: "go test", Dir: "/w"}},
		{"exec_command", `{"cmd":"make"}`, Action{Verb: Execute, Text: "make"}},
		{"write_stdin", `{"session_id":12,"chars":"q"}`, Action{Verb: Poll, Job: "12", Text: "q"}},
		{"BashOutput", `{"bash_id":"b1"}`, Action{Verb: Poll, Job: "b1"}},
		{"Write", `{"file_path":"a","content":"x"}`, Action{Verb: Change, Edits: []Edit{{Path: "a", New: "x", Whole: true}}}},
		{"MultiEdit", `{"file_path":"a","edits":[{"old_string":"x","new_string":"y"}]}`, Action{Verb: Change, Edits: []Edit{{Path: "a", Old: "x", New: "y"}}}},
		{"apply_patch", `{"input":"` + patch + `"}`, patched("")},
		{"shell", `{"command":["apply_patch","` + patch + `"]}`, patched("")},
		{"exec_command", `{"cmd":"cd sub && apply_patch <<'EOF'\n` + patch + `\nEOF"}`, patched("sub/")},
		{"Task", `{"subagent_type":"Explore"}`, Action{Verb: Delegate, ReadOnly: true}},
		{"mcp__github__create_pull_request", `{"body":"Text."}`, Action{Verb: Propose, Text: "Text."}},
		{"mcp__github__list_issues", `{}`, Action{Verb: Look}},
		{"mcp__github__get_job_logs", `{}`, Action{}},
	} {
		part := Part{Tool: c.tool, Input: jsontext.Value(c.input)}
		if diff := cmp.Diff(c.want, part.Action()); diff != "" {
			t.Errorf("%s %s:\n%s", c.tool, c.input, diff)
		}
	}
}

func TestOutcome(t *testing.T) {
	for _, c := range []struct {
		agent Agent
		verb  Verb
		part  Part
		want  Outcome
	}{
		{Claude, Execute, Part{Text: "ok"}, Outcome{Output: "ok", Exit: new(0)}},
		{Claude, Execute, Part{Text: "FAIL", Failed: true}, Outcome{Output: "FAIL", Failed: true}},
		{
			Claude, Execute, Part{Text: "Exit code 143\nCommand timed out after 2m", Failed: true, Exit: new(143)},
			Outcome{Output: "Command timed out after 2m", Failed: true, Exit: new(143), Unfinished: true},
		},
		{Claude, Execute, Part{Text: "Command was manually backgrounded by user with ID: b1"}, Outcome{Job: "b1", Unfinished: true}},
		{Claude, Change, Part{Text: "<tool_use_error>", Failed: true}, Outcome{Output: "<tool_use_error>", Failed: true, Declined: true}},
		{Claude, Poll, Part{Text: "<status>running</status><stdout>a</stdout>"}, Outcome{Output: "a", Unfinished: true}},
		{Codex, Execute, Part{Text: "Exit code: 0\nWall time: 1s\nOutput:\nok", Exit: new(0)}, Outcome{Output: "ok", Exit: new(0)}},
		{Codex, Execute, Part{Text: "aborted by user after 3s"}, Outcome{Output: "aborted by user after 3s", Unfinished: true}},
		{Codex, Execute, Part{Text: `exec_command failed: CreateProcess { message: "Rejected(no)" }`}, Outcome{Output: `exec_command failed: CreateProcess { message: "Rejected(no)" }`, Declined: true}},
		{Codex, Execute, Part{Text: "approval policy is Never; reject command"}, Outcome{Output: "approval policy is Never; reject command", Declined: true}},
		{Codex, Change, Part{Text: "apply_patch verification failed"}, Outcome{Output: "apply_patch verification failed", Declined: true}},
	} {
		if diff := cmp.Diff(c.want, c.part.Outcome(c.agent, c.verb)); diff != "" {
			t.Errorf("%q:\n%s", c.part.Text, diff)
		}
	}
}

func TestResumeKeepsPlaces(t *testing.T) {
	const text = "\ufeff{\"type\":\"a\"}{\"type\":\"b\"}\r\njunk\n\n{\"type\":\"c\"}\n[{\n \"type\": \"d\"\n}, {\n \"type\": \"e\"\n},\n{\"type\":\"f\"}]"
	var after Position
	for _, want := range readAll(t, text) {
		r, err := Resume(strings.NewReader(text), after)
		if err != nil {
			t.Fatal(err)
		}
		got, err := r.Next()
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("after %+v: %v\n%s", after, err, diff)
		}
		after = Position{got.EndLine, got.End}
	}
}
