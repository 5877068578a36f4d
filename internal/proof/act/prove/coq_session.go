package prove

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

// A coqSession asks one coqtop many questions, since to start Coq and load a library costs more than any answer.
// Each answer is redirected to a file of its own, so that nothing that a source prints is in it.
type coqSession struct {
	ctx   context.Context // ends with coqtop
	input io.Writer
	dir   string
	asked int
}

// converse runs coqtop for as long as talk has questions.
func (c coqJob) converse(talk func(*coqSession)) verifier.Step {
	return c.exec(call{
		role: verifier.RoleSetup, dir: c.dir, args: slices.Concat(c.toplevel(), []string{"-q"}, c.flags, c.paths), keep: c.brief,
		talk: func(ctx context.Context, input io.Writer) { talk(&coqSession{ctx: ctx, input: input, dir: c.dir}) },
	})
}

// toplevel is the compiler's sibling that reads commands, and goes on after one that fails.
func (c coqJob) toplevel() []string {
	command := slices.Clone(c.compiler)
	last := &command[len(command)-1]
	if dir, program := filepath.Split(*last); strings.HasPrefix(program, "coqc") {
		*last = dir + "coqtop"
	} else {
		*last = "repl"
	}
	return command
}

// load starts again with some libraries. It imports none, so that none of their notations or short names apply.
func (s *coqSession) load(libraries []string) {
	s.tell("Reset Initial.\n")
	for _, library := range libraries {
		s.tell("Require " + library + ".\n")
	}
	s.tell("Set Silent.\nSet Printing All.\nSet Printing Width 1000000.\nSet Printing Depth 1000000.\nUnset Printing Universes.\n")
}

func (s *coqSession) tell(commands string) {
	_, _ = io.WriteString(s.input, commands) // if coqtop has ended, its step says why
}

// ask gives an answer for each command, which is empty if it failed.
func (s *coqSession) ask(commands ...string) []string {
	const pause = 2 * time.Millisecond
	file := func(i int) string { return fmt.Sprintf("assay_answer_%d", s.asked+i) }
	var text strings.Builder
	for i, command := range append(slices.Clip(commands), "Check Prop") {
		fmt.Fprintf(&text, "Redirect %q %s.\n", file(i), command)
	}
	s.tell(text.String())
	for s.ctx.Err() == nil {
		if _, err := os.Stat(filepath.Join(s.dir, file(len(commands))+".out")); err == nil {
			break
		}
		time.Sleep(pause)
	}
	answers := make([]string, len(commands))
	for i := range answers {
		answers[i], _ = readOutput(filepath.Join(s.dir, file(i)+".out")) // none is no answer
	}
	s.asked += len(commands) + 1
	return answers
}

// askOf asks one thing about each name.
func (s *coqSession) askOf(format string, names []string) []string {
	commands := make([]string, len(names))
	for i, name := range names {
		commands[i] = strings.ReplaceAll(format, "NAME", name)
	}
	return s.ask(commands...)
}
