package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/loop/account"
	"github.com/assay-dev/assay/internal/loop/approval"
	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/loop/measure"
	"github.com/assay-dev/assay/internal/loop/txn"
)

// play runs one round from the current version, and writes what happened in row.
// The built-in fixes take the round if they have anything to do, so that no fixer is paid for what is mechanical.
func (l *loop) play(ctx context.Context, row *account.Round) (kernel.RoundResult, error) {
	if result, err := l.playBuiltIn(ctx, row); result != kernel.RoundIdle || l.Fixer == nil {
		return result, err
	}
	if err := l.folder.Checkout(l.current().files, l.copyDir); err != nil {
		return kernel.RoundFailed, err
	}
	switch ending, err := l.runFixer(ctx, row); {
	case ending == kernel.FixerStopped && err == nil:
		return kernel.RoundInterrupted, nil
	case ending != kernel.FixerFinished || err != nil:
		return kernel.RoundFailed, err
	}
	notes, err := fixer.TakeNotes(l.copyDir)
	if err != nil {
		return kernel.RoundFailed, err
	}
	files, err := l.folder.Snapshot(l.copyDir)
	if err != nil {
		return kernel.RoundFailed, err
	}
	result, err := l.review(ctx, row, files, measure.Round{Withdrawals: withdrawals(l.current(), notes)})
	if result == kernel.RoundRejected {
		if first, again := l.rejected[files.ID]; again {
			result, row.Reasons = kernel.RoundIdle, []string{fmt.Sprintf("it did again what was rejected in round %d", first)}
		}
		l.rejected[files.ID] = row.Number
	} else {
		l.suggest(notes.Suggestions)
	}
	row.Notes = append(row.Notes, notes.Problems...)
	l.feedback = slices.Concat(row.Reasons, row.Dropped, row.Notes)
	return result, err
}

// playBuiltIn mends each version once. It is idle if there is nothing to mend.
func (l *loop) playBuiltIn(ctx context.Context, row *account.Round) (kernel.RoundResult, error) {
	before := l.current().files
	if l.mended[before.ID] {
		return kernel.RoundIdle, nil
	}
	l.mended[before.ID] = true
	err := l.folder.Checkout(before, l.copyDir)
	if err == nil {
		err = l.mend(row)
	}
	if err != nil {
		return kernel.RoundFailed, err
	}
	if row.Fixes == nil {
		return kernel.RoundIdle, nil
	}
	files, err := l.folder.Snapshot(l.copyDir)
	if err != nil {
		return kernel.RoundFailed, err
	}
	return l.review(ctx, row, files, measure.Round{BuiltIn: true})
}

// A trial is what a round left, or a part of that, with the review of it.
type trial struct {
	version   // with no Measurement if it could not be measured
	changes   []measure.Change
	review    measure.Review
	knowledge measure.Knowledge
	reasons   []string // why it may not be kept; nil if it may
}

// examine measures some files, and reviews them as the work of a round.
func (l *loop) examine(files *txn.Version, round measure.Round) (t *trial, err error) {
	before := l.current()
	t = &trial{version: version{files: files}}
	if t.changes, err = l.contents(before.files, files, txn.Diff(before.files, files)); err != nil {
		return nil, err
	}
	switch after, err := l.measure(files); {
	case err != nil:
		t.reasons = []string{"its version cannot be measured: " + err.Error()}
	case (after.Run == nil) != (before.Run == nil):
		t.reasons = []string{"it changed whether the folder is a research run"}
	default:
		round.Changes = t.changes
		t.review, t.knowledge = measure.Judge(before.Measurement, after, round)
		if t.Measurement, t.reasons = after, asText(t.review.Reasons); t.review.Learnt {
			t.Measurement = after.With(t.knowledge)
		}
	}
	return t, nil
}

// review measures what a round left, and keeps all of it that does not cheat.
func (l *loop) review(ctx context.Context, row *account.Round, files *txn.Version, round measure.Round) (kernel.RoundResult, error) {
	before := l.current().files
	diff := txn.Diff(before, files)
	row.Files = changedPaths(diff)
	if _, err := os.Lstat(filepath.Join(l.copyDir, ".assay")); err == nil {
		row.Reasons = []string{".assay: it wrote to assay's own state"}
		return kernel.RoundRejected, nil
	}
	if len(diff) == 0 {
		return kernel.RoundIdle, nil
	}
	whole, err := l.examine(files, round)
	kept := whole
	if err == nil && whole.reasons != nil {
		kept, err = l.sift(ctx, whole, round.Withdrawals)
	}
	if err != nil {
		return kernel.RoundFailed, err
	}
	select {
	case <-ctx.Done():
		// The terminal's signal may have ended git too, and so changed the measurement.
		return kernel.RoundInterrupted, nil
	default:
	}
	if kept == nil {
		row.Reasons = whole.reasons
		return kernel.RoundRejected, nil
	}
	row.Files, row.Dropped = changedPaths(txn.Diff(before, kept.files)), whole.reasons
	if err := l.adopt(ctx, row, kept); err != nil {
		return kernel.RoundFailed, err
	}
	return kernel.RoundKept, nil
}

// adopt makes a trial the current version, and applies what it taught to the earlier ones.
func (l *loop) adopt(ctx context.Context, row *account.Round, t *trial) error {
	row.Notes, row.Retractions, row.Added = asText(t.review.Unearned), asText(t.review.Retractions), t.review.Added
	for _, w := range t.review.Withdrawn {
		row.Withdrawn = append(row.Withdrawn, fmt.Sprintf("%s: %q (%s)", w.Path, w.Claim, cmp.Or(w.Reason, "no reason given")))
	}
	if l.knowledge = t.knowledge; t.review.RulesChanged {
		if err := l.measureAgain(); err != nil {
			return err
		}
	}
	if t.review.Learnt {
		l.rescore()
	}
	l.keep(ctx, &version{Measurement: t.Measurement, files: t.files, round: row.Number})
	return nil
}

func (l *loop) contents(before, after *txn.Version, diff []txn.Change) (changes []measure.Change, err error) {
	read := func(v *txn.Version, name string) []byte {
		data, fault := l.folder.Read(v, name)
		if fault == nil && data == nil {
			return []byte{}
		}
		if !errors.Is(fault, fs.ErrNotExist) {
			err = errors.Join(err, fault)
		}
		return data
	}
	for _, name := range changedPaths(diff) {
		changes = append(changes, measure.Change{Path: name, Before: read(before, name), After: read(after, name)})
	}
	return changes, err
}

// changedPaths leaves out folders.
func changedPaths(diff []txn.Change) (paths []string) {
	for _, c := range diff {
		if isFile := func(e txn.Entry) bool { return e.Kind == txn.File || e.Kind == txn.Link }; isFile(c.Old) || isFile(c.New) {
			paths = append(paths, c.Path)
		}
	}
	return paths
}

func withdrawals(before *version, notes fixer.Notes) (all []measure.Withdrawal) {
	for _, w := range notes.Withdrawals {
		named := measure.Withdrawal{ID: w.ID, Path: w.Path, Claim: w.Claim, Reason: w.Reason}
		if i := slices.IndexFunc(before.Findings, func(f measure.Finding) bool { return f.ID == w.ID }); i >= 0 {
			named.Path, named.Line, named.Claim = before.Findings[i].Path, before.Findings[i].Line, ""
		}
		all = append(all, named)
	}
	return all
}

func (l *loop) suggest(suggestions []fixer.Suggestion) {
	for _, s := range suggestions {
		l.suggested = append(l.suggested, approval.Item{Severity: s.Severity, Finding: s.Finding, Anchor: s.Anchor,
			Fix: s.Fix, Patch: s.Patch, Target: s.Target, Structural: s.Structural, Proposer: approval.ByFixer})
	}
}

func asText[T fmt.Stringer](items []T) (texts []string) {
	for _, item := range items {
		texts = append(texts, item.String())
	}
	return texts
}
