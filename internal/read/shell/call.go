package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A wrapper runs the command that follows its own arguments.
type wrapper struct {
	name     string
	valued   string // flags that take a value
	operands int
}

var wrappers = [...]wrapper{
	{"env", "-u --unset", 0}, {"timeout", "-s -k --signal --kill-after", 1}, {"gtimeout", "-s -k", 1},
	{"time", "-f -o", 0}, {"nice", "-n", 0}, {"nohup", "", 0}, {"sudo", "-u -g", 0}, {"exec", "", 0},
	{"command", "", 0}, {"builtin", "", 0}, {"stdbuf", "-o -e -i", 0}, {"unbuffer", "", 0}, {"caffeinate", "", 0},
	{"xvfb-run", "-s -n", 0}, {"flock", "-w", 1}, {"taskset", "", 1}, {"cross-env", "", 0},
	{"xargs", "-I -n -P -L -d", 0},
}

func (w *walker) call(node *syntax.CallExpr, ctx context) []int {
	if len(node.Args) == 0 {
		w.assign(node.Assigns, ctx)
		return nil
	}
	c := Command{Text: written(node, ctx)}
	for _, word := range node.Args {
		c.Args = append(c.Args, w.word(word, ctx))
	}
	c.unwrap()
	if script, ok := c.script(ctx.stdin); ok {
		ctx.stdin = ""
		if c.Fed {
			ctx.proven, ctx.conditional = false, true
		}
		defer func(outer state) { w.state = outer }(w.state)
		w.errexit, w.pipefail = false, false
		w.set(c.Args[1:])
		return w.script(script, ctx)
	}
	vouched := w.add(c, ctx)
	switch c.Program() {
	case "cd", "pushd", "popd":
		w.changeDir(c)
	case "set":
		w.set(c.Args[1:])
	case "exit":
		// The line may end here with any status, so that status proves nothing of what follows.
		w.exited = true
	}
	return vouched
}

func (c *Command) unwrap() {
	for len(c.Args) > 1 {
		name := c.Program()
		if at := slices.Index(c.Args, "-exec"); name == "find" && at > 0 && at+1 < len(c.Args) {
			c.Args, c.Fed = slices.DeleteFunc(c.Args[at+1:], func(a string) bool { return a == ";" || a == "+" }), true
			continue
		}
		i := slices.IndexFunc(wrappers[:], func(w wrapper) bool { return w.name == name })
		if i < 0 || name == "command" && strings.EqualFold(c.Args[1], "-v") {
			return
		}
		at := 1
		for at < len(c.Args) && (strings.HasPrefix(c.Args[at], "-") || strings.Contains(c.Args[at], "=")) {
			if slices.Contains(strings.Fields(wrappers[i].valued), c.Args[at]) {
				at++
			}
			at++
		}
		if at += wrappers[i].operands; at >= len(c.Args) {
			return
		}
		c.Args, c.Fed = c.Args[at:], c.Fed || name == "xargs"
	}
}

// script gives the text that a shell was told to run.
func (c *Command) script(stdin string) (string, bool) {
	if !slices.Contains([]string{"bash", "sh", "zsh", "dash", "pwsh", "powershell"}, c.Program()) {
		return "", false
	}
	for i := 1; i < len(c.Args); i++ {
		switch arg := c.Args[i]; {
		case arg == "pipefail":
		case !strings.HasPrefix(arg, "-"):
			return "", false
		case i+1 < len(c.Args) && (arg == "-Command" || !strings.HasPrefix(arg, "--") && strings.Contains(arg, "c")):
			return c.Args[i+1], true
		}
	}
	return stdin, stdin != ""
}

func (w *walker) set(args []string) {
	for i, arg := range args {
		switch {
		case arg == "pipefail" && i > 0:
			w.pipefail = strings.HasPrefix(args[i-1], "-")
		case arg == "errexit" && i > 0:
			w.errexit = strings.HasPrefix(args[i-1], "-")
		case len(arg) > 1 && strings.Trim(arg[1:], "Eceuxvlo") == "" && strings.Contains(arg, "e"):
			w.errexit = arg[0] == '-'
		}
	}
}

func (w *walker) changeDir(c Command) {
	here, target, last := place{w.dir, w.lost}, c.Args[len(c.Args)-1], len(w.pushed)-1
	next := place{w.dir, true}
	switch {
	case c.Program() == "popd" && last >= 0:
		next, w.pushed = w.pushed[last], w.pushed[:last]
	case c.Program() == "popd", len(c.Args) == 1:
	case target == "-":
		next = w.previous
	default:
		c.Dir, c.Lost = w.dir, w.lost
		if dir, known := c.Resolve(target); known {
			next = place{dir: dir}
		}
	}
	if c.Program() == "pushd" {
		w.pushed = append(slices.Clip(w.pushed), here)
	}
	w.previous, w.dir, w.lost = here, next.dir, next.lost
}

func (w *walker) assign(assigns []*syntax.Assign, ctx context) {
	for _, a := range assigns {
		if a.Name != nil && a.Value != nil {
			w.variables[a.Name.Value] = w.word(a.Value, ctx)
		}
	}
}
