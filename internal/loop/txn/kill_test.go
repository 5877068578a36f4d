package txn

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/kernel"
)

const victimDir, victimCopy = "TXN_TEST_DIR", "TXN_TEST_COPY"

func TestMain(m *testing.M) {
	if dir := os.Getenv(victimDir); dir != "" {
		fmt.Fprintln(os.Stderr, commitAndUndoForever(dir, os.Getenv(victimCopy)))
		os.Exit(1)
	}
	// A fixed seed, unless the command line gives another.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// commitAndUndoForever prints a line as its first transaction is journaled.
// Some of its writes fail, so that kills fall in rollbacks too.
func commitAndUndoForever(dir, fixed string) error {
	var faults breaker
	options := faults.options()
	options.KeepIgnored = true // spares each victim a call to git
	w, err := Open(dir, options)
	if err != nil {
		return err
	}
	if len(w.history.Undoable) > 0 {
		if _, err := w.Undo(); err != nil {
			return err
		}
	}
	base, err := w.Snapshot(dir)
	if err != nil {
		return err
	}
	next, err := w.Snapshot(fixed)
	announce := sync.OnceFunc(func() { fmt.Println() })
	faults.set(func(count int, step string) error {
		if err := w.catchUp(); err != nil || w.history.Last.State != kernel.TxnBegun {
			return err
		}
		announce()
		if step == "rename" && (count+w.history.Last.Txn)%11 == 0 {
			return errInjected
		}
		return nil
	})
	for err == nil || errors.Is(err, errInjected) {
		if len(w.history.Undoable) == 0 {
			err = w.Commit(base, next)
		} else {
			_, err = w.Undo()
		}
	}
	return err
}

func TestKillAtRandomMoments(t *testing.T) {
	const victims, kills = 4, 50
	for seed := range uint64(victims) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			dir := oldFolder(t)
			r := newRound(t, dir, Options{KeepIgnored: true}, fix)
			start := time.Now()
			must(t, r.Commit(r.base, r.next))
			_, err := r.Undo()
			cycle := time.Since(start)
			must(t, err, r.Close())

			random, interrupted := rand.New(rand.NewPCG(seed, 0)), 0
			for range kills {
				killVictim(t, dir, r.copyDir, time.Duration(random.Int64N(int64(cycle)>>random.IntN(4))))
				w := open(t, dir, Options{KeepIgnored: true})
				if w.Recovered.Happened() {
					interrupted++
				}
				if len(w.history.Undoable) > 0 {
					wantPicture(t, dir, r.after)
				} else if !maps.Equal(picture(t, dir), r.before) {
					t.Fatalf("%v, and the folder is %v", w.Recovered, picture(t, dir))
				}
				must(t, w.Close())
			}
			if interrupted == 0 {
				t.Error("no kill fell inside a transaction")
			}
			t.Logf("%d of %d kills fell inside a transaction", interrupted, kills)
		})
	}
}

func killVictim(t *testing.T, dir, fixed string, after time.Duration) {
	victim := exec.Command(os.Args[0])
	victim.Env, victim.Stderr = append(os.Environ(), victimDir+"="+dir, victimCopy+"="+fixed), os.Stderr
	ready, err := victim.StdoutPipe()
	must(t, err)
	must(t, victim.Start())
	_, err = ready.Read(make([]byte, 1))
	time.Sleep(after)
	must(t, victim.Process.Kill(), err)
	if _ = victim.Wait(); victim.ProcessState.Exited() && os.PathSeparator == '/' {
		t.Fatal("the victim failed before it was killed")
	}
}
