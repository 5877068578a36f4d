package phrase

import (
	"path"
	"slices"
	"strings"
)

// Prose names a tool loosely ("clippy", "npm test"), so these lists only tell which kind is meant.
// Whether a command line did run such a check is for package runner to say.
const (
	testTools wordList = " pytest py.test unittest tox nox jest vitest mocha ava jasmine karma playwright cypress gotestsum ginkgo nextest " +
		"junit testng rspec minitest phpunit pest ctest bats "
	lintTools wordList = " golangci-lint golangci staticcheck golint revive govet eslint biome oxlint stylelint tslint ruff flake8 pylint " +
		"pyflakes pycodestyle clippy checkstyle spotbugs pmd ktlint detekt rubocop shellcheck swiftlint phpstan clang-tidy hadolint " +
		"markdownlint actionlint yamllint credo "
	typeTools   wordList = " tsc vue-tsc tsgo mypy pyright basedpyright pyre typescript svelte-check "
	buildTools  wordList = " javac kotlinc rustc webpack esbuild rollup xcodebuild msbuild "
	formatTools wordList = " gofmt goimports gofumpt prettier black isort rustfmt "
	launchers   wordList = " go cargo npm npx pnpm yarn bun bunx deno node make just task mise rake mvn mvnw maven gradle gradlew sbt bazel " +
		"python python3 uv uvx poetry pipenv hatch pdm dotnet swift mix bundle composer turbo nx vite next cmake zig flutter dart lein mage " +
		"bash sh pre-commit timeout env xvfb-run "
	// englishLaunchers start ordinary sentences too.
	englishLaunchers wordList = " go make just task next mix bundle node python swift "
)

// formatting is the kind of a subject that gives no claim.
const formatting Kind = "formatting"

func toolKind(name string) (Kind, bool) {
	switch {
	case testTools.has(name):
		return Tests, true
	case lintTools.has(name):
		return Lint, true
	case typeTools.has(name):
		return Types, true
	case buildTools.has(name):
		return Build, true
	case formatTools.has(name):
		return formatting, true
	}
	return "", false
}

func nounKind(noun string) (Kind, bool) {
	switch {
	case testNouns.has(noun):
		return Tests, true
	case lintNouns.has(noun):
		return Lint, true
	case buildNouns.has(noun):
		return Build, true
	case typeNouns.has(noun):
		return Types, true
	case formatNouns.has(noun):
		return formatting, true
	case checkNouns.has(noun):
		return Checks, true
	}
	return "", false
}

// commandSubjects returns a subject for each check in a command line.
func commandSubjects(line string) []subject {
	var subjects []subject
	for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == '&' || r == ';' }) {
		if kind, ok := commandKind(strings.Fields(strings.ToLower(part))); ok {
			subjects = append(subjects, subject{Claim: Claim{Kind: kind, Command: strings.TrimSpace(part)}})
		}
	}
	return subjects
}

func commandKind(args []string) (Kind, bool) {
	args = slices.DeleteFunc(args, func(arg string) bool { return arg == "$" || strings.Contains(arg, "=") })
	if len(args) == 0 {
		return "", false
	}
	program := path.Base(args[0])
	kind, ok := toolKind(program)
	script := strings.HasPrefix(args[0], "./") && path.Ext(program) == "" || strings.HasSuffix(program, ".sh")
	switch {
	case ok:
	case launchers.has(program):
		kind, ok = launchedKind(program, args[1:])
	case script:
		kind, ok = taskKind(program)
	case len(args) == 1:
		task, _, _ := strings.Cut(args[0], ":")
		kind, ok = nounKind(task)
	}
	if program == "ruff" && slices.Contains(args, "format") {
		kind = formatting
	}
	if kind == formatting && slices.ContainsFunc(args, func(arg string) bool { return strings.HasSuffix(arg, "check") || arg == "-l" }) {
		kind = Lint
	}
	return kind, ok
}

func launchedKind(program string, args []string) (Kind, bool) {
	for i, arg := range args {
		if i > 0 && wordList(" --filter --workspace --package --project --prefix ").has(args[i-1]) {
			continue
		}
		if strings.HasPrefix(arg, "-") && arg != "--test" && arg != "--build" || path.Ext(arg) != "" && path.Ext(arg) != ".sh" {
			continue
		}
		if kind, ok := toolKind(arg); ok {
			return kind, true
		}
		switch {
		case program == "cargo" && arg == "check", strings.HasPrefix(program, "mvn") && (arg == "package" || arg == "install"):
			return Build, true
		case program == "pre-commit":
			return Checks, true
		case arg == "install" || arg == "add" || arg == "get" || arg == "ci" && program == "npm" && args[0] == arg || program == "go" && arg == "run":
			return "", false
		}
		if kind, ok := taskKind(arg); ok {
			return kind, true
		}
	}
	return Build, program == "make" && len(args) == 0
}

// taskKind reads names such as "test:ci", "integrationTest" and "type-check".
func taskKind(task string) (Kind, bool) {
	holds := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(task, part) })
	}
	switch {
	case holds("typecheck", "type-check", "check-types", "check:types"):
		return Types, true
	case holds("lint", "checkstyle", "spotbugs", "detekt", "spotless") || task == "vet":
		return Lint, true
	case holds("build", "compile", "assemble"):
		return Build, true
	case holds("test", "e2e") && !holds("latest") || task == "spec":
		return Tests, true
	case holds("fmt", "format"):
		return formatting, true
	}
	return Checks, wordList(" check checks verify validate ci ").has(strings.TrimSuffix(task, ".sh"))
}

// isTestName recognises a test, or a file of tests, by the conventions of its language.
func isTestName(name string) bool {
	if strings.ContainsAny(name, " \t") {
		return false
	}
	if rest, ok := strings.CutPrefix(name, "Test"); ok && rest != "" && (rest[0] == '_' || rest[0] >= 'A' && rest[0] <= 'Z') {
		return true
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	for _, ending := range [...]string{"Test", "Tests", "Spec", "_test", "_spec", ".test", ".spec"} {
		if len(stem) > len(ending) && strings.HasSuffix(stem, ending) {
			return true
		}
	}
	return strings.HasPrefix(path.Base(name), "test_") || strings.HasPrefix(name, "tests/") || strings.Contains(name, "::test")
}

// readCommand reads a command line, in a code span or not.
func readCommand(tokens []token) []subject {
	if len(tokens) == 0 {
		return nil
	}
	if len(tokens) > 1 && tokens[0].word == "the" {
		tokens = tokens[1:]
	}
	if len(tokens) == 2 && tokens[0].class == code && nounEndings.has(tokens[1].word) {
		tokens = tokens[:1]
	}
	if len(tokens) == 1 && tokens[0].class == code {
		return commandSubjects(tokens[0].text)
	}
	program := strings.TrimPrefix(tokens[0].word, "./")
	if _, tool := toolKind(program); !tool && (!launchers.has(program) || len(tokens) == 1) {
		return nil
	}
	if wordAt(tokens, 1) == "tests" || wordAt(tokens, 1) == "sure" {
		return nil
	}
	args := make([]string, len(tokens))
	for i, t := range tokens {
		if t.class != word || !plainWord(t.word) || i > 0 && (t.word == "tests" || t.word == "suite" || problemNouns.has(t.word)) {
			return nil
		}
		args[i] = t.text
	}
	if englishLaunchers.has(program) && args[0] != program && program != "go" {
		return nil
	}
	subjects := commandSubjects(strings.Join(args, " "))
	if len(subjects) == 1 && len(args) == 1 && subjects[0].Kind == formatting {
		subjects[0].Format = true
	}
	// "The Maven build" and "TypeScript" name a product, and nothing that was typed.
	if len(subjects) == 1 && (program == "maven" || program == "typescript" || len(args) == 2 && args[0] != strings.ToLower(args[0]) && args[1] == "build") {
		subjects[0].Command = ""
	}
	return subjects
}
