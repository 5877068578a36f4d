package runner

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A taskRunner runs commands that a project has named. In its patterns, TASK stands for the name.
type taskRunner struct {
	names    string
	valued   string
	targets  string // flags that choose a part of the project
	filters  string // flags that choose tests by name
	tasks    string // flags that name tasks
	builtins string // subcommands that run no task
	several  bool   // each operand is a task; otherwise the rest are the first one's arguments
	jvm      bool   // its tasks have fixed meanings
	usual    string // the task when none is named

	started, fail, pass string
}

const packageBuiltins = "install i ci add remove rm uninstall update up upgrade ls list view info show outdated audit why init link pack config cache version whoami bin root prune dedupe search pkg"

var taskRunners = [...]taskRunner{
	{
		names: "npm run|npm run-script|npm|pnpm run|pnpm|yarn run|yarn|bun run|bun|deno task|node --run", builtins: packageBuiltins,
		valued: "--loglevel --reporter", targets: "-w --workspace --filter -F --prefix -C --dir --cwd workspace", usual: "install",
		started: "> @ TASK\n> @ TASK *",
		fail:    "npm * Lifecycle script `TASK` failed*\nnpm ERR! Test failed*\n*ELIFECYCLE*failed*\n*ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL*\nerror Command failed with exit code #.\nerror: script \"TASK\" exited with code #",
	},
	{
		names: "make|gmake", several: true, valued: "-f -j -l", targets: "-C", usual: "all",
		fail: "*make: \\*\\*\\* [*TASK] Error #\n*make: \\*\\*\\* [*] Error #\n*make: \\*\\*\\* [*] Abort*\n*make: \\*\\*\\* [*] Segmentation fault*",
	},
	{names: "just", valued: "-f --justfile -d", usual: "default", fail: "error: Recipe `TASK` failed*\nerror: Recipe `*` failed*"},
	{names: "task", several: true, valued: "-t --taskfile", targets: "-d --dir", usual: "default", started: "task: [TASK] *", fail: "task: Failed to run task \"TASK\"*"},
	{
		names: "mise run|mise r|mise", valued: "-j --jobs -C --cd", builtins: "install i use ls list trust tasks which where env doctor current settings version upgrade activate",
		started: "[TASK] $ *\n[TASK:*] $ *", fail: "[TASK] ERROR task failed\n[TASK:*] ERROR task failed\n[*] ERROR task failed",
	},
	{names: "turbo run|turbo", several: true, valued: "--concurrency", targets: "--filter -F", fail: "*ERROR run failed*\nFailed: @\\#TASK*"},
	{
		names: "nx run-many|nx affected|nx run|nx|lerna run", tasks: "-t --target --targets", targets: "-p --projects --scope", valued: "--base --head --parallel",
		fail: "*NX *Running target* failed\n× #/% targets failed*\n✖ #/% targets failed*\nFailed tasks:", pass: "*NX Successfully ran target*",
	},
	{names: "tox run|tox", tasks: "-e", valued: "-c", usual: "test", fail: "@: FAIL code *\nevaluation failed :(*\nERROR: @: commands failed", pass: "congratulations :)*"},
	{names: "nox", tasks: "-s --session --sessions -e", valued: "-p -f", usual: "test", fail: "nox > Session * failed*", pass: "nox > Session * was successful*"},
	{names: "hatch run|hatch|poe|invoke|rake|mage|composer run|composer|cargo make|cargo xtask", builtins: "install update require env", usual: "default", fail: "rake aborted!"},
	{
		names: "mvn|mvnw|mvnd", several: true, jvm: true, valued: "-f -P -T -s -rf", targets: "-pl --projects", filters: "-Dtest -Dit.test",
		fail: "[INFO] BUILD FAILURE\nBUILD FAILURE\n[ERROR] Failed to execute goal *\n[ERROR] [Help 1] *MojoFailureException", pass: "[INFO] BUILD SUCCESS\nBUILD SUCCESS",
	},
	{
		names: "gradle|gradlew", several: true, jvm: true, valued: "-x --exclude-task --console --warning-mode", targets: "-p", filters: "--tests", builtins: "tasks dependencies projects wrapper",
		fail: "BUILD FAILED*\nFAILURE: Build failed*", pass: "BUILD SUCCESSFUL*",
	},
	{names: "sbt", several: true, jvm: true, fail: "[error] Total time: *", pass: "[success] Total time: *"},
}

// A meaning is what a task's name says of it.
type meaning struct {
	kinds  Kind
	effect Effect // besides any run
	suite  string
	wide   bool
	vague  bool // it checks something, and only its output can say what
}

// meaningOf reads a name such as test:integration, lint-fix or compileJava.
func meaningOf(task string) meaning {
	var m meaning
	var others []string
	words := splitName(task)
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return wordlist.In(w, list) })
	}
	for _, word := range words {
		switch {
		case wordlist.In(word, "test tests t spec specs pytest jest vitest mocha coverage cov") || fits("py\npy%\npy%.%", word):
			m.kinds |= Test
		case wordlist.In(word, "e2e integration unit smoke acceptance"):
			others = append(others, word)
		case wordlist.In(word, "lint linter lints eslint clippy vet ruff flake8 pylint golangci rubocop checkstyle ktlint detekt pmd spotbugs"):
			m.kinds |= Lint
		case wordlist.In(word, "build compile assemble bundle dist classes jar"):
			m.kinds |= Build
		case wordlist.In(word, "ci all full"):
			m.wide = true
		case !wordlist.In(word, "run check fix only quiet verbose race once java kotlin"):
			others = append(others, word)
		}
	}
	switch formats := has("fmt format prettier spotless"); {
	case m.kinds == Build && words[0] == "build" && slices.Equal(others, []string{"dev"}):
		return meaning{kinds: Build} // a mode of the build, and no server
	case has("watch dev serve start setup install deps clean generate gen update") && !has("ci"):
		return meaning{effect: choreEffect(has)}
	case formats && has("check verify"):
		return meaning{kinds: Lint, suite: Format}
	case formats && m.kinds&Lint == 0:
		return meaning{effect: Formatted}
	case has("typecheck tsc mypy pyright") || has("type types") && m.kinds == 0:
		return meaning{kinds: Build, suite: Types}
	case m.kinds.Has(Build) && m.kinds.Has(Test): // compiles the tests
		m.kinds, m.vague = Build, true
	case m.kinds == 0 && has("e2e integration unit smoke acceptance"):
		m.kinds = Test
	case m.kinds == 0:
		return meaning{effect: Opaque, vague: true}
	}
	if has("fix") {
		m.effect = MayEdit
	}
	m.suite = strings.Join(others, " ")
	return m
}

func choreEffect(has func(string) bool) Effect {
	if has("clean deps") && !has("test build lint") {
		return 0
	}
	return Opaque
}

// jvmMeaning knows the lifecycle tasks, which run the tests unless told not to.
func jvmMeaning(program, task string, args []string) meaning {
	skips := slices.ContainsFunc(args, func(arg string) bool {
		return wordlist.In(arg, "-DskipTests -DskipTests=true -Dmaven.test.skip -Dmaven.test.skip=true")
	}) || strings.Contains(strings.Join(args, " "), "-x test")
	lifecycle := "build check"
	if strings.HasPrefix(program, "mvn") {
		lifecycle = "test package verify install deploy"
	}
	switch {
	case wordlist.In(task, lifecycle) && skips:
		return meaning{kinds: Build}
	case wordlist.In(task, lifecycle) && task != "test":
		return meaning{kinds: Test | Build, wide: true}
	}
	return meaningOf(task)
}

func splitName(task string) []string {
	var spaced strings.Builder
	spaced.Grow(len(task))
	previous := ' '
	for _, r := range task {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return r == ' ' || r == ':' || r == '-' || r == '_' || r == '/' })
}
