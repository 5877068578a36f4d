package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/journal"
)

// A snapshot answers for the whole log at one moment: from the projection as far as that has
// come, and from the log's tail after it. With no usable projection the tail is the whole log.
type snapshot struct {
	tx         *transaction // nil without a usable projection
	projection Projection
	reached    journal.Position // by the projection
	tail       []*Row
	erasing    map[string]bool // shas that the tail erases
	last       int64           // the log's last record
	broken     error           // if set, the tail stops at a break
}

// inspect opens the projection, and leaves tx nil with a reason if it cannot.
func (s *Store) inspect(ctx context.Context, how access) *snapshot {
	absent := &snapshot{projection: Projection{Standing: Absent, Reason: "there is none yet"}}
	if s.place.URL == "" {
		if _, err := os.Stat(s.place.IndexPath()); errors.Is(err, fs.ErrNotExist) {
			return absent
		}
	}
	db, err := s.database(how)
	if err != nil {
		return &snapshot{projection: Projection{Standing: Unreadable, Reason: err.Error()}}
	}
	tx, err := db.transact(ctx, false)
	if err == nil {
		var at state
		if at, err = tx.state(); err == nil && tx.exists {
			return &snapshot{tx: tx, reached: at.position, projection: Projection{Seq: int64(at.position.Seq)}}
		}
		tx.end()
	}
	if err == nil {
		return absent
	}
	if db.standing(err) == Interrupted {
		return &snapshot{projection: Projection{Standing: Interrupted, Reason: "a write to it is under way or was cut short"}}
	}
	return &snapshot{projection: Projection{Standing: Unreadable, Reason: err.Error()}}
}

// place sets the standing of a projection that could be opened, from a read of the log after it.
func (s *snapshot) place(err error) {
	switch {
	case s.tx == nil:
	case errors.Is(err, journal.ErrDiverged), errors.Is(err, fs.ErrNotExist) && s.reached.Seq > 0:
		s.projection.Standing = Diverged
		s.projection.Reason = fmt.Sprintf("it holds record %d, which the log does not", s.reached.Seq)
	case s.last > s.projection.Seq:
		s.projection.Standing = Behind
		s.projection.Reason = fmt.Sprintf("it has reached record %d of %d", s.projection.Seq, s.last)
	}
}

// snapshot reads the projection first and the log second, so that the log is never the older.
// A project that does not exist gives an empty snapshot.
func (s *Store) snapshot(ctx context.Context, how access) (*snapshot, error) {
	snap := s.inspect(ctx, how)
	err := snap.readTail(ctx, s.log, snap.reached)
	if snap.place(err); snap.projection.Standing == Diverged {
		snap.close()
		s.noteCheckout(snap)
		err = snap.readTail(ctx, s.log, journal.Position{})
	}
	switch {
	case errors.Is(err, journal.ErrBroken):
		snap.broken = err
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		snap.close()
		return nil, err
	}
	return snap, nil
}

func (s *snapshot) readTail(ctx context.Context, log journal.Log, after journal.Position) error {
	s.tail, s.erasing, s.last = nil, map[string]bool{}, int64(after.Seq)
	if s.tx != nil {
		log = journal.Within(log, s.tx.tx)
	}
	return readBatches(ctx, log, after, func(batch []*Row, _ journal.Position) error {
		for _, row := range batch {
			if s.tail, s.last = append(s.tail, row), row.Seq; row.Kind == journal.KindErase {
				s.erasing[row.Target] = true
			}
		}
		return nil
	})
}

func (s *snapshot) close() {
	if s.tx != nil {
		s.tx.end()
		s.tx = nil
	}
}

// lookup gives the rows that a condition finds for a list of keys, and those of the tail that have one.
func lookup[K int64 | string](s *snapshot, condition string, keys []K, has func(row *Row, wanted map[K]bool) bool) (found []*Row, err error) {
	keys = slices.Compact(slices.Sorted(slices.Values(keys)))
	if s.tx != nil {
		err = inLists(keys, func(list string, args []any) error {
			rows, err := s.tx.rows(fmt.Sprintf(condition, list), args...)
			found = append(found, rows...)
			return err
		})
	}
	wanted := make(map[K]bool, len(keys))
	for _, key := range keys {
		wanted[key] = true
	}
	return s.withTail(found, func(row *Row) bool { return has(row, wanted) }), unreadable(err)
}

// withTail applies the tail's erasures to rows of the projection, and adds the tail's own.
func (s *snapshot) withTail(rows []*Row, wanted func(*Row) bool) []*Row {
	for _, row := range rows {
		if s.erasing[row.SHA] {
			row.Text, row.Erased = "", true
		}
	}
	for _, row := range s.tail {
		if wanted(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

func (s *snapshot) withSeq(seqs []int64) ([]*Row, error) {
	return lookup(s, "seq IN %s", seqs, func(row *Row, wanted map[int64]bool) bool { return wanted[row.Seq] })
}

func (s *snapshot) withSHA(shas []string) ([]*Row, error) {
	return lookup(s, "sha <> '' AND sha IN %s", shas, func(row *Row, wanted map[string]bool) bool { return wanted[row.SHA] })
}

// naming gives the retractions and erasures of some records.
func (s *snapshot) naming(shas []string) ([]*Row, error) {
	return lookup(s, "target <> '' AND target IN %s", shas, func(row *Row, wanted map[string]bool) bool { return wanted[row.Target] })
}

func (s *snapshot) children(shas []string) ([]*Row, error) {
	return lookup(s, "seq IN (SELECT child FROM {edges} WHERE parent IN %s)", shas, func(row *Row, wanted map[string]bool) bool {
		return slices.ContainsFunc(row.Parents, func(sha string) bool { return wanted[sha] })
	})
}

// maxCandidates is how many records are named for a sha that is too short.
const maxCandidates = 5

func (s *snapshot) withPrefix(prefix string) (rows []*Row, err error) {
	if s.tx != nil {
		rows, err = s.tx.rows("sha <> '' AND sha >= ? AND sha < ?", prefix, prefix+"g")
	}
	return s.withTail(rows, func(row *Row) bool { return strings.HasPrefix(row.SHA, prefix) }), unreadable(err)
}

// lastFence gives the reason for the log's epoch, or "".
func (s *snapshot) lastFence() (reason string, err error) {
	var rows []*Row
	if s.tx != nil {
		rows, err = s.tx.rows("seq = (SELECT max(seq) FROM {records} WHERE kind = 'fence')")
	}
	if rows = s.withTail(rows, func(row *Row) bool { return row.Kind == journal.KindFence }); len(rows) > 0 {
		reason = rows[len(rows)-1].Text
	}
	return reason, unreadable(err)
}

// terms reads the search index for some sorted words.
func (s *snapshot) terms(keys []string) (terms []term, err error) {
	for _, key := range keys {
		terms = append(terms, term{word: key, blocks: map[int64][][]byte{}})
	}
	add := func(at slot, count int64, data []byte) {
		if i, ok := slices.BinarySearch(keys, at.word); ok {
			terms[i].count += count
			terms[i].blocks[at.block] = append(terms[i].blocks[at.block], data)
		}
	}
	if s.tx != nil {
		err = inLists(keys, func(list string, args []any) error { return s.tx.slots("word IN "+list, args, add) })
	}
	recent := index{}
	for _, row := range s.tail {
		recent.add(row)
	}
	for at, p := range recent {
		add(at, int64(len(p)), p.encode())
	}
	return terms, unreadable(err)
}

// slots visits the rows of the search index that meet a condition.
func (t *transaction) slots(condition string, args []any, visit func(at slot, count int64, data []byte)) error {
	return t.each("SELECT word, block, count, postings FROM {words} WHERE "+condition, args, func(rows *sql.Rows) error {
		var at slot
		var count int64
		var data []byte
		err := rows.Scan(&at.word, &at.block, &count, &data)
		if err == nil {
			visit(at, count, data)
		}
		return err
	})
}

// errUnreadable marks the failure of a query, after which the log can still answer.
var errUnreadable = errors.New("the database cannot be read")

func unreadable(err error) error {
	if err != nil {
		return fmt.Errorf("%w: %w", errUnreadable, err)
	}
	return nil
}
