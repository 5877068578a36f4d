package runner_test

import "github.com/assay-dev/assay/internal/claim/runner"

const (
	goPass     = "ok  \tshop/cart\t0.012s\n?   \tshop/cmd\t[no test files]\n"
	goFail     = "--- FAIL: TestTotal (0.00s)\n    cart_test.go:9: got 3\nFAIL\nFAIL\tshop/cart\t0.004s\nok  \tshop/tax\t(cached)\nFAIL\n"
	goError    = "# shop/cart\ncart/cart.go:4:2: undefined: total\n"
	jestPass   = "PASS ./b.test.js\n\nTest Suites: 1 passed, 1 total\nTests:       1 passed, 1 total\nSnapshots:   0 total\nRan all test suites.\n"
	jestFail   = "FAIL ./a.test.js\nPASS ./b.test.js\n\nTest Suites: 1 failed, 1 passed, 2 total\nTests:       1 failed, 2 passed, 3 total\nRan all test suites.\n"
	pytestPass = "test_x.py ..    [100%]\n\n========= 2 passed, 1 warning in 0.02s =========\n"
	pytestFail = "FAILED test_x.py::test_b - assert 0\n========= 1 failed, 1 passed in 0.02s =========\n"
	lintFail   = "cart/cart.go:8:3: Error return value is not checked (errcheck)\n1 issues:\n* errcheck: 1\n"
	rustPass   = "    Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.31s\n"
	rustFail   = "error[E0425]: cannot find value `x` in this scope\nerror: could not compile `rs` (lib) due to 1 previous error\n"
	mavenPass  = "[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS\n[INFO] Total time:  2.1 s\n"
	mavenFail  = "[ERROR] Tests run: 4, Failures: 1, Errors: 0, Skipped: 0\n[INFO] BUILD FAILURE\n"
	turboPass  = " Tasks:    8 successful, 8 total\nCached:    8 cached, 8 total\n  Time:    131ms >>> FULL TURBO\n"
	gradleFail = "CartTest > total() FAILED\n\n4 tests completed, 1 failed\n\n> Task :test FAILED\n\nBUILD FAILED in 3s\n"
)

// outputs holds how each tool ends, on success and on failure.
var outputs = []struct {
	command    string
	kind       runner.Kind
	pass, fail string
}{
	{"go test ./...", runner.Test, goPass, goFail},
	{"gotestsum", runner.Test, "DONE 12 tests in 0.4s\n", "DONE 12 tests, 1 failure in 0.4s\n"},
	{"go build ./...", runner.Build, "", goError},
	{"go vet ./...", runner.Lint, "", "vet: cart/cart.go:4:2: undefined: total\n"},
	{"mise exec go@1.26 -- golangci-lint run", runner.Lint, "0 issues.\n", lintFail},
	{"npx -y jest", runner.Test, jestPass, jestFail},
	{"pnpm vitest run", runner.Test, " Test Files  1 passed (1)\n\x1b[2m      Tests \x1b[22m \x1b[32m1 passed\x1b[39m (1)\r\n", "\x1b[2m      Tests \x1b[22m \x1b[31m1 failed\x1b[39m | 2 passed (3)\r\n"},
	{"./node_modules/.bin/mocha", runner.Test, "  2 passing (6ms)\n", "  1 passing (6ms)\n  1 failing\n"},
	{"node --test", runner.Test, "# tests 1\n# pass 1\n# fail 0\n", "# tests 1\n# pass 0\n# fail 1\n"},
	{"bun test", runner.Test, " 2 pass\n 0 fail\n", " 1 pass\n 1 fail\n"},
	{"deno test", runner.Test, "ok | 2 passed | 0 failed (4ms)\n", "FAILED | 1 passed | 1 failed (4ms)\n"},
	{"npx playwright test", runner.Test, "  3 passed (2.1s)\n", "  1 failed\n  2 passed (2.1s)\n"},
	{"npx tsc --noEmit", runner.Build, "", "t.ts(1,5): error TS2322: Type 'string' is not assignable to type 'number'.\n"},
	{"yarn vite build", runner.Build, "✓ built in 1.20s\n", "error during build:\nCould not resolve \"./x\"\n"},
	{"npx astro build", runner.Build, "09:57:22 [build] Complete!\n", "09:57:22 [ERROR] [vite] ✗ Build failed in 1.2s\n"},
	{"npm run build:dev", runner.Build, "✓ built in 1.20s\n", "error during build:\n"},
	{"npx markdownlint-cli2", runner.Lint, "Summary: 0 error(s)\n", "Summary: 2 error(s)\n"},
	{"pnpm exec eslint .", runner.Lint, "✖ 2 problems (0 errors, 2 warnings)\n", "  1:1  error  'test' is not defined  no-undef\n\n✖ 1 problem (1 error, 0 warnings)\n"},
	{"bunx biome check", runner.Lint, "Checked 1 file in 7ms. No fixes applied.\n", "Checked 1 file in 7ms. No fixes applied.\nFound 1 error.\n"},
	{"uv run --extra dev pytest", runner.Test, pytestPass, pytestFail},
	{"python3.12 -m pytest -q", runner.Test, "2 passed in 0.01s\n", "1 passed, 1 error in 0.01s\n"},
	{"poetry run python -m unittest", runner.Test, "Ran 2 tests in 0.000s\n\nOK\n", "Ran 2 tests in 0.000s\n\nFAILED (failures=1)\n"},
	{"mypy .", runner.Lint, "Success: no issues found in 3 source files\n", "Found 1 error in 1 file (checked 3 source files)\n"},
	{"ruff check .", runner.Lint, "All checks passed!\n", "Found 2 errors.\n"},
	{"flake8", runner.Lint, "", "./test_x.py:1:1: F401 'os' imported but unused\n"},
	{"cargo +nightly test", runner.Test, "test result: ok. 1 passed; 0 failed; 0 ignored\n\ntest result: ok. 0 passed; 0 failed; 0 ignored\n", "test result: FAILED. 0 passed; 1 failed; 0 ignored\n\nerror: test failed, to rerun pass `--lib`\n"},
	{"cargo nextest run", runner.Test, "     Summary [   0.010s] 3 tests run: 3 passed, 0 skipped\n", "     Summary [   0.010s] 3 tests run: 2 passed, 1 failed, 0 skipped\n"},
	{"cargo check", runner.Build, rustPass, rustFail},
	{"cargo clippy -- -D warnings", runner.Lint, rustPass, rustFail},
	{"./mvnw -B clean test", runner.Test, mavenPass, mavenFail},
	{"mvn verify", runner.Test, mavenPass, mavenFail},
	{"mvn package -DskipTests", runner.Build, "[INFO] BUILD SUCCESS\n", "[ERROR] COMPILATION ERROR : \n[INFO] BUILD FAILURE\n"},
	{"./gradlew test", runner.Test, "BUILD SUCCESSFUL in 3s\n", gradleFail},
	{"./gradlew build", runner.Test, "BUILD SUCCESSFUL in 3s\n", gradleFail},
	{"sbt test", runner.Test, "[info] All tests passed.\n[success] Total time: 3 s\n", "[error] Failed tests:\n[error] Total time: 3 s\n"},
	{"dotnet test", runner.Test, "Passed!  - Failed:     0, Passed:     3\n", "Failed!  - Failed:     1, Passed:     2\n"},
	{"bundle exec rspec", runner.Test, "3 examples, 0 failures\n", "3 examples, 1 failure\n"},
	{"rspec", runner.Test, "1 example, 0 failures\n", "\nFailed examples:\n\nrspec ./spec/a_spec.rb:2 # a a\n"},
	{"ctest", runner.Test, "100% tests passed, 0 tests failed out of 1\n", "The following tests FAILED:\n\t  1 - a (Failed)\nErrors while running CTest\n"},
	{"prove t", runner.Test, "t/a.t .. ok\nAll tests successful.\nResult: PASS\n", "  Non-zero exit status: 1\nResult: FAIL\n"},
	{"bats a.bats", runner.Test, "1 test, 0 failures\n", "1..1\nnot ok 1 a\n"},
	{"shellcheck a.sh", runner.Lint, "", "For more information:\n  https://www.shellcheck.net/wiki/SC2086 -- Double quote to prevent globbing ...\n"},
	{"oxlint --deny-warnings", runner.Lint, "Found 0 warnings and 0 errors.\n", "Found 1 warning and 0 errors.\n"},
	{"bun test", runner.Test, " 2 pass\n 0 fail\n", " 0 pass\n 0 fail\n 1 error\nRan 0 tests across 1 files. [20.00ms]\n"},
	{"bun run tsc:check", runner.Build, "$ bun tsc --noEmit\n", "$ bun tsc --noEmit\nt.ts(1,5): error TS2322: no\n"},
	{"make check", runner.Test, "go test ./...\n" + goPass, "./t\nmake: *** [Makefile:2: test] Aborted\n"},
	{"rubocop", runner.Lint, "3 files inspected, no offenses detected\n", "3 files inspected, 2 offenses detected\n"},
	{"vendor/bin/phpunit", runner.Test, "OK (3 tests, 4 assertions)\n", "FAILURES!\n"},
	{"npm test", runner.Test, "> shop@1.0.0 test\n> jest\n" + jestPass, "> shop@1.0.0 test\n> jest\n" + jestFail},
	{"npm run lint", runner.Lint, "\n> shop@1.0.0 lint\n> eslint .\n\n", "> eslint .\n✖ 1 problem (1 error, 0 warnings)\n"},
	{"npm run typecheck", runner.Build, "\n> shop@1.0.0 typecheck\n> tsc --noEmit\n\n", "> tsc --noEmit\nt.ts(1,5): error TS2322: no\n"},
	{"pnpm -r test", runner.Test, "packages/a test:       Tests  2 passed (2)\n", "packages/a test:       Tests  1 failed (1)\n"},
	{"turbo run test", runner.Test, "web:test: Tests:       1 passed, 1 total\n", "web:test: Tests:       1 failed, 1 total\n"},
	{"nx run-many -t test", runner.Test, " NX   Successfully ran target test for 2 projects\n", " NX   Running target test for 2 projects failed\n"},
	{"make test", runner.Test, "go test ./...\n" + goPass, "make: *** [Makefile:3: test] Error 1\n"},
	{"make check", runner.Test, "go test ./...\n" + goPass, "go test ./...\n" + goFail + "make: *** [Makefile:3: check] Error 1\n"},
	{"just test", runner.Test, pytestPass, "error: Recipe `test` failed on line 2 with exit code 1\n"},
	{"task test", runner.Test, goPass, "task: Failed to run task \"test\": exit status 1\n"},
	{"mise run lint", runner.Lint, "[lint:go] 0 issues.\n", "[lint:go] ERROR task failed\n"},
	{"tox -e py312", runner.Test, "  py312: OK (1.2 seconds)\n  congratulations :) (1.3 seconds)\n", "  py312: FAIL code 1 (1.2 seconds)\n  evaluation failed :( (1.3 seconds)\n"},
	{"nox -s tests", runner.Test, "nox > Session tests was successful.\n", "nox > Session tests failed.\n"},
}
