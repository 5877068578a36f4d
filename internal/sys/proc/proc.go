// Package proc runs a user's command to its end, and tells apart how it ended.
// Nothing that the command started outlives it, and its output is bounded.
package proc

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
)

// DefaultMaxOutput bounds each of a command's two streams, unless it says otherwise.
const DefaultMaxOutput = 1 << 20

// pipeGrace is how long to wait for a pipe that a process outside the group holds open.
const pipeGrace = time.Second

// A Command is a program with its arguments. No shell reads them.
type Command struct {
	Args      []string
	Dir       string        // the working directory, if not ours
	Env       []string      // added to our environment
	Unset     []string      // variables of our environment that it does not inherit
	Stdin     []byte        // closed after the last byte
	Timeout   time.Duration // zero means none
	MaxOutput int           // bytes kept of each stream; the rest is read and dropped
	KeepEnd   bool          // keep the last MaxOutput bytes, not the first
	OnFlood   func()        // if set, is called, from any goroutine, when output passes MaxOutput; not with KeepEnd
	Files     []*os.File    // inherited as descriptors 3 and up; not on Windows

	// Talk, if set, writes the input in place of Stdin, which is closed when it returns. Its context ends with the command.
	Talk func(context.Context, io.Writer)

	// Stdout and Stderr, if set, get all of a stream as it comes, and the Result keeps none of it.
	Stdout, Stderr io.Writer
}

// An Ending says how a command ended.
type Ending int

// The endings.
const (
	Exited     Ending = iota // by itself, with Result.Code
	NotStarted               // Result.Err says why
	TimedOut
	Cancelled // by the caller's context, as when a person interrupts
	Crashed   // by a signal that we did not send; Result.Err names it
)

// A Result is what came of a command.
type Result struct {
	Ending         Ending
	Code           int
	Err            error
	Stdout, Stderr Output
}

// Output is the start, or the end, of what a command wrote to one stream.
type Output struct {
	Bytes     []byte
	Truncated bool
	limit     int
	keepEnd   bool
	onFlood   func()
}

func (o *Output) Write(data []byte) (int, error) {
	if o.keepEnd {
		o.Bytes = append(o.Bytes, data...)
		if over := len(o.Bytes) - o.limit; over > 0 {
			o.Bytes, o.Truncated = o.Bytes[over:], true
		}
		return len(data), nil
	}
	kept := min(len(data), o.limit-len(o.Bytes))
	o.Bytes = append(o.Bytes, data[:kept]...)
	if kept < len(data) && !o.Truncated {
		if o.Truncated = true; o.onFlood != nil {
			o.onFlood()
		}
	}
	return len(data), nil
}

// OK reports whether the command exited with 0.
func (r Result) OK() bool { return r.Ending == Exited && r.Code == 0 }

// String completes a sentence that starts with the command's name.
func (r Result) String() string {
	switch r.Ending {
	case NotStarted:
		return "could not start: " + r.Err.Error()
	case TimedOut:
		return "ran past its deadline"
	case Cancelled:
		return "was interrupted"
	case Crashed:
		return "crashed: " + r.Err.Error()
	default:
		return fmt.Sprintf("exited with %d", r.Code)
	}
}

// Run runs c in a process group of its own, which it kills once c has ended,
// the deadline has passed or ctx is done. The group does not get the
// terminal's Ctrl-C, so the caller must turn that into a cancelled ctx.
func Run(ctx context.Context, c Command) (r Result) {
	empty := Output{limit: cmp.Or(c.MaxOutput, DefaultMaxOutput), keepEnd: c.KeepEnd, onFlood: c.OnFlood}
	r = Result{Code: -1, Stdout: empty, Stderr: empty}
	if ctx.Err() != nil {
		r.Ending = Cancelled
		return r
	}
	var streams pipes
	defer streams.drain()
	cmd, g, input, err := start(c, &streams, &r)
	if err != nil {
		r.Ending, r.Err = NotStarted, err
		return r
	}
	if c.Talk != nil {
		var talking sync.WaitGroup
		defer talking.Wait()
		running, ended := context.WithCancel(ctx)
		defer ended()
		talking.Go(func() {
			c.Talk(running, input)
			_ = input.Close() // the command may have ended first
		})
	}
	var deadline <-chan time.Time
	if c.Timeout > 0 {
		deadline = time.After(c.Timeout)
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	select {
	case err = <-done:
		g.kill()
	case <-deadline:
		r.Ending = TimedOut
	case <-ctx.Done():
		r.Ending = Cancelled
	}
	if r.Ending != Exited {
		g.kill()
		_ = cmd.Process.Kill() // it may have left its group
		if err = <-done; crashedBeforeKill(cmd.ProcessState) {
			r.Ending, r.Err = Crashed, err
		}
		return r
	}
	if r.Code = cmd.ProcessState.ExitCode(); crashed(r.Code) {
		r.Ending, r.Err = Crashed, err
	}
	return r
}

func start(c Command, streams *pipes, r *Result) (*exec.Cmd, group, io.WriteCloser, error) {
	if len(c.Args) == 0 {
		return nil, group{}, nil, errors.New("the command is empty")
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.WaitDelay, cmd.ExtraFiles = c.Dir, pipeGrace, c.Files
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(c.Unset, name)
	}), c.Env...)
	stdout, outErr := streams.into(cmp.Or[io.Writer](c.Stdout, &r.Stdout))
	stderr, errErr := streams.into(cmp.Or[io.Writer](c.Stderr, &r.Stderr))
	var input io.WriteCloser
	var inErr error
	if c.Talk != nil {
		input, inErr = cmd.StdinPipe()
	} else {
		cmd.Stdin = bytes.NewReader(c.Stdin)
	}
	if err := errors.Join(inErr, outErr, errErr); err != nil {
		return nil, group{}, nil, err
	}
	cmd.Stdout, cmd.Stderr = stdout, stderr
	g, err := startGroup(cmd)
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = fmt.Errorf("%s: %w", pathErr.Path, pathErr.Err)
	}
	return cmd, g, input, err
}
