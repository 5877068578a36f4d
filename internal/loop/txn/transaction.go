package txn

import (
	"context"
	"errors"
	"fmt"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/read/txnlog"
)

// A transaction carries out the kernel's actions for one write-back.
type transaction struct {
	*Workspace
	record  txnlog.Fields
	changes []Change
	kept    []string // edits that a rollback left in place
	causes  []error
}

// drive runs the kernel's state machine until it stops, and gives the last state.
func (t *transaction) drive(state kernel.TxnState) kernel.TxnState {
	for {
		tip, err := t.log.Tip(context.Background())
		if err != nil {
			t.causes = append(t.causes, err)
			return state
		}
		action := kernel.TxnNext(state, t.epoch, tip.Epoch)
		if action == kernel.TxnFenced {
			t.causes = append(t.causes, fmt.Errorf("another assay command took over the folder: %w", journal.ErrStaleEpoch))
		}
		if action == kernel.TxnStop || action == kernel.TxnFenced {
			return state
		}
		err = t.perform(action, kernel.TxnStep(state, true))
		if err != nil {
			t.causes = append(t.causes, explain(err))
		}
		state = kernel.TxnStep(state, err == nil)
	}
}

func (t *transaction) perform(action kernel.TxnAction, next kernel.TxnState) error {
	switch action {
	case kernel.TxnPrepare:
		return t.fenced(t.prepare)
	case kernel.TxnApply:
		return t.fenced(t.moveTo(newSide).run)
	case kernel.TxnVerify:
		return t.moveTo(newSide).verify()
	case kernel.TxnRestore:
		return t.fenced(t.restore)
	case kernel.TxnLogBegin:
		// The reserve is for ending a transaction, never for starting one.
		return t.journal(next)
	default:
		return t.onReserve(func() error { return t.journal(next) })
	}
}

func (t *transaction) restore() error {
	back := t.moveTo(oldSide)
	if err := back.run(); err != nil {
		return err
	}
	t.kept = back.edited
	return back.verify()
}

var errNoRecord = errors.New("nothing to append")

// fenced runs an effect under the journal's lock and epoch check, so that no takeover can come between the two.
func (w *Workspace) fenced(effect func() error) error {
	var result error
	_, err := w.log.Append(context.Background(), w.epoch, func(*journal.Tx) error {
		result = effect()
		return errNoRecord
	})
	if errors.Is(err, errNoRecord) {
		return result
	}
	return err
}

// journal makes a state durable. After a write that was in doubt, it does not add the record twice.
func (t *transaction) journal(state kernel.TxnState) error {
	record := txnlog.Transaction{Fields: t.record, State: state}
	write := func() error {
		if err := t.catchUp(); err != nil {
			return err
		}
		if t.history.Last == record {
			return t.append()
		}
		return t.append(record.Entry())
	}
	if err := write(); !errors.Is(err, journal.ErrInDoubt) {
		return err
	}
	return write()
}

func (w *Workspace) catchUp() error { return w.history.CatchUp(context.Background(), w.log) }

// outcome gives the error for a transaction that stopped in a state, or nil if it is committed.
func (t *transaction) outcome(state kernel.TxnState) error {
	cause := errors.Join(t.causes...)
	unread := t.catchUp()
	last := t.history.Last
	switch {
	case state == kernel.TxnCommitted, last == txnlog.Transaction{Fields: t.record, State: kernel.TxnCommitted}:
		return nil
	case state == kernel.TxnRolledBack, state == kernel.TxnRefused, unread == nil && !t.history.Unfinished():
		return cause
	default:
		return &UnfinishedError{Dir: t.dir, Failed: last.State == kernel.TxnRecoveryFailed, Cause: cause}
	}
}

// transact writes changes to the folder, and gives those that were needed.
func (w *Workspace) transact(changes []Change, undoes int) ([]Change, error) {
	if err := w.catchUp(); err != nil {
		return nil, err
	}
	if w.history.Unfinished() {
		return nil, &UnfinishedError{Dir: w.dir}
	}
	w.undone = nil
	t := &transaction{Workspace: w, changes: changes}
	t.record = txnlog.Fields{Format: txnlog.Format, Txn: w.history.Last.Txn + 1, Undoes: undoes}
	if err := t.outcome(t.drive(kernel.TxnNew)); err != nil {
		return nil, err
	}
	return t.changes, nil
}
