package kernel

// A TxnState is how far a write-back has come, as one worker sees it.
// A crash loses it; TxnResume gives it back from the journal.
type TxnState uint8

// The states. From TxnCommitted on, the worker has nothing more to do.
const (
	TxnNew            TxnState = iota
	TxnPrepared                // space is reserved and both contents are staged
	TxnBegun                   // journaled: from here on the folder may change
	TxnApplied                 // every file was written
	TxnVerified                // and read again
	TxnFailing                 // it cannot go forward, and the journal does not know yet
	TxnRollingBack             // journaled
	TxnRestored                // every file was put back and read again
	TxnStuck                   // some file could not be put back, and the journal does not know yet
	TxnCommitted               // journaled: the folder is wholly new
	TxnRolledBack              // journaled: the folder is wholly old
	TxnRecoveryFailed          // journaled: the folder may be mixed, and a person is told
	TxnRefused                 // never journaled, and the folder never touched
	TxnSuspended               // the journal took no record: the next worker resumes from what it holds
)

// A TxnAction is what a worker does next.
type TxnAction uint8

// The actions. Only TxnApply and TxnRestore change the folder.
const (
	TxnStop   TxnAction = iota
	TxnFenced           // stop, since another worker has taken over
	TxnPrepare
	TxnApply
	TxnVerify
	TxnRestore
	TxnLogBegin
	TxnLogCommitted
	TxnLogRollingBack
	TxnLogRolledBack
	TxnLogRecoveryFailed
)

// TxnNext gives the action for a worker that holds one epoch while the journal is at another, or the same.
func TxnNext(state TxnState, held, current uint64) TxnAction {
	if state >= TxnCommitted {
		return TxnStop
	}
	if CheckEpoch(held, current) != EpochCurrent {
		return TxnFenced
	}
	switch state {
	case TxnNew:
		return TxnPrepare
	case TxnPrepared:
		return TxnLogBegin
	case TxnBegun:
		return TxnApply
	case TxnApplied:
		return TxnVerify
	case TxnVerified:
		return TxnLogCommitted
	case TxnFailing:
		return TxnLogRollingBack
	case TxnRollingBack:
		return TxnRestore
	case TxnRestored:
		return TxnLogRolledBack
	default:
		return TxnLogRecoveryFailed
	}
}

// TxnStep gives the state after the action of TxnNext succeeded or failed.
func TxnStep(state TxnState, succeeded bool) TxnState {
	if succeeded {
		return txnAfterSuccess(state)
	}
	switch state {
	case TxnNew:
		return TxnRefused
	case TxnBegun, TxnApplied:
		return TxnFailing
	case TxnRollingBack:
		return TxnStuck
	case TxnPrepared, TxnVerified, TxnFailing, TxnRestored, TxnStuck:
		return TxnSuspended
	default:
		return state
	}
}

func txnAfterSuccess(state TxnState) TxnState {
	switch state {
	case TxnNew:
		return TxnPrepared
	case TxnPrepared:
		return TxnBegun
	case TxnBegun:
		return TxnApplied
	case TxnApplied:
		return TxnVerified
	case TxnVerified:
		return TxnCommitted
	case TxnFailing:
		return TxnRollingBack
	case TxnRollingBack:
		return TxnRestored
	case TxnRestored:
		return TxnRolledBack
	case TxnStuck:
		return TxnRecoveryFailed
	default:
		return state
	}
}

// TxnResume gives the state in which a new worker takes up a transaction, from the last one journaled.
// A failed recovery is tried again, since a person may have removed its cause.
func TxnResume(journaled TxnState) TxnState {
	if journaled == TxnRecoveryFailed {
		return TxnRollingBack
	}
	return journaled
}

// TxnUnfinished reports whether the folder may be part old and part new, from the last state journaled.
func TxnUnfinished(journaled TxnState) bool {
	return journaled == TxnBegun || journaled == TxnRollingBack || journaled == TxnRecoveryFailed
}
