package store

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/memlog"
)

// errEnough ends a read early.
var errEnough = errors.New("enough")

// readBatches visits the log a whole batch at a time, with the position of its last record.
func readBatches(ctx context.Context, log journal.Log, after journal.Position, visit func([]*Row, journal.Position) error) error {
	var parser memlog.Record
	var batch []*Row
	_, err := log.Read(ctx, after, func(record journal.Record) error {
		if batch = append(batch, rowOf(record, &parser)); record.More > 0 {
			return nil
		}
		defer func() { batch = batch[:0] }()
		return visit(batch, record.Position)
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// A projector applies records to a projection, within one transaction.
type projector struct {
	*transaction
	state
	stored  int64 // the last record whose words are in the database
	pending []*Row
	words   index
}

// maxPending is how many rows are held before they are written.
const maxPending = 2048

func (t *transaction) projector() (*projector, error) {
	at, err := t.state()
	if err == nil && !t.exists {
		err = t.createSchema()
	}
	return &projector{transaction: t, state: at, stored: int64(at.position.Seq), words: index{}}, err
}

// follow applies the log up to a record that is known to be durable. Going further could leave
// the projection ahead of the log after a power cut.
func (p *projector) follow(log journal.Log, durable uint64) error {
	return readBatches(p.ctx, journal.Within(log, p.tx), p.position, func(batch []*Row, end journal.Position) error {
		if end.Seq > durable {
			return errEnough
		}
		for _, row := range batch {
			if err := p.apply(row); err != nil {
				return err
			}
		}
		p.position = end
		return nil
	})
}

func (p *projector) apply(row *Row) error {
	if offsetOf(row.Seq) == 0 {
		if err := p.writeWords(row.Seq - 1); err != nil {
			return err
		}
	}
	p.pending = append(p.pending, row)
	p.words.add(row)
	if row.Kind == journal.KindErase {
		// New tables are filled from a log that has lost its erased texts already.
		if p.erased = row.Seq; p.exists {
			return p.erase(row)
		}
	}
	if len(p.pending) >= maxPending {
		return p.writeRows()
	}
	return nil
}

func (p *projector) writeRows() error {
	var records, edges [][]any
	for _, row := range p.pending {
		records = append(records, row.columns())
		for i, parent := range row.Parents {
			edges = append(edges, []any{row.Seq, i, parent})
		}
	}
	p.pending = p.pending[:0]
	if err := p.engine.insert(p.transaction, "{records}", records); err != nil {
		return err
	}
	return p.engine.insert(p.transaction, "{edges}", edges)
}

// writeWords stores the words gathered up to a record, which are all of one block.
func (p *projector) writeWords(upTo int64) error {
	block := blockOf(upTo)
	if p.stored > 0 && blockOf(p.stored) == block {
		var keys []string
		for at := range p.words {
			keys = append(keys, at.word)
		}
		earlier, err := p.takeWords(keys, block)
		if err != nil {
			return err
		}
		for at, before := range earlier {
			p.words[at] = append(before, p.words[at]...)
		}
	}
	err := p.putWords(p.words)
	p.words, p.stored = index{}, upTo
	return err
}

// takeWords removes rows from the search index and returns them.
func (t *transaction) takeWords(keys []string, block int64) (index, error) {
	taken := index{}
	return taken, inLists(keys, func(list string, args []any) error {
		condition, args := "word IN "+list+" AND block = ?", append(args, block)
		if err := t.slots(condition, args, func(at slot, _ int64, data []byte) { taken[at] = decodePostings(data) }); err != nil {
			return err
		}
		return t.exec("DELETE FROM {words} WHERE "+condition, args...)
	})
}

func (t *transaction) putWords(words index) error {
	var rows [][]any
	for _, at := range slices.SortedFunc(maps.Keys(words), func(a, b slot) int { return cmp.Compare(a.word, b.word) }) {
		if p := words[at]; len(p) > 0 {
			rows = append(rows, []any{at.word, at.block, len(p), p.encode()})
		}
	}
	return t.engine.insert(t, "{words}", rows)
}

// erase drops a text and its words. The files are scrubbed after the commit.
func (p *projector) erase(erasure *Row) error {
	if err := p.writeRows(); err != nil {
		return err
	}
	if err := p.writeWords(erasure.Seq); err != nil {
		return err
	}
	targets, err := p.rows("sha <> '' AND sha = ?", erasure.Target)
	if err != nil {
		return err
	}
	for _, target := range targets {
		words, err := p.takeWords(distinctWords(target.Text), blockOf(target.Seq))
		if err != nil {
			return err
		}
		for at := range words {
			words[at] = words[at].without(offsetOf(target.Seq))
		}
		if err := p.putWords(words); err != nil {
			return err
		}
	}
	return p.exec("UPDATE {records} SET text = '', erased = TRUE WHERE sha <> '' AND sha = ?", erasure.Target)
}

func (p *projector) commit() error {
	err := p.writeRows()
	if err == nil {
		err = p.writeWords(int64(p.position.Seq))
	}
	if err == nil && !p.exists {
		err = p.exec(lookups)
	}
	if err == nil {
		err = p.exec("UPDATE {state} SET seq = ?, hash = ?, erased = ?", int64(p.position.Seq), p.position.Hash, p.erased)
	}
	if err != nil {
		return err
	}
	return p.tx.Commit()
}

// catchUp brings the projection up to a durable record, and finishes any erasure.
func (s *Store) catchUp(ctx context.Context, how access, durable uint64) error {
	db, err := s.database(how)
	if err != nil {
		return err
	}
	tx, err := db.transact(ctx, true)
	if err != nil {
		return err
	}
	defer tx.end()
	p, err := tx.projector()
	if err != nil {
		return err
	}
	if p.position.Seq < durable {
		if err = p.follow(s.log, durable); err == nil {
			err = p.commit()
		}
	}
	if tx.end(); err != nil || p.scrubbed >= p.erased {
		return err
	}
	if err := db.scrub(ctx, db.db, how); err != nil {
		return err
	}
	return db.markScrubbed(ctx, p.erased)
}

func (d *database) markScrubbed(ctx context.Context, erasure int64) error {
	tx, err := d.transact(ctx, true)
	if err != nil {
		return err
	}
	defer tx.end()
	if err := tx.exec("UPDATE {state} SET scrubbed = ?", erasure); err != nil {
		return err
	}
	return tx.tx.Commit()
}
