package store

import (
	"context"
	"errors"
	"io/fs"
	"math"

	"github.com/assay-dev/assay/internal/journal"
)

// A Standing says how a projection relates to its log.
type Standing int

// The standings. Only the first three have rows to read.
const (
	Current     Standing = iota
	Behind               // it lags, and the next writer catches it up
	Diverged             // it has reached a record that the log does not hold: it is ahead, or of another log
	Absent               // there is none, and the next writer builds it
	Interrupted          // a write to it was cut short or is still going on; the next writer recovers it
	Unreadable           // it is damaged, or of a newer schema
	Switched             // git has put another log in place of its own, and the next writer builds it again
)

// A Projection describes the database beside a log.
type Projection struct {
	Standing Standing
	Seq      int64  // the last record of the log that it holds
	Reason   string // why it is not Current, as a clause
}

// A View reads a project without changing it: it makes no file, and works in a read-only folder
// and while others write. The projection is seen at one moment, and the log at that moment or later.
type View struct {
	store *Store
	snap  *snapshot
}

// OpenView gives ErrNoProject if the project has neither a log nor a projection.
func OpenView(ctx context.Context, place Place) (*View, error) {
	store, err := Open(place, Options{})
	if err != nil {
		return nil, err
	}
	snap, err := store.standing(ctx, reading)
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return &View{store, snap}, nil
}

// standing opens the projection and places it in the log, without reading the tail.
func (s *Store) standing(ctx context.Context, how access) (*snapshot, error) {
	snap := s.inspect(ctx, how)
	_, err := s.log.Read(ctx, snap.reached, func(journal.Record) error { return errEnough })
	if tip, err := s.log.Tip(ctx); err == nil {
		snap.last = int64(tip.Seq)
	}
	snap.place(err)
	s.noteCheckout(snap)
	switch {
	case snap.projection.Standing == Diverged, snap.projection.Standing == Switched && errors.Is(err, journal.ErrDiverged):
	case errors.Is(err, fs.ErrNotExist):
		snap.close()
		return nil, s.place.missing()
	case err != nil && !errors.Is(err, errEnough) && !errors.Is(err, journal.ErrBroken):
		snap.close()
		return nil, err
	}
	return snap, nil
}

// Close lets go of the projection. Until then SQLite's writers leave it behind.
func (v *View) Close() error {
	v.snap.close()
	return v.store.Close()
}

// Log gives the log's bytes. The error matches fs.ErrNotExist if only the projection is left.
func (v *View) Log(ctx context.Context) (*journal.Stream, error) { return v.store.log.Stream(ctx) }

// Projection says how the database stands to the log.
func (v *View) Projection() Projection { return v.snap.projection }

// Rows visits the projection's rows with their edges, in the order of the log.
func (v *View) Rows(_ context.Context, visit func(*Row) error) error {
	for rows := v.cursor(); ; {
		row, err := rows.next(math.MaxInt64)
		if err != nil || row == nil {
			return err
		}
		if err := visit(row); err != nil {
			return err
		}
	}
}

// A cursor reads a projection's rows a page at a time.
type cursor struct {
	tx    *transaction // nil once there are no more pages
	after int64
	page  []*Row
}

func (v *View) cursor() *cursor { return &cursor{tx: v.snap.tx, after: math.MinInt64} }

// next gives the next row, or nil if there is none up to seq.
func (c *cursor) next(seq int64) (row *Row, err error) {
	if len(c.page) == 0 && c.tx != nil {
		if c.page, err = c.tx.page(c.after); err != nil || len(c.page) == 0 {
			c.tx = nil
			return nil, err
		}
	}
	if len(c.page) == 0 || c.page[0].Seq > seq {
		return nil, nil
	}
	row, c.page, c.after = c.page[0], c.page[1:], c.page[0].Seq
	return row, nil
}
