package runner

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A candidate is a run that a command line asks for, and that may not have started.
type candidate struct {
	Run
	command int
	program string
	speaks  dialect
	runner  *taskRunner // nil for a tool
	open    bool        // any tool may have printed its output
	vague   bool        // its name does not say what it checks
	// namedTest marks a script such as tests/run.py. It may do nothing when it exits 0, so only its failure is taken as a run.
	namedTest bool
	// fixesSafely marks a linter that is asked only for fixes which keep the code's meaning.
	fixesSafely bool

	reading
	dropped bool
}

// An action is what one simple command does, before any output is read.
type action struct {
	effects []Step
	runs    []candidate
}

func only(effect Effect) action {
	if effect == 0 {
		return action{}
	}
	return action{effects: []Step{{Effect: effect}}}
}

func classify(c shell.Command, own Own) action {
	if len(c.Args) == 0 {
		return action{}
	}
	if a, ok := ownCommand(c.Args, own); ok {
		return a
	}
	c.Args = launched(c.Args)
	if a, ok := ownCommand(c.Args, own); ok {
		return a
	}
	if a, ok := plainCommand(c); ok {
		return a
	}
	if hasFlag(c.Args, "--version --help -h -version") || len(c.Args) > 1 && wordlist.In(c.Args[1], "version help") {
		return action{}
	}
	if a, ok := toolCommand(c.Args); ok {
		return a
	}
	if a, ok := taskRunnerCommand(c.Args); ok {
		return a
	}
	return scriptCommand(c)
}

// named finds the first of the names that the arguments start with, and gives the arguments after it.
func named(names string, args []string) (string, []string, bool) {
	program := programOf(args[0])
	if !strings.Contains(names, program) {
		return "", nil, false
	}
	for name := range strings.SplitSeq(names, "|") {
		if first, _, _ := strings.Cut(name, " "); first != program {
			continue
		}
		if words := strings.Fields(name); len(words) <= len(args) && slices.Equal(words[1:], args[1:len(words)]) {
			return name, args[len(words):], true
		}
	}
	return "", nil, false
}

func programOf(word string) string {
	program := shell.Program(word)
	if strings.HasPrefix(program, "py") && fits("python%\npython%.%\npy", program) {
		return "python"
	}
	if name, _, ok := strings.Cut(program, "@"); ok && name != "" {
		return name
	}
	return program
}

// launched gives the command that launchers such as npx run in the end.
func launched(args []string) []string {
	for len(args) > 1 {
		program := programOf(args[0])
		switch {
		case program == "cargo" && strings.HasPrefix(args[1], "+"), program == "python" && wordlist.In(args[1], "-u -B -I"):
			args = slices.Concat(args[:1], args[2:])
			continue
		case program == "go" && args[1] == "-C" && len(args) > 3:
			args = slices.Concat(args[:1], args[3:])
			continue
		case program == "python" && len(args) > 2 && args[1] == "-m" && args[2] == "build":
			return slices.Concat([]string{"pyproject-build"}, args[3:])
		case wordlist.In(program, "python php") && wordlist.In(shell.Program(args[1]), "manage.py artisan"):
			return args[1:]
		}
		rest := afterLauncher(args)
		if len(rest) == 0 {
			break
		}
		args = rest
	}
	return args
}

func afterLauncher(args []string) []string {
	if _, rest, ok := named(providers, args); ok && slices.Contains(rest, "--") {
		return rest[slices.Index(rest, "--")+1:]
	}
	for _, l := range launchers {
		_, rest, ok := named(l.names, args)
		if !ok {
			continue
		}
		for len(rest) > 1 && strings.HasPrefix(rest[0], "-") {
			if wordlist.In(rest[0], l.valued) {
				rest = rest[1:]
			}
			rest = rest[1:]
		}
		return rest
	}
	return nil
}

func hasFlag(args []string, flags string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		flag, value, _ := strings.Cut(arg, "=")
		return wordlist.In(flag, flags) && value != "false"
	})
}

// eachArgument calls visit with each flag and its value, and with each operand under the flag "".
func eachArgument(args []string, valued string, visit func(flag, value string)) {
	for i := 0; i < len(args); i++ {
		flag, value, joined := strings.Cut(args[i], "=")
		switch {
		case !joined && wordlist.In(flag, valued) && i+1 < len(args):
			i++
			visit(flag, args[i])
		case strings.HasPrefix(flag, "-"):
			visit(flag, value)
		default:
			visit("", args[i])
		}
	}
}

// ownCommand recognises the commands that assay.toml names, with any further arguments.
func ownCommand(args []string, own Own) (action, bool) {
	if len(args) > 1 && wordlist.In(args[0], "bash sh zsh") {
		args = args[1:]
	}
	run := candidate{program: shell.Program(args[0]), open: true}
	for i, commands := range [...][]string{own.Test, own.Build, own.Lint} {
		for _, command := range commands {
			parsed, err := shell.Parse(command, "")
			if err != nil || len(parsed) != 1 || len(parsed[0].Args) == 0 {
				continue
			}
			want := parsed[0].Args
			if len(want) > 1 && wordlist.In(want[0], "bash sh zsh") {
				want = want[1:]
			}
			if len(want) <= len(args) && slices.Equal(want[1:], args[1:len(want)]) &&
				strings.HasSuffix("/"+args[0], "/"+strings.TrimPrefix(strings.TrimPrefix(want[0], "./"), "/")) {
				run.Tool, run.Kinds, run.Scope = command, run.Kinds|1<<i, forwarded(args[len(want):])
			}
		}
	}
	return action{runs: []candidate{run}}, run.Kinds != 0
}
