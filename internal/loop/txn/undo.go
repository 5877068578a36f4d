package txn

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/assay-dev/assay/internal/journal"
)

// Undo reverses the latest commit that has not been undone, as a transaction, and gives the changes made.
// The error is ErrNothingToUndo, or a *ConflictError if one of its paths has been edited since.
func (w *Workspace) Undo() ([]Change, error) {
	// Whoever asks for an undo after a crash does not mean to go back twice.
	if changes := w.undone; changes != nil {
		w.undone = nil
		return changes, nil
	}
	if err := w.catchUp(); err != nil {
		return nil, err
	}
	if len(w.history.Undoable) == 0 {
		return nil, fmt.Errorf("%w in %s", ErrNothingToUndo, w.dir)
	}
	last := w.history.Undoable[len(w.history.Undoable)-1]
	changes, err := w.objects.plan(last.Plan)
	if err == nil {
		changes, err = w.transact(reversed(changes), last.Txn)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot undo, since undo storage was deleted: %w", err)
	}
	return changes, err
}

// UndoPath gives the file, relative to the folder and with forward slashes, in which undo storage keeps
// what base has at a path, once a commit has replaced it. It is "" if base has no file there.
func UndoPath(base *Version, name string) string {
	if entry := base.Find(name); entry.Kind == File {
		return objectPath(entry.Digest)
	}
	return ""
}

// tidy removes what was staged, and all content but that which undo needs. It waits for any recovery.
func (w *Workspace) tidy() error {
	if err := w.catchUp(); err != nil || w.history.Unfinished() {
		return err
	}
	keep := map[string]bool{}
	for _, done := range w.history.Undoable {
		changes, err := w.objects.plan(done.Plan)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w; deleting %s gives up the means to undo", err, filepath.Join(w.dir, objectsDir))
		}
		keep[done.Plan] = true
		for _, digest := range contents(changes) {
			keep[digest] = true
		}
	}
	// A power cut can take back an end whose sync failed, and recovery would then need what is removed here.
	err := w.onReserve(func() error { return w.append() })
	if err == nil {
		err = w.fenced(func() error { return errors.Join(w.disk.removeAll(stageDir), w.objects.keepOnly(keep)) })
	}
	if errors.Is(err, journal.ErrStaleEpoch) {
		return nil // the state is another worker's now
	}
	return err
}
