package journal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/assay-dev/assay/internal/kernel"
)

// A backend stores lines. What they mean is decided here, once for all back ends.
type backend interface {
	Name() string
	Stream(ctx context.Context) (*Stream, error)
	Close() error
	// view runs use on the log as it is at one moment.
	view(ctx context.Context, use func(snapshot) error) error
	// update runs use under the writers' lock, then makes the log durable.
	update(ctx context.Context, use func(session) error) error
}

type snapshot interface {
	// tip checks the last record, and its link to the one before.
	tip() (kernel.Tip, error)
	// lines visits the trimmed lines from record from on; all of them if from is 0.
	lines(from uint64, visit func(line []byte) error) error
}

type session interface {
	snapshot
	append(records []Record) error
	// erase replaces the lines of some records and appends others, all or nothing.
	erase(replaced map[uint64][]byte, records []Record) error
	// replace makes the log what fill puts, all or nothing.
	replace(fill func(put func(line []byte) error) error) error
}

// A chain is the Log over any backend.
type chain struct{ backend }

func (c chain) describe(err error) error {
	var named *fs.PathError
	if err == nil || errors.As(err, &named) && named.Path == c.Name() {
		return err
	}
	return fmt.Errorf("%s: %w", c.Name(), err)
}

func (c chain) Tip(ctx context.Context) (Position, error) {
	var tip kernel.Tip
	err := c.view(ctx, func(s snapshot) (err error) { tip, err = s.tip(); return err })
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return positionOf(tip), c.describe(err)
}

func (c chain) Append(ctx context.Context, epoch uint64, build func(*Tx) error) ([]Record, error) {
	return c.write(ctx, func(tx *Tx) error {
		switch kernel.CheckEpoch(epoch, tx.tip.Epoch) {
		case kernel.EpochCurrent:
			return build(tx)
		case kernel.EpochStale:
			return c.describe(fmt.Errorf("%w: it holds %d, and another writer has taken over with %d", ErrStaleEpoch, epoch, tx.tip.Epoch))
		default:
			return c.describe(fmt.Errorf("%w: it holds %d, but the log has only reached %d", ErrStaleEpoch, epoch, tx.tip.Epoch))
		}
	})
}

func (c chain) Fence(ctx context.Context, reason string) (Position, error) {
	records, err := c.write(ctx, func(tx *Tx) error {
		_, err := tx.add(Entry{Kind: KindFence, Fields: ownFields{Reason: reason}})
		return err
	})
	if err != nil {
		return Position{}, err
	}
	return records[0].Position, nil
}

func (c chain) Erase(ctx context.Context, epoch uint64, reason string, shas ...string) ([]Record, error) {
	return c.Append(ctx, epoch, func(tx *Tx) error { return tx.Erase(reason, shas...) })
}

func (c chain) write(ctx context.Context, build func(*Tx) error) (records []Record, err error) {
	var refusal error
	err = c.update(ctx, func(s session) (err error) {
		tx := &Tx{session: s}
		if tx.tip, err = s.tip(); err != nil {
			return err
		}
		if refusal = build(tx); refusal != nil {
			return refusal
		}
		if records, err = tx.seal(time.Now()); err != nil {
			return err
		}
		if tx.erasing != nil {
			return s.erase(tx.erasing, records)
		}
		return s.append(records)
	})
	switch {
	case refusal != nil:
		return nil, refusal
	case err != nil:
		return nil, c.describe(err)
	}
	return records, nil
}

func (c chain) Read(ctx context.Context, after Position, visit func(Record) error) (Position, error) {
	reached := after
	err := c.view(ctx, func(s snapshot) (err error) { reached, err = read(s, after, visit); return err })
	return reached, c.describe(err)
}

// read holds back the records of a batch until its last one has been verified.
func read(s snapshot, after Position, visit func(Record) error) (Position, error) {
	var v Verifier
	var batch []Record
	reached, found := after, after.Seq == 0
	diverged := fmt.Errorf("%w: record %d is gone or was replaced", ErrDiverged, after.Seq)
	if found {
		reached = positionOf(kernel.Tip{})
	}
	err := s.lines(after.Seq, func(line []byte) error {
		if !found {
			var l layout
			if !l.cut(line) || l.Seq != after.Seq || positionOf(kernel.Advance(l.Link)).Hash != after.Hash {
				return diverged
			}
			v.resume(kernel.Advance(l.Link))
			reached, found = positionOf(v.tip), true
			return nil
		}
		open := v.Line(0, line)
		if err := v.result.Err(); err != nil {
			return err
		}
		if open {
			line = append([]byte(nil), line...)
		}
		if batch = append(batch, v.current.record(line)); open {
			return nil
		}
		for _, record := range batch {
			if err := visit(record); err != nil {
				return err
			}
			reached = record.Position
		}
		batch = batch[:0]
		return nil
	})
	switch {
	case err != nil:
		return reached, err
	case !found:
		return reached, diverged
	}
	return reached, v.Finish().Err()
}

func (c chain) Import(ctx context.Context, source io.Reader) (Position, error) {
	var result Result
	err := c.update(ctx, func(s session) error {
		tip, err := s.tip()
		if err != nil {
			return err
		}
		return s.replace(func(put func([]byte) error) (err error) {
			result, err = copyVerified(source, positionOf(tip), put)
			return err
		})
	})
	return result.Tip, c.describe(err)
}

// copyVerified puts the whole batches of a log, which must hold a position.
func copyVerified(source io.Reader, holds Position, put func([]byte) error) (Result, error) {
	var v Verifier
	var batch [][]byte
	v.Expect(holds)
	err := eachLine(source, func(number int, line []byte, ended bool) error {
		before := v.tip.Seq
		open := v.feed(number, line, ended)
		if err := v.result.Err(); err != nil || v.tip.Seq == before {
			return err
		}
		if line = trim(trimZeros(line)); open {
			batch = append(batch, append([]byte(nil), line...))
			return nil
		}
		for _, line := range append(batch, line) {
			if err := put(line); err != nil {
				return err
			}
		}
		batch = batch[:0]
		return nil
	})
	result := v.Finish()
	if err == nil {
		err = result.Err()
	}
	if err == nil && len(result.Contradicted) > 0 {
		err = fmt.Errorf("%w: it already has records that the imported log lacks", ErrDiverged)
	}
	return result, err
}

// verifierAfter starts a Verifier after a line that it takes on trust; nil is the start of the log.
func verifierAfter(line []byte) (*Verifier, error) {
	var v Verifier
	if line == nil {
		return &v, nil
	}
	if line = trim(line); !v.current.cut(line) {
		v.unreadable(0, line)
		if v.result.Newer != nil {
			return nil, v.result.Newer
		}
		return nil, &Break{Reason: "a line near the end is not laid out as a journal record"}
	}
	v.resume(kernel.Advance(v.current.Link))
	return &v, nil
}

// settledTip gives the tip after the last lines of a log were fed.
func (v *Verifier) settledTip() (kernel.Tip, error) {
	if v.settled.Seq == 0 {
		v.settled.Epoch = FirstEpoch
	}
	return v.settled, v.Finish().Err()
}
