package runner

import (
	"slices"
	"strings"
)

// Commands gives a command for each name of each tool and task runner in the tables, with what it checks.
func Commands() map[string]Kind {
	commands := map[string]Kind{}
	for _, t := range tools {
		for name := range strings.SplitSeq(t.names, "|") {
			if t.kinds != 0 {
				commands[name] = t.kinds
			}
		}
	}
	for _, r := range taskRunners {
		for name := range strings.SplitSeq(r.names, "|") {
			if flags := strings.Fields(r.tasks); len(flags) > 0 {
				name += " " + flags[0]
			}
			commands[name+" test"], commands[name+" lint"], commands[name+" compile"] = Test, Lint, Build
		}
	}
	return commands
}

// String names what ran, or is empty for all of a project.
func (s Scope) String() string {
	parts := slices.Concat([]string{s.Suite}, s.Targets, []string{s.Filter})
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), " ")
}
