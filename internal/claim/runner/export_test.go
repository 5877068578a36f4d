package runner

import "strings"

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
