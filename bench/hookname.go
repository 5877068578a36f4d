package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// hookname measures the calls of `assay hook claude` that have to search all of REPOSITORY: those on a new document with an invented name.
func hookname(b *bench) {
	repo := b.hookedClone(b.parse()[0])
	text, invented := inventedNotes(repo)
	search := ripgrep(repo, invented)
	require(search.output() == "", "the repository has the name %s", invented)
	b.printf("%d files, and this document:\n\n%s", strings.Count(in(repo, "git", "ls-files", "-z").output(), "\x00"), text)

	document, sessions := filepath.Join(repo, "invented-notes.md"), 0
	require(!exists(document), "the repository already has %s", filepath.Base(document))
	event := func(name string) []byte {
		return fmt.Appendf(nil, `{"hook_event_name":%q,"session_id":"%d","cwd":%s,"tool_name":"Write","tool_input":{"file_path":%s}}`, name, sessions, quote(repo), quote(document))
	}
	prompt := b.assay(repo, "hook", "claude")
	prompt.prepare = func() []byte { return event("UserPromptSubmit") }
	call := func(name, moment string) command {
		c := prompt.named("%s", name)
		c.prepare = func() []byte {
			sessions++ // a session hears of a finding only once
			check(os.RemoveAll(document))
			prompt.output()
			writeFile(document, text)
			return event(moment)
		}
		answer := c.output()
		require(strings.Count(answer, "[cite/") == 1 && strings.Contains(answer, invented), "at the %s the hook did not report %s alone: %s", name, invented, answer)
		return c
	}
	commands := []command{search, call("edit", "PostToolUse"), call("stop", "Stop")}
	costs := b.compare(commands...)
	for i := 1; i < len(commands); i++ {
		b.atMost(commands[i].name+": CPU beside rg", ratio(costs[i].cpu, costs[0].cpu), 3, "x")
		b.atMost(commands[i].name+": wall time beside rg", ratio(costs[i].wall, costs[0].wall), 3, "x")
		b.atMost(commands[i].name+": peak memory", float64(costs[i].memory)/1e6, 150, " MB")
	}
}

// inventedNotes writes of the first source file that declares three functions with names of several words, and of a fourth that it makes up.
func inventedNotes(repo string) (text, invented string) {
	const declaration = `(func|function|def|fn|void) ([A-Za-z][a-z]+(_[a-z]|[A-Z])[A-Za-z_]+)\(`
	found := in(repo, "git", "grep", "-nIoE", declaration, "--", "*.go", "*.rs", "*.py", "*.rb", "*.js", "*.ts", "*.java", "*.c").exitsUpTo(1).output()
	var file, line string
	var names []string
	for _, m := range regexp.MustCompile(`(?m)^([\w/.-]+):(\d+):`+declaration).FindAllStringSubmatch(found, -1) {
		if m[1] != file {
			file, line, names = m[1], m[2], nil
		}
		if !slices.Contains(names, m[4]) {
			names = append(names, m[4])
		}
		if len(names) == 3 {
			if invented = names[2] + "Lazily"; strings.Contains(names[2], "_") {
				invented = names[2] + "_lazily"
			}
			return fmt.Sprintf("# Notes\n\n`%s` is defined in `%s:%s`. The same file has `%s` and `%s`.\n\n## Errors\n\nThe function `%s()` handles the errors.\n",
				names[0], file, line, names[1], names[2], invented), invented
		}
	}
	require(false, "no source file declares three functions with names of several words")
	return "", ""
}
