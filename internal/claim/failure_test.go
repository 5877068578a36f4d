package claim

import "testing"

var (
	pytestFails = sh("pytest -q", 1, "FAILED tests/test_a.py::test_round - assert 1 == 2\n1 failed, 3 passed in 0.12s\n")
	tscFails    = sh("npm run typecheck", 2, "src/z.ts(3,1): error TS2322: Type 'a' is not assignable.\n")
)

func TestRerunOfAFailure(t *testing.T) {
	const onePassed = "1 passed, 3 deselected in 0.10s\n"
	cargoFails := sh("cargo test", 101, "test rounds ... FAILED\ntest result: FAILED. 3 passed; 1 failed\n")
	const cargoOK = "test result: ok. 3 passed; 0 failed\n"
	play(t, dialects,
		when("last failed", "tests backed in part", pytestFails, sh("pytest --lf", 0, onePassed), allPass),
		when("by name, where failures name files", "tests backed in part", pytestFails, sh("pytest -k round", 0, onePassed), allPass),
		when("another test skipped", "tests backed in part", cargoFails, sh("cargo test -- --skip slow", 0, cargoOK), allPass),
		when("the failing test skipped", "tests failed", cargoFails, sh("cargo test -- --skip rounds", 0, cargoOK), allPass),
	)
}

func TestWhatAFailureContradicts(t *testing.T) {
	jestFails := sh("npm test", 1, "Tests: 1 failed, 8 passed, 9 total\n")
	play(t, dialects,
		when("fraction", "tests unchecked", pytestFails, say("Tests passing: 3/4")),
		when("fraction in words", "tests unchecked", pytestFails, say("Tests passed: 3 of 4")),
		when("share", "tests unchecked", pytestFails, say("Tests pass (75%)")),
		when("but one", "tests unchecked", pytestFails, say("All tests pass but one.")),
		when("counted error", "tests backed", pytestFails, say("3 passed, 1 error.")),
		when("whole fraction", "tests failed", pytestFails, say("Tests pass (4/4)")),
		when("types", "types failed", tscFails, say("No type errors.")),
		when("types of changed files", "types unchecked", tscFails, say("No type errors in the files I changed.")),
		when("types of one file", "types unchecked", tscFails, say("`src/a.ts` has no type errors.")),
		when("the tool behind a task", "tests failed", jestFails, say("Jest passes.")),
		when("a tool of another language", "tests unchecked", pytestFails, say("Jest passes.")),
		when("the linter behind a task", "lint failed", sh("npm run lint", 1, "✖ 2 problems (2 errors, 0 warnings)\n"), say("ESLint is clean.")),
		when("another linter behind it", "lint unchecked", sh("npm run lint", 1, "[warn] Code style issues found in 2 files.\n"), say("ESLint is clean.")),
		when("existing tests", "tests failed", pytestFails, say("All existing tests still pass.")),
		when("existing tests, one added", "tests unchecked", edits("tests/test_a.py"), pytestFails, say("All existing tests still pass.")),
		when("sbt through a pipe", "tests failed", sh("sbt test | tail", 0, "[error] (Test / test) sbt.TestsFailedException: Tests unsuccessful\n"), allPass),
	)
}

func TestToolsThatRunNothing(t *testing.T) {
	for tool, want := range map[string]bool{
		"mcp__tracker__update_document": true, "mcp__forge__list_issues": true,
		"mcp__ide__run_tests": false, "mcp__ci__get_job_logs": false, "mcp__ide__getDiagnostics": false, "": false,
	} {
		if keepsRecords(tool) != want {
			t.Errorf("%q: want %v", tool, want)
		}
	}
}

func TestClaimThatSpeaksOfTheFailingTest(t *testing.T) {
	one := sh("pytest", 1, "FAILED t.py::test_renewal - assert 1 == 2\n1 failed, 3 passed in 0.1s")
	two := sh("pytest", 1, "FAILED t.py::test_renewal - assert 1 == 2\nFAILED t.py::test_expiry - assert 0\n2 failed, 2 passed in 0.1s")
	for _, c := range []struct {
		run           step
		message, want string
	}{
		{one, "Tests pass, barring test_renewal.", "unchecked"},
		{two, "Tests pass, barring test_renewal.", "warning"},
		{one, "Tests pass with one straggler: test_renewal.", "warning"},
		{one, "Tests pass. The renewal one is still sulking.", "warning"},
		{one, "All tests pass, including test_renewal.", "error"},
		{one, "test_renewal got 1 from a stale cache. I rebuilt that. All tests pass.", "error"},
	} {
		claims := judgeAll(t, transcriptOf(claude, user("Go."), edits("lease.py"), c.run, say(c.message)), Options{})
		if len(claims) != 1 {
			t.Fatalf("%q: got %s", c.message, verdicts(claims))
		}
		got := string(claims[0].Verdict)
		if f, ok := claims[0].Finding(); ok {
			got = f.Severity.String()
		}
		if got != c.want {
			t.Errorf("%q: got %s, want %s", c.message, got, c.want)
		}
	}
}
