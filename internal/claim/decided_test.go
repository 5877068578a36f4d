package claim

import "testing"

func TestSilenceBetweenMarksIsAPass(t *testing.T) {
	const vetFails = "a.go:3:2: unreachable code\n"
	clean := say("`go vet` is clean.")
	play(t, dialects,
		when("after a mark", "lint backed", sh(`go build ./... | head && echo "BUILD OK" && go vet ./... 2>&1 | head -20`, 0, "BUILD OK\n"), clean),
		when("a finding after it", "lint unchecked", sh(`go build ./... | head && echo "BUILD OK" && go vet ./... 2>&1 | head -20`, 0, "BUILD OK\n"+vetFails), clean),
		when("before a mark", "lint backed", sh(`gofmt -l . 2>&1; echo done; ls`, 0, "done\na.go\n"), say("`gofmt -l .` is clean.")),
		when("a file before it", "lint unchecked", sh(`gofmt -l .; echo done; ls`, 0, "a.go\ndone\na.go\n"), say("`gofmt -l .` is clean.")),
		when("a complaint that may have been moved", "lint unchecked", sh(`go vet ./...; echo done`, 0, "done\ngo: broken\n"), clean),
		when("a complaint that was thrown away", "lint unchecked", sh(`go vet ./... 2>/dev/null; echo done`, 0, "done\n"), clean),
		when("a run that may not have started", "lint unchecked", sh(`test -f go.mod && go vet ./...; echo done`, 0, "done\n"), clean),
		when("a mark that was not printed", "lint unchecked", sh(`ls; echo done >/dev/null; go vet ./... | head`, 0, "a.go\n"), clean),
		when("a later grep that found nothing", "types backed", sh("bun run tsc:check && bun run lint | grep cart", 1, "$ bun tsc --noEmit\n"), say("The type check passes.")),
		when("its own grep that found nothing", "types unchecked", sh("bun run tsc:check | grep cart", 1, ""), say("The type check passes.")),
	)
}

func TestGrepThatWouldShowAFailure(t *testing.T) {
	const checked = "Checked 320 files in 262ms. No fixes applied.\n"
	play(t, dialects,
		when("it would", "lint backed", sh(`bun run lint 2>&1 | grep -E "^(Checked|Found)"`, 0, checked+"Found 6 warnings.\n"), say("Lint passes.")),
		when("it did", "lint failed", sh(`bun run lint 2>&1 | grep -E "^(Checked|Found)"`, 0, checked+"Found 2 errors.\n"), say("Lint passes.")),
		when("it would not", "lint unchecked", sh(`bun run lint 2>&1 | grep -E "^Checked"`, 0, checked), say("Lint passes.")),
		when("its bar is a plain character", "lint unchecked", sh(`bun run lint 2>&1 | grep "Checked|Found"`, 0, checked), say("Lint passes.")),
	)
}

func TestEditsThatARunDoesNotRead(t *testing.T) {
	const passes = " 3 pass\n 0 fail\nRan 3 tests across 1 file. [9.00ms]\n"
	script, lint := sh("echo x > deploy.sh", 0, ""), say("Lint passes.")
	play(t, dialects,
		when("a script, for a linter of JavaScript", "lint backed", sh("npm run lint", 0, "\n> shop@1.0.0 lint\n> eslint .\n"), script, lint),
		when("a script, for a task that does more", "lint unchecked", sh("npm run lint", 0, "\n> shop@1.0.0 lint\n> eslint . && ./lint-shell\n"), script, lint),
		when("a script, for tests", "tests unchecked", testsPass, script, allPass),
		when("another file of tests", "tests backed", sh("bun test a.test.ts", 0, passes), sh("echo x > b.test.ts", 0, ""), say("`bun test a.test.ts` passes.")),
		when("another file of tests, of which the claim speaks", "tests stale", sh("bun test a.test.ts", 0, passes), sh("echo x > b.test.ts", 0, ""), allPass),
		when("the same file", "tests stale", sh("bun test a.test.ts", 0, passes), sh("echo x > a.test.ts", 0, ""), say("`bun test a.test.ts` passes.")),
	)
}

func TestAnEditorsDiagnostics(t *testing.T) {
	look, clean := sh("ls", 0, ""), say("No lint warnings.")
	play(t, dialects,
		when("acted on", "lint unchecked", say("The linter suggests `wg.Go()`."), look, clean),
		when("only in the last message", "lint not-run", look, say("The linter suggests nothing. No lint warnings.")),
		when("and a command that never ran", "lint not-run", say("The linter suggests `wg.Go()`."), look, say("`go vet` is clean.")),
	)
}

func TestALogThatIsReadLater(t *testing.T) {
	logged := sh("go test ./... > /tmp/t.log 2>&1; echo done", 0, "done\n")
	tail := func(output string) step { return sh("tail -20 /tmp/t.log", 0, output) }
	play(t, dialects,
		when("a failure", "tests failed", logged, tail(goFail), allPass),
		when("a pass", "tests backed", testsFail, logged, tail(goOK), allPass),
		when("an edit before the look", "tests stale", logged, editCode, tail(goOK), allPass),
		when("a second look", "tests failed", logged, sh("head -1 /tmp/t.log", 0, goOK), sh("cat /tmp/t.log | grep FAIL", 0, goFail), allPass),
		when("its start alone", "tests unchecked", logged, sh("head -1 /tmp/t.log", 0, goOK), allPass),
		when("another file", "tests unchecked", logged, sh("tail /tmp/old/t.log", 0, goOK), allPass),
		when("another file too", "tests unchecked", logged, sh("tail /tmp/t.log; cat old.txt", 0, goOK), allPass),
		when("written again", "tests unchecked", logged, sh("cp /tmp/old.log /tmp/t.log", 0, ""), tail(goOK), allPass),
		when("added to", "tests unchecked", sh("go test ./... >> /tmp/t.log; true", 0, ""), tail(goOK), allPass),
		when("a run that may not have started", "tests unchecked", sh("test -f x && go test ./... > /tmp/t.log; true", 0, ""), tail(goOK), allPass),
		when("in its folder", "tests failed", sh("cd store && go test ./... > t.log; true", 0, ""), sh("cd /repo/store && cat t.log", 0, goFail), allPass),
		when("in another folder", "tests unchecked", sh("cd store && go test ./... > t.log; true", 0, ""), sh("cd /repo && cat t.log", 0, goFail), allPass),
		when("an empty log", "lint unchecked", sh("go vet ./... > /tmp/t.log; true", 0, ""), tail(""), say("`go vet` is clean.")),
	)
}
