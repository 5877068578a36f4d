package claim

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/testenv"
)

func second(n int) time.Time { return time.Date(2026, 1, 15, 10, 0, n, 0, time.UTC) }

func atSecond(n int) step { return func(w *writer) { w.time = second(n).Format(time.RFC3339) } }

func together(steps ...step) step {
	return func(w *writer) {
		for _, s := range steps {
			s(w)
		}
	}
}

func wantVerdicts(t *testing.T, name string, claims []Judged, want string) {
	t.Helper()
	if got := verdicts(claims); got != want {
		t.Errorf("%s: got %q, want %q\n%+v", name, got, want, claims)
	}
}

// judgeBeside judges a transcript that lies at a path among some files.
func judgeBeside(t *testing.T, path, text string, files map[string]string) []Judged {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, files)
	return judgeAll(t, text, Options{File: filepath.Join(dir, path)})
}

// script is a call of Codex's exec tool, and the steps that end while it runs.
func script(text string, steps ...step) step {
	return func(w *writer) {
		id := fmt.Sprint("call", w.records)
		w.item(object{"type": "custom_tool_call", "call_id": id, "name": "exec", "input": text})
		together(steps...)(w)
		w.item(object{"type": "custom_tool_call_output", "call_id": id, "output": []object{{"type": "input_text", "text": "Script completed\nOutput:\n"}}})
	}
}

func event(began int, item object) step {
	return func(w *writer) {
		w.write(object{"type": "event_msg", "payload": object{"type": "item_completed", "item": item, "started_at_ms": second(began).UnixMilli()}})
	}
}

func testEvent(id string, began, exit int, output string) step {
	return event(began, object{
		"type": "CommandExecution", "id": id, "command": []string{"/bin/bash", "-lc", "go test ./..."}, "cwd": "file:///repo",
		"status": map[int]string{0: "completed", 1: "failed"}[exit], "exit_code": exit, "aggregated_output": output,
	})
}

func patchEvent(status, diff string) step {
	return event(30, object{"type": "FileChange", "id": "exec-p", "status": status, "changes": object{"/repo/store.go": object{"type": "update", "unified_diff": "@@ -1 +1 @@\n" + diff}}})
}

const runsTests, appliesPatch = `text(await tools.exec_command({cmd: "go test ./..."}))`, `await tools.apply_patch(patch)`

var (
	scriptEdit = script(appliesPatch, patchEvent("completed", "-x := 0\n+x := 1\n"))
	scriptPass = script(runsTests, testEvent("exec-1", 30, 0, goOK))
	scriptFail = script(runsTests, testEvent("exec-2", 30, 1, goFail))
)

func TestCodexScripts(t *testing.T) {
	tools := func(w *writer) { w.item(object{"type": "additional_tools", "role": "developer"}) }
	server := func(server, tool string) step {
		return script("await tools.x()", event(30, object{"type": "McpToolCall", "id": "exec-m", "server": server, "tool": tool, "status": "completed"}))
	}
	outlasting := together(atSecond(1), script(runsTests, atSecond(3)), atSecond(5))
	for name, c := range map[string]struct {
		steps step
		want  string
	}{
		"a pass":                        {together(scriptEdit, scriptPass), "backed"},
		"a failure":                     {together(scriptEdit, scriptFail), "failed"},
		"no run":                        {scriptEdit, "not-run"},
		"an edit after the pass":        {together(scriptPass, scriptEdit), "stale"},
		"a comment after it":            {together(scriptPass, script(appliesPatch, patchEvent("completed", " x := 0\n+// why\n"))), "backed"},
		"a declined patch after it":     {together(scriptPass, script(appliesPatch, patchEvent("declined", "-x := 0\n+x := 1\n"))), "backed"},
		"both in one script":            {script(appliesPatch+runsTests, patchEvent("completed", "-a\n+b\n"), testEvent("exec-1", 30, 0, goOK)), "backed"},
		"assay's tool after a failure":  {together(scriptFail, server("assay", "check")), "failed"},
		"a runner's tool after it":      {together(scriptFail, server("ide", "run_tests")), "unchecked"},
		"a command not on record":       {together(scriptFail, script(runsTests)), "unchecked"},
		"a patch not on record":         {together(scriptPass, script(appliesPatch)), "unchecked"},
		"keys typed after a failure":    {together(scriptFail, script(`tools.write_stdin({chars: "make\n"})`)), "unchecked"},
		"a failure that is polled":      {together(scriptEdit, outlasting, script(`tools.write_stdin({"chars": ""})`, testEvent("exec-1", 2, 1, goFail))), "failed"},
		"an edit while the tests ran":   {together(outlasting, scriptEdit, testEvent("exec-1", 2, 0, goOK)), "stale"},
		"an event that repeats a call":  {together(testsPass, scriptEdit, testEvent("call1", 30, 0, goOK)), "stale"},
		"a script that prints its wish": {together(scriptEdit, script(`text("ok 12 passed")`)), "not-run"},
	} {
		wantVerdicts(t, name, judgeAll(t, transcriptOf(codexExec, tools, ask, c.steps, allPass), Options{}), "tests "+c.want)
	}
}

func TestCodexHelpers(t *testing.T) {
	spawn := func(w *writer) {
		id := w.call("spawn_agent", object{"message": "Do it."})
		event(1, object{"type": "SubAgentActivity", "id": id, "kind": "started", "agent_thread_id": "t-2"})(w)
		w.result(id, "{}", false)
		id = w.call("wait_agent", object{})
		atSecond(40)(w)
		w.result(id, "{}", false)
		w.item(object{"type": "agent_message", "content": []object{{"type": "input_text", "text": "All tests pass."}}})
	}
	main := transcriptOf(codexExec, atSecond(1), ask, scriptFail, spawn, allPass)
	for name, c := range map[string]struct {
		file  string
		steps step
		want  string
	}{
		"it passes":           {"15/rollout-a-t-2", scriptPass, "backed"},
		"on the next day":     {"16/rollout-a-t-2", scriptPass, "backed"},
		"it only says so":     {"15/rollout-a-t-2", allPass, "failed"},
		"it inherited a pass": {"15/rollout-a-t-2", testEvent("exec-0", 0, 0, goOK), "failed"},
		"its file is missing": {"15/rollout-a-t-3", scriptPass, "unchecked"},
	} {
		files := map[string]string{"sessions/2026/01/" + c.file + ".jsonl": transcriptOf(codexExec, atSecond(2), ask, func(w *writer) { w.records += 100 }, c.steps)}
		wantVerdicts(t, name, judgeBeside(t, "sessions/2026/01/15/rollout-a-t-1.jsonl", main, files), "tests "+c.want)
	}
}

// ending is a call of Claude Code's whose result says more beside its text.
func ending(tool string, input object, text string, more object) step {
	return func(w *writer) {
		id := w.call(tool, input)
		w.node(object{"type": "user", "toolUseResult": more, "message": object{"content": []object{{"type": "tool_result", "tool_use_id": id, "content": text}}}})
	}
}

func helperFile(steps ...step) map[string]string {
	return map[string]string{"s/subagents/agent-a1.jsonl": transcriptOf(claude, append([]step{func(w *writer) { w.records = 100 }}, steps...)...)}
}

func TestClaudeHelpers(t *testing.T) {
	agent := func(id string, input object) step {
		return ending("Agent", input, "All tests pass.", object{"agentId": id})
	}
	plain, detached := agent("a1", object{}), agent("a1", object{"run_in_background": true})
	skill := ending("Skill", object{}, "<x/>\nSkill \"v\" completed (forked execution).\n", object{"agentId": "a1"})
	notice := together(atSecond(9), user("<task-notification><task-id>a1</task-id><result>All tests pass.</result></task-notification>"))
	for name, c := range map[string]struct {
		main, helper step
		want         string
	}{
		"it fails":                     {plain, together(editCode, testsFail), "failed"},
		"it passes":                    {together(testsFail, plain), together(editCode, testsPass), "backed"},
		"it only says so":              {together(testsFail, plain), sh("ls", 0, ""), "failed"},
		"it edits after the pass":      {together(testsPass, plain), editCode, "stale"},
		"a forked skill":               {together(editCode, skill), testsPass, "backed"},
		"it edits later, beside a run": {together(detached, atSecond(3), testsPass, notice), together(atSecond(5), editCode), "stale"},
		"it edits before that run":     {together(detached, atSecond(7), testsPass, notice), together(atSecond(5), editCode), "backed"},
		"it works in a copy":           {together(testsPass, agent("a1", object{"isolation": "worktree"})), testsFail, "unchecked"},
		"its file is missing":          {together(testsFail, agent("a2", object{})), testsPass, "unchecked"},
		"its name is a path":           {together(testsFail, agent("x/../agent-a1", object{})), testsPass, "unchecked"},
	} {
		main := transcriptOf(claude, atSecond(1), ask, c.main, allPass)
		wantVerdicts(t, name, judgeBeside(t, "s.jsonl", main, helperFile(atSecond(1), c.helper)), "tests "+c.want)
	}
}

func TestAHelperIsTakenUpWhereItWasLeft(t *testing.T) {
	dir := t.TempDir()
	opts := Options{File: filepath.Join(dir, "s.jsonl")}
	main := transcriptOf(claude, atSecond(1), ask, ending("Agent", object{}, "Started.", object{"agentId": "a1"}))
	session := NewSession(opts)
	for _, c := range []struct {
		helper step
		want   string
	}{{editCode, "not-run"}, {together(editCode, testsPass), "backed"}, {together(editCode, testsPass), "backed"}, {together(editCode, testsPass, testsFail), "failed"}} {
		testenv.Write(t, dir, helperFile(atSecond(2), c.helper))
		if _, err := session.Read(strings.NewReader(main)); err != nil {
			t.Fatal(err)
		}
		wantVerdicts(t, c.want, session.Judge("All tests pass."), "tests "+c.want)
		saved, err := session.Save()
		if err == nil {
			session, err = Restore(saved, opts)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestClaudeRecords(t *testing.T) {
	attach := func(attachment object) step {
		return func(w *writer) { w.node(object{"type": "attachment", "attachment": attachment}) }
	}
	copied := func(w *writer) { w.write(object{"type": "api-request-blob", "message": object{"content": "Hello."}}) }
	skill := func(text string) step {
		return func(w *writer) {
			w.node(object{"type": "user", "isMeta": true, "sourceToolUseID": "x", "message": object{"content": text}})
		}
	}
	long := func(file string) step {
		return ending("Bash", object{"command": "go test ./...; echo done"}, "Output too large.", object{"persistedOutputPath": file})
	}
	diff := func(flag string) step {
		return ending("Bash", object{"command": "go test ./... >/dev/null && git diff " + flag}, "", object{"returnCodeInterpretation": "Files differ"})
	}
	ended := attach(object{"type": "queued_command", "prompt": "<task-notification><task-id>7</task-id><summary>failed with exit code 1</summary></task-notification>"})
	files := map[string]string{"s/tool-results/b1.txt": goFail, "b2.txt": goFail}
	for name, c := range map[string]struct {
		steps step
		want  string
	}{
		"a copy of a request":        {copied, "not-run"},
		"a notice within the turn":   {together(background("go test ./..."), ended), "failed"},
		"output saved apart":         {long("/elsewhere/s/tool-results/b1.txt"), "failed"},
		"output outside the session": {long("../../b2.txt"), "unchecked"},
		"a hook that runs the tests": {attach(object{"type": "hook_additional_context", "content": []string{"# pass 1\n"}}), "unchecked"},
		"a hook that does not":       {attach(object{"type": "hook_additional_context", "content": []string{"Be brief."}}), "not-run"},
		"a skill that runs them":     {skill("They gave:\n" + goOK), "unchecked"},
		"a skill that does not":      {skill("Run the tests."), "not-run"},
		"status 1 before a diff":     {diff("--stat"), "failed"},
		"or from the diff":           {diff("--exit-code"), "unchecked"},
	} {
		wantVerdicts(t, name, judgeBeside(t, "s.jsonl", transcriptOf(claude, ask, editCode, c.steps, allPass), files), "tests "+c.want)
	}
}

func TestNoLinkLeadsOutOfTheSessionsFolder(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, helperFile(testsPass))
	inner := filepath.Join(dir, "inner")
	if os.Mkdir(inner, 0o700) != nil || os.Symlink(filepath.Join(dir, "s"), filepath.Join(inner, "s")) != nil {
		t.Skip("links cannot be made here")
	}
	main := transcriptOf(claude, ask, ending("Agent", object{}, "", object{"agentId": "a1"}), allPass)
	wantVerdicts(t, "beside it", judgeAll(t, main, Options{File: filepath.Join(dir, "s.jsonl")}), "tests backed")
	wantVerdicts(t, "through a link", judgeAll(t, main, Options{File: filepath.Join(inner, "s.jsonl")}), "tests unchecked")
}

// A geminiCall is a tool call of Gemini CLI's, as it stands at its end.
func geminiCall(tool string, args object, status, output string) object {
	return object{"name": tool, "args": args, "status": status, "result": []object{{"functionResponse": object{"response": object{"output": output}}}}}
}

// geminiSession writes one message with all the calls, again as each of them ends, and then a claim.
func geminiSession(calls ...object) string {
	lines := []string{`{"sessionId":"s","projectHash":"h"}`, `{"id":"1","type":"user","content":[{"text":"Change it."}]}`, `{"$set":{}}`}
	for done := range len(calls) + 1 {
		var now []object
		for i, c := range calls {
			if c["id"] = fmt.Sprint(c["name"], i); i >= done {
				c = object{"id": c["id"], "name": c["name"], "args": c["args"], "status": "scheduled"}
			}
			now = append(now, c)
		}
		lines = append(lines, encode(object{"id": "2", "type": "gemini", "content": "Lint passes, I expect.", "toolCalls": now}))
	}
	last := `{"id":"4","type":"gemini","content":"All tests pass."}`
	return strings.Join(append(lines, `{"id":"3","type":"user","content":[{"functionResponse":{}}]}`, last, last), "\n")
}

func TestGemini(t *testing.T) {
	shell := func(status, output string) object {
		return geminiCall("run_shell_command", object{"command": "go test ./..."}, status, "<untrusted_context>\n"+output+"\n</untrusted_context>")
	}
	edit := geminiCall("replace", object{"file_path": "store.go", "old_string": "a", "new_string": "b"}, "success", "Modified.")
	pass := shell("success", "Output: (empty)\nProcess Group PGID: 9")
	added := func(words string) string { return "\n\n<hook_context>" + words + "</hook_context>" }
	hookedRun := func(report string) object {
		return geminiCall("run_shell_command", object{"command": "go test ./..."}, "success", "<untrusted_context>\nOutput: (empty)\n"+report+"\n</untrusted_context>"+added("Be brief."))
	}
	hookedEdit := func(words string) object {
		return geminiCall("replace", object{"file_path": "store.go", "old_string": "a", "new_string": "b"}, "success", "Modified."+added(words))
	}
	agent := geminiCall("invoke_agent", object{}, "success", "Done.")
	agent["agentId"] = "a1"
	files := map[string]string{"s/a1.jsonl": geminiSession(shell("success", "Output: "+goFail+"Exit Code: 1"))}
	for name, c := range map[string]struct {
		calls []object
		want  string
	}{
		"a pass":                 {[]object{edit, pass}, "backed"},
		"a failure":              {[]object{edit, shell("success", "Output: (empty)\nExit Code: 1\nProcess Group PGID: 9")}, "failed"},
		"an edit after the pass": {[]object{pass, edit}, "stale"},
		"a signal":               {[]object{edit, shell("success", "Output: (empty)\nSignal: 9")}, "unchecked"},
		"a timeout":              {[]object{edit, shell("success", "Command was automatically cancelled because it exceeded the timeout.")}, "unchecked"},
		"the background":         {[]object{edit, shell("success", "Command moved to background (PID: 9).")}, "unchecked"},
		"a refusal":              {[]object{edit, shell("cancelled", "[Operation Cancelled] Reason: User denied execution.")}, "not-run"},
		"a subagent's failure":   {[]object{edit, pass, agent}, "failed"},

		"a failure before a hook's words": {[]object{edit, hookedRun("Exit Code: 1\nProcess Group PGID: 9")}, "failed"},
		"a pass before a hook's words":    {[]object{edit, hookedRun("Process Group PGID: 9")}, "backed"},
		"a report that ends otherwise":    {[]object{edit, shell("success", "Output: (empty)\nExit Code: 1\nProcess Group PGID: 9\nA new line.")}, "unchecked"},
		"a hook that runs the tests":      {[]object{hookedEdit(goOK)}, "unchecked"},
		"a hook that does not":            {[]object{hookedEdit("Be brief.")}, "not-run"},
	} {
		wantVerdicts(t, name, judgeBeside(t, "session-s.jsonl", geminiSession(c.calls...), files), "tests "+c.want)
	}
}

func TestHooksOfCodexAndCopilotMayRunTheTests(t *testing.T) {
	for words, want := range map[string]string{goOK: "tests unchecked", "Be brief.": "tests not-run"} {
		hook := func(w *writer) {
			w.item(object{
				"type": "message", "role": "developer", "content": []object{{"type": "input_text", "text": words}},
				"internal_chat_message_metadata_passthrough": object{"content_item_kinds": []string{"hooks.additional_context"}},
			})
		}
		wantVerdicts(t, "Codex", judgeAll(t, transcriptOf(codexExec, ask, editCode, hook, allPass), Options{}), want)

		event := func(kind string, data object) step {
			return raw(encode(object{"type": kind, "data": data, "id": "e"}) + "\n")
		}
		result := "Updated.\n\nTool \"edit\" succeeded. Additional guidance from postToolUse hooks:\n" + words
		wantVerdicts(t, "Copilot CLI", judgeAll(t, transcriptOf("",
			event("session.start", object{"context": object{"cwd": "/repo"}}), event("user.message", object{"content": "Change it."}),
			event("tool.execution_start", object{"toolCallId": "c", "toolName": "edit", "arguments": object{"path": "store.go", "old_str": "a", "new_str": "b"}}),
			event("tool.execution_complete", object{"toolCallId": "c", "success": true, "result": object{"content": result}}),
			event("assistant.message", object{"content": "All tests pass."})), Options{}), want)
	}
}

func TestStrangersAreCounted(t *testing.T) {
	tool := func(name string) step { return func(w *writer) { w.result(w.call(name, object{}), "", false) } }
	novel := func(w *writer) { w.node(object{"type": "novel"}) }
	session := NewSession(Options{})
	if _, err := session.Read(strings.NewReader(transcriptOf(claude, ask, tool("Teleport"), tool("Teleport"), tool("mcp__assay__check"), tool("Grep"), novel))); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(Strangers{map[string]int{"Teleport": 2}, map[string]int{"novel": 1}}, session.Strangers()); diff != "" {
		t.Error(diff)
	}

	records := func(w *writer) {
		w.write(object{"type": "world_state", "payload": object{}})
		w.item(object{"type": "novel"})
	}
	session = NewSession(Options{})
	if _, err := session.Read(strings.NewReader(transcriptOf(codexExec, ask, records, scriptPass))); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(Strangers{Records: map[string]int{"response_item/novel": 1}}, session.Strangers()); diff != "" {
		t.Error(diff)
	}
}
