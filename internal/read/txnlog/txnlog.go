// Package txnlog reads the records of write-backs from a folder's journal. It writes nothing.
package txnlog

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// Where a folder keeps the loop's state.
const (
	StateDir    = ".assay/loop"
	JournalFile = StateDir + "/journal.jsonl"
)

// Format is the version of the records and of the files in StateDir.
const Format = 1

// ErrNewer means that the state has a later Format.
var ErrNewer = errors.New("the loop's state was written by a newer assay: upgrade")

// Fields are the members of every record of a transaction.
type Fields struct {
	Format int    `json:"format"`
	Txn    int    `json:"txn"`              // counts from 1
	Plan   string `json:"plan"`             // the digest of the list of changes
	Undoes int    `json:"undoes,omitempty"` // the transaction that this one reverses
}

// A Transaction is one write-back and the last state journaled for it.
type Transaction struct {
	Fields
	State kernel.TxnState
}

const kindPrefix = "txn/"

var kinds = [...]string{
	kernel.TxnBegun:          kindPrefix + "begun",
	kernel.TxnRollingBack:    kindPrefix + "rolling-back",
	kernel.TxnCommitted:      kindPrefix + "committed",
	kernel.TxnRolledBack:     kindPrefix + "rolled-back",
	kernel.TxnRecoveryFailed: kindPrefix + "recovery-failed",
}

// Entry gives the record that journals the transaction's state.
func (t Transaction) Entry() journal.Entry {
	return journal.Entry{Kind: kinds[t.State], Fields: t.Fields}
}

// A History is what a journal says of a folder's transactions.
type History struct {
	Last     Transaction   // zero if there was none
	Undoable []Transaction // committed and not undone, oldest first

	read journal.Position
}

// Unfinished reports whether the folder may be part old and part new.
func (h *History) Unfinished() bool { return kernel.TxnUnfinished(h.Last.State) }

// CatchUp reads the records that were added since the last call.
func (h *History) CatchUp(ctx context.Context, log journal.Log) error {
	_, err := log.Read(ctx, h.read, func(record journal.Record) error {
		if strings.HasPrefix(record.Kind, kindPrefix) {
			if err := h.add(record); err != nil {
				return err
			}
		}
		h.read = record.Position
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) && h.read.Seq == 0 {
		return nil
	}
	return err
}

func (h *History) add(record journal.Record) error {
	var t Transaction
	if err := json.Unmarshal(record.Line, &t.Fields, jsonopt.Classic); err != nil {
		return fmt.Errorf("record %d: %w", record.Seq, err)
	}
	state := slices.Index(kinds[:], record.Kind)
	if t.Format > Format || state < 0 {
		return ErrNewer
	}
	t.State = kernel.TxnState(state)
	h.Last = t
	switch {
	case t.State != kernel.TxnCommitted:
	case t.Undoes == 0:
		h.Undoable = append(h.Undoable, t)
	default:
		h.Undoable = slices.DeleteFunc(h.Undoable, func(done Transaction) bool { return done.Txn == t.Undoes })
	}
	return nil
}

// HasJournal reports whether a folder has a journal that is reached through no link.
func HasJournal(dir string) bool {
	for _, name := range []string{".assay", StateDir} {
		if info, err := os.Lstat(filepath.Join(dir, name)); err != nil || !info.IsDir() {
			return false
		}
	}
	info, err := os.Lstat(filepath.Join(dir, JournalFile))
	return err == nil && info.Mode().IsRegular()
}

// Read gives a folder's history, which is empty if no loop has run there.
func Read(dir string) (History, error) {
	var history History
	if !HasJournal(dir) {
		return history, nil
	}
	log := journal.OpenFile(filepath.Join(dir, JournalFile), journal.Options{})
	err := history.CatchUp(context.Background(), log)
	return history, errors.Join(err, log.Close())
}

// RecoverCommand is the command that ends a folder's unfinished transaction.
func RecoverCommand(dir string) string {
	if strings.HasPrefix(dir, "-") {
		dir = "./" + dir
	}
	if strings.ContainsAny(filepath.ToSlash(dir), " \t\n\\'\"`$&|;<>()[]{}*?!#~") {
		dir = "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	}
	return "assay loop --recover " + dir
}
