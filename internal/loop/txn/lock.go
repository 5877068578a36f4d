package txn

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/assay-dev/assay/internal/sys/filelock"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// lockPatience outlasts a neighbour that only looks whether the lock is held, or that gave up waiting for it.
const lockPatience = 100 * time.Millisecond

func takeLock(dir string) (io.Closer, error) {
	lock, err := filelock.Acquire(context.Background(), filepath.Join(dir, lockFile), 0o644, lockPatience)
	if busy, ok := errors.AsType[*filelock.BusyError](err); ok {
		return nil, busyIn(dir, busy.Holder)
	}
	if err != nil {
		return nil, explainWrite(err)
	}
	return lock, nil
}

func busyIn(dir, holder string) error {
	return fmt.Errorf("%w in %s: its lock is held by %s", ErrBusy, dir, holder)
}

// neighbours lists the folders above and below this one in which a loop may have run.
func (w *Workspace) neighbours() (dirs []string) {
	dirs = slices.Collect(fspath.Enclosing(w.dir))[1:]
	var descend func(string)
	descend = func(dir string) {
		children, _ := os.ReadDir(filepath.Join(w.dir, dir)) // an unreadable folder is in no version
		for _, child := range children {
			name := path.Join(dir, child.Name())
			switch {
			case !child.IsDir():
			case child.Name() == ".assay" && dir != ".":
				dirs = append(dirs, filepath.Join(w.dir, dir))
			case !w.omissions.omits(name, child.Type()):
				descend(name)
			}
		}
	}
	descend(".")
	return dirs
}

// checkIdle is called with the caller's own lock held, so of two nested loops at least one sees the other.
func checkIdle(dir string) error {
	if name := filepath.Join(dir, lockFile); filelock.Held(name, lockPatience) {
		return busyIn(dir, filelock.Holder(name))
	}
	return nil
}
