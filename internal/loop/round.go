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
func (l *loop) play(ctx context.Context, row *account.Round) (kernel.RoundResult, error) {
	err := l.folder.Checkout(l.current().files, l.copyDir)
	ending := kernel.FixerFinished
	if err == nil && l.Fixer == nil {
		err = l.mend(row)
	} else if err == nil {
		ending, err = l.runFixer(ctx, row)
	}
	switch {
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
	result, err := l.review(ctx, row, files, notes)
	if result == kernel.RoundRejected {
		if first, again := l.rejected[files.ID]; again {
			result, row.Reasons = kernel.RoundIdle, []string{fmt.Sprintf("it did again what was rejected in round %d", first)}
		}
		l.rejected[files.ID] = row.Number
	} else {
		l.suggest(notes.Suggestions)
	}
	row.Notes = append(row.Notes, notes.Problems...)
	l.feedback = slices.Concat(row.Reasons, row.Notes)
	return result, err
}

// review measures what a fixer left, and keeps it unless it cheated.
func (l *loop) review(ctx context.Context, row *account.Round, files *txn.Version, notes fixer.Notes) (kernel.RoundResult, error) {
	before := l.current()
	diff := txn.Diff(before.files, files)
	row.Files = changedPaths(diff)
	if _, err := os.Lstat(filepath.Join(l.copyDir, ".assay")); err == nil {
		row.Reasons = []string{".assay: it wrote to assay's own state"}
		return kernel.RoundRejected, nil
	}
	if len(diff) == 0 {
		return kernel.RoundIdle, nil
	}
	changes, err := l.contents(before.files, files, diff)
	if err != nil {
		return kernel.RoundFailed, err
	}
	after, objection := l.measureLike(before, files)
	select {
	case <-ctx.Done():
		// The terminal's signal may have ended git too, and so changed the measurement.
		return kernel.RoundInterrupted, nil
	default:
	}
	if objection != "" {
		row.Reasons = []string{objection}
		return kernel.RoundRejected, nil
	}
	review, knowledge := measure.Judge(before.Measurement, after, measure.Round{Changes: changes, Withdrawals: withdrawals(before, notes)})
	if review.Rejected {
		row.Reasons = asText(review.Reasons)
		return kernel.RoundRejected, nil
	}
	row.Notes, row.Retractions, row.Added = asText(review.Unearned), asText(review.Retractions), review.Added
	for _, w := range review.Withdrawn {
		row.Withdrawn = append(row.Withdrawn, fmt.Sprintf("%s: %q (%s)", w.Path, w.Claim, cmp.Or(w.Reason, "no reason given")))
	}
	if l.knowledge = knowledge; review.RulesChanged {
		if err := l.measureAgain(); err != nil {
			return kernel.RoundFailed, err
		}
	}
	if review.Learnt {
		l.rescore()
		after = after.With(knowledge)
	}
	l.keep(ctx, &version{Measurement: after, files: files, round: row.Number})
	return kernel.RoundKept, nil
}

// measureLike measures a round's files, or says why they cannot be compared with what it started from.
func (l *loop) measureLike(before *version, files *txn.Version) (after *measure.Measurement, objection string) {
	after, err := l.measure(files)
	switch {
	case err != nil:
		return nil, "its version cannot be measured: " + err.Error()
	case (after.Run == nil) != (before.Run == nil):
		return nil, "it changed whether the folder is a research run"
	}
	return after, ""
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
		named := measure.Withdrawal{Path: w.Path, Claim: w.Claim, Reason: w.Reason}
		if i := slices.IndexFunc(before.Findings, func(f measure.Finding) bool { return f.ID == w.ID }); i >= 0 {
			named.Path, named.Line, named.Claim = before.Findings[i].Path, before.Findings[i].Line, w.ID
		}
		all = append(all, named)
	}
	return all
}

func (l *loop) suggest(suggestions []fixer.Suggestion) {
	for _, s := range suggestions {
		l.suggested = append(l.suggested, approval.Item{Severity: s.Severity, Finding: s.Finding, Anchor: s.Anchor,
			Fix: s.Fix, Patch: s.Patch, Target: s.Target, Proposer: approval.ByFixer})
	}
}

func asText[T fmt.Stringer](items []T) (texts []string) {
	for _, item := range items {
		texts = append(texts, item.String())
	}
	return texts
}
