// Package kernel holds the decisions that are meant to be proved. Each is a pure
// function with no loop, over bools, integers, small structs and fixed arrays,
// so that it translates to a solver's formula as it stands.
//
//assay:deterministic
package kernel

// A Digest is a SHA-256 value.
type Digest [32]byte

// FirstEpoch is the epoch of a log that has never been fenced.
const FirstEpoch = 1

// A Tip is all that the next record must know of a chain.
// An empty chain's is Tip{Epoch: FirstEpoch}.
type Tip struct {
	Seq   uint64
	Epoch uint64
	More  uint64 // records still owed to an open batch
	Hash  Digest
}

// A Link is what one record says of its place in a chain.
type Link struct {
	Seq      uint64
	Epoch    uint64
	More     uint64
	Fence    bool // the record starts a new epoch
	Prev     Digest
	Hash     Digest // as stated in the record
	Computed Digest // from the record's bytes
}

// A LinkVerdict is LinkHolds, or the first reason why a link does not.
type LinkVerdict uint8

// The verdicts, in the order in which they are tried.
const (
	LinkHolds LinkVerdict = iota
	LinkAltered
	LinkOutOfOrder
	LinkForked
	LinkWrongEpoch
	LinkBatchCut
)

// CheckLink decides whether a record may follow the tip.
func CheckLink(tip Tip, link Link) LinkVerdict {
	if link.Hash != link.Computed {
		return LinkAltered
	}
	if link.Seq == 0 || link.Seq-1 != tip.Seq {
		return LinkOutOfOrder
	}
	if link.Prev != tip.Hash {
		return LinkForked
	}
	if link.Fence && (link.Epoch == 0 || link.Epoch-1 != tip.Epoch) {
		return LinkWrongEpoch
	}
	if !link.Fence && link.Epoch != tip.Epoch {
		return LinkWrongEpoch
	}
	if tip.More != 0 && link.More != tip.More-1 {
		return LinkBatchCut
	}
	return LinkHolds
}

// NextLink places a new record after the tip. The hashes of the record itself
// are left for the writer, who has its bytes.
func NextLink(tip Tip, more uint64, fence bool) Link {
	epoch := tip.Epoch
	if fence {
		epoch++
	}
	return Link{Seq: tip.Seq + 1, Epoch: epoch, More: more, Fence: fence, Prev: tip.Hash}
}

// Advance gives the tip after a link that holds.
func Advance(link Link) Tip {
	return Tip{Seq: link.Seq, Epoch: link.Epoch, More: link.More, Hash: link.Hash}
}

// An EpochVerdict says whether a writer may append.
type EpochVerdict uint8

// Only EpochCurrent may append.
const (
	EpochCurrent  EpochVerdict = iota
	EpochStale                 // the log has been fenced since
	EpochUnissued              // the log never reached it: another log, or one rolled back
)

// CheckEpoch compares the epoch that a writer holds with the log's.
func CheckEpoch(held, current uint64) EpochVerdict {
	if held < current {
		return EpochStale
	}
	if held > current {
		return EpochUnissued
	}
	return EpochCurrent
}
