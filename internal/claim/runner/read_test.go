package runner_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/testenv"
)

func describe(call runner.Call, own runner.Own) string {
	var steps []string
	for _, s := range runner.Read(call, own) {
		name := [...]string{runner.Edited: "edited", runner.MayEdit: "may-edit", runner.Formatted: "formatted", runner.Opaque: "opaque", runner.Wrote: "pull request body"}[s.Effect]
		if s.InCommit {
			name = "commit message"
		}
		if s.Effect == runner.Ran {
			name = fmt.Sprint(s.Run.Kinds, " ", s.Run.Verdict, " ", s.Run.Scope)
		}
		steps = append(steps, strings.Join(strings.Fields(name+" "+strings.Join(s.Files, " ")+" "+s.Text), " "))
	}
	return strings.Join(steps, "; ")
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		name, command, output string
		exit                  int
		want                  string
	}{
		{"a later command never ran", "go build ./... && go test ./...", goError, 1, "build failed"},
		{"two packages", "go test ./tax && go test ./cart", "ok  \tshop/tax\t0.1s\nFAIL\tshop/cart\t0.1s\nFAIL", 1, "test passed ./tax; test failed ./cart"},
		{"too little coverage", "pytest --cov", "FAIL Required test coverage of 90% not reached\n" + pytestPass, 1, "test unknown"},
		{"a linter told to exit 0", "ruff check --exit-zero", "Found 2 errors.", 0, "lint unknown"},
		{"the end of Maven's advice", "mvn test | tail -1", "[ERROR] [Help 1] http://cwiki.apache.org/confluence/display/MAVEN/MojoFailureException", 0, "test failed"},
		{"a later command started", "go build ./... && go test ./...", goFail, 1, "build passed; test failed"},
		{"an unrelated command failed", "go test ./... && git push", goPass + "error: failed to push", 1, "test passed"},
		{"a silent run and another command", "go vet ./... && git push", "error: failed to push", 1, "lint unknown"},
		{"either could have printed it", "go build ./... && go vet ./...", goError, 1, "build unknown; lint unknown"},
		{"a commit that never happened", "go test ./... && git commit -m 'Tests pass'", goFail, 1, "test failed"},
		{"a test that does not compile", "go build ./...; go test ./... | tail", "a_test.go:1:2: undefined: x\nFAIL\tshop [build failed]\nFAIL", 0, "build unknown; test failed"},
		{"tasks in a chain", "mise run fmt && mise run lint && mise run test", "[fmt] $ gofmt -w .\n[lint] $ golangci-lint run\n[lint] ERROR task failed", 1, "formatted; lint failed"},
		{"the second task failed", "npm run lint && npm test", "> a@1 lint\n> eslint .\n> a@1 test\n> node t.js\nboom", 1, "lint passed; test failed"},
		{"two targets of make", "make lint test", "make: *** [Makefile:9: test] Error 1", 2, "lint unknown; test failed"},
		{"a vague task failed after its tests", "make check", goPass + "make: *** [Makefile:9: check] Error 1", 2, "opaque; test unknown"},
		{"an echo after &&", "go build ./... && echo built; ls", "built\ncart.go", 0, "build passed"},
		{"an echo after ;", "pytest >/dev/null; echo passed", "passed", 0, "test unknown"},
		{"the status is echoed", `pytest >/dev/null; echo "exit: $?"`, "exit: 1", 0, "test failed"},
		{"the status 0 is echoed", `pytest >/dev/null; echo "exit: $?"`, "exit: 0", 0, "test passed"},
		{"the status is tail's", `pytest | tail -1; echo "exit: $?"`, "1 failed in 0.1s\nexit: 0", 0, "test failed"},
		{"pipefail", "set -o pipefail; make test | tail -1", "boom", 2, "test failed"},
		{"set -e", "set -e\ngo vet ./...\nls", "cart.go", 0, "lint passed"},
		{"cut by head", "go test ./... | head -2", goPass, 0, "test unknown"},
		{"cut by grep", "go test ./... | grep ok", "ok  \tshop\t0.1s", 0, "test unknown"},
		{"grep keeps failures", "go test ./... | grep -E '^(ok|FAIL)'", "ok  \tshop\t0.1s", 0, "test passed"},
		{"grep finds nothing", "go test ./... | grep FAIL", "", 1, "test unknown"},
		{"a failure before the cut", "make test | head -2", "ok  \tshop\t0.1s\n--- FAIL: TestA (0.00s)", 0, "test failed"},
		{"a passing test logs FAIL", "go test ./... | tail", "--- FAIL: TestInner (0.00s)\nFAIL\nerror: x\n" + goPass, 0, "test passed"},
		{"a passing test logs an error", "npm test | tail", "src/a.c:1: error: x\nFAIL to connect\n" + jestPass, 0, "test passed"},
		{"a run inside a test", "pytest | tail", pytestFail + pytestPass, 0, "test passed"},
		{"one package of several failed", "pnpm -r test | tail", jestFail + jestPass, 0, "test failed"},
		{"an old log", "cat old.log; go build ./... | head", goError, 0, "build unknown"},
		{"no tests ran", "go test -run Nope ./...", "ok  \tshop\t0.1s [no tests to run]", 0, "test unknown Nope"},
		{"none was selected", "pytest -k nope", "=== 2 deselected in 0.00s ===", 5, "test unknown nope"},
		{"none was found", "python -m unittest", "Ran 0 tests in 0.000s\n\nOK", 0, "test unknown"},
		{"no such script", "npm run lint", `npm error Missing script: "lint"`, 1, ""},
		{"no such module", "python -m pytest", "/usr/bin/python: No module named pytest", 1, ""},
		{"a missing import", "python -m pytest", "E   ModuleNotFoundError: No module named 'cart'\n1 error in 0.1s", 2, "test failed"},
		{"a test of a missing file", "npm test", "sh: 1: cart: not found\nAssertionError", 1, "test failed"},
		{"the wrong folder", "cd x && cargo test", "bash: cd: x: No such file or directory", 1, "test unknown"},
		{"the wrong operand", "gofmt -l ./...", "stat ./...: no such file or directory", 2, "lint unknown format"},
		{"an import cycle", "go build ./... 2>&1 | tail", "package a\n\timports a from b.go: import cycle not allowed", 0, "build failed"},
		{"a timeout", "timeout 5 cargo test", "running 3 tests", 124, "test unknown"},
		{"in the background", "go test ./... &", "", 0, "test unknown"},
		{"without the changes", "git stash && go test ./...; git stash pop", goFail, 0, "may-edit; test unknown; may-edit"},
		{"a script that runs tests", "./ci.sh", pytestFail, 1, "opaque; test failed"},
		{"a script that prints success", "./ci.sh", "All tests passed\nOK", 0, "opaque"},
		{"a scratch script", "go run /tmp/try.go", "All tests passed", 0, ""},
		{"all but the passing lines", `go test ./... 2>&1 | grep -v "^ok\|no test files" | head; echo done`, "done", 0, "test passed"},
		{"perhaps no test among them", `go test -run Nope ./... 2>&1 | grep -v "^ok" | head`, "", 0, "test unknown Nope"},
		{"a panic among them", `go test ./... 2>&1 | grep -v "^ok" | head`, "panic: boom", 0, "test unknown"},
		{"all but a package", `go test ./... 2>&1 | grep -vE "^ok|cart" | head`, "", 0, "test unknown"},
		{"all but the headers", `go vet ./... 2>&1 | grep -v "^#" | head`, "", 0, "lint passed"},
		{"all but a folder", `npx tsc 2>&1 | grep -v "^tests/" | head`, "", 0, "build unknown types"},
		{"a formatter lists nothing", "gofmt -l . && echo tidy; ls", "tidy\ncart.go", 0, "lint passed format"},
		{"a formatter lists a file", "gofmt -l . && echo tidy; ls", "cart.go\ntidy\ncart.go", 0, "lint unknown format"},
		{"a chain of scripts reaches its end", "npm test | tail -3", "> prettier --check .\nAll matched files use Prettier code style!", 0, "test passed"},
		{"it goes on past that", "npm test | tail -4", "> prettier --check .\nAll matched files use Prettier code style!\n> node t.js\nboom", 0, "test unknown"},
		{"it stops at the formatter", "npm test", "> node t.js\n> prettier --check .\n[warn] Code style issues found in 1 file.", 1, "test unknown"},
		{"its tests fail too", "npm test", "> jest; eslint .\n" + jestFail + "> eslint .\n✖ 1 problem (1 error, 0 warnings)", 1, "test failed"},
		{"no such project", "npx tsc -p cli | head", "error TS5058: The specified path does not exist: 'cli'.", 0, "build unknown types"},
		{"turbo behind a script", "bun run typecheck | tail -3", turboPass, 0, "build passed types"},
		{"turbo cut short", "bun run typecheck | head -3", turboPass, 0, "build unknown types"},
		{"turbo left tasks undone", "bun run typecheck | tail -3", " Tasks:    6 successful, 8 total\n", 0, "build unknown types"},
		{"turbo names the task that failed", "bun verify | tail -4", " Tasks: 7 successful, 8 total\nFailed: web#lint\n", 0, "opaque; lint failed"},
		{"a file of bun's tests does not load, under turbo", "bun run test", "web:test:  12 pass\nweb:test:  0 fail\nweb:test:  1 error\nweb:test: Ran 12 tests across 2 files. [5ms]\n", 1, "test failed"},
		{"safe fixes", "npx biome check --write", "Checked 2 files in 7ms. Fixed 1 file.", 0, "formatted; lint passed"},
		{"unsafe fixes", "npx biome check --write --unsafe", "Checked 2 files in 7ms. Fixed 1 file.", 0, "may-edit; lint passed"},
		{"safe fixes by a task", "bun run lint:fix", "$ biome check --write\nChecked 2 files in 7ms. Fixed 1 file.", 0, "formatted; lint passed"},
		{"a task that does more", "bun run lint:fix", "$ biome check --write && node mod.js\nChecked 2 files in 7ms. Fixed 1 file.", 0, "may-edit; lint passed"},
		{"secrets are provided", "doppler run --project shop -- go test ./...", goFail, 1, "test failed"},
		{"a new dependency", "bun add zod && npm install && npm i -g tsx", "", 0, "may-edit /shop/package.json"},
		{"a hook echoes its checks", "git commit -m x", "$ biome check\nChecked 2 files in 7ms. No fixes applied.\n$ tsc --noEmit\n[main 1a2b3c4] x", 0, "opaque; lint passed; build passed types; commit message x"},
		{"a hook lets a failure through", "git commit -m x", "$ tsc --noEmit\na.ts(1,1): error TS2322: no\n[main 1a2b3c4] x", 0, "commit message x"},
		{"a hook of git's", "git commit -m x", "ruff.........Passed", 0, "opaque; lint passed; commit message x"},
	} {
		if got := describe(runner.Call{Command: c.command, Dir: "/shop", Output: c.output, Exit: &c.exit}, runner.Own{}); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestCommands(t *testing.T) {
	own := runner.Own{Test: []string{"./scripts/verify --quick"}, Lint: []string{"bash tools/style.sh", "make dup"}}
	for command, want := range map[string]string{
		"ls -la && git status && grep -r 'go test' . | wc -l": "",
		"cat <<'E'\ngo test ./...\nE":                         "",
		"pytest --version; go test -list . ./...; npm ci":     "",
		"go install golang.org/x/tools/gopls@latest":          "",
		"go test -c ./cart":                                   "build passed ./cart",
		"go test -run '^$' ./...":                             "build passed",
		"ls | xargs grep x":                                   "",
		"pnpm turbo run lint && python -m build":              "lint passed; build passed",
		"pnpm -F web exec vitest run":                         "test passed web",
		"cargo test --no-run":                                 "build passed",
		"go test -count 1 -run=TestA ./cart/...":              "test passed ./cart/... TestA",
		"go test -tags integration ./...":                     "test passed integration",
		"cargo test -p cart total -- --nocapture":             "test passed cart total",
		"pytest -x -n 4 tests/":                               "test passed",
		"pytest tests/a.py::test_b":                           "test passed tests/a.py::test_b",
		"npm test -- --run -t total":                          "test passed total",
		"npm test -w cart":                                    "test passed cart",
		"pnpm --filter web test:e2e":                          "test passed e2e web",
		"./gradlew :app:test --tests CartTest":                "test passed :app CartTest",
		"./gradlew build -x test":                             "build passed",
		"mvn test -pl cart -Dtest=CartTest":                   "test passed cart CartTest",
		"bash -lc 'cd a && env CI=1 timeout 60 yarn test'":    "test passed",
		"./scripts/verify --quick -v":                         "test passed",
		"/shop/scripts/verify":                                "opaque",
		"./tools/style.sh && make dup":                        "lint passed; lint passed",
		"gofmt -w . && npx prettier --write . && make fmt":    "formatted; formatted; formatted",
		"cargo fmt --check":                                   "lint passed format",
		"ruff check --fix":                                    "may-edit; lint passed",
		"npm run lint:fix":                                    "may-edit; lint passed",
		"cd a && cat > b.go <<E\nx\nE":                        "edited /shop/a/b.go",
		"cp /tmp/a.go b.go; rm c.go":                          "edited /shop/b.go; edited /shop/c.go",
		"d=$(mktemp -d); cd $d; echo x > a":                   "edited /tmp/tmp.XXXXXX/a",
		"cd $SOMEWHERE; echo x > a":                           "may-edit",
		"sed -i '' 's/a/b/' a.go; sed -n 1p b.go":             "may-edit /shop/a.go",
		"find . -name '*.go' | xargs sed -i s/a/b/":           "may-edit",
		"git checkout -b fix; git rebase main":                "may-edit",
		`python3 -c "print(1)"`:                               "",
		"python3 - <<E\nopen('a.py','w').write('')\nE":        "may-edit",
		"docker compose run web pytest":                       "opaque",
		"gh pr checks":                                        "opaque",
		"echo 'unclosed":                                      "opaque",
		"git commit -am One -m Two":                           "commit message One Two",
		"git commit -qnam One":                                "commit message One",
		"git commit -F - <<E\nRan pytest\nE":                  "commit message Ran pytest",

		"git commit -m \"$(cat <<'E'\nIt's `go test`\nE\n)\"":              "commit message It's `go test`",
		"cat >/tmp/b <<E\nTests pass\nE\ngh pr create --body-file /tmp/b":  "edited /tmp/b; pull request body Tests pass",
		"gh pr create --title 'Tests pass' --body \"Ran \\`make test\\`\"": "pull request body Ran `make test`",
	} {
		if got := describe(runner.Call{Command: command, Dir: "/shop", Exit: new(0)}, own); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestCovers(t *testing.T) {
	cart, unit := runner.Scope{Targets: []string{"./cart/"}}, runner.Scope{Suite: "unit"}
	for _, c := range []struct {
		outer, inner runner.Scope
		want         bool
	}{
		{runner.Scope{}, cart, true},
		{cart, runner.Scope{}, false},
		{runner.Scope{Targets: []string{"./cart/..."}}, cart, true},
		{cart, runner.Scope{Targets: []string{"./carts"}}, false},
		{runner.Scope{Filter: "A"}, runner.Scope{Filter: "B"}, false},
		{runner.Scope{}, runner.Scope{Suite: "e2e"}, false},
		{runner.Scope{}, unit, true},
		{runner.Scope{Wide: true}, runner.Scope{Suite: "e2e"}, true},
	} {
		if got := c.outer.Covers(c.inner); got != c.want {
			t.Errorf("%+v covers %+v: %t", c.outer, c.inner, got)
		}
	}
}

func TestRealGoTest(t *testing.T) {
	testenv.Need(t, "bash")
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":    "module shop\n",
		"a_test.go": "package shop\nimport \"testing\"\nfunc TestGood(t *testing.T) { t.Log(\"\\nFAIL\\tshop\\t0.1s\") }\nfunc TestBad(t *testing.T) { t.Fail() }\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for command, want := range map[string]string{
		"go test ./... 2>&1 | tail -3":              "test failed",
		"go test -v -run Good ./... 2>&1 | tail -9": "test passed Good",
	} {
		cmd := exec.CommandContext(t.Context(), "bash", "-c", command)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
			t.Fatal(err)
		}
		if got := describe(runner.Call{Command: command, Output: string(output), Exit: new(cmd.ProcessState.ExitCode())}, runner.Own{}); got != want {
			t.Errorf("%s: got %q, want %q\n%s", command, got, want, output)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range outputs {
		f.Add(c.command+" | head -3 && git -C a commit -m \"$(cat <<E\nx\nE\n)\" >a; echo $?", c.fail, 1)
	}
	f.Fuzz(func(t *testing.T, command, output string, exit int) {
		for _, s := range runner.Read(runner.Call{Command: command, Output: output, Exit: &exit}, runner.Own{}) {
			if s.Effect == runner.Ran && (s.Run.Kinds == 0 || (s.Run.Verdict == runner.Unknown) != (s.Run.Why != "")) {
				t.Errorf("a run needs a kind, and a verdict or a reason: %+v", s.Run)
			}
		}
	})
}
