package txn

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/read/txnlog"
)

// A Recovery says how an unfinished transaction was ended. The zero value means that there was none.
type Recovery struct {
	Finished   bool     // the folder is wholly new
	RolledBack bool     // the folder is wholly old, but for Kept
	Undo       bool     // the transaction was an undo
	Kept       []string // paths edited since the crash, which were left as they are
	Saved      string   // a folder with the files that were to be written, after a rollback
}

// Happened reports whether there was anything to recover.
func (r Recovery) Happened() bool { return r.Finished || r.RolledBack }

func (r Recovery) String() string {
	what := "an interrupted write-back"
	if r.Undo {
		what = "an interrupted undo"
	}
	switch {
	case r.Finished:
		return "finished " + what
	case !r.RolledBack:
		return "nothing to recover"
	}
	message := "rolled back " + what
	if len(r.Kept) > 0 {
		message += ", and kept your edits to " + strings.Trim(fmt.Sprintf("%q", r.Kept), "[]")
	}
	if r.Saved != "" {
		message += "; the files that it would have written are in " + r.Saved
	}
	return message
}

// Recover ends a folder's unfinished transaction. A folder in which no loop has run is left untouched.
func Recover(dir string) (Recovery, error) {
	if info, err := os.Stat(dir); err == nil && info.IsDir() && !txnlog.HasJournal(dir) {
		return Recovery{}, nil
	}
	w, err := Open(dir, Options{})
	if err != nil {
		return Recovery{}, err
	}
	return w.Recovered, w.Close()
}

// Undo opens a folder and calls its workspace's Undo. If recovery has just gone back a step, that is the undo.
func Undo(dir string) ([]Change, error) {
	if info, err := os.Stat(dir); err == nil && info.IsDir() && !txnlog.HasJournal(dir) {
		return nil, fmt.Errorf("%w in %s", ErrNothingToUndo, dir)
	}
	w, err := Open(dir, Options{})
	if err != nil {
		return nil, err
	}
	changes, err := w.Undo()
	return changes, errors.Join(err, w.Close())
}

func (w *Workspace) recover() (Recovery, error) {
	if !w.history.Unfinished() {
		return Recovery{}, nil
	}
	last := w.history.Last
	changes, err := w.objects.plan(last.Plan)
	if err != nil {
		return Recovery{}, &UnfinishedError{Dir: w.dir, Failed: true, Cause: err}
	}
	t := &transaction{Workspace: w, record: last.Fields, changes: changes}
	err = t.outcome(t.drive(kernel.TxnResume(last.State)))
	if _, unfinished := errors.AsType[*UnfinishedError](err); unfinished {
		return Recovery{}, err
	}
	finished := w.history.Last.State == kernel.TxnCommitted
	recovery := Recovery{Finished: finished, RolledBack: !finished, Undo: last.Undoes != 0, Kept: t.kept}
	switch {
	case finished && recovery.Undo:
		w.undone = changes
	case !finished && !recovery.Undo:
		w.undone = reversed(changes)
		recovery.Saved, _ = w.saveChanges(changes) // the folder is safe even if this fails
	}
	return recovery, nil
}
