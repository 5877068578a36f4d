package shell

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// Git gives git's subcommand with its arguments, and the command moved to any -C folder. The verb is "" for another program.
func (c Command) Git() (moved Command, verb string, args []string) {
	if c.Program() != "git" {
		return c, "", nil
	}
	for args = c.Args[1:]; len(args) > 1 && strings.HasPrefix(args[0], "-"); args = args[1:] {
		if args[0] == "-C" {
			dir, ok := c.Resolve(args[1])
			c.Dir, c.Lost = dir, !ok
		}
		if wordlist.In(args[0], "-C -c --git-dir --work-tree") {
			args = args[1:]
		}
	}
	if len(args) == 0 {
		return c, "", nil
	}
	return c, args[0], args[1:]
}

// InlineCode gives the program that an interpreter is handed as an argument, or as its input.
func (c Command) InlineCode() (code string, ok bool) {
	if i := slices.IndexFunc(c.Args, func(arg string) bool { return wordlist.In(arg, "-c -e -p --eval") }); i > 0 && i+1 < len(c.Args) {
		return c.Args[i+1], true
	}
	return c.Stdin, c.Stdin != "" && (len(c.Args) == 1 || c.Args[1] == "-")
}
