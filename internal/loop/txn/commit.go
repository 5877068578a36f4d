package txn

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strconv"
)

// Commit writes what differs between base and next to the folder, all or nothing. Other paths are left
// as they are. If one that differs no longer holds what base does, the error is a *ConflictError.
// Equal versions make no transaction.
func (w *Workspace) Commit(base, next *Version) error {
	changes := Diff(base, next)
	if len(changes) == 0 {
		return nil
	}
	if err := sameLinks(changes); err != nil {
		return err
	}
	for _, c := range changes {
		if !writablePath(c.Path) {
			return fmt.Errorf("%q is not a path that may be written in the folder", c.Path)
		}
	}
	_, err := w.transact(changes, 0)
	if conflict, ok := errors.AsType[*ConflictError](err); ok {
		conflict.Saved, _ = w.Save(base, next) // the conflict is the error to report
	}
	return err
}

// Save puts the files that next adds or changes into a new folder in the state, and gives its path.
// The paths that next removes are listed in a file beside it. Nothing there is ever cleaned up.
func (w *Workspace) Save(base, next *Version) (string, error) { return w.saveChanges(Diff(base, next)) }

func (w *Workspace) saveChanges(changes []Change) (string, error) {
	if err := w.disk.root.MkdirAll(savedDir, 0o700); err != nil {
		return "", explain(err)
	}
	var dir string
	for number := 1; ; number++ {
		dir = savedDir + "/" + strconv.Itoa(number)
		if _, err := w.disk.root.Lstat(dir); err != nil {
			break
		}
	}
	if err := w.disk.mkdir(dir, 0o700); err != nil {
		return "", explain(err)
	}
	if err := w.save(dir, changes); err != nil {
		_ = w.disk.root.RemoveAll(dir)
		return "", explain(err)
	}
	return filepath.Join(w.dir, dir), nil
}

func (w *Workspace) save(dir string, changes []Change) error {
	var removed []byte
	for _, c := range changes {
		if c.New.Kind == Absent {
			removed = append(append(removed, c.Path...), '\n')
		}
		if c.New.Kind != File {
			continue
		}
		name := dir + "/" + c.Path
		if err := w.disk.root.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
		if err := w.objects.extract(c.New.Digest, w.disk, name); err != nil {
			return err
		}
		if err := w.disk.chmod(name, modeInCopy(c.New)); err != nil {
			return err
		}
	}
	if removed == nil {
		return nil
	}
	return w.disk.root.WriteFile(dir+"-removed.txt", removed, 0o600)
}
