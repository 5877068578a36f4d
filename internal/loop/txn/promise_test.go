package txn

// Each test here is written from the English statement of an invariant that proofs/txn checks on a model.

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/journal"
)

// A witness watches a round from outside, before each of its operations.
type witness struct {
	round
	breaker
	t      *testing.T
	step   string // the operation before this one
	synced []byte // the journal at its last sync
}

func newWitness(t *testing.T) *witness {
	t.Parallel()
	w := &witness{t: t}
	options := w.options()
	options.KeepIgnored = true // spares a call to git
	w.round = newRound(t, oldFolder(t), options, writes(map[string]string{"edited.md": "new\n", "added.md": "new\n"}))
	w.synced = w.written()
	return w
}

func (w *witness) written() []byte {
	content, err := os.ReadFile(JournalPath(w.dir))
	must(w.t, err)
	return content
}

// watch fails the operations that fails picks. The journal's sync is the one that follows its lock.
func (w *witness) watch(fails func(count int, step string) bool) {
	w.set(func(count int, step string) error {
		if step == "sync" && w.step == "lock" {
			step = "sync journal"
		}
		if w.step = step; fails(count, step) {
			return errInjected
		}
		if step == "sync journal" {
			w.synced = w.written()
		}
		return nil
	})
}

func (w *witness) stopFailing() { w.watch(func(int, string) bool { return false }) }

var recordOfTransaction = regexp.MustCompile(`"kind":"txn/([a-z-]+)".*\n`)

// statesIn lists the states that a journal's whole lines record.
func statesIn(content []byte) (states []string) {
	for _, match := range recordOfTransaction.FindAllSubmatch(content, -1) {
		states = append(states, string(match[1]))
	}
	return states
}

func lastStateIn(content []byte) string {
	states := append([]string{""}, statesIn(content)...)
	return states[len(states)-1]
}

func TestNoFileChangesBeforeItsRecordIsSynced(t *testing.T) {
	w := newWitness(t)
	changesUnder := map[string]int{}
	for at, reached := 1, true; reached; at++ {
		seen := w.before
		look := func() {
			now := picture(t, w.dir)
			for name := range w.after {
				want := map[bool]string{true: "begun", false: "rolling-back"}[now[name] == w.after[name]]
				if now[name] == seen[name] {
					continue
				}
				if state := lastStateIn(w.synced); state != want {
					t.Fatalf("fault %d: %s changed when the last synced record was %q, not %q", at, name, state, want)
				}
				changesUnder[want]++
			}
			seen = now
		}
		w.watch(func(count int, _ string) bool { look(); return count == at })
		err := w.Commit(w.base, w.next)
		look()
		reached = w.count >= at
		w.stopFailing()
		w.settle(t, err)
		w.reset(t)
	}
	if len(changesUnder) != 2 {
		t.Errorf("files changed under %v", changesUnder)
	}
}

func TestAWorkerTakenOverAtAnyPointWritesNothingMore(t *testing.T) {
	w := newWitness(t)
	successor := journal.OpenFile(JournalPath(w.dir), journal.Options{})
	everything := func() []map[string]string {
		return []map[string]string{
			picture(t, w.dir), picture(t, filepath.Join(w.dir, objectsDir)), picture(t, filepath.Join(w.dir, stageDir)),
			{"journal": string(w.written())},
		}
	}
	must(t, os.Mkdir(filepath.Join(w.dir, stageDir), 0o700))
	takenIn := map[string]bool{}
	for _, rollsBack := range []bool{false, true} {
		for at := 1; ; at++ {
			var left []map[string]string
			turns, failed := 0, !rollsBack
			w.watch(func(_ int, step string) bool {
				// This step comes just before each use of the journal's lock, when the worker has already chosen what to do.
				if step == "create folder" {
					if turns++; turns == at {
						_, err := successor.Fence(t.Context(), "takeover")
						must(t, err)
						left, takenIn[lastStateIn(w.written())] = everything(), true
					}
				}
				if !failed && step == "sync" && maps.Equal(picture(t, w.dir), w.after) {
					failed = true
					return true
				}
				return false
			})
			err := w.Commit(w.base, w.next)
			if w.stopFailing(); left == nil {
				w.reset(t)
				break
			}
			must(t, w.tidy())
			if !errors.Is(err, journal.ErrStaleEpoch) || !slices.EqualFunc(left, everything(), maps.Equal) {
				t.Fatalf("taken over at turn %d, the worker went on: %v", at, err)
			}
			must(t, w.takeOver())
			_, err = w.recover()
			must(t, err)
			w.reset(t)
		}
	}
	if !takenIn["begun"] || !takenIn["rolling-back"] {
		t.Errorf("takeovers came only in %v", takenIn)
	}
}

func TestRecoveryFailsOnlyWhenFilesCannotBePutBack(t *testing.T) {
	w := newWitness(t)
	endings := map[string]bool{}
	for _, restorable := range []bool{true, false} {
		for at, reached := 1, true; reached; at++ {
			start, refused := len(w.written()), false
			w.watch(func(count int, step string) bool {
				if !restorable && (step == "rename" || step == "remove") && lastStateIn(w.written()[start:]) == "rolling-back" {
					refused = true
					return true
				}
				return count == at
			})
			err := w.Commit(w.base, w.next)
			reached = w.count >= at
			w.stopFailing()
			story := strings.Join(statesIn(w.written()[start:]), " ")
			if gaveUp := strings.Contains(story, "recovery-failed"); gaveUp != refused || gaveUp && story != "begun rolling-back recovery-failed" {
				t.Fatalf("fault %d, putting back refused: %v, and the journal says %q", at, refused, story)
			}
			endings[story] = true
			w.settle(t, err)
			w.reset(t)
		}
	}
	if !endings["begun rolling-back recovery-failed"] || !endings["begun rolling-back rolled-back"] {
		t.Errorf("endings: %v", endings)
	}
}

// Readers see a record whose sync failed, but a power cut takes it back, and recovery then needs the plan again.
func TestATransactionEndsThoughAPowerCutTakesItsLastRecord(t *testing.T) {
	for _, lost := range []string{"committed", "rolled-back"} {
		t.Run(lost, func(t *testing.T) {
			w := newWitness(t)
			w.stopFailing()
			must(t, w.Commit(w.base, w.next))
			start, failed := len(w.written()), lost == "committed"
			w.watch(func(_ int, step string) bool {
				if !failed && step == "sync" && maps.Equal(picture(t, w.dir), w.before) {
					failed = true
					return true
				}
				return step == "sync journal" && lastStateIn(w.written()[start:]) == lost
			})
			_, _ = w.Undo()
			closing := w.Close()
			if lastStateIn(w.written()) != lost || bytes.Equal(w.written(), w.synced) {
				t.Fatal("the last record is not in doubt")
			}
			must(t, os.WriteFile(JournalPath(w.dir), w.synced, 0o600))
			recovery, err := Recover(w.dir)
			must(t, err)
			if !recovery.Happened() || !errors.Is(closing, journal.ErrInDoubt) {
				t.Errorf("%v, after closing with %v", recovery, closing)
			}
			wantPicture(t, w.dir, map[string]map[string]string{"committed": w.before, "rolled-back": w.after}[lost])
		})
	}
}
