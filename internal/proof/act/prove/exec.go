package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/parallel"
	"github.com/assay-dev/assay/internal/sys/proc"
	"github.com/assay-dev/assay/internal/wording"
)

const (
	maxOutput = 16 << 20 // of each stream or file of a command; more is a flood
	maxShown  = 2 << 10  // what is stored of output that no reader will believe
)

// A call is a command for a job to run.
type call struct {
	role, subject string // see verifier.Step
	args          []string
	dir           string // absolute; the project if empty
	env           []string
	stdin         string
	// talk, if set, writes the command's input as it runs. Its context ends with the command.
	talk func(context.Context, io.Writer)
	// later, if set, gives the rest of stdin once it is known, or is closed if the command is not needed after all.
	// Till then the command only starts up: it takes no slot, and its time does not run.
	later <-chan string
	// collect gives, by their names in Step.Files, the absolute paths of files that the
	// command writes. Each is removed first; one that is not written is left out.
	collect map[string]string
	// keep, if set, drops from a whole step the output that its reader does not need.
	keep func(*verifier.Step)
}

// exec runs a command, adds its step to the run and returns it.
func (j *job) exec(c call) verifier.Step { return j.execAll([]call{c})[0] }

// execAll runs commands side by side, and adds their steps in the order given.
func (j *job) execAll(calls []call) []verifier.Step {
	steps := make([]verifier.Step, len(calls))
	parallel.Each(len(calls), func(i int) { steps[i] = j.step(calls[i]) })
	j.run.Steps = append(j.run.Steps, steps...)
	return steps
}

func (j *job) step(c call) verifier.Step {
	step := verifier.Step{Role: c.role, Subject: c.subject}
	for _, arg := range c.args {
		step.Args = append(step.Args, j.clean(arg))
	}
	for _, path := range c.collect {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			step.Broken = "was not started: " + j.clean(err.Error())
			return step
		}
	}
	result := j.runCommand(c)
	step.Code, step.Broken = result.Code, j.clean(j.broken(result))
	if step.Broken != "" {
		step.Stdout, step.Stderr = j.start(string(result.Stdout.Bytes)), j.start(string(result.Stderr.Bytes))
		return step
	}
	step.Stdout, step.Stderr = j.clean(string(result.Stdout.Bytes)), j.clean(string(result.Stderr.Bytes))
	all := []string{step.Stdout, step.Stderr}
	for _, name := range slices.Sorted(maps.Keys(c.collect)) {
		text, err := readOutput(c.collect[name])
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			step.Broken = j.clean(fmt.Sprintf("wrote %s, which cannot be read: %v", name, err))
		}
		if step.Files == nil {
			step.Files = map[string]string{}
		}
		step.Files[name] = j.clean(text)
		all = append(all, name, step.Files[name])
	}
	step.Digest = digest.Tagged(strings.Join(all, "\x00"))
	if c.keep != nil {
		c.keep(&step)
	}
	return step
}

func (j *job) runCommand(c call) proc.Result {
	ctx, stop := context.WithCancelCause(j.ctx)
	defer stop(nil)
	command := proc.Command{
		Args: c.args, Dir: cmp.Or(c.dir, j.project.Dir()), Env: c.env, Stdin: []byte(c.stdin), Talk: c.talk,
		Timeout: j.settings.Timeout, MaxOutput: maxOutput, OnFlood: func() { stop(nil) },
	}
	if c.later == nil {
		j.slots <- struct{}{}
		defer func() { <-j.slots }()
		return proc.Run(ctx, command)
	}
	command.Timeout, command.Talk = 0, func(running context.Context, input io.Writer) {
		_, _ = io.WriteString(input, c.stdin) // if the command has ended, its result says why
		select {
		case <-running.Done():
		case text, needed := <-c.later:
			if !needed {
				stop(nil)
				return
			}
			deadline := time.AfterFunc(j.settings.Timeout, func() { stop(context.DeadlineExceeded) })
			context.AfterFunc(running, func() { deadline.Stop() })
			_, _ = io.WriteString(input, text)
		}
	}
	result := proc.Run(ctx, command)
	if errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
		result.Ending = proc.TimedOut
	}
	return result
}

// broken says why a command's output is not whole, or "".
func (j *job) broken(result proc.Result) string {
	switch {
	case result.Ending == proc.NotStarted && (errors.Is(result.Err, exec.ErrNotFound) || errors.Is(result.Err, fs.ErrNotExist)):
		return "is not installed, or is not on the PATH"
	case result.Stdout.Truncated || result.Stderr.Truncated:
		return fmt.Sprintf("printed more than %d MiB", maxOutput>>20)
	case result.Ending == proc.TimedOut:
		return fmt.Sprintf("did not finish in %v", j.settings.Timeout)
	case result.Ending != proc.Exited:
		return result.String()
	}
	return ""
}

func readOutput(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxOutput+1))
	if len(data) > maxOutput {
		return "", fmt.Errorf("it is larger than %d MiB", maxOutput>>20)
	}
	return string(data), err
}

// clean makes text fit for a receipt: no secret, no path of this machine, one form of line end.
func (j *job) clean(text string) string {
	text = strings.NewReplacer(
		j.work, "{work}", j.out, proofconf.Out,
		j.project.Dir()+string(filepath.Separator), "", j.project.Dir(), ".", "\r\n", "\n",
	).Replace(text)
	return mask.Redact(norm.NFC.String(strings.ToValidUTF8(text, "\ufffd")))
}

// start gives the beginning of some output. It cleans well past the cut, so that no part of a secret is left.
func (j *job) start(text string) string {
	return wording.Head(j.clean(text[:min(len(text), 32*maxShown)]), maxShown)
}

// brief is a keep for a command whose output matters only when it fails.
func (j *job) brief(step *verifier.Step) {
	if step.Code == 0 {
		step.Stdout, step.Stderr = "", ""
	}
	step.Stdout, step.Stderr = j.start(step.Stdout), j.start(step.Stderr)
}

// short is a keep for a command that prints little when all is well. Since dropped output
// might have spoilt a pass, a step that printed more is not believed.
func (j *job) short(step *verifier.Step) {
	const most = 8 * maxShown
	if len(step.Stdout) > most || len(step.Stderr) > most {
		step.Stdout, step.Stderr = j.start(step.Stdout), j.start(step.Stderr)
		if step.Code == 0 {
			step.Broken = fmt.Sprintf("printed more than %d KiB, which no answer needs", most>>10)
		}
	}
}
