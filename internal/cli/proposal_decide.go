package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/approvers/roster"
	"github.com/assay-dev/assay/internal/loop/approval"
)

// minDigest is the fewest hex digits that --digest takes.
const minDigest = 16

// decided prints where items stand after a decision.
func (p *printer) decided(book *approval.Book, shown []*approval.Entry) error {
	var entries []*approval.Entry
	for _, e := range shown {
		if now, err := book.Find(e.ID); err == nil {
			entries = append(entries, now)
		}
	}
	return p.items(book, entries, func() {
		for _, e := range entries {
			switch {
			case e.Status == approval.Approved:
				p.linef("%s approved by %s", e.ID, e.By)
			case e.Status == approval.Applied && e.Kind != approval.NoPatch:
				p.linef("%s applied to %s", e.ID, e.File)
			default:
				p.linef("%s %s", e.ID, e.Status)
			}
		}
	})
}

func newProposalApprove(f *proposalFlags) *cobra.Command {
	var digest string
	cmd := &cobra.Command{
		Use:   "approve [DIR] ITEM",
		Short: "Approve one change, as it and its target are now",
		Long: `Approve one change. The approval is void if the item or its target changes.

It is signed with your SSH key, which must be in the allowed-signers file. With no
such file, a confirmation at a terminal serves. Nothing is applied yet.`,
		Example: `  assay proposal approve research/acme AH1
  assay proposal approve research/acme AH1 --key ~/.ssh/id_ed25519`,
		Args: arguments(1, 2, "[DIR] and one ITEM"),
	}
	f.addKey(cmd)
	cmd.Flags().Var(nonEmpty{&digest}, "digest", "approve only if the item's digest starts with `HEX`, as \"show\" printed it")
	return f.onBook(cmd, withItems, func(out *printer, book *approval.Book, entries []*approval.Entry) error {
		e, talk := entries[0], f.interview(cmd)
		defer talk.keys.Close()
		switch {
		case digest != "" && len(digest) < minDigest:
			return usagef("--digest takes at least %d hex digits", minDigest)
		case !strings.HasPrefix(e.Digest, digest):
			return fmt.Errorf("%s has another digest now; look at it again", e.ID)
		}
		if err := errors.Join(approval.RefuseFixer(), book.Approvable(e)); err != nil {
			return err
		}
		by, err := talk.identify(book.Roster)
		if err == nil && talk.in != nil {
			talk.show(func(p *printer) { p.item(e) })
			err = talk.confirm("Approve " + e.ID + "?")
		}
		if err == nil {
			err = book.Approve(cmd.Context(), e, by)
		}
		if err != nil {
			return err
		}
		return out.decided(book, entries)
	})
}

func newProposalReject(f *proposalFlags) *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:     "reject [DIR] ITEM",
		Short:   "Reject one change, and withdraw any approval of it",
		Example: `  assay proposal reject research/acme AH2 --reason "true of this target only"`,
		Args:    arguments(1, 2, "[DIR] and one ITEM"),
	}
	cmd.Flags().StringVar(&reason, "reason", "", "record `TEXT` as the reason")
	return f.onBook(cmd, withItems, func(out *printer, book *approval.Book, entries []*approval.Entry) error {
		if err := book.Reject(cmd.Context(), entries[0], reason); err != nil {
			return err
		}
		return out.decided(book, entries)
	})
}

func newProposalApply(f *proposalFlags) *cobra.Command {
	var all, byHand bool
	cmd := &cobra.Command{
		Use:   "apply [DIR] {ITEM... | --all}",
		Short: "Apply approved changes to the harness",
		Long: `Apply approved changes, record that in the journal, and flip their rows to APPLIED.
Several items, or --all, are a batch, in which no structural edit is applied.`,
		Example: `  assay proposal apply research/acme AH1
  assay proposal apply research/acme --all`,
	}
	cmd.Flags().BoolVar(&all, "all", false, "apply every approved additive item")
	cmd.Flags().BoolVar(&byHand, "by-hand", false, "record that you have made a change that has no patch")
	return f.onBook(cmd, func() bool { return !all }, func(out *printer, book *approval.Book, entries []*approval.Entry) error {
		manner := approval.Alone
		if all || len(entries) > 1 {
			manner = approval.InBatch
		}
		if byHand {
			if manner == approval.InBatch {
				return usagef("--by-hand takes one item")
			}
			manner = approval.ByHand
		}
		if err := book.Tampering(); err != nil {
			return err
		}
		if all {
			entries = slices.DeleteFunc(slices.Clone(book.Entries), func(e *approval.Entry) bool {
				return e.Status != approval.Approved && e.Status != approval.Void
			})
			if len(entries) == 0 && !out.json {
				out.linef("no approved item waits to be applied")
			}
		}
		var applied []*approval.Entry
		var errs error
		for _, e := range entries {
			if err := book.Apply(cmd.Context(), e, manner); err != nil {
				errs = errors.Join(errs, err)
			} else {
				applied = append(applied, e)
			}
		}
		return errors.Join(errs, out.decided(book, applied))
	})
}

func newProposalReview(f *proposalFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "review [DIR]",
		Short:   "Step through the open changes at a terminal",
		Example: `  assay proposal review research/acme`,
		Args:    arguments(0, 1, "at most one DIR"),
	}
	f.addKey(cmd)
	return f.onBook(cmd, withoutItems, func(out *printer, book *approval.Book, _ []*approval.Entry) error {
		r := review{interview: f.interview(cmd), book: book}
		defer r.keys.Close()
		if r.in == nil {
			return errors.New("review needs a terminal; in a script, use show, approve, reject and apply")
		}
		if err := errors.Join(approval.RefuseFixer(), book.Tampering()); err != nil {
			return err
		}
		var errs error
		for _, listed := range slices.Clone(book.Entries) {
			// An earlier item may have changed this one's target.
			e, err := book.Find(listed.ID)
			if err != nil || !e.Status.Open() {
				continue
			}
			if err = r.step(cmd.Context(), e); errors.Is(err, errQuit) {
				break
			}
			if err != nil {
				printError(r.out, err)
				errs = errors.New("not every decision was carried out")
			}
		}
		return errors.Join(errs, out.items(book, book.Entries, func() { out.itemList(book.Entries) }))
	})
}

var errQuit = errors.New("quit")

type review struct {
	*interview
	book *approval.Book
	by   roster.Person // found at the first yes
}

func (r *review) step(ctx context.Context, e *approval.Entry) error {
	r.show(func(p *printer) { p.item(e) })
	defer fmt.Fprintln(r.out)
	approvable := r.book.Approvable(e) == nil
	applicable := approvable && e.Kind != approval.NoPatch
	choices := "[r]eject, [s]kip, [q]uit?"
	if approvable {
		choices = "[a]pprove only, " + choices
	}
	if applicable {
		choices = "[y]es, approve and apply, " + choices
	}
	for {
		switch answer := r.ask(e.ID + ": " + choices); {
		case applicable && (answer == "y" || answer == "yes"):
			if err := r.approve(ctx, e); err != nil {
				return err
			}
			return r.book.Apply(ctx, e, approval.Alone)
		case approvable && (answer == "a" || answer == "approve"):
			return r.approve(ctx, e)
		case answer == "r" || answer == "reject":
			return r.book.Reject(ctx, e, "")
		case answer == "s" || answer == "skip" || answer == "":
			return nil
		case answer == "q" || answer == "quit":
			return errQuit
		}
	}
}

func (r *review) approve(ctx context.Context, e *approval.Entry) (err error) {
	if !r.by.Listed() {
		if r.by, err = r.identify(r.book.Roster); err != nil {
			return err
		}
	}
	return r.book.Approve(ctx, e, r.by)
}
