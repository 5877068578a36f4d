// Package fixer words the task of a round, runs a user's command on it in a private copy, and reads the notes
// that the command leaves.
//
// Prepare refuses a command that cannot start, before the loop has done anything. Run then confines it to the
// copy, and points its arguments there. An agent is a Preset that the caller passes; none is known here by name.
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
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/sys/proc"
	"github.com/assay-dev/assay/internal/sys/temp"
)

// DefaultTimeout is a round's deadline, unless the user gives one.
const DefaultTimeout = 30 * time.Minute

// A Spec is a fixer that is known to exist. Prepare makes one.
type Spec struct {
	Name     string   // the preset, or the program as it was typed
	Writable []string // what the user allowed, beside the copy and the temporary folder
	Timeout  time.Duration

	// The caller may set these for each round.
	Round int
	Mask  func(string) string // hides the secrets of the audited folder

	program    string
	args       []string // as typed, without the program
	preset     *Preset
	browse     bool
	unconfined bool
	typedIn    string
	root, dir  string
}

// A Result is what came of one run of a fixer.
type Result struct {
	Ending kernel.FixerEnding
	Detail string // completes a sentence that starts with the fixer's name
	// Output is the end of what it wrote to stdout and then to stderr, with secrets masked.
	Output      string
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
	scratch, remove, err := temp.Folder()
	if err != nil {
		return Result{}, fmt.Errorf("the fixer's temporary folder could not be made: %w", err)
	}
	defer remove()
	command := proc.Command{
		Args: spec.argsIn(copyDir), Dir: copyDir, Stdin: []byte(task),
		Env: []string{Marker + "=1", "ASSAY_DIR=" + spec.dir, "ASSAY_ROUND=" + strconv.Itoa(spec.Round),
			"TMPDIR=" + scratch, "TMP=" + scratch, "TEMP=" + scratch},
		Timeout: cmp.Or(spec.Timeout, DefaultTimeout), MaxOutput: scannedOutput, KeepEnd: true,
	}
	var agent Launch
	if spec.preset != nil {
		agent, err = spec.preset.Launch(Setting{Root: spec.root, Dir: spec.dir, CopyDir: copyDir, Temp: scratch,
			Browse: spec.browse, AllowWrite: spec.Writable, Extra: command.Args[1:]})
		if err != nil {
			return Result{}, err
		}
		for _, folder := range agent.Folders {
			if err := os.MkdirAll(folder, 0o700); err != nil {
				return Result{}, fmt.Errorf("the agent's own folder could not be made: %w", err)
			}
		}
		command.Args = append(command.Args[:1:1], agent.Args...)
		command.Env = slices.Concat(command.Env, agent.Env, []string{"XDG_CACHE_HOME=" + filepath.Join(scratch, "cache")})
	}
	var ran proc.Result
	var confinement confine.Confinement
	switch {
	case agent.OwnSandbox:
		ran, confinement = proc.Run(ctx, command), confine.Confinement{Mechanism: confine.Own}
	case spec.unconfined:
		ran, confinement = proc.Run(ctx, command), confine.Unconfined("it was switched off")
	default:
		ran, confinement = confine.Run(ctx, command, slices.Concat(spec.writable(), agent.Folders, []string{copyDir, scratch}))
	}

	result := Result{Detail: ran.String(), Confinement: confinement}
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
	result.Output = maskedEnd(spec.Mask, ran.Stdout, ran.Stderr)
	return result, nil
}

// writable gives where a confined fixer may write in every round.
func (s Spec) writable() []string {
	paths := slices.Clone(s.Writable)
	if s.preset != nil {
		paths = append(paths, s.preset.statePaths()...)
	}
	// Semaphores and a browser's shared memory are files here. Landlock cannot except a repository that is too.
	if shared, err := fspath.Real("/dev/shm"); err == nil {
		if _, inside := fspath.Under(shared, s.dir); !inside {
			paths = append(paths, shared)
		}
	}
	return paths
}
