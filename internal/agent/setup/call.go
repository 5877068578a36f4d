package setup

import (
	"cmp"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/assay-dev/assay/internal/agent/hook"
	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/read/shell"
)

// A call is a handler's command line that starts assay's hook.
type call struct {
	line     string
	name     string // the handler's, if it has one
	warnOnly bool
	// program is as written, less its quotes.
	program string
	// direct says that nothing else on the line can change which program that is.
	direct bool
}

// unknown stands for a part of a word that only running the line would give.
const unknown = "\x00"

// call reads the handler's command, and reports whether it is assay's hook for the agent.
func (h handler) call(agent string) (call, bool) {
	c := call{line: cmp.Or(h.Bash, h.Command), name: h.Name}
	if h.Args != nil {
		c.line = shell.Join(append([]string{h.Command}, h.Args...))
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(c.line), "")
	if err != nil {
		return c, false
	}
	commands := 0
	for node := range syntax.Preorder(file) {
		command, ok := node.(*syntax.CallExpr)
		if !ok {
			continue
		}
		commands++
		var words []string
		for _, word := range command.Args {
			words = append(words, spell(word.Parts))
		}
		at := slices.Index(words, "hook")
		if c.program != "" || at < 1 || !slices.Contains(words[at:], agent) || !namesAssay(words[at-1]) {
			continue
		}
		c.program = words[at-1]
		c.warnOnly = slices.Contains(words, hook.WarnOnlyFlag) || slices.Contains(words, hook.WarnOnlyFlag+"=true")
		setsPath := slices.ContainsFunc(command.Assigns, func(a *syntax.Assign) bool { return a.Name.Value == "PATH" })
		c.direct = at == 1 && commands == 1 && !setsPath
	}
	return c, c.program != ""
}

func namesAssay(word string) bool {
	return strings.Contains(strings.ToLower(path.Base(strings.ReplaceAll(word, `\`, "/"))), program)
}

func spell(parts []syntax.WordPart) string {
	var word strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			word.WriteString(strings.ReplaceAll(part.Value, `\ `, " "))
		case *syntax.SglQuoted:
			word.WriteString(part.Value)
		case *syntax.DblQuoted:
			word.WriteString(spell(part.Parts))
		case *syntax.ParamExp:
			_ = syntax.NewPrinter().Print(&word, part) // a Builder takes every write
		default:
			word.WriteString(unknown)
		}
	}
	return word.String()
}

// binary looks for the program as a host would from the root. It gives "" if there is none.
func (c call) binary(root string) (found string, known bool) {
	known = c.direct && !strings.Contains(c.program, unknown)
	name := c.program
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		name = "$HOME/" + rest
	}
	name = os.Expand(name, func(variable string) string {
		if slices.ContainsFunc(host.All(), func(h *host.Host) bool { return h.ProjectVariable == variable }) {
			return root
		}
		value, set := os.LookupEnv(variable)
		known = known && set
		return value
	})
	if !known {
		return "", false
	}
	if filepath.Base(name) != name && !filepath.IsAbs(name) {
		name = filepath.Join(root, name)
	}
	found, err := exec.LookPath(name)
	if err != nil {
		return "", true
	}
	return found, true
}
