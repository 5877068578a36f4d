/* A worker, as internal/loop/txn is one. Each inline is one step, and is named after the Go that it stands for.
   An accident or the other worker can come between any two steps. */

#define my w[me]
#define other w[1 - me]
#define Current (CheckEpoch(my.held, epoch) == EpochCurrent)
#define Target (my.action == TxnRestore -> 1 - my.to : my.to)

/* Open and takeOver. The folder's lock keeps a second worker out, unless a fault lets it in. */
#define MayOpen (!my.at && !locked && epoch < LAST_EPOCH && (Open(last) || last.txn < TRANSACTIONS) && \
	(other.at -> faults > 0 : me == 0))

inline takeOver() {
	faults = faults - (other.at != 0);
	epoch++; my.held = epoch; my.at = Fencing
}

inline syncFence() {
	if
	:: copy(durable, last); my.at = Recovering
	:: fault(); end(me)
	fi
}

inline recover() {
	if
	:: !TxnUnfinished(last.state) -> my.at = Tidying
	:: TxnUnfinished(last.state) && (stored & (1 << last.txn)) ->
		my.state = TxnResume(last.state); my.txn = last.txn; my.to = last.to; my.at = Deciding
	:: else -> end(me)
	fi
}

inline transact() {
	if
	:: !my.fenced && !TxnUnfinished(last.state) && last.txn < TRANSACTIONS ->
		my.state = TxnNew; my.txn = last.txn + 1;
		my.to = (last.state == TxnCommitted -> 1 - last.to : last.to);
		my.at = Deciding
	:: else -> end(me)
	fi
}

/* The top of the loop in drive. The epoch is read without the lock, so it can be stale by the next step. */
inline drive() {
	my.action = TxnNext(my.state, my.held, epoch);
	if
	:: my.action == TxnStop || my.action == TxnFenced -> my.fenced = my.action == TxnFenced; forget(me); my.at = Tidying
	:: my.action == TxnPrepare || my.action == TxnApply || my.action == TxnRestore -> my.at = Locking
	:: my.action == TxnVerify -> my.at = Verifying
	:: else -> my.at = Appending
	fi
}

/* The journal could not be read. */
inline giveUp() { faults--; forget(me); my.at = Tidying }

/* The bottom of that loop. */
inline performed(succeeded) {
	my.restoreFailed = (my.action == TxnRestore || my.action == TxnApply -> my.action == TxnRestore && !(succeeded) : my.restoreFailed);
	my.state = TxnStep(my.state, succeeded);
	locked = locked && my.at != Moving;
	my.action = 0; my.file = 0; my.retried = false; my.at = Deciding
}

/* Workspace.fenced, with prepare as one step since it leaves the folder alone. */
inline lockAndCheck() {
	if
	:: !Current -> performed(false)
	:: Current && my.action == TxnPrepare ->
		stored = stored | (1 << my.txn); observe(StoreWritten);
		if
		:: performed(true)
		:: fault(); performed(false)
		fi
	:: Current && my.action != TxnPrepare -> locked = true; my.at = Moving
	fi
}

/* move.run: a rename for each file that needs one, and then the sync. A restore reads the files again under the same lock. */
inline move() {
	if
	:: my.file < FILES && Content(my.file) == Target -> my.file++
	:: my.file < FILES && Content(my.file) != Target ->
		folder = folder ^ (1 << my.file); unsynced = unsynced | (1 << my.file);
		observe(FileWritten); my.file++
	:: my.file == FILES ->
		unsynced = 0;
		if
		:: performed(my.action == TxnApply || folder == Folder(Target))
		:: fault(); performed(false)
		fi
	:: fault(); performed(false)
	fi
}

/* move.verify after an apply, which holds no lock. */
inline verify() {
	if
	:: my.file < FILES && Content(my.file) == my.to -> my.file++
	:: my.file < FILES && Content(my.file) != my.to -> performed(false)
	:: my.file == FILES -> performed(true)
	:: fault(); performed(false)
	fi
}

/* transaction.journal, up to the write. Readers see a record before it is durable. */
inline appendRecord() {
	if
	:: !Current -> performed(false)
	:: Current && last.txn == my.txn && last.state == TxnStep(my.state, true) -> my.at = Syncing
	:: Current && !(last.txn == my.txn && last.state == TxnStep(my.state, true)) ->
		if /* the system may have written out the record before */
		:: copy(durable, last)
		:: skip
		fi;
		abandoned = abandoned || (Open(last) && last.txn != my.txn);
		last.state = TxnStep(my.state, true); last.txn = my.txn; last.to = my.to;
		observe(RecordWritten); my.at = Syncing
	:: fault(); performed(false)
	fi
}

/* The rest of it. A write in doubt is tried once more. */
inline syncRecord() {
	if
	:: copy(durable, last); performed(true)
	:: fault();
		if
		:: my.retried -> performed(false)
		:: else -> my.retried = true; my.at = Appending
		fi
	fi
}

/* Workspace.tidy, which runs at Open and Close. Here it may also run between two transactions, and keeps nothing for undo. */
inline tidy() {
	if
	:: !TxnUnfinished(last.state) -> my.at = Confirming
	:: my.at = Starting
	fi
}

/* It first makes the journal durable, */
inline confirm() {
	if
	:: Current -> copy(durable, last); my.at = Removing
	:: !Current -> my.at = Starting
	:: fault(); my.at = Starting
	fi
}

/* and only then removes what recovery would need. */
inline removeStored() {
	if
	:: Current -> stored = 0; observe(StoreWritten)
	:: else
	fi;
	my.at = Starting
}

#define Step(guard, body) atomic { guard -> changed = 0; actor = 0; body }

active [2] proctype worker() {
	bit me = _pid % 2;
	do
	:: Step(MayOpen, takeOver())
	:: Step(my.at == Fencing, syncFence())
	:: Step(my.at == Recovering, recover())
	:: Step(my.at == Starting, transact())
	:: Step(my.at == Deciding, drive())
	:: Step(my.at == Deciding && faults > 0, giveUp())
	:: Step(my.at == Locking && !locked, lockAndCheck())
	:: Step(my.at == Moving, move())
	:: Step(my.at == Verifying, verify())
	:: Step(my.at == Appending && !locked, appendRecord())
	:: Step(my.at == Syncing && !locked, syncRecord())
	:: Step(my.at == Tidying, tidy())
	:: Step(my.at == Confirming && !locked, confirm())
	:: Step(my.at == Removing && !locked, removeStored())
	od
}
