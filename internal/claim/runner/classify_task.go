package runner

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

func taskRunnerCommand(args []string) (action, bool) {
	for i := range taskRunners {
		if name, rest, ok := named(taskRunners[i].names, args); ok {
			return taskCommand(&taskRunners[i], name, rest), true
		}
	}
	return action{}, false
}

// launchedByPackageManager reads the programs that pnpm, yarn and bun run in place of a script.
func launchedByPackageManager(args []string) (action, bool) {
	if wordlist.In(args[0], "exec dlx") && len(args) > 1 {
		args = args[1:]
	}
	if wordlist.In(args[0], "turbo nx lerna") {
		return taskRunnerCommand(args)
	}
	return toolCommand(args)
}

func taskCommand(r *taskRunner, name string, args []string) action {
	program, _, _ := strings.Cut(name, " ")
	if hasFlag(args, "--list --dry-run --just-print") || r.several && hasFlag(args, "-n") {
		return action{}
	}
	tasks, rest, scope := r.parse(args)
	if len(tasks) == 0 {
		tasks = []string{r.usual}
	}
	if wordlist.In(tasks[0], r.builtins) && !strings.Contains(name, " ") {
		return action{}
	}
	if wordlist.In(program, "pnpm yarn bun") {
		if a, ok := launchedByPackageManager(slices.Concat(tasks, rest)); ok {
			for i := range a.runs {
				a.runs[i].Scope.Targets = slices.Concat(scope.Targets, a.runs[i].Scope.Targets)
			}
			return a
		}
	}
	passed := forwarded(rest)
	scope.Targets, scope.Filter = append(scope.Targets, passed.Targets...), cmp.Or(scope.Filter, passed.Filter)
	var a action
	for _, task := range tasks {
		s := scope
		s.Task = task
		if module, goal, ok := cutLast(task, ":"); ok && (strings.HasPrefix(program, "gradle") || program == "nx") {
			if task = goal; module != "" {
				s.Targets = append(slices.Clip(s.Targets), module)
			}
		}
		m := meaningOf(task)
		if r.jvm {
			m = jvmMeaning(program, task, args)
		} else if task == "all" {
			m.kinds = Build
		}
		if m.kinds.Has(Lint) && hasFlag(rest, "--fix --write") {
			m.effect = MayEdit
		}
		a.effects = append(a.effects, only(m.effect).effects...)
		if s.Suite, s.Wide = m.suite, m.wide; m.kinds != 0 || m.vague {
			a.runs = append(a.runs, candidate{Run: Run{Tool: program, Kinds: m.kinds, Scope: s}, program: program, runner: r, open: true, vague: m.vague})
		}
	}
	return a
}

// parse splits a task runner's arguments into tasks, the tasks' own arguments, and the scope that its flags choose.
func (r *taskRunner) parse(args []string) (tasks, rest []string, scope Scope) {
	valued := strings.Join([]string{r.valued, r.targets, r.filters, r.tasks}, " ")
	for len(args) > 0 {
		flag, value, joined := strings.Cut(args[0], "=")
		if flag == "--" || len(tasks) > 0 && !r.several && r.tasks == "" && !wordlist.In(flag, r.targets) {
			return tasks, args, scope
		}
		if args = args[1:]; !joined && wordlist.In(flag, valued) && len(args) > 0 && takes(flag, args[0], len(tasks)) {
			value, args = args[0], args[1:]
		}
		switch {
		case wordlist.In(flag, r.targets):
			scope.Targets = append(scope.Targets, value)
		case wordlist.In(flag, r.filters):
			scope.Filter = value
		case wordlist.In(flag, r.tasks):
			tasks = append(tasks, strings.Split(value, ",")...)
		case strings.HasPrefix(flag, "-"), joined, wordlist.In(flag, valued), flag == "run" && len(tasks) == 0:
		case len(tasks) > 0 && !r.several:
			scope.Targets = append(scope.Targets, flag)
		default:
			tasks = append(tasks, flag)
		}
	}
	return tasks, nil, scope
}

// takes reports whether a word is the flag's value: make's -j may have none, and pnpm's -w, before the task, has none.
func takes(flag, word string, tasks int) bool {
	switch flag {
	case "-j":
		return fits("%", word)
	case "-w":
		return tasks > 0 || word != "run" && meaningOf(word).vague
	}
	return true
}

func cutLast(text, separator string) (before, after string, found bool) {
	i := strings.LastIndex(text, separator)
	if i < 0 {
		return "", text, false
	}
	return text[:i], text[i+len(separator):], true
}
