package runner

// A dialect is the way that a family of tools reports.
type dialect uint8

const (
	mute dialect = iota // only the exit status tells
	goTest
	goCompiler
	golangci
	listing
	jest
	vitest
	mocha
	tap
	bun
	deno
	playwright
	tsc
	bundler
	eslint
	biome
	formatter
	pytest
	unittest
	mypy
	ruff
	flake8
	preCommit
	cargoTest
	rustc
	surefire
	gradleTest
	compiler
	dotnetTest
	rspec
	rubocop
	phpunit
	prove
	bats
	shellcheck
	markdownlint
)

// signs are the lines by which a dialect gives its verdict, as patterns for match, one to a line.
// In each, @ stands for the name of a test or package.
type signs struct {
	kinds     Kind
	language  string // of the tests, if no other tool prints such lines
	fail      string // a summary of failure
	hint      string // one failure, which a passing test could also have logged
	pass      string // a summary of success
	empty     string // nothing was tested
	unchanged string // asked to fix, it changed no file
	quiet     bool   // success prints nothing
	pieces    bool   // it prints a summary for each package, so one pass is not the verdict
}

var dialects = [...]signs{
	goTest: {
		kinds: Test, language: "go", pieces: true,
		fail:  "^FAIL @ %.%s\n^FAIL @ [build failed]\n^FAIL @ [setup failed]\nDONE % tests*, # failure*\nDONE % tests*, # error*\nTest Suite Failed\n{*\"Action\":\"fail\"*",
		hint:  "^--- FAIL: @ (*\n^--- FAIL: @\n^FAIL\n^FAIL @\n^panic: test timed out*",
		empty: "^ok *[no tests to run]\n^? *[no test files]\ntesting: warning: no tests to run",
		pass:  "^ok @ %.%s*\n^ok @ (cached)*\nDONE # tests*\nTest Suite Passed",
	},
	goCompiler: {kinds: Build | Lint, quiet: true, hint: "^*.go:%:%: *\n*: import cycle not allowed"},
	golangci:   {kinds: Lint, quiet: true, fail: "# issues:\n# issue:", hint: "^*.go:%:* (*)\n^level=error *", pass: "0 issues."},
	listing:    {quiet: true},

	jest: {
		kinds: Test, language: "javascript",
		fail: "Tests: # failed*\nTest Suites: # failed*", hint: "FAIL @.@\nFAIL @.@ (*",
		pass: "Tests: *# passed, % total", empty: "No tests found*\nTests: % skipped, % total\nTests: 0 total",
	},
	vitest: {
		kinds: Test, language: "javascript",
		fail: "Tests # failed*\nTest Files # failed*\nErrors # error*", hint: "FAIL @ > *",
		pass: "Tests # passed*", empty: "No test files found*\nTests % skipped (%)",
	},
	mocha:      {kinds: Test, language: "javascript", fail: "# failing", pass: "# passing (*)\n# passing", empty: "0 passing*"},
	tap:        {kinds: Test, language: "javascript", fail: "\\# fail #\nℹ fail #\n# test failed\n# tests failed", hint: "^not ok % - *", pass: "\\# fail 0\nℹ fail 0\n# tests passed\n# test passed", empty: "\\# tests 0\nℹ tests 0"},
	bun:        {kinds: Test, language: "javascript", fail: "# fail\n# error\n# errors", hint: "(fail) *", pass: "0 fail"},
	deno:       {kinds: Test, language: "javascript", fail: "FAILED | % passed*", pass: "ok | # passed*"},
	playwright: {kinds: Test, fail: "# failed", pass: "# passed (*)"},
	tsc:        {kinds: Build, quiet: true, fail: "Found # error* in *\nsvelte-check found # error*", hint: "*error TS%: *", pass: "Found 0 errors*\nsvelte-check found 0 errors*"},
	bundler: {
		kinds: Build,
		fail:  "error during build:\nFailed to compile.\nwebpack *compiled with # error*\n*Build failed in *\n> Build error occurred\n> Build failed because of *", hint: "✘ [ERROR] *",
		pass: "✓ built in *\nwebpack *compiled successfully*\n*Build success in *\n○ (Static) *\n*[build] Complete!",
	},
	eslint:    {kinds: Lint, quiet: true, fail: "✖ % problem* (# error*\nESLint found too many warnings*\nFound % warning* and # error*", hint: "%:% error *\n%:% Error: *", pass: "✖ % problem* (0 errors*\n✔ No ESLint warnings or errors\nFound % warning* and 0 errors."},
	biome:     {kinds: Lint, fail: "Found # error.\nFound # errors.\n× Some errors were emitted*", pass: "Checked % file* in *", unchanged: "Checked % file* in *. No fixes applied."},
	formatter: {fail: "[warn] Code style issues found*\n# file* would be reformatted*", hint: "^Diff in *\nERROR: * Imports are incorrectly sorted*", pass: "All matched files use Prettier code style!\n% file* already formatted\n% file* would be left unchanged."},

	pytest: {
		kinds: Test, language: "python",
		fail: "# failed* in %.%s*\n# error* in %.%s*\n# *, # error* in %.%s*\n# failed* in %s", hint: "^FAILED @::*\n^ERROR @.py*",
		pass: "# passed* in %.%s*\n# passed* in %s", empty: "no tests ran*\n% deselected in *\n% skipped in *",
	},
	unittest:  {kinds: Test, language: "python", fail: "^FAILED (failures=*\n^FAILED (errors=*", hint: "^FAIL: @ (*\n^ERROR: @ (*", pass: "^OK\n^OK (skipped=*\n^OK (expected failures=*", empty: "Ran 0 tests in *\nNO TESTS RAN"},
	mypy:      {kinds: Lint, fail: "Found # error* in % file*\n# error*, % warning*, % information*", hint: "^*.py:%: error: *\n*.py:%:% - error: *", pass: "Success: no issues found*\n0 errors, % warning*\nAll checks passed!"},
	ruff:      {kinds: Lint, fail: "Found # error.\nFound # errors.\nFound % error* (% fixed, # remaining).", hint: "^*.py:%:%: *\n[\\*] # fixable with *", pass: "All checks passed!\nFound % error* (% fixed, 0 remaining).", unchanged: "All checks passed!"},
	flake8:    {kinds: Lint, quiet: true, hint: "^*.py:%:%: *", pass: "Your code has been rated at 10.00/10*"},
	preCommit: {kinds: Lint, pieces: true, fail: "*....Failed", pass: "*....Passed"},

	cargoTest: {
		kinds: Test, language: "rust", pieces: true,
		fail: "^test result: FAILED.*\n^error: test failed*\n^error: test run failed\n^error: # target* failed*\n^error: could not compile *\nSummary [*] * # failed*", hint: "^test @ ... FAILED\n^error[E%]: *",
		empty: "^test result: ok. 0 passed*", pass: "^test result: ok.*\nSummary [*] # test* run: # passed*",
	},
	rustc: {kinds: Build | Lint, fail: "^error: could not compile *\n^error: aborting due to *", hint: "^error[E%]: *", pass: "Finished * in *s"},

	surefire: {
		kinds: Test, language: "jvm", pieces: true,
		fail: "*Tests run: %, Failures: #, Errors: %, Skipped: %\n*Tests run: %, Failures: %, Errors: #, Skipped: %\n[ERROR] Failed to execute goal *surefire*\n[error] Failed tests:\n[error] *sbt.TestsFailedException*", hint: "*] @ *<<< FAILURE!*",
		pass: "*Tests run: #, Failures: 0, Errors: 0, Skipped: %\n[info] All tests passed.", empty: "[INFO] No tests to run.\n[INFO] Tests are skipped.",
	},
	gradleTest: {kinds: Test, language: "jvm", fail: "% test* completed, # failed*\n> There were failing tests*\n> Task *:test FAILED", hint: "^@ > * FAILED"},
	compiler:   {kinds: Build, fail: "^Build FAILED.\n^# error\n^# errors\n[ERROR] COMPILATION ERROR*\n> Task *:compile* FAILED\nninja: build stopped*", hint: "^*:%: error: *\n*): error CS%: *", pass: "Build succeeded*\nBuild complete!*"},

	dotnetTest: {kinds: Test, pieces: true, fail: "Failed! - Failed: #*\nTest summary: total: %, failed: #*\nTest Run Failed.", pass: "Passed! - Failed: 0*\nTest summary: total: #, failed: 0*\nTest Run Successful."},
	rspec: {
		kinds: Test,
		fail:  "% example*, # failure*\n% example*, # error* occurred*\n% runs, % assertions, # failures*\n% runs, *, # errors*\n% test*, # failure*\n%\\% tests passed, # tests failed*\n*: Some tests failed.\n^Failed examples:\n^The following tests FAILED:",
		hint:  "^rspec ./@ \\# *\n% - @ (Failed)",
		pass:  "# example*, 0 failures*\n# runs, *, 0 failures, 0 errors*\n# test*, 0 failures*\n100\\% tests passed*\n*: All tests passed!", empty: "0 examples, 0 failures\nNo tests were found!!!",
	},
	rubocop: {kinds: Lint, pass: "% file* inspected, no offenses detected", unchanged: "% file* inspected, no offenses detected", fail: "% file* inspected, # offense* detected\n% file* inspected, *autocorrectable"},
	phpunit: {kinds: Test, fail: "^FAILURES!\n^ERRORS!", pass: "^OK (# test*\n^OK, but *", empty: "No tests executed!"},

	prove:      {kinds: Test, fail: "^Result: FAIL", pass: "^Result: PASS", empty: "^Result: NOTESTS"},
	bats:       {kinds: Test, fail: "% test*, # failure*", hint: "^not ok % *", pass: "# test*, 0 failures*"},
	shellcheck: {kinds: Lint, quiet: true, hint: "https://www.shellcheck.net/wiki/SC% -- *\n*- SC% (*): *\n*^ SC% (*): *"},

	markdownlint: {kinds: Lint, fail: "^Summary: # error(s)", hint: "^@:% MD%/*\n^@:%:% MD%/*", pass: "^Summary: 0 error(s)"},
}

// fixed is how a fixer says that it changed a file.
const fixed = "*Fixed # file*\n*(# fixed, *\n*# file* reformatted*\n*offense* corrected*"

// neverStarted are the complaints of a shell or task runner that could not find what it was to run.
const neverStarted = "*command not found*\n*: not found\n*sh:*o such file or directory*\n*No module named *\n*Missing script: *\n*No rule to make target *\n" +
	"*no task * found*\n*Command \"*\" not found*\n*does not contain recipe*\n*Task '*' not found*\n*no such command: *\n*Failed to spawn: *\n*is not recognized as *"

// misused are the complaints of a tool that was called in the wrong way or place, which say nothing of the code.
const misused = "*cd:*o such file or directory*\nflag provided but not defined*\n*error: unrecognized arguments*\nerror: unexpected argument*\n*nknown option*\n*nknown flag*\n" +
	"ERROR: file or directory not found*\n*go.mod file not found*\n*cannot find main module*\n*does not contain main module*\n*directory not found\nno Go files in *\n" +
	"*could not find `Cargo.toml`*\n*there is no POM in this directory*\n*/MissingProjectException\n*Could not read package.json*\n*parallel golangci-lint is running*\n*Config files in * are not trusted*\n*no tasks defined in *\n" +
	"^stat *: no such file or directory\n*named files must *\n*build constraints exclude all Go files*\ngo: cannot write multiple packages*\n" +
	"^error TS5*\n*Error: no test specified*\n*could not determine executable to run*\n*no space left on device*\n*go-build*operation not permitted*\n*go-build*permission denied*"
