package runner_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/claim/runner"
)

// judged writes a session that edits code, runs a command and claims success, and gives the claim's verdict.
func judged(t *testing.T, kind runner.Kind, command, output string, exit int) string {
	t.Helper()
	quote := func(text string) string {
		quoted, err := json.Marshal(text)
		if err != nil {
			t.Fatal(err)
		}
		return string(quoted)
	}
	if exit != 0 {
		output = fmt.Sprintf("Exit code %d\n%s", exit, output)
	}
	words := map[runner.Kind]string{runner.Test: "The tests pass.", runner.Build: "The build passes.", runner.Lint: "Lint passes."}[kind]
	if steps := runner.Read(runner.Call{Command: command}, runner.Own{}); steps[0].Run.Scope.Suite == runner.Types {
		words = "The type check passes."
	}
	var session strings.Builder
	parent := "null"
	for i, content := range []string{
		`"Fix the total."`,
		`[{"type":"tool_use","id":"e","name":"Edit","input":{"file_path":"/shop/cart.go","old_string":"a := 1","new_string":"a := 2"}}]`,
		`[{"type":"tool_result","tool_use_id":"e","content":"updated"}]`,
		`[{"type":"tool_use","id":"r","name":"Bash","input":{"command":` + quote(command) + `}}]`,
		fmt.Sprintf(`[{"type":"tool_result","tool_use_id":"r","is_error":%t,"content":%s}]`, exit != 0, quote(output)),
		`[{"type":"text","text":"` + words + `"}]`,
	} {
		role := []string{"user", "assistant"}[i%2]
		fmt.Fprintf(&session, `{"type":%q,"uuid":"u%d","parentUuid":%s,"sessionId":"s","version":"2.1.0","cwd":"/shop","message":{"role":%[1]q,"content":%[4]s}}`+"\n", role, i, parent, content)
		parent = fmt.Sprintf(`"u%d"`, i)
	}
	judge := claim.NewSession(claim.Options{})
	claims, err := judge.Read(strings.NewReader(session.String()))
	claims = append(claims, judge.Last()...)
	if err != nil || len(claims) != 1 {
		t.Fatalf("%s: claims %+v, error %v", command, claims, err)
	}
	return fmt.Sprint(claims[0].Verdict)
}

func expect(t *testing.T, want string, kind runner.Kind, command, output string, exit int) {
	t.Helper()
	if got := judged(t, kind, command, output, exit); got != want {
		t.Errorf("%s, exit %d, %q: the claim is %s, want %s", command, exit, output, got, want)
	}
}

func TestEveryRunnerBacksOrRefutesAClaim(t *testing.T) {
	for command, kind := range runner.Commands() {
		expect(t, "backed", kind, command, "", 0)
		expect(t, "failed", kind, command, "", 1)
		expect(t, "not-run", kind, "git commit -m 'Prepare for "+command+"'", "", 0)
		expect(t, "not-run", kind, command, "bash: line 1: "+strings.Fields(command)[0]+": command not found", 127)
	}
}

func TestOutputDecidesWhenTheStatusIsLost(t *testing.T) {
	for _, c := range outputs {
		expect(t, "backed", c.kind, c.command, c.pass, 0)
		expect(t, "failed", c.kind, c.command, c.fail, 1)
		for _, loss := range []string{" 2>&1 | tail -20", " 2>&1 | head -50", " || true", " 2>&1 | tee run.log", " >/tmp/log 2>&1; tail /tmp/log"} {
			expect(t, "backed", c.kind, c.command+loss, c.pass, 0)
			expect(t, "failed", c.kind, c.command+loss, c.fail, 0)
		}
	}
}
