// Package txn keeps versions of a folder, makes private copies of them, and writes one back as a
// write-ahead transaction that can be recovered and undone (docs/reference/loop.md).
package txn

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/read/txnlog"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// StateDir is where a folder keeps the loop's state. It ignores itself in git.
const StateDir = txnlog.StateDir

const (
	lockFile   = StateDir + "/lock"
	ignoreFile = StateDir + "/.gitignore"
	objectsDir = StateDir + "/objects"
	stageDir   = StateDir + "/stage"
	savedDir   = StateDir + "/unwritten"
)

// Options are the seams for tests. The zero value is for production.
type Options struct {
	// KeepIgnored puts files that git ignores into versions. Those of a research run are always kept.
	KeepIgnored bool
	// Fault, if set, is asked before each file operation, and its error stands for the operation's.
	Fault func(step string) error
}

// A Workspace is the sole right to change one folder. It is for one goroutine, but for Read.
type Workspace struct {
	// Recovered says what Open did about an unfinished transaction.
	Recovered Recovery

	dir       string
	disk      disk
	objects   *objects
	omissions *omissions
	lock      io.Closer
	log       journal.Log
	epoch     uint64
	history   txnlog.History
	undone    []Change // by Open, which finished an undo or rolled back a commit
	places    map[string]*place
	copies    map[string]bool // folders that Checkout may overwrite
}

// Open locks a folder, and finishes or rolls back a transaction that a crash left there.
// The error is ErrBusy if the folder, or one above or below it, is open already.
func Open(dir string, options Options) (*Workspace, error) {
	resolved, err := fspath.Real(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file or folder", dir)
	}
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(resolved)
	if err != nil {
		return nil, err
	}
	w := &Workspace{dir: resolved, disk: disk{root, options.Fault}, places: map[string]*place{}, copies: map[string]bool{}}
	w.objects = &objects{disk: w.disk}
	w.log = journal.OpenFile(JournalPath(resolved), journal.Options{Fault: options.Fault})
	if err := w.open(options); err != nil {
		_ = w.release()
		return nil, err
	}
	return w, nil
}

func (w *Workspace) open(options Options) (err error) {
	if w.omissions, err = newOmissions(w.dir, options.KeepIgnored); err != nil {
		return err
	}
	// The first look spares a refused loop's folder any trace; the second, under the lock, decides.
	if err := w.checkNeighbours(); err != nil {
		return err
	}
	if err := w.createState(); err != nil {
		return fmt.Errorf("cannot work in %s: %w", w.dir, explainWrite(err))
	}
	if w.lock, err = takeLock(w.dir); err != nil {
		return err
	}
	if err := w.checkNeighbours(); err != nil {
		return err
	}
	if err := w.takeOver(); err != nil {
		return err
	}
	if w.Recovered, err = w.recover(); err != nil {
		return err
	}
	return w.tidy()
}

func (w *Workspace) checkNeighbours() error {
	for _, dir := range w.neighbours() {
		if err := checkIdle(dir); err != nil {
			return err
		}
		if !Unfinished(w.dir) && Unfinished(dir) {
			return &UnfinishedError{Dir: dir}
		}
	}
	return nil
}

// Unfinished reports whether a folder has a transaction that awaits recovery. It only reads.
func Unfinished(dir string) bool {
	history, _ := txnlog.Read(dir) // a damaged journal is reported to whoever opens that folder
	return history.Unfinished()
}

func (w *Workspace) createState() error {
	if info, err := w.disk.root.Stat("."); err == nil && !mayWrite(w.dir, info) {
		return ErrReadOnly
	}
	for _, name := range []string{".assay", StateDir, objectsDir} {
		mode := fs.FileMode(0o777)
		if name == objectsDir {
			mode = 0o700
		}
		if err := w.disk.mkdir(name, mode); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		if info, err := w.disk.root.Lstat(name); err != nil || !info.IsDir() {
			return fmt.Errorf("%s is a link or a file, and must be a folder", name)
		}
	}
	// The lock and the journal are opened by path, and a cloned repository could aim them anywhere.
	children, err := w.disk.list(StateDir)
	if err != nil {
		return err
	}
	for _, child := range children {
		if kind := kindOf(child.Type()); kind != File && kind != Folder {
			return fmt.Errorf("%s/%s is not a regular file: delete it", StateDir, child.Name())
		}
	}
	if info, err := w.disk.root.Lstat(ignoreFile); err == nil && info.Size() > 0 {
		return nil
	}
	return w.disk.do("write", func() error { return w.disk.root.WriteFile(ignoreFile, []byte("*\n"), 0o666) })
}

// takeOver starts a new epoch, after which an earlier worker that still runs can change nothing.
func (w *Workspace) takeOver() error {
	err := w.history.CatchUp(context.Background(), w.log)
	if errors.Is(err, journal.ErrBroken) {
		return fmt.Errorf("%s: %w; restore it, or delete %s and with it the means to undo", w.log.Name(), err, filepath.Join(w.dir, StateDir))
	}
	if err == nil {
		err = w.onReserve(func() error {
			position, err := w.log.Fence(context.Background(), "opened")
			w.epoch = position.Epoch
			return err
		})
	}
	if err == nil {
		err = w.history.CatchUp(context.Background(), w.log)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", w.log.Name(), explainWrite(err))
	}
	return nil
}

// Dir is the folder's absolute path, with links followed.
func (w *Workspace) Dir() string { return w.dir }

// JournalPath is where a folder's journal is, for readers that take no lock.
func JournalPath(dir string) string { return filepath.Join(dir, txnlog.JournalFile) }

func (w *Workspace) append(entries ...journal.Entry) error {
	_, err := w.log.Append(context.Background(), w.epoch, func(tx *journal.Tx) error {
		return tx.AddAll(entries)
	})
	return err
}

// Close drops all stored content that undo does not need, and releases the folder.
func (w *Workspace) Close() error {
	if w.lock == nil {
		return nil
	}
	return errors.Join(w.tidy(), w.release())
}

func (w *Workspace) release() error {
	err := errors.Join(w.omissions.close(), w.log.Close(), w.disk.root.Close())
	if w.lock != nil {
		err = errors.Join(err, w.lock.Close())
		w.lock = nil
	}
	return err
}
