package txn

import (
	"crypto/rand"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/assay-dev/assay/internal/sys/atomicfile"
)

// The reserve is given up a piece at a time, so that each record of a recovery finds room.
const (
	reservePieces    = 8
	reservePieceSize = 16 << 10
)

func reservePath(piece int) string { return stageDir + "/reserve-" + strconv.Itoa(piece) }

// onReserve runs a write to the journal, and frees reserved space for as long as the disk is full.
func (w *Workspace) onReserve(write func() error) error {
	err := write()
	for piece := 0; piece < reservePieces && diskFull(err); piece++ {
		if w.disk.root.Remove(reservePath(piece)) == nil {
			err = write()
		}
	}
	return err
}

// A side is one end of a transaction's changes, and the prefix of its staged files.
type side string

const (
	oldSide side = "old-"
	newSide side = "new-"
)

func (s side) staged(index int) string { return stageDir + "/" + string(s) + strconv.Itoa(index) }

// prepare takes all the space that the transaction and its rollback will need. It leaves the folder alone.
func (t *transaction) prepare() (err error) {
	if t.changes, err = t.screen(t.changes); err != nil {
		return err
	}
	if err := t.reserve(); err != nil {
		return err
	}
	if t.record.Plan, err = t.objects.putPlan(t.changes); err != nil {
		return err
	}
	for _, digest := range append(contents(t.changes), t.record.Plan) {
		if err := t.objects.secure(digest); err != nil {
			return err
		}
	}
	for i, c := range t.changes {
		if err := t.stageChange(i, c); err != nil {
			return err
		}
	}
	return t.syncAll([]string{objectsDir, stageDir, StateDir})
}

func (t *transaction) reserve() error {
	if err := t.disk.removeAll(stageDir); err != nil {
		return err
	}
	if err := t.disk.mkdir(stageDir, 0o700); err != nil {
		return err
	}
	for piece := range reservePieces {
		// Random bytes, because a file system that compresses would reserve nothing for zeros.
		if _, _, err := t.disk.create(reservePath(piece), io.LimitReader(rand.Reader, reservePieceSize)); err != nil {
			return err
		}
	}
	return nil
}

func (t *transaction) stageChange(index int, c Change) error {
	if c.Old.Kind == Folder && c.New.Kind == Folder {
		return nil
	}
	if err := t.stage(c.New, newSide.staged(index)); err != nil {
		return err
	}
	// A second name for the old file takes no space, and brings back its times and attributes too.
	if c.Old.Kind == File && t.disk.do("link", func() error { return t.disk.root.Link(c.Path, oldSide.staged(index)) }) == nil {
		return nil
	}
	return t.stage(c.Old, oldSide.staged(index))
}

// stage makes a file or an empty folder, ready to be renamed into place.
func (t *transaction) stage(e Entry, name string) (err error) {
	switch e.Kind {
	case File:
		err = t.objects.extract(e.Digest, t.disk, name)
	case Folder:
		err = t.disk.mkdir(name, 0o700)
	default:
		return nil
	}
	if err != nil {
		return err
	}
	if err := t.inherit(e, name); err != nil {
		return err
	}
	if err := t.disk.chmod(name, e.Mode); err != nil {
		return err
	}
	if e.Mode&0o200 == 0 && nativeMode(File, 0) != 0 {
		return nil // Windows syncs only what may be written
	}
	return t.disk.sync(name)
}

// inherit gives a staged entry the owner, ACL and attributes of the one that it replaces, or else the owner of its folder.
func (t *transaction) inherit(e Entry, staged string) error {
	model := e.Path
	info, err := t.disk.root.Lstat(model)
	for err != nil && model != "." {
		model = path.Dir(model)
		info, err = t.disk.root.Lstat(model)
	}
	if err != nil {
		return err
	}
	if model != e.Path || kindOf(info.Mode()) != File || e.Kind != File {
		adopt(t.disk.root, staged, info)
		return nil
	}
	old, err := t.disk.openFile(model)
	if err != nil {
		return err
	}
	defer old.Close()
	file, err := t.disk.openFile(staged)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := atomicfile.Inherit(file, old); err != nil {
		return fmt.Errorf("cannot write %q: %w", e.Path, err)
	}
	return nil
}

// screen refuses changes that would overwrite an edit or cannot be made, and drops those that need not be.
func (t *transaction) screen(changes []Change) (needed []Change, err error) {
	var edited []string
	planned := map[string]Change{}
	// Backwards, so that a folder comes after all that is in it.
	for _, c := range slices.Backward(changes) {
		found, err := t.disk.observe(c.Path)
		if err != nil {
			return nil, err
		}
		occupied, err := t.occupied(c, found, planned)
		switch {
		case err != nil:
			return nil, err
		case found == c.New, occupied && c.New.Kind == Absent, found.Kind == Folder && c.New.Kind == Folder && found != c.Old:
		case found != c.Old, occupied:
			edited = append(edited, c.Path)
		case found.Kind == Folder && c.New.Kind != Folder && found.Mode&0o200 == 0:
			return nil, fmt.Errorf("cannot remove %q: %w", c.Path, ErrReadOnly)
		default:
			needed, planned[c.Path] = append(needed, c), c
		}
	}
	slices.Reverse(needed)
	for _, c := range needed {
		reachable, err := t.reachable(c.Path, planned)
		if err != nil {
			return nil, err
		}
		if !reachable {
			edited = append(edited, c.Path)
		}
	}
	if len(edited) > 0 {
		slices.Sort(edited)
		return nil, &ConflictError{Paths: edited}
	}
	return needed, nil
}

// occupied reports whether a folder that is to go holds something that stays, such as an ignored file.
func (t *transaction) occupied(c Change, found Entry, planned map[string]Change) (bool, error) {
	if found.Kind != Folder || c.New.Kind == Folder {
		return false, nil
	}
	children, err := t.disk.list(c.Path)
	for _, child := range children {
		if _, goes := planned[c.Path+"/"+child.Name()]; !goes {
			return true, err
		}
	}
	return false, err
}

// reachable reports whether the folder that holds a path is there, or will be, and checks that it may be written.
func (t *transaction) reachable(name string, planned map[string]Change) (bool, error) {
	dir := path.Dir(name)
	if c, ok := planned[dir]; ok && c.Old.Kind != Folder {
		return true, nil
	}
	if blocker, err := t.disk.blocker(name); blocker != "" || err != nil {
		return false, err
	}
	info, err := t.disk.root.Lstat(dir)
	if err == nil && !mayWrite(filepath.Join(t.dir, dir), info) {
		err = fmt.Errorf("cannot write %q: %w", name, ErrReadOnly)
	}
	return true, err
}
