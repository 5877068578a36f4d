// Package ratchet writes a project's verification accounting: its first files, a new
// baseline, and the approval of one. It also plans the mutations that try the gate.
package ratchet

import (
	"errors"
	"fmt"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/interrupt"
)

// A Recording is what came of a new baseline.
type Recording struct {
	Was      *accounting.Numbers // nil if none was recorded
	Now      accounting.Numbers
	Theorems int
	Loosened []proof.Loosening
	Unbacked int      // listed obligations with no artifact, which still fail the gate
	Stale    []string // as do the receipts of which these are said
}

// Record makes today's state the baseline. It writes nothing if that would drop an invariant or enshrine a fault.
func Record(p *gate.Project, reason, recorder string) (Recording, error) {
	state, err := p.State(nil)
	if err != nil {
		return Recording{}, err
	}
	if mask.Redact(reason) != reason {
		return Recording{}, errors.New("the reason holds a secret, and would be committed")
	}
	baseline := accounting.NewBaseline(reason, recorder, state.Snapshot())
	loosened, err := excusable(state.Recorded(), baseline.Snapshot)
	if err := errors.Join(faults(p, state), err); err != nil {
		return Recording{}, fmt.Errorf("%w\nno baseline was recorded", err)
	}
	ratio, err := p.Tree.Read(accounting.RatioPath)
	if err != nil {
		return Recording{}, err
	}
	numbers, err := accounting.Record(ratio, baseline.Numbers())
	if err != nil {
		return Recording{}, err
	}
	named, err := baseline.Encode()
	if err != nil {
		return Recording{}, err
	}
	defer interrupt.Hold()()
	// If only the first is written, the gate says that they differ, and recording again mends it.
	if err := atomicfile.In(p.Tree.Dir(), accounting.BaselinePath).Store(named); err != nil {
		return Recording{}, err
	}
	_, summary := proof.Check(proof.Input{State: state.State})
	recording := Recording{state.Files.Ratio.Recorded, baseline.Numbers(), summary.Theorems, loosened, summary.Claimed - summary.Discharged, nil}
	for _, fault := range state.ReceiptFaults {
		if fault.Rule != proof.Unpinned {
			recording.Stale = append(recording.Stale, fault.Reason)
		}
	}
	return recording, atomicfile.In(p.Tree.Dir(), accounting.RatioPath).Edit(ratio.Raw(), numbers)
}

// faults are what makes a project's numbers meaningless.
func faults(p *gate.Project, state gate.State) (err error) {
	for _, f := range proof.Faults(proof.Input{State: state.State}) {
		err = errors.Join(err, fmt.Errorf("%s:%d: %s", p.Shown(f.Path), f.Line, mask.Redact(f.Message)))
	}
	for _, unread := range state.Source.Skips {
		err = errors.Join(err, fmt.Errorf("%s: its trust sites cannot be counted: %s", p.Shown(unread.Path), unread.Reason))
	}
	return err
}

// excusable gives the loosenings that a baseline may accept. Any other is an error.
func excusable(before accounting.Reference, after accounting.Snapshot) (loosened []proof.Loosening, err error) {
	for _, l := range proof.Loosenings(before, after) {
		if l.Excusable() {
			loosened = append(loosened, l)
		} else {
			err = errors.Join(err, fmt.Errorf("%s, and no baseline excuses that", mask.Redact(l.Message)))
		}
	}
	return loosened, err
}
