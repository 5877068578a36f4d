package filelock

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/testenv"
)

func TestWaitEndsAndNamesTheHolder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	if Held(path, time.Millisecond) {
		t.Error("a lock that does not exist is held")
	}
	first, err := Acquire(t.Context(), path, 0o600, time.Minute)
	if err != nil || !Held(path, time.Millisecond) {
		t.Fatalf("the lock is not held: %v", err)
	}
	_, err = Acquire(t.Context(), path, 0o600, time.Millisecond)
	busy, ok := errors.AsType[*BusyError](err)
	if !ok || !strings.Contains(err.Error(), path) {
		t.Fatalf("the error is %v", err)
	}
	if runtime.GOOS == "linux" && !strings.HasPrefix(busy.Holder, fmt.Sprintf("process %d (", os.Getpid())) {
		t.Errorf("the holder is %s", busy.Holder)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := Acquire(ctx, path, 0o600, time.Hour); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with an ended context the error is %v", err)
	}
	// Those that gave up must not keep the lock when their turn comes.
	_ = first.Close()
	last, err := Acquire(t.Context(), path, 0o600, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	_ = last.Close()
}

func TestHoldersTakeTurns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	var group sync.WaitGroup
	for range 16 {
		group.Go(func() {
			lock, err := Acquire(t.Context(), path, 0o600, time.Minute)
			if err != nil {
				t.Error(err)
				return
			}
			defer lock.Close()
			before, _ := os.ReadFile(path + ".count")
			if err := os.WriteFile(path+".count", append(before, '.'), 0o600); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if count, _ := os.ReadFile(path + ".count"); len(count) != 16 {
		t.Errorf("%d of 16 changes were kept", len(count))
	}
}

func TestLinkIsNotFollowed(t *testing.T) {
	dir := t.TempDir()
	testenv.Symlink(t, dir, "lock", "target")
	_, err := Acquire(t.Context(), filepath.Join(dir, "lock"), 0o600, time.Minute)
	if _, absent := os.Stat(filepath.Join(dir, "target")); err == nil || absent == nil {
		t.Errorf("the link was followed: %v", err)
	}
}

func TestAPassingHolderIsOutwaited(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	lock, err := Acquire(t.Context(), path, 0o600, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(20*time.Millisecond, func() { _ = lock.Close() })
	if Held(path, 10*time.Second) {
		t.Error("a lock that was freed in time counts as held")
	}
}
