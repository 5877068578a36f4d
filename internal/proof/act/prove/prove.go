// Package prove runs a project's verifiers and writes their receipts.
//
// It never takes a log. Each kind has a driver that puts its own questions to the verifier,
// and package verifier reads the answers.
package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/temp"
	"github.com/assay-dev/assay/internal/wording"
)

// maxReceipt is well within what a tree will read back.
const maxReceipt = tree.MaxFileSize / 2

// Options say what to run.
type Options struct {
	Dir       string // the project
	Verifiers []proofconf.Verifier
	Listed    []string          // the obligations of the accounting files
	Started   func(name string) // if set, is told of each verifier, from any goroutine
}

// An Outcome is what came of one verifier.
type Outcome struct {
	Receipt receipt.Receipt
	Written bool // false if the receipt there already said the same
}

// Run runs the verifiers and gives their outcomes in order. A verifier that fails gets a
// receipt that says so. An error means that a receipt could not be written, or that ctx
// ended; the receipts of the verifiers that had not finished are then as they were.
func Run(ctx context.Context, opts Options) ([]Outcome, error) {
	outcomes, errs := make([]Outcome, len(opts.Verifiers)), make([]error, len(opts.Verifiers))
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	run := func(i int) {
		settings := opts.Verifiers[i]
		if opts.Started != nil {
			opts.Started(settings.Name)
		}
		listed := slices.DeleteFunc(slices.Sorted(slices.Values(opts.Listed)), func(name string) bool { return !settings.MayAnswer(name) })
		j := job{ctx: ctx, slots: slots, settings: settings, listed: slices.Compact(listed)}
		outcomes[i], errs[i] = j.complete(opts.Dir)
	}
	for i, settings := range opts.Verifiers {
		if buildsInPlace(settings) {
			run(i)
		}
	}
	var others sync.WaitGroup
	for i, settings := range opts.Verifiers {
		if !buildsInPlace(settings) {
			others.Go(func() { run(i) })
		}
	}
	others.Wait()
	if ctx.Err() != nil {
		return nil, errors.New("interrupted: the verifiers that had not finished keep their old receipts")
	}
	return outcomes, errors.Join(errs...)
}

// buildsInPlace reports whether prepare may write in the project, where others would see it.
func buildsInPlace(settings proofconf.Verifier) bool {
	return settings.Prepare != nil && !strings.Contains(strings.Join(settings.Prepare, " "), proofconf.Out)
}

func (j *job) complete(dir string) (_ Outcome, err error) {
	if j.project, err = tree.Open(dir); err != nil {
		return Outcome{}, err
	}
	defer j.project.Close()
	path := receipt.Path(j.settings.Name)
	var old receipt.Receipt
	if file, err := j.project.Read(path); err == nil {
		if old, err = receipt.Decode(file.Text); errors.Is(err, receipt.ErrNewer) {
			return Outcome{}, fmt.Errorf("%s is left as it is, because %w", path, err)
		}
	}
	scratch, remove, err := temp.Folder()
	if err != nil {
		return Outcome{}, err
	}
	defer remove()
	j.out, j.work = filepath.Join(scratch, "out"), filepath.Join(scratch, "work")
	if err := cmp.Or(os.Mkdir(j.out, 0o700), os.Mkdir(j.work, 0o700)); err != nil {
		return Outcome{}, err
	}
	r := j.receipt(j.verify())
	switch {
	case j.ctx.Err() != nil:
		return Outcome{}, j.ctx.Err()
	case r.Agrees(old) && old.Follows():
		return Outcome{Receipt: r}, nil
	}
	if err := atomicfile.In(dir, path).Store(r.Encode()); err != nil {
		return Outcome{}, err
	}
	return Outcome{Receipt: r, Written: true}, nil
}

// verify runs prepare and the driver between two looks at the inputs.
func (j *job) verify() (err error) {
	j.run.Kind = verifier.Kind(j.settings.Kind)
	if j.inputs, err = receipt.DigestInputs(j.project, j.settings); err != nil {
		return err
	}
	written := j.writeTimes()
	if j.settings.Prepare != nil {
		if why := j.exec(call{role: verifier.RolePrepare, args: j.expand(j.settings.Prepare), keep: j.brief}).Trouble(); why != "" {
			return errors.New("prepare failed: " + why)
		}
		if buildsInPlace(j.settings) { // it may write an input anew, with the same content
			written = j.writeTimes()
			if err := j.checkInputs(nil); err != nil {
				return fmt.Errorf("%w; if prepare generates them, run again", err)
			}
		}
	}
	if err = j.findFiles(); err == nil {
		err = drive(j)
	}
	return cmp.Or(j.checkInputs(written), err)
}

func (j *job) receipt(problem error) receipt.Receipt {
	if problem != nil {
		j.run.Problem = wording.OneLine(j.clean(problem.Error()))
	}
	for i := range j.run.Targets {
		target := &j.run.Targets[i]
		target.Name, target.Refused, target.Text = j.clean(target.Name), j.clean(target.Refused), proofsrc.Shown(j.clean(target.Text))
	}
	if graph := j.run.Graph; graph != nil {
		for i := range graph.Statements {
			s := &graph.Statements[i]
			s.Name, s.Obligation = j.clean(s.Name), j.clean(s.Obligation)
		}
		for i := range graph.Definitions {
			graph.Definitions[i].Name = j.clean(graph.Definitions[i].Name)
		}
	}
	for i := range j.run.Steps {
		j.run.Steps[i].Subject = j.clean(j.run.Steps[i].Subject)
	}
	r := receipt.New(j.settings, j.inputs, j.run)
	if len(r.Encode()) > maxReceipt {
		problem := fmt.Sprintf("its output would make a receipt of more than %d MiB: split it into several verifiers", maxReceipt>>20)
		return receipt.New(j.settings, j.inputs, verifier.Run{Kind: j.run.Kind, Version: j.run.Version, Problem: problem})
	}
	return r
}
