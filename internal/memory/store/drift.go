package store

import (
	"context"
	"database/sql"
	"errors"
	"hash/maphash"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/journal"
)

// A Difference is one way in which a projection differs from its log.
type Difference struct {
	Seq      int64 // the record concerned, which is also its line in the log
	SHA, Run string
	Level    int
	Message  string // a whole clause, which never holds a record's text
}

// A comparison replays a log beside its projection.
type comparison struct {
	tx     *transaction
	rows   *cursor
	report func(Difference)
	seed   maphash.Seed
	sums   map[int64]uint64 // of each block of the stored search index
	words  index            // expected in the block that is being replayed
	block  []*Row           // its memories
	last   int64
	// unerased are rows that hold a text which the log has lost. That is no drift if the
	// erasure comes after the point that the projection has reached.
	unerased map[string]*Row
}

// Drift replays the log as far as the projection has come, or to the log's first break, and
// reports each row, edge and entry of the search index that differs. A Diverged projection is
// compared with nothing, since its standing says all.
func (v *View) Drift(ctx context.Context, report func(Difference)) error {
	if v.snap.tx == nil || v.snap.projection.Standing == Diverged {
		return nil
	}
	c := comparison{tx: v.snap.tx, rows: v.cursor(), report: report, seed: maphash.MakeSeed(),
		sums: map[int64]uint64{}, words: index{}, unerased: map[string]*Row{}}
	if err := c.tx.slots("TRUE", nil, func(at slot, count int64, data []byte) { c.sums[at.block] += c.sum(at, count, data) }); err != nil {
		return err
	}
	err := readBatches(ctx, v.store.log, journal.Position{}, func(batch []*Row, _ journal.Position) error {
		for _, row := range batch {
			if row.Seq <= v.snap.projection.Seq {
				if err := c.record(row); err != nil {
					return err
				}
			} else if row.Kind == journal.KindErase {
				delete(c.unerased, row.Target)
			}
		}
		return nil
	})
	switch {
	case errors.Is(err, journal.ErrBroken):
		return nil
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	return c.finish()
}

func (c *comparison) differ(row *Row, message string) {
	c.report(Difference{Seq: row.Seq, SHA: row.SHA, Run: row.Run, Level: row.Level, Message: message})
}

func (c *comparison) record(want *Row) error {
	if offsetOf(want.Seq) == 0 {
		if err := c.compareBlock(blockOf(c.last)); err != nil {
			return err
		}
	}
	if err := c.surplus(want.Seq - 1); err != nil {
		return err
	}
	got, err := c.rows.next(want.Seq)
	if err != nil {
		return err
	}
	if got == nil {
		c.differ(want, "the database lacks this "+want.Kind+" record")
	} else {
		c.compareRow(want, got)
	}
	if c.last = want.Seq; want.Kind == KindMemory {
		c.words.add(want)
		c.block = append(c.block, &Row{Seq: want.Seq, SHA: want.SHA, Run: want.Run, Level: want.Level})
	}
	return nil
}

func (c *comparison) compareRow(want, got *Row) {
	if want.Erased && !got.Erased {
		want.Text, want.Erased = got.Text, false
		c.unerased[want.SHA] = want
	}
	if want.Source != got.Source || want.Text != got.Text || want.heading() != got.heading() {
		var names []string
		for i, name := range strings.Split(columnNames, ", ") {
			if want.columns()[i] != got.columns()[i] {
				names = append(names, name)
			}
		}
		c.differ(want, "the database's row differs from the log in "+strings.Join(names, ", "))
	}
	if !slices.Equal(want.Parents, got.Parents) {
		c.differ(want, "the database gives this record other parents than the log does")
	}
}

// A heading is the rest of a row, in a form that can be compared.
type heading struct {
	time, kind, sha, run, target string
	level                        int
	update, erased               bool
}

func (r *Row) heading() heading {
	return heading{r.Time, r.Kind, r.SHA, r.Run, r.Target, r.Level, r.Update, r.Erased}
}

// surplus reports the rows up to seq that the log has not accounted for.
func (c *comparison) surplus(seq int64) error {
	for {
		row, err := c.rows.next(seq)
		if err != nil || row == nil {
			return err
		}
		c.differ(row, "the database holds a row that did not come from the log")
	}
}

func (c *comparison) sum(at slot, count int64, data []byte) uint64 {
	return maphash.Comparable(c.seed, [...]uint64{maphash.String(c.seed, at.word), uint64(count), maphash.Bytes(c.seed, data)})
}

// compareBlock goes by a sum, since reading one block means scanning the whole index.
func (c *comparison) compareBlock(block int64) error {
	words, memories, sum := c.words, c.block, c.sums[block]
	c.words, c.block = index{}, nil
	delete(c.sums, block)
	for at, p := range words {
		sum -= c.sum(at, int64(len(p)), p.encode())
	}
	if sum == 0 {
		return nil
	}
	wrong := map[uint16]bool{}
	mark := func(these, lacking postings) {
		for _, offset := range these {
			if _, ok := slices.BinarySearch(lacking, offset); !ok {
				wrong[offset] = true
			}
		}
	}
	if err := c.tx.slots("block = ?", []any{block}, func(at slot, _ int64, data []byte) {
		stored := decodePostings(data)
		mark(stored, words[at])
		mark(words[at], stored)
		delete(words, at)
	}); err != nil {
		return err
	}
	for _, p := range words {
		mark(p, nil)
	}
	if len(wrong) == 0 {
		c.differ(&Row{Seq: max(block<<blockBits, 1)}, "the search index is damaged from this record on")
	}
	for _, offset := range slices.Sorted(maps.Keys(wrong)) {
		row := &Row{Seq: block<<blockBits | int64(offset)}
		if i, ok := slices.BinarySearchFunc(memories, row, bySeq); ok {
			row = memories[i]
		}
		c.differ(row, "the search index gives this record other words than the log does")
	}
	return nil
}

func (c *comparison) finish() error {
	if err := errors.Join(c.surplus(math.MaxInt64), c.compareBlock(blockOf(c.last))); err != nil {
		return err
	}
	for _, block := range slices.Sorted(maps.Keys(c.sums)) {
		if err := c.compareBlock(block); err != nil {
			return err
		}
	}
	for _, row := range slices.SortedFunc(maps.Values(c.unerased), bySeq) {
		c.differ(row, "the database holds a text that was erased from the log")
	}
	const strays = `SELECT DISTINCT child FROM {edges} WHERE NOT EXISTS (SELECT 1 FROM {records} WHERE seq = child) ORDER BY child`
	return c.tx.each(strays, nil, func(rows *sql.Rows) error {
		var row Row
		err := rows.Scan(&row.Seq)
		if err == nil && (row.Seq < 1 || row.Seq > c.last) { // any other was reported as a missing row
			c.differ(&row, "the database holds an edge that did not come from the log")
		}
		return err
	})
}
