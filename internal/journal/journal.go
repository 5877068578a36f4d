// Package journal is an append-only, hash-chained log, on a file or in PostgreSQL.
// A record is one line of JSON in a fixed byte layout (docs/reference/journal.md):
//
//	{"v":1,"seq":N,"epoch":E,"more":K,"time":"…","prev":"HEX",["sha":"HEX",]CONTENT,"hash":"HEX"[TAIL]}
//
// CONTENT is "kind", the caller's members and, in a record with text, "digest".
// TAIL is ,"salt":"HEX","text":"…" and is what erasure drops. By SHA-256, hash
// covers the bytes before ,"hash": while sha covers CONTENT and digest covers TAIL.
package journal

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"io"
	"time"

	"github.com/assay-dev/assay/internal/kernel"
)

// Version is the format that this package reads and writes.
const Version = 1

// FirstEpoch is the epoch of a log that has never been fenced.
const FirstEpoch = kernel.FirstEpoch

// MaxLine is the most bytes that one record may take.
const MaxLine = 256 << 20

// Patience is how long a call waits for a lock.
const Patience = 30 * time.Second

// The journal's own kinds of record. Neither has a sha or text.
const (
	KindFence = "fence" // starts an epoch; has "reason"
	KindErase = "erase" // has "target", the sha whose text was dropped, and "reason"
)

// Errors to look for with errors.Is. A log that does not exist gives fs.ErrNotExist.
var (
	ErrStaleEpoch = errors.New("this writer's epoch is not the log's")
	ErrBroken     = errors.New("the log's chain is broken")
	ErrNewer      = errors.New("the log was written by a newer assay")
	ErrDiverged   = errors.New("the log does not hold the expected record")
	ErrNoRecord   = errors.New("no record has that sha")
	// ErrInDoubt means that a batch may be in the log, whole, but is not known to be durable.
	ErrInDoubt = errors.New("the write was not confirmed, and is either wholly in the log or not at all")
)

// A Log is safe for use by many goroutines and processes. Opening one touches
// nothing; the first write creates it. Tip, Read and Stream neither lock nor write.
type Log interface {
	// Name is the path, or the URL without credentials, for messages.
	Name() string
	// Tip gives the last record's position. A log that does not exist has Seq 0 and FirstEpoch.
	Tip(ctx context.Context) (Position, error)
	// Append runs build under the writers' lock and writes what it added, all or nothing.
	// On return these records and all before them are durable, even if it added none.
	// A stale epoch, a broken tip or an error from build leaves the log as it was.
	Append(ctx context.Context, epoch uint64, build func(*Tx) error) ([]Record, error)
	// Fence starts a new epoch, after which writers that hold an older one are refused.
	Fence(ctx context.Context, reason string) (Position, error)
	// Erase is an Append that calls Tx.Erase.
	Erase(ctx context.Context, epoch uint64, reason string, shas ...string) ([]Record, error)
	// Read verifies and visits the records after a position, at a cost that depends on
	// their number alone, and gives the position reached. The zero Position is the start.
	// A record's Line is valid during the call only. The error is ErrDiverged if the log
	// does not hold the position, and a *Break at a break.
	Read(ctx context.Context, after Position, visit func(Record) error) (Position, error)
	// Stream gives the log's bytes at one moment, unverified, without any torn tail.
	Stream(ctx context.Context) (*Stream, error)
	// Import verifies the log in source and makes this one equal to it, all or nothing.
	// This log must be empty or an earlier state of that one; otherwise ErrDiverged.
	Import(ctx context.Context, source io.Reader) (Position, error)
	Close() error
}

// Options are the seams for tests. The zero value is for production.
type Options struct {
	// Fault, if set, is asked before each step that locks, writes, syncs, renames or commits,
	// and its error stands for the step's. A failed "write" leaves half its bytes, as a full disk may.
	Fault func(step string) error
	// Patience, if set, stands for the package's.
	Patience time.Duration
}

func (o Options) patience() time.Duration { return cmp.Or(o.Patience, Patience) }

func (o Options) do(step string, call func() error) error {
	if o.Fault != nil {
		if err := o.Fault(step); err != nil {
			return err
		}
	}
	return call()
}

// A Position names a record, and so all before it. It is the same on every back end
// and survives erasure. Seq and Hash identify it: Epoch need not be stored.
type Position struct {
	Seq   uint64 `json:"seq"` // from 1; 0 is the start of a log
	Epoch uint64 `json:"epoch"`
	Hash  string `json:"hash"` // in hex; empty at the start
}

func positionOf(tip kernel.Tip) Position {
	if tip.Seq == 0 {
		return Position{Epoch: FirstEpoch}
	}
	return Position{Seq: tip.Seq, Epoch: tip.Epoch, Hash: hex.EncodeToString(tip.Hash[:])}
}

// An Entry is a record to be written.
type Entry struct {
	Kind string // lower-case letters, digits and . - _ /
	// Fields is nil or a struct with JSON tags. It may not use the journal's names (v, seq, epoch,
	// more, time, prev, sha, kind, digest, salt, text), nor "hash" at any depth. It cannot be erased.
	Fields any
	// Text is erasable, and must be UTF-8. A record has a sha if it has text.
	Text string
	// HasText gives the record a sha and a text even when Text is empty.
	HasText bool
}

// A Record is a line of a log.
type Record struct {
	Position
	More   uint64 // records that follow in the same batch
	Kind   string
	Sha    string // empty in a record that never had text
	Erased bool   // it had text
	Line   []byte // JSON, with no line ending
}

// A Stream is a log's bytes, to be closed after use.
type Stream struct {
	io.ReadCloser
	Torn []byte // what follows the log: an append that is under way or was cut short
}
