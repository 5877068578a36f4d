package approval

import (
	"context"
	"errors"
	"fmt"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/loop/txn"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/interrupt"
)

// A Manner is how an item is applied.
type Manner int

// The manners.
const (
	Alone   Manner = iota
	InBatch        // with other items
	ByHand         // a person has made a change that has no patch
)

// admit puts an item to the policy, and words a refusal.
func (b *Book) admit(e *Entry, inBatch, approved bool) error {
	action := kernel.Action{
		EditsHarness: true,
		OutOfBounds:  e.Kind != NoPatch && e.target.forbidden != nil,
		Tampered:     b.history.broken != nil,
		Structural:   e.flagged || e.Kind != Additive,
		Irreversible: e.Kind != Additive, // assay keeps no copy of what is removed
		InBatch:      inBatch,
	}
	ruling := kernel.Decide(action)
	switch proceed := kernel.MayProceed(ruling, approved); {
	case !proceed && action.Tampered:
		return b.history.broken
	case e.Problem != "":
		return fmt.Errorf("%s: %s", e.ID, e.Problem)
	case proceed:
		return nil
	case ruling == kernel.RulingReject && e.Kind == NoPatch:
		return fmt.Errorf("%s has no patch, so no batch can apply it", e.ID)
	case ruling == kernel.RulingReject:
		return fmt.Errorf("%s is structural, and is never applied in a batch: apply it alone", e.ID)
	case e.Status == Void:
		return fmt.Errorf("%s: its approval is void: %s", e.ID, e.Reason)
	case e.Status == Rejected:
		return fmt.Errorf("%s was rejected", e.ID)
	}
	return fmt.Errorf("%s is not approved", e.ID)
}

// Apply makes an approved change. The intent is journaled before the target is replaced, so a crash leaves it wholly old or wholly new.
func (b *Book) Apply(ctx context.Context, shown *Entry, manner Manner) error {
	return b.update(ctx, shown, func(e *Entry) error {
		if e.Status == Applied {
			return nil
		}
		if err := b.admit(e, manner == InBatch, e.Status == Approved); err != nil {
			return err
		}
		change := event{ID: e.item.ID, Item: e.Digest, Target: e.target.path, Before: e.target.digest, By: e.By}
		switch {
		case manner == ByHand && e.Kind == NoPatch:
			change.ByHand = true
			return b.history.record(ctx, kindApplied, change)
		case manner == ByHand:
			return fmt.Errorf("%s has a patch: apply it without --by-hand", e.ID)
		case e.Kind == NoPatch:
			return fmt.Errorf("%s has no patch: make the change yourself, approve the result, and apply it with --by-hand", e.ID)
		}
		change.After = digest.Hex(e.next)
		if err := b.history.record(ctx, kindApplying, change); err != nil {
			return err
		}
		err := b.write(e)
		if err != nil {
			err = fmt.Errorf("%s: %s was not written: %w", e.ID, e.File, err)
		}
		return errors.Join(err, b.conclude(ctx, change))
	})
}

func (b *Book) write(e *Entry) error {
	if now := b.readTarget(e.target.path); now.forbidden != nil || now.digest != e.target.digest {
		return errors.New("it changed meanwhile")
	}
	file := atomicfile.In(b.root.Dir(), e.target.path)
	file.Fault = b.fault
	var was []byte
	if e.target.file != nil {
		was = e.target.file.Raw()
	}
	if err := file.Edit(was, e.next); err != nil {
		return err
	}
	if b.readTarget(e.target.path).digest != digest.Hex(e.next) {
		return errors.New("it reads back differently")
	}
	return nil
}

// begun gives the record of a change that was begun and not concluded, or nil.
func (b *Book) begun(id string) *record {
	if last := b.history.last(id, kindApplying, kindApplied, kindAbandoned); last != nil && last.Kind == kindApplying {
		return last
	}
	return nil
}

// conclude records how a change ended, going by what the target holds.
func (b *Book) conclude(ctx context.Context, change event) error {
	if b.readTarget(change.Target).digest == change.After {
		return b.history.record(ctx, kindApplied, change)
	}
	return b.history.record(ctx, kindAbandoned, change)
}

// update acts on an item under the folder's lock, from a fresh reading. It first
// concludes what a crash left open, and at the end brings the document up to date.
func (b *Book) update(ctx context.Context, shown *Entry, act func(*Entry) error) error {
	if err := RefuseFixer(); err != nil {
		return err
	}
	defer interrupt.Hold()()
	workspace, err := txn.Open(b.dir, txn.Options{})
	if err != nil {
		return err
	}
	defer func() { _ = workspace.Close() }() // it only lets go of the lock
	if err := b.read(ctx); err != nil {
		return err
	}
	for _, e := range b.Entries {
		if begun := b.begun(e.item.ID); begun != nil {
			if err := b.conclude(ctx, begun.event); err != nil {
				return err
			}
		}
	}
	e, err := b.Find(shown.item.ID)
	if err == nil {
		err = act(e)
	}
	if err == nil {
		err = b.read(ctx)
	}
	if err == nil {
		err = b.flip()
	}
	return err
}
