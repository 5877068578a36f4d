package txn

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

var errInjected = errors.New("injected fault")

// reset brings a round's folder back to its old version, so that one workspace serves many cases.
func (r round) reset(t *testing.T) {
	if maps.Equal(picture(t, r.dir), r.after) {
		must(t, r.Commit(r.next, r.base))
	}
	wantPicture(t, r.dir, r.before)
}

func TestEachOperationFailedInTurn(t *testing.T) {
	for name, fails := range map[string]func(count, at int) bool{
		"once":         func(count, at int) bool { return count == at },
		"from then on": func(count, at int) bool { return count >= at },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var faults breaker
			r := newRound(t, oldFolder(t), faults.options(), fix)
			outcomes := map[string]int{}
			for at, reached := 1, true; reached; at++ {
				faults.set(func(count int, _ string) error {
					if fails(count, at) {
						return errInjected
					}
					return nil
				})
				err := r.Commit(r.base, r.next)
				reached = faults.count >= at
				faults.set(nil)
				outcomes[r.settle(t, err)]++
				r.reset(t)
			}
			if len(outcomes) != 3 {
				t.Errorf("outcomes: %v", outcomes)
			}
			t.Log(outcomes)
		})
	}
}

// settle checks that the folder is as a commit's error says.
func (r round) settle(t *testing.T, err error) string {
	if _, unfinished := errors.AsType[*UnfinishedError](err); unfinished {
		must(t, r.takeOver())
		recovery, err := r.recover()
		must(t, err)
		if !recovery.Finished {
			wantPicture(t, r.dir, r.before)
		} else {
			wantPicture(t, r.dir, r.after)
		}
		return "recovered"
	}
	if Unfinished(r.dir) {
		t.Fatalf("left unfinished with the error %v", err)
	}
	if err != nil {
		wantPicture(t, r.dir, r.before)
		return "old"
	}
	wantPicture(t, r.dir, r.after)
	return "new"
}

// interrupt lets a commit change some files, and then fails everything.
func interrupt(t *testing.T, dir string) round {
	var faults breaker
	r := newRound(t, dir, faults.options(), fix)
	renames := 0
	faults.set(func(_ int, step string) error {
		if step == "rename" {
			renames++
		}
		if renames > 3 {
			return errInjected
		}
		return nil
	})
	if _, ok := errors.AsType[*UnfinishedError](r.Commit(r.base, r.next)); !ok || maps.Equal(picture(t, dir), r.before) {
		t.Fatal("the commit was not interrupted")
	}
	must(t, r.release())
	return r
}

func TestRecoveryKeepsEditsMadeAfterTheCrash(t *testing.T) {
	dir := oldFolder(t)
	r := interrupt(t, dir)
	if _, err := Open(dir+"/private", Options{}); err == nil {
		t.Error("a folder inside an unfinished one was opened")
	}
	testenv.Write(t, dir, map[string]string{"edited.md": "mine\n"})
	r.before["edited.md"] = picture(t, dir)["edited.md"]
	recovery, err := Recover(dir)
	if !recovery.RolledBack || !slices.Equal(recovery.Kept, []string{"edited.md"}) || recovery.Saved == "" {
		t.Fatalf("%v: %v", recovery, err)
	}
	wantPicture(t, dir, r.before)
}

func TestAFailedRecoveryIsJournaledAndTriedAgain(t *testing.T) {
	dir := oldFolder(t)
	r := interrupt(t, dir)
	_, err := Open(dir, Options{Fault: func(step string) error {
		if step == "rename" {
			return errInjected
		}
		return nil
	}})
	if unfinished, ok := errors.AsType[*UnfinishedError](err); !ok || !unfinished.Failed || !Unfinished(dir) {
		t.Fatalf("got %v", err)
	}
	must(t, os.RemoveAll(filepath.Join(dir, stageDir)))
	if recovery, err := Recover(dir); !recovery.RolledBack {
		t.Fatalf("%v: %v", recovery, err)
	}
	wantPicture(t, dir, r.before)
}

func TestAFullDisk(t *testing.T) {
	needUnix(t)
	var faults breaker
	r := newRound(t, oldFolder(t), faults.options(), fix)
	pieces := func() int {
		found, _ := filepath.Glob(filepath.Join(r.dir, stageDir, "reserve-*"))
		return len(found)
	}
	for at, reached := 1, true; reached; at++ {
		// From the write numbered at, there is room only in what the reserve has just given up.
		count, held := 0, 0
		faults.set(func(_ int, step string) error {
			if step != "write" {
				return nil
			}
			count++
			freed := pieces() < held
			if held = pieces(); count >= at && !freed {
				return syscall.ENOSPC
			}
			return nil
		})
		err := r.Commit(r.base, r.next)
		faults.set(nil)
		reached = count >= at
		if outcome := r.settle(t, err); outcome == "recovered" || err != nil && !errors.Is(err, ErrDiskFull) {
			t.Fatalf("write %d: %s, %v", at, outcome, err)
		}
		r.reset(t)
	}
}

func TestWhatWasWrittenIsReadAgain(t *testing.T) {
	dir := oldFolder(t)
	var faults breaker
	r := newRound(t, dir, faults.options(), fix)
	faults.set(func(_ int, step string) error {
		if step == "sync" && maps.Equal(picture(t, dir), r.after) {
			testenv.Write(t, dir, map[string]string{"edited.md": "old\r\n"})
		}
		return nil
	})
	if r.Commit(r.base, r.next) == nil {
		t.Error("a lost write was committed")
	}
	wantPicture(t, dir, r.before)
}

func TestEachOperationOfARollbackFailedInTurn(t *testing.T) {
	t.Parallel()
	var faults breaker
	r := newRound(t, oldFolder(t), faults.options(), fix)
	for at, reached := 1, true; reached; at++ {
		// The first fault comes once every file is written, so that all must be put back.
		first := 0
		faults.set(func(count int, step string) error {
			if first == 0 && step == "read" && maps.Equal(picture(t, r.dir), r.after) {
				first = count
			}
			if first > 0 && (count == first || count == first+at) {
				return errInjected
			}
			return nil
		})
		err := r.Commit(r.base, r.next)
		reached = faults.count >= first+at
		faults.set(nil)
		if r.settle(t, err) == "new" {
			t.Fatal("committed despite the fault")
		}
		r.reset(t)
	}
}

func TestUndoAfterACrashGoesBackOneStep(t *testing.T) {
	for name, edits := range map[string]map[string]string{"finished": nil, "rolled back": {"edited.md": "mine\n"}} {
		t.Run(name, func(t *testing.T) {
			dir := oldFolder(t)
			earlier := newRound(t, dir, Options{}, writes(map[string]string{"same.md": "earlier\n"}))
			must(t, earlier.Commit(earlier.base, earlier.next), earlier.Close())
			r := interrupt(t, dir)
			testenv.Write(t, dir, edits)
			for name := range edits {
				r.before[name] = picture(t, dir)[name]
			}
			_, err := Undo(dir)
			must(t, err)
			wantPicture(t, dir, r.before)
		})
	}
}
