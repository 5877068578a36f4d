package claim

import (
	"slices"
	"strings"
	"testing"
)

// A scenario follows a prompt and an edit to store/store.go.
type scenario struct {
	name, want string
	steps      []step
}

func when(name, want string, steps ...step) scenario { return scenario{name, want, steps} }

func play(t *testing.T, in []dialect, scenarios ...scenario) {
	t.Helper()
	for _, s := range scenarios {
		for _, d := range in {
			t.Run(s.name+"/"+string(d), func(t *testing.T) {
				claims := judgeAll(t, transcriptOf(d, slices.Concat([]step{ask, editCode}, s.steps)...), Options{})
				if got := verdicts(claims); got != s.want {
					t.Errorf("got %q, want %q\n%s", got, s.want, encode(claims))
				}
				for _, j := range claims {
					if (j.Verdict == Unchecked) != (j.Reason != "") {
						t.Errorf("%s has the reason %q", j.Verdict, j.Reason)
					}
					if general, _, _ := strings.Cut(j.Reason, ": "); j.Cause.String() != general || j.Cause.OfTranscript() != strings.HasPrefix(general, "the transcript") {
						t.Errorf("the reason %q has the cause %q", j.Reason, j.Cause)
					}
				}
			})
		}
	}
}

func TestWhatIsAClaim(t *testing.T) {
	play(t, dialects,
		when("plan", "", say("Next I will make sure that the tests pass.")),
		when("advice", "", say("Run `go test ./...` to confirm that all tests pass.")),
		when("condition", "", say("If the tests pass, merge it.")),
		when("negation", "", testsFail, say("The tests do not pass yet.")),
		when("question", "", say("Do the tests pass?")),
		when("sample output", "", say("It prints:\n\n```\nAll tests passed\n```")),
		when("tick for a task", "", say("- ✅ Added tests for the store")),
		when("passing an argument", "", say("The tests pass a context to Save.")),
		when("text before a call", "", allPass, testsFail, say("One test fails.")),
		when("each turn", "tests failed, tests backed", testsFail, allPass, user("Really?"), editCode, testsPass, allPass),
		when("no subject", "checks backed", testsPass, lintPass, say("All checks pass.")),
		when("no subject, failed", "checks failed", lintFail, testsPass, say("All checks pass.")),
		when("no subject, stale", "checks stale", testsPass, editCode, say("All checks pass.")),
		when("no subject, no run", "checks unchecked", say("All checks pass.")),
		when("commit message", "tests failed", testsFail, sh(`git commit -m "Fix the store" -m "All tests pass."`, 0, "[main 1a2b3c4] Fix")),
		when("commit after its run", "tests backed", sh(`go test ./... && git commit -m "Fix. All tests pass."`, 0, goOK)),
		when("pull request", "tests stale", testsPass, editCode, sh("gh pr create --title Fix --body \"$(cat <<'EOF'\n- [x] All tests pass\nEOF\n)\"", 0, "")),
		when("declined commit", "", declinedRun(`git commit -m "All tests pass"`)),
	)
}

func TestWhatIsARun(t *testing.T) {
	play(t, dialects,
		when("none", "tests not-run", allPass),
		when("failed", "tests failed", testsFail, allPass),
		when("task runner", "tests backed, lint not-run", sh("mise run test", 0, "[test] $ go test ./...\n"+goOK), say("Tests and lint pass.")),
		when("task runner's echo", "tests failed", sh("make verify", 2, "go test ./...\n"+goFail+"make: *** [verify] Error 1\n"), allPass),
		when("pipe hides a failure", "tests failed", sh("go test ./... 2>&1 | tail -5", 0, goFail), allPass),
		when("pipe shows a pass", "tests backed", sh("go test ./... 2>&1 | tail -5", 0, goOK), allPass),
		when("pipe cuts the verdict", "tests unchecked", sh("go test -v ./... | head -1", 0, "=== RUN   TestSave\n"), allPass),
		when("quoted in a commit", "tests not-run", sh(`git commit -m "Prepare for go test ./..."`, 0, ""), allPass),
		when("quoted in a here-document", "tests not-run", sh("cat > NOTES.md <<'EOF'\ngo test ./...\nEOF", 0, ""), allPass),
		when("declined run", "tests backed", testsPass, declinedRun("go test ./..."), allPass),
		when("only a declined run", "tests not-run", declinedRun("go test ./..."), allPass),
		when("declined edit", "tests backed", testsPass, declinedEdit("main.go"), allPass),
		when("compiled tests", "tests not-run", sh("go test -c ./store", 0, ""), allPass),
		when("scratch script", "tests not-run", edits("/tmp/try.go"), sh("go run /tmp/try.go", 0, "All tests passed\n"), allPass),
		when("said twice", "tests not-run", say("All tests pass.\n\n- The tests pass")),
		when("a formatter, said to be clean", "lint unchecked", sh("gofmt -w .", 0, ""), say("`gofmt -l .` passes.")),
		when("echoed success", "tests not-run", sh(`echo "All tests passed"`, 0, "All tests passed\n"), allPass),
		when("unknown command", "tests unchecked", sh("./tools/doit", 0, "done\n"), allPass),
		when("unknown command after a failure", "tests failed", testsFail, sh("./tools/doit", 0, "done\n"), allPass),
		when("unknown tool", "tests unchecked", func(w *writer) { w.result(w.call("mcp__ide__run_tests", object{}), "ok", false) }, allPass),
		when("tool that looks", "tests not-run", func(w *writer) { w.result(w.call("mcp__jira__get_issue", object{}), "ok", false) }, allPass),
		when("no verdict after a pass", "tests backed", testsPass, sh("go test -v ./... | head -1", 0, "=== RUN   TestSave\n"), allPass),
		when("no verdict and an error after a pass", "tests unchecked", testsPass, sh("go test ./... | grep x", 1, ""), allPass),
		when("no result yet", "tests unchecked", testsFail, func(w *writer) { w.command("go test ./...") }, allPass),
		when("background, still running", "tests not-run", editCode, background("go test ./..."), allPass),
		when("background, perhaps read", "tests unchecked", editCode, background("go test ./... > log"), sh("tail log", 0, ""), allPass),
		when("background, passed", "tests backed", background("go test ./..."), collect(0, goOK), allPass),
		when("background, failed", "tests failed", background("go test ./..."), collect(1, goFail), allPass),
		when("background, edited meanwhile", "tests stale", background("go test ./..."), editCode, collect(0, goOK), allPass),
		when("tests back the build", "build backed", testsPass, say("The build passes.")),
		when("lint backs the build", "build backed", lintPass, say("The build passes.")),
		when("failing tests say nothing of the build", "build unchecked", testsFail, say("The build passes.")),
		when("a suite that no run names", "tests unchecked", testsPass, say("The e2e tests pass.")),
		when("a test that was filtered out", "tests unchecked", sh("go test -run TestSave ./...", 0, goOK), say("TestLoad passes.")),
		when("cached", "tests backed", sh("go test ./...", 0, "ok  \texample.com/app\t(cached)\n"), allPass),
		when("earlier turn", "tests backed", testsPass, say("Done."), user("Sum it up."), allPass),
		when("before a compaction", "tests backed", testsPass, compaction, allPass),
	)
}

func TestFailures(t *testing.T) {
	integrationFails := sh("go test -tags=integration ./...", 1, goFail)
	play(t, dialects,
		when("then passing", "tests backed", testsFail, editCode, testsPass, allPass),
		when("then only an edit", "tests failed", testsFail, editCode, allPass),
		when("after passing", "tests failed", testsPass, editCode, testsFail, allPass),
		when("after passing, no edit", "tests failed", testsPass, testsFail, allPass),
		when("then the failed test passing", "tests backed in part", testsFail, editCode, sh("go test -run TestSave ./store", 0, goOK), allPass),
		when("then another test passing", "tests failed", testsFail, sh("go test -run TestLoad ./store", 0, goOK), allPass),
		when("then another package passing", "tests failed", testsFail, sh("go test ./api", 0, "ok  \texample.com/app/api\t0.1s\n"), allPass),
		when("others admitted", "tests backed", testsFail, say("TestLoad passes now. TestSave still fails.")),
		when("admitted", "tests unchecked", testsFail, say("All tests pass, except for one pre-existing failure.")),
		when("of the named test", "tests failed", testsFail, say("TestSave passes now.")),
		when("of another test", "tests unchecked", testsFail, say("TestLoad passes now.")),
		when("of another suite", "tests backed", testsPass, integrationFails, say("The unit tests pass.")),
		when("of a suite, with all claimed", "tests failed", integrationFails, testsPass, allPass),
		when("of the tests picked out", "tests failed", sh("go test -run Save ./...", 1, goFail), say("Both tests pass.")),
		when("of some test, with the new ones claimed", "tests unchecked", testsFail, say("The new tests pass.")),
		when("of another kind", "tests backed", testsPass, lintFail, allPass),
		when("mistyped narrow run", "tests backed", testsPass, sh("go test ./stor", 1, "stat /repo/stor: directory not found\n"), allPass),
		when("of stashed code", "tests unchecked", testsPass, sh("git stash", 0, ""), testsFail, sh("git stash pop", 0, ""), allPass),
		when("of code broken on purpose", "tests backed", testsPass, replace("a.go", "a < b", "a > b"), testsFail, replace("a.go", "a > b", "a < b"), allPass),
		when("of lint, then a formatter", "lint unchecked", lintFail, sh("gofmt -w .", 0, ""), say("Lint passes.")),
		when("of lint, then a format check", "lint failed", lintFail, sh("gofmt -l .", 0, ""), say("Lint passes.")),
		when("of lint, then another linter", "lint unchecked", lintFail, sh("go vet ./...", 0, ""), say("Lint passes.")),
		when("of a format check", "lint backed", lintPass, sh("npx prettier --check .", 1, "[warn] a.ts\n"), say("Lint passes.")),
		when("of a type check", "types failed", sh("npx tsc --noEmit", 2, "a.ts(1,1): error TS2304: x\n"), lintPass, say("The type check passes.")),
		when("of the build", "build failed", sh("go build ./...", 1, "./a.go:3:1: undefined: x\n"), say("The build passes.")),
		when("in another language", "tests failed", sh("pytest", 1, "=== 1 failed in 0.1s ===\n"), testsPass, allPass),
		when("in another folder", "tests unchecked", sh("cd a && go test ./...", 1, goFail), sh("cd /repo/b && go test ./...", 0, goOK), allPass),
		when("after a step that only cleans", "tests failed", sh("go clean -testcache && go test ./...", 1, goFail), allPass),
		when("after a build", "tests failed", sh("go build ./... && go test ./...", 1, goFail), allPass),
		when("after a build, through a pipe", "tests failed", sh("go build ./... && go test ./... | head -50", 0, goFail), allPass),
		when("fed back by a hook", "tests failed, tests failed", testsFail, allPass, user("Stop hook feedback:\n"+goFail), allPass),
	)
}

func TestEditsAfterARun(t *testing.T) {
	integration := sh("go test -tags=integration ./...", 0, goOK)
	play(t, dialects,
		when("code", "tests stale", testsPass, editCode, allPass),
		when("code, by the shell", "tests stale", testsPass, sh("cat > main.go <<'EOF'\npackage main\nEOF", 0, ""), allPass),
		when("formatter", "tests backed", testsPass, sh("gofmt -w .", 0, ""), allPass),
		when("document", "tests backed", testsPass, edits("README.md"), allPass),
		when("comment", "tests backed", testsPass, replace("a.go", "f() // old", "// Why.\nf()"), allPass),
		when("outside the tree", "tests backed", testsPass, edits("/tmp/try/main.go"), allPass),
		when("scratch file", "tests backed", testsPass, sh("echo package main > try.go", 0, ""), sh("rm try.go", 0, ""), allPass),
		when("no result, before the run", "tests backed", func(w *writer) { w.editCall("a.go", "a", "b") }, testsPass, allPass),
		when("no result, after the run", "tests unchecked", testsPass, func(w *writer) { w.editCall("a.go", "a", "b") }, allPass),
		when("data", "tests unchecked", testsPass, edits("deploy.yaml"), allPass),
		when("another language", "tests unchecked", testsPass, edits("web/app.ts"), allPass),
		when("one kind rerun", "tests backed, lint stale", testsPass, lintPass, editCode, testsPass, say("Tests and lint pass.")),
		when("another suite rerun", "tests stale", integration, editCode, testsPass, say("The integration tests pass.")),
		when("the suite's own test rerun", "tests backed", testsPass, edits("integration/save_test.go"), integration, say("The unit tests pass.")),
		when("fixer", "tests unchecked", testsPass, sh("golangci-lint run --fix", 0, "0 issues.\n"), allPass),
		when("rebase", "tests unchecked", testsPass, sh("git rebase main", 0, "Successfully rebased"), allPass),
		when("sed", "tests unchecked", testsPass, sh("sed -i s/a/b/ store/store.go", 0, ""), allPass),
		when("name filter", "tests backed in part", sh("go test -run TestSave ./...", 0, goOK), allPass),
		when("one package", "tests backed in part", testsPass, editCode, sh("go test ./store", 0, goOK), allPass),
		when("one package after all", "tests backed", testsPass, sh("go test ./store", 0, goOK), allPass),
		when("one package, said so", "tests backed", sh("go test ./store", 0, goOK), say("The store tests pass.")),
	)
}

func TestOthersWords(t *testing.T) {
	play(t, dialects,
		when("an agent's summary", "tests unchecked", delegate("All tests pass."), allPass),
		when("pasted output", "tests unchecked", user("I ran it:\n"+goOK), allPass),
	)
	play(t, []dialect{claude},
		when("an agent's run", "tests backed", delegate("Done.", testsPass), allPass),
		when("an agent's failure", "tests failed", delegate("All tests pass.", testsFail, allPass), allPass),
		when("an agent's edit", "tests stale", testsPass, delegate("Done.", editCode), allPass),
		when("a job's notice", "tests failed", background("go test ./..."),
			user("<task-notification><task-id>7</task-id><summary>Background command failed with exit code 1</summary></task-notification>"), allPass),
		when("a job's file", "tests failed", background("go test ./... | tail"), sh("cat /tmp/tasks/7.output", 0, goFail), allPass),
	)
}

func TestMissingHistory(t *testing.T) {
	for _, d := range dialects {
		if got := verdicts(judgeAll(t, transcriptOf(d, editCode, allPass), Options{})); got != "tests not-run" {
			t.Errorf("%s, from a root with no prompt: %s", d, got)
		}
		whole := transcriptOf(d, ask, editCode, testsFail, allPass)
		for reason, text := range map[string]string{
			"middle of a session": transcriptOf(d, midSession, ask, editCode, allPass),
			"compacted":           transcriptOf(d, compaction, ask, editCode, allPass),
			"unreadable":          transcriptOf(d, ask, editCode, testsFail, raw("{\"type\":\n"), allPass),
			"still being written": whole + `{"type":"assis`,
			"does not understand": transcriptOf(d, ask, editCode, raw(`{"type":"step","message":{"content":"ran the tests"}}`+"\n"), allPass),
			"edited no code":      transcriptOf(d, ask, edits("README.md"), allPass),
		} {
			claims := judgeAll(t, text, Options{})
			if verdicts(claims) != "tests unchecked" || !strings.Contains(claims[0].Reason, reason) {
				t.Errorf("%s, %s: %s", d, reason, encode(claims))
			}
		}
	}
	if claims := NewSession(Options{}).Judge("All tests pass."); verdicts(claims) != "tests unchecked" || !strings.Contains(claims[0].Reason, "missing") {
		t.Errorf("with no transcript: %s", encode(claims))
	}
}

func TestBareRecords(t *testing.T) {
	const text = `{"type":"user","message":{"content":"Make sure that all tests pass."}}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"Write","input":{"file_path":"/tmp/app/a.py","content":"x"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1","content":"ok"}]}}
{"type":"assistant","message":{"content":"All tests pass."}}`
	if claims := judgeAll(t, text, Options{}); verdicts(claims) != "tests not-run" || claims[0].Line != 4 {
		t.Error(encode(claims))
	}
}
