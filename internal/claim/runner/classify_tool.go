package runner

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

func toolCommand(args []string) (action, bool) {
	for i := range tools {
		if name, rest, ok := named(tools[i].names, args); ok {
			return tools[i].action(name, rest), true
		}
	}
	return action{}, false
}

func (t *tool) action(name string, args []string) action {
	run := candidate{Run: Run{Tool: name, Kinds: t.kinds, Scope: t.scope(name, args)}, speaks: t.speaks}
	run.program, _, _ = strings.Cut(name, " ")
	var a action
	switch {
	case hasFlag(args, t.idles), name == "go install" && strings.Contains(strings.Join(args, " "), "@"):
		return a
	case t.kinds == 0 && (!hasFlag(args, t.checks) || hasFlag(args, "-w --write")):
		return only(Formatted)
	case t.kinds == 0:
		run.Kinds, run.Scope.Suite = Lint, Format
	case hasFlag(args, t.builds), t.speaks == goTest && wordlist.In(run.Scope.Filter, "^$ NONE") && !hasFlag(args, "-bench -fuzz"):
		run.Kinds, run.Scope.Filter, run.Scope.Suite = Build, "", ""
		if run.speaks = goCompiler; t.speaks == cargoTest {
			run.speaks = rustc
		}
	case hasFlag(args, t.fixes) && t.unsafe != "" && !hasFlag(args, t.unsafe):
		a, run.fixesSafely = only(Formatted), true
	case hasFlag(args, t.fixes), t.speaks == preCommit:
		a = only(MayEdit)
	}
	a.runs = []candidate{run}
	return a
}

func (t *tool) scope(name string, args []string) Scope {
	s, whole := Scope{Suite: t.suite}, false
	isGo := strings.HasPrefix(name, "go ")
	eachArgument(args, strings.Join([]string{t.valued, t.filters, t.targets, t.suites}, " "), func(flag, value string) {
		switch {
		case wordlist.In(flag, t.filters) && wordlist.In(flag, "-skip --skip") && s.Filter == "":
			s.Filter = flag + " " + value
		case wordlist.In(flag, t.filters), flag == "" && t.operandsFilter:
			s.Filter = strings.TrimSpace(s.Filter + " " + value)
		case wordlist.In(flag, t.suites):
			s.Suite, s.Wide = value, isGo // a build tag adds tests, where a marker chooses them
		case wordlist.In(flag, "--lf --last-failed --onlyFailures --onlyChanged --changed --doc"):
			s.Filter = flag
		case flag != "" && !wordlist.In(flag, t.targets), fits("%", value):
		case wordlist.In(value, "./... ... //..."), !isGo && wordlist.In(value, ". ./ test test/ tests tests/ src src/ ./src ./tests spec"):
			whole = true
		default:
			s.Targets = append(s.Targets, value)
		}
	})
	if whole && (isGo || len(s.Targets) == 0) {
		s.Targets = nil
	} else if isGo && len(s.Targets) == 0 {
		s.Targets = []string{"."}
	}
	return s
}

// forwarded reads the arguments that a task passes to a tool that is not known.
func forwarded(args []string) Scope {
	unknown := tool{valued: goValued + " " + jsValued, filters: "-run -t -k -g --grep --testNamePattern", targets: "--testPathPattern --testPathPatterns"}
	if i := slices.Index(args, "--run"); i >= 0 {
		args = slices.Delete(slices.Clone(args), i, i+1)
	}
	return unknown.scope("", args)
}

// ShowsFailureOf reports whether output holds the summary with which a tool, given by its program's name, fails.
func ShowsFailureOf(program, output string) bool {
	for i := range tools {
		if _, _, ok := named(tools[i].names, []string{program}); ok {
			summary := dialects[tools[i].speaks].fail
			return summary != "" && slices.ContainsFunc(strings.Split(output, "\n"), func(line string) bool { return fits(summary, line) })
		}
	}
	return false
}
