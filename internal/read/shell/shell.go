// Package shell reads a command line as the simple commands that it runs, and
// says how each bears on the exit status and the output. It runs nothing.
package shell

import (
	"errors"
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Limits on what Parse reads. The parser recurses once for each bracket.
const (
	MaxLength   = 256 << 10
	MaxCommands = 500
	maxShells   = 8
)

// ErrTooLong is the error for a line past MaxLength or MaxCommands.
var ErrTooLong = errors.New("the command line is too long to read")

// A Command is one simple command. Other commands are named by their index.
type Command struct {
	// Args is without assignments and wrappers such as env and timeout. An expansion
	// with no known value stays as written. It is empty for a bare redirection.
	Args []string
	Text string // as written, without redirections
	Fed  bool   // xargs or find adds arguments

	Dir  string
	Lost bool // a cd to an unknown folder came first, so Dir is only a guess

	Stdin  string   // a here-document or here-string
	Writes []string // files that redirections write, as written
	Sink   string   // where standard output goes, if not to a pipe or the terminal
	Pipe   []int    // the commands that its output passes through, in order

	Background  bool
	Conditional bool // in a branch, loop or function, so it may have run any number of times

	Proven   bool  // a line that exits 0 ran it with success
	MayFail  bool  // a line that exits otherwise may have that status from it
	Needs    []int // it starts only if all of these succeeded
	Previous []int // $? is 0 only if all of these succeeded
}

// Program is the name of the program, without its folder or a Windows extension.
func (c Command) Program() string {
	if len(c.Args) == 0 {
		return ""
	}
	return Program(c.Args[0])
}

// Program gives the name of the program that a word runs.
func Program(word string) string {
	name := path.Base(strings.ReplaceAll(word, `\`, "/"))
	for _, extension := range [...]string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, extension)
	}
	return name
}

// Resolve joins a file's name to the command's folder. It fails if only the shell knew the place.
func (c Command) Resolve(file string) (string, bool) {
	switch {
	case strings.ContainsAny(file, "$`") || strings.HasPrefix(file, "~"):
		return "", false
	case path.IsAbs(file) || len(file) > 2 && file[1] == ':':
		return path.Clean(strings.ReplaceAll(file, `\`, "/")), true
	}
	return path.Join(c.Dir, file), !c.Lost
}

// Parse lists the simple commands of a Bash line that starts in dir, in the order in which they start.
// It reads into bash -c, and leaves quoted text and here-documents as text.
func Parse(line, dir string) ([]Command, error) {
	w := walker{variables: map[string]string{}, state: state{dir: dir, previous: place{dir, true}}}
	w.script(line, context{proven: true, mayFail: true})
	return w.commands, w.err
}

// script reads the text of one shell, and gives the commands that its success vouches for.
func (w *walker) script(text string, ctx context) []int {
	if len(text) > MaxLength || ctx.shells > maxShells {
		w.err = ErrTooLong
		return nil
	}
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(text), "")
	if err != nil {
		w.err = err
		return nil
	}
	ctx.source = text
	ctx.shells++
	return w.subshell(file.Stmts, ctx)
}
