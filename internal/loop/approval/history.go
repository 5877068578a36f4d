package approval

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// JournalFile holds a folder's items and the decisions on them.
const JournalFile = ".assay/proposals.jsonl"

// format is the version of the records. Within one, members are only ever added.
const format = 1

// The kinds of record. An item's text is the Item as JSON, so that it can be erased.
const (
	kindItem      = "proposal/item"
	kindApproved  = "proposal/approved"
	kindRejected  = "proposal/rejected"
	kindApplying  = "proposal/applying" // written before the target is touched
	kindApplied   = "proposal/applied"
	kindAbandoned = "proposal/abandoned"
)

// An event is what a record says of an item.
type event struct {
	Format    int    `json:"format"`
	ID        string `json:"id"`
	Item      string `json:"item,omitempty"`   // its digest
	Target    string `json:"target,omitempty"` // from the root
	Before    string `json:"before,omitempty"` // the target's digest
	After     string `json:"after,omitempty"`
	By        string `json:"by,omitempty"`
	Signature string `json:"signature,omitempty"`
	Reason    string `json:"reason,omitempty"`
	ByHand    bool   `json:"by_hand,omitzero"`
}

type record struct {
	event
	Kind string `json:"kind"`
	Time string `json:"time"`
	Text string `json:"text"`

	follows string // the hash of the record before it
}

// A history is a folder's journal, read.
type history struct {
	path      string
	tip       journal.Position
	items     []Item
	numbered  int // erased items included
	decisions map[string][]record
	signed    bool  // some approval has a signature
	broken    error // why nothing after tip can be trusted
}

func readHistory(ctx context.Context, dir string) (*history, error) {
	h := &history{path: filepath.Join(dir, filepath.FromSlash(JournalFile)), decisions: map[string][]record{}}
	for _, name := range []string{filepath.Dir(h.path), h.path} {
		if info, err := os.Lstat(name); err == nil && fspath.IsSpecial(info) {
			return nil, fmt.Errorf("%s is a symlink or special file, and assay keeps no state behind one", name)
		}
	}
	log := journal.OpenFile(h.path, journal.Options{})
	defer func() { _ = log.Close() }()
	_, err := log.Read(ctx, journal.Position{}, h.add)
	switch {
	case errors.Is(err, journal.ErrBroken):
		h.broken = fmt.Errorf("%s was altered (%w); restore it, or move it away and approve again", h.path, err)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w", h.path, err)
	}
	return h, nil
}

func (h *history) add(line journal.Record) error {
	r := record{follows: h.tip.Hash}
	h.tip = line.Position
	if line.Kind == journal.KindErase || line.Kind == journal.KindFence {
		return nil
	}
	if err := json.Unmarshal(line.Line, &r); err != nil {
		return fmt.Errorf("record %d is not a proposal's", line.Seq)
	}
	if r.Format > format {
		return journal.ErrNewer
	}
	if r.Kind != kindItem {
		h.decisions[r.ID] = append(h.decisions[r.ID], r)
		h.signed = h.signed || r.Signature != ""
		return nil
	}
	if h.numbered++; !line.Erased {
		var item Item
		if err := json.Unmarshal([]byte(r.Text), &item); err != nil {
			return fmt.Errorf("record %d holds no item", line.Seq)
		}
		h.items = append(h.items, item)
	}
	return nil
}

// append adds records, unless another writer has come between them and what was read.
func (h *history) append(ctx context.Context, entries ...journal.Entry) error {
	if h.broken != nil || len(entries) == 0 {
		return h.broken
	}
	log := journal.OpenFile(h.path, journal.Options{})
	defer func() { _ = log.Close() }()
	records, err := log.Append(ctx, max(h.tip.Epoch, journal.FirstEpoch), func(tx *journal.Tx) error {
		if tx.Tip().Seq != h.tip.Seq {
			return errors.New("another command wrote to it meanwhile; try again")
		}
		return tx.AddAll(entries)
	})
	if err != nil {
		return fmt.Errorf("%s was not written: %w", h.path, err)
	}
	for _, r := range records {
		err = errors.Join(err, h.add(r))
	}
	return err
}

func (h *history) record(ctx context.Context, kind string, e event) error {
	e.Format = format
	return h.append(ctx, journal.Entry{Kind: kind, Fields: e})
}

// last gives the latest record of one of the kinds about an item, or nil.
func (h *history) last(id string, kinds ...string) *record {
	for _, r := range slices.Backward(h.decisions[id]) {
		if slices.Contains(kinds, r.Kind) {
			return &r
		}
	}
	return nil
}
