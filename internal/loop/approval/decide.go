package approval

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/approvers"
	"github.com/assay-dev/assay/internal/approvers/roster"
	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/mask"
)

// RefuseFixer is an error in a process that a fixer started.
func RefuseFixer() error {
	if fixer.Nested() {
		return errors.New("this is a fixer's process, and a proposer can never approve, reject or apply")
	}
	return nil
}

// statement is what an approver signs. It names the record before it, so that it cannot be replayed after a rejection.
func statement(e event, follows string) string {
	return fmt.Sprintf("assay approval 1\nid %q\nitem %s\ntarget %q\nbefore %s\nfollows %s\n", e.ID, e.Item, e.Target, e.Before, follows)
}

// check asks the kernel whether an approval covers an item as it is now.
func (e *Entry) check(approval event, by roster.Person, authentic bool) kernel.ApprovalVerdict {
	sum := func(parts ...string) kernel.Digest { return sha256.Sum256([]byte(digestOf(parts...))) }
	return kernel.CheckApproval(
		kernel.Approval{Authentic: authentic, Listed: by.Listed(), Approver: by.IdentityBeside(e.item.Proposer),
			Item: sum(approval.Item), Target: sum(approval.Target, approval.Before)},
		kernel.Proposed{Proposer: approvers.Identity(e.item.Proposer), Item: sum(e.Digest), Target: sum(e.target.path, e.target.digest)})
}

func whyVoid(verdict kernel.ApprovalVerdict, by roster.Person) string {
	switch verdict {
	case kernel.ApprovalForged:
		return "the approval has no valid signature"
	case kernel.ApprovalUnlisted:
		return by.String() + " is not an approver"
	case kernel.ApprovalByProposer:
		return by.String() + " proposed it, and a proposer can never approve"
	case kernel.ApprovalItemChanged:
		return "the item changed after it was approved"
	case kernel.ApprovalTargetChanged:
		return "the target changed after the item was approved"
	case kernel.ApprovalHolds:
	}
	return ""
}

// standing works out an item's status from the journal alone.
func (b *Book) standing(e *Entry) {
	id := e.item.ID
	if e.Status = b.history.settled(id, e.Digest); e.Status == Proposed && b.history.settled(id, e.item.digest()) == Applied {
		e.Status = Applied // editing the row does not take the change back
	}
	if begun := b.begun(id); begun != nil && b.readTarget(begun.Target).digest == begun.After {
		e.Status = Applied
	}
	last := b.history.last(id, kindApproved, kindRejected, kindApplied)
	switch {
	case last == nil:
	case !e.Status.Open():
		e.By, e.Reason = last.By, last.Reason
	case last.Kind != kindApproved:
		e.note("it has changed since it was " + strings.TrimPrefix(last.Kind, "proposal/"))
	case b.history.broken != nil:
		e.Status, e.Reason = Void, "the journal was altered"
	default:
		by, authentic := b.Roster.Verify(statement(last.event, last.follows), last.Signature)
		if verdict := e.check(last.event, by, authentic); verdict == kernel.ApprovalHolds {
			e.Status, e.By = Approved, by.String()
		} else {
			e.Status, e.Reason = Void, whyVoid(verdict, by)
		}
	}
}

// Approvable says why nobody can approve an item, or is nil.
func (b *Book) Approvable(e *Entry) error {
	if e.Status == Applied {
		return fmt.Errorf("%s is applied already", e.ID)
	}
	return b.admit(e, false, true)
}

// Approve records a person's yes to an item as they were shown it.
func (b *Book) Approve(ctx context.Context, shown *Entry, by roster.Person) error {
	return b.update(ctx, shown, func(e *Entry) error {
		if e.Digest != shown.Digest || e.target.path != shown.target.path || e.TargetDigest != shown.TargetDigest {
			return fmt.Errorf("%s or its target changed while it was shown; look at it again", e.ID)
		}
		if err := b.Approvable(e); err != nil {
			return err
		}
		approval := event{ID: e.item.ID, Item: e.Digest, Target: e.target.path, Before: e.target.digest, By: by.String()}
		if verdict := e.check(approval, by, true); verdict != kernel.ApprovalHolds {
			return fmt.Errorf("%s: %s", e.ID, whyVoid(verdict, by))
		}
		var err error
		if approval.Signature, err = by.Sign(statement(approval, b.history.tip.Hash)); err != nil {
			return err
		}
		return b.history.record(ctx, kindApproved, approval)
	})
}

// Reject records a no, which withdraws any approval. It needs no signature, since it lets nothing happen.
func (b *Book) Reject(ctx context.Context, shown *Entry, reason string) error {
	return b.update(ctx, shown, func(e *Entry) error {
		if e.Status == Applied {
			return fmt.Errorf("%s is applied already", e.ID)
		}
		return b.history.record(ctx, kindRejected, event{ID: e.item.ID, Item: e.Digest, Reason: mask.Redact(strings.ToValidUTF8(reason, "\ufffd"))})
	})
}
