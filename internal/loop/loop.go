// Package loop hands a folder's defects to a fixer, round after round, and
// writes the best version back with a ledger (docs/loop.md).
package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/loop/account"
	"github.com/assay-dev/assay/internal/loop/approval"
	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/loop/measure"
	"github.com/assay-dev/assay/internal/loop/txn"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/act/judge"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/sys/temp"
)

// Options say what to improve, and how. The functions may be nil.
type Options struct {
	Dir       string
	Audit     audit.Request // for the report on the version shipped; its Root serves every round
	Sources   []string      // of web pages
	Cap       int
	Tolerance research.Tenths
	Fixer     *fixer.Spec  // nil for the built-in fixes alone
	Judge     *judge.Judge // nil leaves open questions open
	Today     time.Time

	// Confirm asks a person whether the fixer may have a defect that needs money, credentials or a state change.
	Confirm func(account.Defect) bool
	// Started and Ended show progress.
	Started func(round, defects int)
	Ended   func(account.Round)
}

// A version is a state of the folder that a round left and the loop kept.
type version struct {
	*measure.Measurement // with today's knowledge
	files                *txn.Version
	round                int
	first                research.Tenths // its score when it was made
}

type loop struct {
	Options
	folder  *txn.Workspace
	base    *txn.Version // the folder as it was found
	copyDir string

	knowledge measure.Knowledge
	versions  []*version
	rounds    []account.Round
	rejected  map[string]int  // the round that first made each rejected version
	mended    map[string]bool // the versions that the built-in fixes have seen
	feedback  []string        // for the next task
	confirmed map[string]bool // by defect, once asked

	suggested   []approval.Item
	advice      []string
	confinement string
	judged      *scoring.Judged
	trouble     error // what cut the loop short and is no fault of the folder's
}

// Run improves a folder, and reports on the version that it ships. Cancelling ctx
// ends the round in hand, and the best version so far is still written back.
func Run(ctx context.Context, opts Options) (r *check.Report, err error) {
	if !kernel.CapAllowed(opts.Cap) {
		return nil, fmt.Errorf("the cap must be from %d to %d rounds", kernel.MinCap, kernel.MaxCap)
	}
	opts.Audit.Root = cmp.Or(opts.Audit.Root, tree.FindRoot(opts.Dir))
	l := &loop{Options: opts, rejected: map[string]int{}, mended: map[string]bool{}, confirmed: map[string]bool{}}
	_, noState := os.Lstat(filepath.Join(opts.Dir, txn.StateDir))
	if l.folder, err = txn.Open(opts.Dir, txn.Options{}); err != nil {
		return nil, err
	}
	defer func() {
		if closing := l.folder.Close(); r != nil {
			r.Trouble = errors.Join(r.Trouble, closing)
		}
		if _, holdsRuns := errors.AsType[*run.NotRunError](err); (holdsRuns || errors.Is(err, errNothingToScore)) && noState != nil {
			removeState(opts.Dir)
		}
	}()
	scratch, remove, err := temp.Folder()
	if err != nil {
		return nil, fmt.Errorf("no private copy could be made: %w", err)
	}
	defer remove()
	l.copyDir = filepath.Join(scratch, filepath.Base(l.folder.Dir()))
	if l.folder.Recovered.Happened() {
		l.advise(l.folder.Recovered.String())
	}
	if err := l.baseline(ctx); err != nil {
		return nil, err
	}
	step, state := l.iterate(ctx)
	return l.ship(context.WithoutCancel(ctx), step, state)
}

var errNothingToScore = errors.New("there is nothing to score")

func scorable(dir string, m *measure.Measurement) error {
	if m.Run == nil && m.Counted == 0 && len(m.Findings) == 0 {
		return fmt.Errorf("%s is no research run and holds no citation that can be checked, so %w", dir, errNothingToScore)
	}
	return nil
}

// removeState leaves no trace in a folder that was named by mistake.
func removeState(dir string) {
	state := filepath.Join(dir, txn.StateDir)
	_ = os.RemoveAll(state)
	_ = os.Remove(filepath.Dir(state)) // only if nothing else is in it
}

func (l *loop) baseline(ctx context.Context) (err error) {
	if l.base, err = l.folder.Snapshot(l.folder.Dir()); err != nil {
		return err
	}
	m, err := l.measure(l.base)
	if err != nil {
		return err
	}
	if err := scorable(l.Dir, m); err != nil {
		return err
	}
	l.keep(ctx, &version{Measurement: m, files: l.base})
	l.record(account.Round{Outcome: account.RoundBaseline})
	return nil
}

// iterate runs rounds until the kernel says stop, and gives the state in which it did.
func (l *loop) iterate(ctx context.Context) (kernel.LoopStep, kernel.LoopState) {
	for result := kernel.RoundKept; ; {
		l.askConfirmation()
		state := l.state(result)
		step := kernel.NextLoopStep(state)
		if step == kernel.LoopContinue && ctx.Err() != nil {
			state.Result = kernel.RoundInterrupted
			step = kernel.NextLoopStep(state)
		}
		if step != kernel.LoopContinue {
			return step, state
		}
		row := account.Round{Number: state.Round + 1}
		if l.Started != nil {
			l.Started(row.Number, state.Current.Ready)
		}
		var err error
		if result, err = l.play(ctx, &row); err != nil {
			result, l.trouble = kernel.RoundFailed, errors.Join(l.trouble, err)
			row.Reasons = append(row.Reasons, err.Error())
		}
		row.Outcome = [...]account.RoundOutcome{
			kernel.RoundKept: account.RoundKept, kernel.RoundRejected: account.RoundRejected, kernel.RoundIdle: account.RoundIdle,
			kernel.RoundFailed: account.RoundFailed, kernel.RoundInterrupted: account.RoundInterrupted,
		}[result]
		l.record(row)
	}
}

func (l *loop) current() *version { return l.versions[len(l.versions)-1] }

// state ranks the versions afresh, as a round may have changed the score of any.
func (l *loop) state(result kernel.RoundResult) kernel.LoopState {
	earlier := l.versions
	if result == kernel.RoundKept && len(earlier) > 1 {
		earlier = earlier[:len(earlier)-1]
	}
	s := kernel.LoopState{Round: len(l.rounds) - 1, Cap: l.Cap, Tolerance: int(l.Tolerance), Result: result,
		Current: l.standing(l.current()), Best: l.standing(earlier[0])}
	for _, v := range earlier {
		s.Previous = l.standing(v)
		s.Best = kernel.KeepBest(s.Best, s.Previous)
	}
	// A citation is worth repointing even if it is only a note, or in a file that no fixer may have.
	if v := l.current(); len(v.Audit.Repairs) > 0 && !l.mended[v.files.ID] {
		s.Current.Within, s.Current.Ready = max(s.Current.Within, 1), max(s.Current.Ready, 1)
		if s.Best.Round == s.Current.Round {
			s.Best = s.Current
		}
	}
	return s
}

func (l *loop) standing(v *version) kernel.Standing {
	s := kernel.Standing{Round: v.round, Unsafe: v.Unsafe, Score: int(v.Score), Weight: v.DefectWeight, Findings: len(v.Findings)}
	for _, f := range v.Findings {
		if f.WithinRun() {
			s.Within++
		}
		if l.ready(f) {
			s.Ready++
		}
	}
	return s
}
