package rerun

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/proc"
)

// What a difference can be in.
const (
	status = "status"
	stdout = "stdout"
	stderr = "stderr"
	file   = "file"
)

// windowBudget bounds the bytes of output that one run keeps.
const windowBudget = 16 << 20

// A stream is standard output, standard error or a file.
type stream struct{ kind, path string }

// A focus moves one stream's window away from its start.
type focus struct {
	stream
	from int64
}

// An observation is what one run did.
type observation struct {
	status  string
	streams map[stream]*capture
	missing []string // outputs that do not exist
	focus   focus
	kept    int
}

func (o *observation) capture(s stream) *capture {
	c := &capture{}
	if s == o.focus.stream {
		c.from, c.to = o.focus.from, o.focus.from+windowSize
	} else if o.kept < windowBudget {
		c.to = windowSize
	}
	o.streams[s] = c
	return c
}

func (o *observation) equal(other *observation) bool {
	return o.status == other.status && maps.EqualFunc(o.streams, other.streams, sameBytes)
}

func sameBytes(a, b *capture) bool { return slices.Equal(a.blocks, b.blocks) }

func checkProgram(name string) error {
	_, err := exec.LookPath(name)
	if cause, ok := errors.AsType[*exec.Error](err); ok {
		return fmt.Errorf("%s could not start: %w", name, cause.Err)
	}
	return err
}

// asShellStarts has the program looked up on each run's own PATH, which may be varied, and lets
// a script do without a #! line. The shell becomes the command: it never reads the arguments.
func asShellStarts(args []string) []string {
	if runtime.GOOS == "windows" {
		return args
	}
	return append([]string{"/bin/sh", "-c", `exec "$@"`, "sh"}, args...)
}

// observe makes one run.
func (s *session) observe(ctx context.Context, changes []Change, f focus) (*observation, error) {
	if s.started++; s.Progress != nil {
		s.Progress(s.started)
	}
	o := &observation{streams: map[stream]*capture{}, focus: f}
	set, unset := s.environ(changes)
	command := proc.Command{Args: asShellStarts(s.Args), Env: set, Unset: unset, Stdin: s.Stdin, Timeout: s.Timeout}
	if varies(changes, directory) {
		command.Dir = s.copyDir
	}
	complaints := o.capture(stream{kind: stderr})
	command.Stdout, command.Stderr = o.capture(stream{kind: stdout}), complaints
	r := proc.Run(ctx, command)
	switch {
	case r.Ending == proc.TimedOut:
		return nil, &deadlineError{s.Args[0], s.Timeout.String(), s.started}
	case r.Ending == proc.NotStarted, r.Ending == proc.Cancelled:
		return nil, fmt.Errorf("%s %s", s.Args[0], r)
	case s.first == nil && (r.Code == 126 || r.Code == 127):
		// A shell's codes for a program that it could not start: comparing them would check nothing.
		complaint, _, _ := strings.Cut(string(complaints.window), "\n")
		return nil, fmt.Errorf("%s could not run: it %s: %s", s.Args[0], r, complaint)
	}
	o.status = r.String()
	for _, output := range s.Outputs {
		if err := o.readOutput(command.Dir, output); err != nil {
			return nil, err
		}
	}
	for _, c := range o.streams {
		c.endBlock()
	}
	return o, nil
}

type deadlineError struct {
	program, timeout string
	run              int
}

func (e *deadlineError) Error() string {
	return fmt.Sprintf("%s ran past its deadline of %s in run %d, and was stopped", e.program, e.timeout, e.run)
}

// readOutput reads a file, or everything in a folder. A link inside a folder stands for its target's name.
func (o *observation) readOutput(dir, output string) error {
	root, err := filepath.EvalSymlinks(filepath.Join(dir, output))
	if errors.Is(err, fs.ErrNotExist) {
		o.missing = append(o.missing, output)
		return nil
	} else if err != nil {
		return err
	}
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		inside, err := filepath.Rel(root, path)
		if err != nil {
			return err
		}
		name := filepath.ToSlash(filepath.Join(output, inside))
		c := o.capture(stream{file, name})
		defer func() { o.kept += len(c.window) }()
		switch {
		case entry.IsDir():
			return nil
		case entry.Type().IsRegular():
			return copyFile(c, path)
		case entry.Type() == fs.ModeSymlink:
			target, err := os.Readlink(path)
			fmt.Fprint(c, "link to ", target)
			return err
		}
		return fmt.Errorf("the output %s is no file, folder or link", name)
	})
}

func copyFile(to io.Writer, path string) error {
	from, err := os.Open(path)
	if err != nil {
		return err
	}
	defer from.Close()
	_, err = io.Copy(to, from)
	return err
}
