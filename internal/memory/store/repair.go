package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/assay-dev/assay/internal/journal"
)

// ErrDiverged means that the projection has seen a record which the log no longer holds.
var ErrDiverged = errors.New("the log was cut short or replaced")

func divergence(seq int64) error {
	return fmt.Errorf("%w: the database holds record %d, which the log does not. Restore the log, or accept it with \"assay mem rebuild --force\"", ErrDiverged, seq)
}

// Erase drops the texts of some records from the log and the projection, and returns the records
// as they were. Erasing a text again finishes an erasure that was cut short.
func (s *Store) Erase(ctx context.Context, reason string, shas ...string) (rows []*Row, err error) {
	if err := checkReason(reason); err != nil {
		return nil, err
	}
	tip, err := s.log.Tip(ctx)
	if err != nil {
		return nil, err
	}
	var full []string
	err = s.consult(ctx, repairing, func(snap *snapshot) error {
		if snap.projection.Standing == Diverged {
			return divergence(snap.projection.Seq)
		}
		if snap.last == 0 {
			return errors.Join(snap.broken, s.place.missing())
		}
		rows, full = nil, nil
		seen := map[int64]bool{}
		for _, sha := range shas {
			row, err := snap.find(sha)
			if err != nil {
				return err
			}
			if !seen[row.Seq] {
				seen[row.Seq], rows, full = true, append(rows, row), append(full, row.SHA)
			}
		}
		return snap.broken
	})
	if err != nil {
		return nil, err
	}
	if _, err := s.log.Erase(ctx, tip.Epoch, reason, full...); err != nil {
		return nil, err
	}
	durable, err := s.settle(ctx)
	if err == nil {
		err = s.catchUp(ctx, repairing, durable)
	}
	if err != nil {
		return nil, fmt.Errorf("the text is gone from the log, but may remain in the database; erase it again, or run \"assay mem rebuild\": %w", s.explain(ctx, err))
	}
	return rows, nil
}

// explain says who kept a repair waiting.
func (s *Store) explain(ctx context.Context, err error) error {
	if db := s.databases[repairing]; db != nil {
		return db.explain(ctx, err)
	}
	return err
}

// settle makes the whole log durable, and gives its last record.
func (s *Store) settle(ctx context.Context) (seq uint64, err error) {
	tip, err := s.log.Tip(ctx)
	if err != nil || tip.Seq == 0 {
		return 0, err
	}
	_, err = s.log.Append(ctx, tip.Epoch, func(tx *journal.Tx) error { seq = tx.Tip().Seq; return nil })
	return seq, err
}

// Rebuild replaces the projection in one transaction, and returns the number of its records.
// It refuses a log that is broken or has lost records, unless forced: the projection then holds
// what comes before the first break.
func (s *Store) Rebuild(ctx context.Context, force bool) (int64, error) {
	snap, err := s.standing(ctx, repairing)
	if err != nil {
		return 0, err
	}
	snap.close()
	if snap.projection.Standing == Diverged && !force {
		return 0, divergence(snap.projection.Seq)
	}
	records, err := s.rebuild(ctx, force)
	if s.place.URL == "" && beyondRepair(err) {
		// A project with no database is in good order, so this too can stop anywhere.
		if err = s.removeDatabase(); err == nil {
			records, err = s.rebuild(ctx, force)
		}
	}
	if errors.Is(err, journal.ErrBroken) {
		err = fmt.Errorf("%w\nnothing was changed: restore the log, or use --force to keep only the records before the break", err)
	}
	if err == nil {
		err = s.catchUp(ctx, repairing, 0) // an erasure that was cut short has its scrub still to come
	}
	if err == nil && s.place.URL == "" {
		err = s.place.ignoreDerived(s.options.Fault)
	}
	return records, s.explain(ctx, err)
}

func (s *Store) rebuild(ctx context.Context, force bool) (int64, error) {
	db, err := s.database(repairing)
	if err != nil {
		return 0, err
	}
	tx, err := db.transact(ctx, true)
	if err != nil {
		return 0, err
	}
	defer tx.end()
	// Settling comes after the lock, so that no erasure that has been applied is left out.
	durable, err := s.settle(ctx)
	if errors.Is(err, journal.ErrBroken) {
		durable, err = ^uint64(0), nil // nobody appends to such a log, and reading finds its first break
	}
	if err != nil {
		return 0, err
	}
	if err := tx.exec(dropSchema); err != nil {
		return 0, err
	}
	tx.exists = false
	p, err := tx.projector()
	if err != nil {
		return 0, err
	}
	switch err := p.follow(s.log, durable); {
	case force && errors.Is(err, journal.ErrBroken):
		s.warnf("the database holds only the records before a break: %v", err)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return 0, err
	}
	return int64(p.position.Seq), p.commit()
}

// removeDatabase removes SQLite's journal first, or it would be rolled back into the next file.
func (s *Store) removeDatabase() error {
	err := s.closeDatabases()
	for _, suffix := range []string{"-journal", "-wal", "-shm", ""} {
		if failure := os.Remove(s.place.IndexPath() + suffix); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}
