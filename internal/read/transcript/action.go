package transcript

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// A Verb is what a tool does, whichever agent's it is.
type Verb uint8

// The verbs.
const (
	Unknown  Verb = iota // it may do anything
	Look                 // it changes no file and runs nothing
	Execute              // a shell command
	Change               // an edit of files
	Poll                 // fetches the output of a command or agent in the background
	Delegate             // hands work to another agent
	Propose              // writes a pull request
	Script               // calls other tools, each of which is then on record as a step of its own
)

// An Action is what a tool call asks for.
type Action struct {
	Verb       Verb
	Text       string // the command line, the keys sent with a Poll, or the pull request's body
	Dir        string // where a command starts, if the call says
	Background bool
	Job        string // what a Poll asks about
	Path       string // the file that a Look reads
	Entire     bool   // it asks for all of that file
	Edits      []Edit
	ReadOnly   bool // a delegated agent that has no tool for editing
	Isolated   bool // a delegated agent that works in a copy of the tree
	Inline     bool // a delegated agent whose steps are all in the same transcript
	Resumes    bool // a Delegate that waits for an agent or writes to it, and starts none

	// What the text of a Script calls for.
	Commands, Patches int
	Types             bool // it sends keys to a running program
}

// An Edit replaces Old by New in a file. With Whole, the file is removed or written as New, and Old is not known.
type Edit struct {
	Path           string
	Old, New       string
	Whole, Removed bool
	Everywhere     bool   // it replaces every Old, and not just one
	Hunks          []Hunk // of a patch, whose Old and New join places that lie apart
	From           string // the path that a moved file had
}

// A Hunk is one place of a patch.
type Hunk struct {
	Heading  string // a line above it, such as the start of its function
	Old, New string
}

// A lineRange has the arguments with which tools read part of a file.
type lineRange struct {
	Offset any `json:"offset"`
	Limit  any `json:"limit"`
	Start  any `json:"start_line"`
	End    any `json:"end_line"`
	View   any `json:"view_range"`
}

func (r lineRange) isAllOf(path string) bool {
	return path != "" && r.Offset == nil && r.Limit == nil && r.Start == nil && r.End == nil && r.View == nil
}

// Action reads a tool call. Agents may give one name to tools with other arguments, so the first dialect
// that can read the call does. One whose input has not the shape of its tool is Unknown.
func (p *Part) Action() Action {
	for _, d := range dialects {
		if verb, _ := d.verbOf(p.Tool, ""); verb != Unknown {
			if action := d.action(p, verb); action.Verb != Unknown {
				return action
			}
		}
	}
	return serverAction(p)
}

// decode reports whether a call's input, if it has any, fits in.
func (p *Part) decode(in any) bool {
	return len(p.Input) == 0 || json.Unmarshal(p.Input, in, jsonopt.Tolerant) == nil
}

// running makes the action run a command, given as a line or as its words. One that only applies a patch is an edit.
func (a Action) running(command jsontext.Value) Action {
	args := words(command)
	if patch, dir, ok := patchIn(strings.Join(args, " ")); ok {
		a.Verb, a.Edits = Change, readPatch(patch, dir)
	} else if a.Text = commandLine(args); a.Text == "" {
		return Action{}
	}
	return a
}

// words reads a string or a list of them.
func words(value jsontext.Value) []string {
	var list []string
	if value.Kind() == '"' {
		return []string{outputText(value)}
	}
	if json.Unmarshal(value, &list, jsonopt.Tolerant) != nil {
		return nil
	}
	return list
}

func commandLine(args []string) string {
	switch {
	case len(args) == 1:
		return args[0]
	case len(args) == 3 && strings.HasSuffix(args[0], "sh") && (args[1] == "-c" || args[1] == "-lc"):
		return args[2]
	}
	return shell.Join(args)
}

// serverAction reads a call of an MCP server's tool, which is known only by the words of its name.
func serverAction(call *Part) Action {
	name := strings.ToLower(call.Tool[strings.LastIndex(call.Tool, "__")+1:])
	if strings.HasSuffix(name, "create_pull_request") || strings.HasSuffix(name, "update_pull_request") {
		var in struct {
			Body string `json:"body"`
		}
		if !call.decode(&in) {
			return Action{}
		}
		return Action{Verb: Propose, Text: in.Body}
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' })
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(wanted, part) })
	}
	if has("get", "list", "read", "search", "find", "query", "fetch", "resolve", "issue", "comment") &&
		!has("run", "runs", "test", "tests", "build", "lint", "check", "checks", "status", "logs", "job", "diagnostics", "problems", "replace") {
		return Action{Verb: Look}
	}
	return Action{}
}
