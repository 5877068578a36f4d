package claim

import "testing"

func tool(name, output string) step {
	return func(w *writer) { w.result(w.call(name, object{}), output, false) }
}

func TestAFailureStands(t *testing.T) {
	vitestFails := sh("npm test", 1, "Test Files  1 failed (1)\n     Tests  2 failed | 7 passed (9)\n")
	pytestPasses := sh("pytest -q", 0, "2 passed in 0.02s\n")
	play(t, dialects,
		when("the project's program", "tests failed", testsFail, sh("go run ./cmd/app list", 0, "order 1\n"), allPass),
		when("a task that is no check", "tests failed", testsFail, sh("npm run docs", 0, "written\n"), allPass),
		when("a script that lints", "tests failed", testsFail, sh("./lint.sh", 0, ""), allPass),
		when("a server's tool", "tests failed", testsFail, tool("mcp__browser__click", "ok"), allPass),
		when("assay's tool", "tests failed", testsFail, tool("mcp__assay__check", "ok"), allPass),
		when("assay's tool, and no run", "tests not-run", tool("mcp__assay__check", "ok"), sh("assay check", 0, ""), allPass),
		when("an agent that looked", "tests failed", testsFail, delegate("I listed the files."), allPass),
		when("another language", "tests failed", vitestFails, pytestPasses, allPass),
		when("another language than the edited one", "tests failed", testsFail, pytestPasses, say("Tests pass.")),
		when("another language, which is the edited one", "tests unchecked", vitestFails, testsPass, say("Tests pass.")),
		when("another package with no verdict", "tests failed", testsFail, sh("go test -v ./api | head -1", 0, "=== RUN   TestGet\n"), allPass),
		when("a rerun that could not start", "tests failed", testsFail, sh("go test -x2 ./...", 2, "flag provided but not defined: -x2\n"), allPass),
		when("another package, a turn later", "tests failed", testsFail, user("Go on."), sh("go test ./api", 0, "ok  \texample.com/app/api\t0.1s\n"), allPass),
		when("a function with the runner's name", "tests not-run", sh(`pytest() { echo "2 passed in 0.02s"; }; pytest`, 0, "2 passed in 0.02s\n"), allPass),
		when("a script of tests", "tests failed", sh("python tests/golden.py", 1, "3 FAILURES\n"), allPass),
	)
}

func TestAFailureGivesWay(t *testing.T) {
	play(t, dialects,
		when("a script named for tests", "tests unchecked", testsFail, sh("./scripts/run-tests.sh", 0, ""), allPass),
		when("a container", "tests unchecked", testsFail, sh("docker compose run app go test ./...", 0, ""), allPass),
		when("a script that reports a pass", "tests unchecked", testsFail, sh("./doit", 0, "12 passed\n"), allPass),
		when("the script that failed", "tests unchecked", sh("./doit", 1, goFail), sh("./doit", 0, ""), allPass),
		when("a program in a variable", "tests unchecked", testsFail, sh("$RUNNER", 0, ""), allPass),
		when("CI", "tests unchecked", testsFail, sh("gh run view 1", 0, ""), allPass),
		when("a tool that runs commands", "tests unchecked", testsFail, tool("mcp__box__execute_command", "ok"), allPass),
		when("an agent that speaks of tests", "tests unchecked", testsFail, delegate("I mended the tests."), allPass),
		when("a script of tests that could not start", "tests unchecked", sh("python tests/golden.py", 1, "usage: golden.py DIR\n"), allPass),
		when("the task that ran both languages", "tests backed", sh("make test", 2, goFail), sh("make test", 0, "2 passed in 0.02s\n"), allPass),
	)
	const notice = "<task-notification><task-id>a1</task-id><result>"
	play(t, []dialect{claude},
		when("a forked skill", "tests unchecked", testsFail, tool("Skill", "Skill \"qa\" completed (forked execution).\nAll green."), allPass),
		when("an agent's notice of a pass", "tests unchecked", testsFail, user(notice+"All green.</result></task-notification>"), allPass),
		when("an agent's notice of nothing", "tests failed", testsFail, user(notice+"Listed.</result></task-notification>"), allPass),
	)
}

func TestExitZeroIsNotAssumed(t *testing.T) {
	ends := func(line, output string, beside any) step {
		return func(w *writer) {
			block := object{"type": "tool_result", "tool_use_id": w.command(line), "content": output}
			w.node(object{"type": "user", "message": object{"content": []object{block}}, "toolUseResult": beside})
		}
	}
	timesOut := ends("go test ./...", "It took too long.", object{"backgroundTaskId": "7"})
	play(t, []dialect{claude},
		when("timed out", "tests not-run", timesOut, allPass),
		when("timed out, then failed", "tests failed", timesOut, collect(1, goFail), allPass),
		when("timed out, by its text", "tests failed", sh("go test ./...", 0, "Command was moved to the background (ID: 7). Wait."), collect(1, goFail), allPass),
		when("status 1 is no error", "tests unchecked", ends("go test ./... >/dev/null && grep x a.go", "", object{"returnCodeInterpretation": "No matches found"}), allPass),
		when("a result of another shape", "tests backed", ends("go test ./...", goOK, []int{1}), allPass),
	)
}

func TestWhatOutputDecides(t *testing.T) {
	const bunPass, commit = " 12 pass\n 0 fail\nRan 12 tests across 2 files. [40.00ms]\n", `git commit -am "Fix"`
	biome := func(outcome string) step {
		return sh("bun run lint:fix", 0, "$ biome check --write\nChecked 20 files in 12ms. "+outcome)
	}
	play(t, dialects,
		when("a fixer changed nothing", "tests backed", testsPass, biome("No fixes applied."), allPass),
		when("a fixer made only safe fixes", "tests backed", testsPass, biome("Fixed 1 file."), allPass),
		when("a fixer changed a file", "tests unchecked", testsPass, sh("npx biome check --write --unsafe", 0, "Checked 2 files in 7ms. Fixed 1 file.\n"), allPass),
		when("one of two fixers is silent", "tests unchecked", testsPass,
			sh("npm run lint:fix", 0, "> eslint --fix . && biome check --write\nChecked 2 files in 1ms. No fixes applied."), allPass),
		when("ruff changed nothing", "tests backed", testsPass, sh("ruff check --fix", 0, "All checks passed!\n"), allPass),
		when("a pull brought nothing", "tests backed", testsPass, sh("git pull", 0, "Already up to date.\n"), allPass),
		when("a hook's tests pass", "tests backed", testsFail, sh(commit, 0, bunPass+"[main 1a2b3c4] Fix\n"), allPass),
		when("a hook's tests fail", "tests failed", sh(commit, 1, goFail), allPass),
		when("hooks by name", "tests backed, lint backed", sh("git push", 0, "Biome lint......Passed\nUnit tests......Passed\n"), say("Tests and lint pass.")),
		when("a hook that only names tests", "tests unchecked", sh(commit, 0, "python tests naming......Passed\n"), allPass),
		when("an old run in the log", "tests unchecked", sh(commit+" && git log", 0, bunPass), allPass),
		when("a trailing comma", "tests backed", testsPass, replace("a.ts", "f(\n  a,\n  b,\n)", "f(a, b)"), allPass),
		when("a tuple's comma", "tests stale", sh("pytest", 0, "1 passed in 0.1s"), replace("a.py", "x = (a,)", "x = (a)"), allPass),
		when("removing what is not there", "tests backed", testsPass, sh("rm a.go", 1, "rm: cannot remove 'a.go': No such file or directory"), allPass),
	)
}

func TestWhatWordsCommitTo(t *testing.T) {
	play(t, dialects,
		when("a tick over a failure", "tests failed", testsFail, say("✅ Tests")),
		when("a tick over nothing", "tests unchecked", say("✅ Tests")),
		when("a suite known by its count", "tests failed", pytestFails, say("Regression suite: 3/3 passed.")),
		when("a suite of another count", "tests unchecked", pytestFails, say("Regression suite: 9/9 passed.")),
		when("a described suite that no run names", "tests unchecked", testsPass, say("The live E2E tests pass.")),
		when("CI", "checks unchecked", testsPass, say("CI is green.")),
		when("a format check", "lint failed", lintPass, sh("ruff format --check .", 1, "1 file would be reformatted\n"), say("Formatting check passes.")),
		when("a listed command, and another since", "tests stale", sh("go test ./store", 0, goOK), editCode, sh("go test ./api", 0, goOK),
			say("Verification passed:\n- `go test ./store`")),
	)
}
