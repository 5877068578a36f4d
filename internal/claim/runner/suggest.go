package runner

import (
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// Suggests gives the kinds of check that the words of a command, a tool's name or a report speak of.
func Suggests(text string) (kinds Kind) {
	spaced := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return ' '
	}, text)
	for _, word := range splitName(spaced) {
		switch word {
		case "ci", "check", "checks", "verify", "validate", "verification", "validation", "qa", "precommit", "presubmit", "preflight", "act":
			return Any
		case "test", "tests", "testing", "runtests", "spec", "specs", "suite", "e2e", "coverage", "pytest", "unittest", "doctest", "jest", "vitest",
			"mocha", "rspec", "phpunit", "ctest", "tox", "nox", "playwright", "cypress":
			kinds |= Test | Build
		case "lint", "linter", "vet", "eslint", "clippy", "ruff", "biome", "mypy", "pyright", "tsc", "typecheck", "diagnostics", "problems":
			kinds |= Lint | Build
		case "build", "builds", "rebuild", "compile", "compiles", "make":
			kinds |= Build
		}
	}
	return kinds
}

// reportsSuccess is how a runner that no table knows may say that its tests passed.
const reportsSuccess = "*# passed*\n*# passing*\n*ests passed*\n*ESTS PASSED*\n*ALL PASSED*\nPASS\nPASSED\nResult: PASS"

// reportsFailure is how it may say that they failed, as opposed to being unable to start.
const reportsFailure = "*FAIL*\n*# failed*\n*# failure*\n*est failed*\n*ests failed*\nAssertionError*"

// hides gives the kinds of check that an unknown command may really have run, by its words and its output.
func (r *callReader) hides(i int) Kind {
	c := r.commands[i]
	kinds := Suggests(c.Text + " " + c.Stdin)
	switch {
	case strings.ContainsAny(c.Args[0], "$`"), wordlist.In(c.Program(), "eval gh glab git"):
		return Any // the shell chose the program, or it is CI or a bisection
	case find(r.lines, reportsSuccess) >= 0 && !r.hasKnownRun():
		kinds |= Test | Build
	}
	return kinds
}

func (r *callReader) hasKnownRun() bool {
	for _, run := range r.runs {
		if !run.vague {
			return true
		}
	}
	return false
}
