// Package filelock takes locks on files, which the system frees if the process dies. Every wait has a deadline.
package filelock

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// A BusyError says that a lock stayed taken for the whole wait.
type BusyError struct {
	Path, Holder string
	Waited       time.Duration
}

func (e *BusyError) Error() string {
	return fmt.Sprintf("gave up after %v: %s is locked by %s", e.Waited, e.Path, e.Holder)
}

// Acquire takes the exclusive lock on the file at path, which it creates with perm if need be.
// Closing the result frees the lock. If patience runs out first, the error is a *BusyError.
func Acquire(ctx context.Context, path string, perm fs.FileMode, patience time.Duration) (io.Closer, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := CheckRegular(path); err != nil {
		return nil, err
	}
	// NFS locks only a file that is open for writing. Elsewhere another user's file can be locked too.
	lock := flock.New(path, flock.SetPermissions(perm), flock.SetFlag(os.O_RDWR|os.O_CREATE))
	held, err := lock.TryLock()
	if errors.Is(err, fs.ErrPermission) {
		lock = flock.New(path, flock.SetPermissions(perm), flock.SetFlag(os.O_RDONLY|os.O_CREATE))
		held, err = lock.TryLock()
	}
	if err == nil && !held {
		err = wait(ctx, lock, patience)
	}
	if err != nil {
		return nil, err
	}
	return lock, nil
}

// wait joins the system's queue, where polling would let a busy process starve the rest.
// The queue cannot be left, so a lock that comes too late is freed at once.
func wait(ctx context.Context, lock *flock.Flock, patience time.Duration) error {
	waiting, stop := context.WithTimeout(ctx, patience)
	defer stop()
	acquired := make(chan error)
	go func() {
		select {
		case acquired <- lock.Lock():
		case <-waiting.Done():
			_ = lock.Close()
		}
	}()
	select {
	case err := <-acquired:
		return err
	case <-waiting.Done():
		if err := ctx.Err(); err != nil {
			return err
		}
		return &BusyError{Path: lock.Path(), Holder: Holder(lock.Path()), Waited: patience}
	}
}

// CheckRegular refuses a link, by which a cloned repository could aim a lock file anywhere, and a device or pipe.
func CheckRegular(path string) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file: delete it", path)
	}
	return nil
}

// Held reports whether anyone holds the exclusive lock on a file for all of patience. It creates nothing.
// One look would not do, since a waiter that has given up still takes the lock for an instant.
func Held(path string, patience time.Duration) bool {
	if CheckRegular(path) != nil {
		return false
	}
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	for deadline := time.Now().Add(patience); ; time.Sleep(patience / 20) {
		late := !time.Now().Before(deadline) // before the look, or a stall would leave an old one standing
		if free, err := lock.TryRLock(); free || err != nil || late {
			return err == nil && !free
		}
	}
}
