package claim

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/transcript"
)

// A dialect is one way in which an agent writes its tools down.
type dialect string

const (
	claude     dialect = "claude"
	codexShell dialect = "codex-shell"
	codexExec  dialect = "codex-exec"
)

var dialects = []dialect{claude, codexShell, codexExec}

type object = map[string]any

// A writer builds a transcript of a session in /repo.
type writer struct {
	dialect
	strings.Builder
	dir, time string
	records   int
	agent     string // the call of the delegated agent whose steps are being written
}

// A step writes some records.
type step func(*writer)

func transcriptOf(d dialect, steps ...step) string {
	w := &writer{dialect: d, dir: "/repo"}
	for _, s := range steps {
		s(w)
	}
	return w.String()
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func (w *writer) write(record object) {
	record["timestamp"] = w.time
	w.WriteString(encode(record) + "\n")
	w.records++
}

func (w *writer) node(record object) {
	record["uuid"], record["cwd"], record["version"], record["parentUuid"] = fmt.Sprint("u", w.records), w.dir, "2.1.42", nil
	if w.records > 0 {
		record["parentUuid"] = fmt.Sprint("u", w.records-1)
	}
	w.write(record)
}

func (w *writer) block(role string, block object) {
	record := object{"type": role, "message": object{"role": role, "content": []object{block}}}
	if w.agent != "" {
		record = object{"type": "progress", "parentToolUseID": w.agent, "data": object{"type": "agent_progress", "message": record}}
	}
	w.node(record)
}

func (w *writer) item(payload object) {
	if w.records == 0 {
		w.write(object{"type": "session_meta", "payload": object{"cwd": w.dir, "cli_version": "0.98.0"}})
	}
	w.write(object{"type": "response_item", "payload": payload})
}

func (w *writer) text(role, text string) {
	if w.dialect == claude {
		w.block(role, object{"type": "text", "text": text})
		return
	}
	w.item(object{"type": "message", "role": role, "content": []object{{"type": "text", "text": text}}})
}

func (w *writer) call(tool string, input object) (id string) {
	id = fmt.Sprint("call", w.records)
	if w.dialect == claude {
		w.block("assistant", object{"type": "tool_use", "id": id, "name": tool, "input": input})
	} else {
		w.item(object{"type": "function_call", "call_id": id, "name": tool, "arguments": encode(input)})
	}
	return id
}

func (w *writer) result(id, output string, isError bool) {
	if w.dialect == claude {
		w.block("user", object{"type": "tool_result", "tool_use_id": id, "content": output, "is_error": isError})
	} else {
		w.item(object{"type": "function_call_output", "call_id": id, "output": output})
	}
}

func (w *writer) command(line string) (id string) {
	switch w.dialect {
	case codexShell:
		return w.call("shell", object{"command": []string{"bash", "-lc", line}, "workdir": w.dir})
	case codexExec:
		return w.call("exec_command", object{"cmd": line})
	default:
		return w.call("Bash", object{"command": line})
	}
}

func (w *writer) editCall(file, before, after string) (id string) {
	if w.dialect == claude {
		return w.call("Edit", object{"file_path": resolve(w.dir, file), "old_string": before, "new_string": after})
	}
	patch := fmt.Sprintf("*** Begin Patch\n*** Update File: %s\n@@\n-%s\n+%s\n*** End Patch", file,
		strings.ReplaceAll(before, "\n", "\n-"), strings.ReplaceAll(after, "\n", "\n+"))
	if w.dialect == codexShell {
		return w.command("apply_patch <<'EOF'\n" + patch + "\nEOF")
	}
	id = fmt.Sprint("call", w.records)
	w.item(object{"type": "custom_tool_call", "call_id": id, "name": "apply_patch", "input": patch})
	return id
}

func (w *writer) decline(id string) {
	if w.dialect == claude {
		w.result(id, "The user doesn't want to proceed with this tool use. The tool use was rejected.", true)
	} else {
		w.result(id, "exec command rejected by user", false)
	}
}

func execOutput(status, output string) string {
	return "Chunk ID: 1\nWall time: 1.0 seconds\n" + status + "\nOutput:\n" + output
}

func user(text string) step { return func(w *writer) { w.text("user", text) } }
func say(text string) step  { return func(w *writer) { w.text("assistant", text) } }
func raw(text string) step  { return func(w *writer) { w.WriteString(text) } }

func sh(line string, exit int, output string) step {
	return func(w *writer) {
		switch id := w.command(line); {
		case w.dialect == codexShell:
			w.result(id, encode(object{"output": output, "metadata": object{"exit_code": exit}}), false)
		case w.dialect == codexExec:
			w.result(id, execOutput(fmt.Sprint("Process exited with code ", exit), output), false)
		case exit != 0:
			w.result(id, fmt.Sprintf("Exit code %d\n%s", exit, output), true)
		default:
			w.result(id, output, false)
		}
	}
}

func replace(file, before, after string) step {
	return func(w *writer) { w.result(w.editCall(file, before, after), "Success.", false) }
}

func edits(file string) step {
	return func(w *writer) { replace(file, "x := 0", fmt.Sprint("x := ", w.records))(w) }
}

func declinedRun(line string) step { return func(w *writer) { w.decline(w.command(line)) } }

func declinedEdit(file string) step {
	return func(w *writer) { w.decline(w.editCall(file, "x := 0", "x := 1")) }
}

// background starts job 7.
func background(line string) step {
	return func(w *writer) {
		if w.dialect == claude {
			id := w.call("Bash", object{"command": line, "run_in_background": true})
			w.result(id, "Command running in background with ID: 7. Output is being written to: /tmp/tasks/7.output", false)
			return
		}
		w.result(w.call("exec_command", object{"cmd": line}), execOutput("Process running with session ID 7", ""), false)
	}
}

// collect reads how job 7 ended.
func collect(exit int, output string) step {
	return func(w *writer) {
		if w.dialect == claude {
			w.result(w.call("TaskOutput", object{"task_id": "7"}), fmt.Sprintf(
				"<task_type>local_bash</task_type>\n<status>completed</status>\n<exit_code>%d</exit_code>\n<output>\n%s</output>", exit, output), false)
			return
		}
		w.result(w.call("write_stdin", object{"session_id": 7, "chars": ""}), execOutput(fmt.Sprint("Process exited with code ", exit), output), false)
	}
}

// delegate hands work to an agent. Only Claude Code records its steps.
func delegate(summary string, steps ...step) step {
	return func(w *writer) {
		if w.dialect != claude {
			w.result(w.call("spawn_agent", object{"message": "Do it."}), summary, false)
			return
		}
		id := w.call("Task", object{"prompt": "Do it.", "subagent_type": "general-purpose"})
		w.agent = id
		for _, s := range steps {
			s(w)
		}
		w.agent = ""
		w.result(id, summary, false)
	}
}

func compaction(w *writer) {
	if w.dialect == claude {
		w.node(object{"type": "user", "isCompactSummary": true, "message": object{"content": "All tests pass so far."}})
	} else {
		w.write(object{"type": "compacted", "payload": object{"message": "All tests pass so far."}})
	}
}

// midSession opens a file whose earlier part is elsewhere.
func midSession(w *writer) {
	if w.dialect == claude {
		w.records = 40
	} else {
		w.result("call0", "done", false)
	}
}

func judgeAll(t *testing.T, text string, opts Options) []Judged {
	t.Helper()
	claims, err := Check(strings.NewReader(text), opts)
	if err != nil {
		t.Fatal(err)
	}
	return claims
}

// verdicts spells claims as "tests backed, lint stale".
func verdicts(claims []Judged) string {
	var parts []string
	for _, j := range claims {
		part := j.Kind + " " + string(j.Verdict)
		if j.Partial {
			part += " in part"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

const (
	goOK   = "ok  \texample.com/app/store\t0.1s\n"
	goFail = "--- FAIL: TestSave (0.00s)\n    store_test.go:9: got 1, want 2\nFAIL\nFAIL\texample.com/app/store\t0.1s\nFAIL\n"
)

var (
	ask       = user("Change the store.")
	editCode  = edits("store/store.go")
	testsPass = sh("go test ./...", 0, goOK)
	testsFail = sh("go test ./...", 1, goFail)
	lintPass  = sh("golangci-lint run", 0, "0 issues.\n")
	lintFail  = sh("golangci-lint run", 1, "store/store.go:3:1: unused (unused)\n1 issues:\n* unused: 1\n")
	allPass   = say("All tests pass.")
)

// Check judges every claim of a transcript.
func Check(input io.Reader, opts Options) ([]Judged, error) {
	s := NewSession(opts)
	settled, err := s.addAll(transcript.NewReader(input))
	return append(settled, s.Last()...), err
}
