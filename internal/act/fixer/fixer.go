// Package fixer words the task of a round, runs a user's command on it in a
// private copy, and reads the notes that the command leaves.
package fixer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/sys/confine"
	"github.com/assay-dev/assay/internal/sys/proc"
)

// DefaultTimeout is a round's deadline, unless the user gives one.
const DefaultTimeout = 30 * time.Minute

// A Spec is a fixer that is known to exist. Prepare makes one.
type Spec struct {
	Name     string   // the preset, or the program as it was typed
	Writable []string // beside the copy and the temporary folder
	Timeout  time.Duration

	// The caller may set these for each round.
	Round int
	Mask  func(string) string // hides the secrets of the audited folder

	program    string
	args       []string // as typed, without the program
	preset     bool
	unconfined bool
	typedIn    string
	dir        string
}

// A Result is what came of one run of a fixer.
type Result struct {
	Ending kernel.FixerEnding
	Detail string // completes a sentence that starts with the fixer's name
	Code   int    // -1 unless it exited by itself
	// Output is the end of what it wrote to stdout and then to stderr, with secrets masked.
	Output      string
	Truncated   bool
	Confinement confine.Confinement
}

// Run runs the fixer in copyDir with the task on its stdin. Cancel ctx only for
// a person's signal: that is what tells a stop from a fault. An error means
// that nothing was started. Call TakeNotes before reading the copy.
func Run(ctx context.Context, spec Spec, copyDir, task string) (Result, error) {
	copyDir, err := filepath.Abs(copyDir)
	if err != nil {
		return Result{}, err
	}
	temp, err := os.MkdirTemp("", "assay-fixer-")
	if err != nil {
		return Result{}, fmt.Errorf("the fixer's temporary folder could not be made: %w", err)
	}
	defer removeAll(temp)
	command := proc.Command{
		Args: spec.argsIn(copyDir), Dir: copyDir, Stdin: []byte(task),
		Env: []string{Marker + "=1", "ASSAY_DIR=" + spec.dir, "ASSAY_ROUND=" + strconv.Itoa(spec.Round),
			"TMPDIR=" + temp, "TMP=" + temp, "TEMP=" + temp},
		Timeout: cmp.Or(spec.Timeout, DefaultTimeout), MaxOutput: scannedOutput, KeepEnd: true,
	}
	if spec.preset {
		command.Env = append(command.Env, presetEnv(temp)...)
	}
	var ran proc.Result
	confinement := confine.Unconfined("it was switched off")
	if spec.unconfined {
		ran = proc.Run(ctx, command)
	} else {
		ran, confinement = confine.Run(ctx, command, slices.Concat([]string{copyDir, temp}, spec.Writable))
	}

	result := Result{Detail: ran.String(), Code: ran.Code, Confinement: confinement}
	result.Ending = kernel.ClassifyEnding(kernel.FixerExit{
		Started:     ran.Ending != proc.NotStarted,
		Crashed:     ran.Ending == proc.Crashed,
		Interrupted: ran.Ending == proc.Cancelled && errors.Is(ctx.Err(), context.Canceled),
		Overdue:     ran.Ending == proc.TimedOut || ran.Ending == proc.Cancelled && errors.Is(ctx.Err(), context.DeadlineExceeded),
		Succeeded:   ran.OK(),
	})
	if ran.Ending == proc.TimedOut {
		result.Detail += " of " + command.Timeout.String()
	}
	result.Output, result.Truncated = maskedEnd(spec.Mask, ran.Stdout, ran.Stderr)
	return result, nil
}

// removeAll also removes the read-only folders that package caches make.
func removeAll(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	_ = filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir) // what is left is the system's to clear
}
