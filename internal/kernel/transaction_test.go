package kernel

import "testing"

func txnMutates(action TxnAction) bool { return action == TxnApply || action == TxnRestore }

func TestOnlyTheCurrentEpochActs(t *testing.T) {
	for state := range TxnSuspended + 1 {
		for held := range uint64(3) {
			for current := range uint64(3) {
				action := TxnNext(state, held, current)
				if acts := action != TxnStop && action != TxnFenced; acts != (held == current && state < TxnCommitted) {
					t.Errorf("state %d, epoch %d of %d: action %d", state, held, current, action)
				}
			}
		}
	}
}

func TestEveryRunOfOutcomesEnds(t *testing.T) {
	const longest = 8
	for start := range TxnSuspended + 1 {
		for outcomes := range 1 << longest {
			state := start
			for step := range longest {
				state = TxnStep(state, outcomes>>step&1 == 1)
			}
			if TxnNext(state, 1, 1) != TxnStop || start >= TxnCommitted && state != start {
				t.Fatalf("from %d, outcomes %b end in %d", start, outcomes, state)
			}
		}
	}
}

// A txnWorld is one worker's state, the journal's, and the folder: old, new or neither.
type txnWorld struct {
	state, journaled TxnState
	old, fresh       bool
}

func (w txnWorld) successors() []txnWorld {
	crashed := txnWorld{TxnResume(w.journaled), w.journaled, w.old, w.fresh}
	action := TxnNext(w.state, 1, 1)
	done, failed := w, w
	done.state, failed.state = TxnStep(w.state, true), TxnStep(w.state, false)
	inDoubt := failed
	switch {
	case txnMutates(action):
		done.old, done.fresh = action == TxnRestore, action == TxnApply
		failed.old, failed.fresh = false, false
	case action >= TxnLogBegin:
		done.journaled, inDoubt.journaled = done.state, done.state
	}
	return []txnWorld{crashed, done, failed, inDoubt}
}

func TestTheJournalComesFirstAndTellsTheTruth(t *testing.T) {
	seen, states := map[txnWorld]bool{}, map[TxnState]bool{}
	for queue := []txnWorld{{old: true}}; len(queue) > 0; queue = queue[1:] {
		w := queue[0]
		if seen[w] {
			continue
		}
		seen[w], states[w.state] = true, true
		queue = append(queue, w.successors()...)
		if txnMutates(TxnNext(w.state, 1, 1)) && !TxnUnfinished(w.journaled) {
			t.Errorf("an effect with no open record: %+v", w)
		}
		if committed := w.journaled == TxnCommitted; committed && !w.fresh || !committed && !TxnUnfinished(w.journaled) && !w.old {
			t.Errorf("the journal misstates the folder: %+v", w)
		}
	}
	if len(states) != int(TxnSuspended)+1 {
		t.Errorf("only %d states were reached", len(states))
	}
}
