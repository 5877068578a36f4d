package txn

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// lockPatience outlasts a neighbour that only looks whether the lock is held.
const lockPatience = 100 * time.Millisecond

func takeLock(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(0o644))
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	held, err := lock.TryLockContext(ctx, lockPatience/10)
	if held {
		return lock, nil
	}
	if err == nil || errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("%w in %s", ErrBusy, dir)
	}
	return nil, explainWrite(err)
}

// neighbours lists the folders above and below this one in which a loop may have run.
func (w *Workspace) neighbours() (dirs []string) {
	for dir := w.dir; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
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
	name := filepath.Join(dir, lockFile)
	if info, err := os.Lstat(name); err == nil && info.Mode().IsRegular() {
		lock := flock.New(name, flock.SetFlag(os.O_RDONLY))
		free, err := lock.TryRLock()
		_ = lock.Close()
		if err == nil && !free {
			return fmt.Errorf("%w in %s", ErrBusy, dir)
		}
	}
	return nil
}
