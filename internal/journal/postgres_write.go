package journal

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/sys/pglock"
)

type postgresSession struct {
	Options
	*postgresView
	ctx    context.Context
	tx     pgx.Tx
	last   Position // the last record that the session saw or wrote
	erased bool
}

func (b *postgresBackend) update(ctx context.Context, use func(session) error) error {
	conn, err := b.pool.Acquire(ctx)
	if err != nil {
		return unreachable(err)
	}
	defer conn.Release()
	if err = b.ensureTable(ctx, conn.Conn()); err == nil {
		err = b.write(ctx, conn.Conn(), use)
	}
	return b.explain(ctx, err)
}

// write commits without waiting for the disk, so that the lock is free again at once, and
// then waits in a second transaction. The server flushes all who wait there together.
func (b *postgresBackend) write(ctx context.Context, conn *pgx.Conn, use func(session) error) error {
	// Each statement must see what the previous holder of the lock committed.
	tx, err := b.begin(ctx, conn, "READ COMMITTED")
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx) //nolint:errcheck // fails only once the transaction has ended
	s := &postgresSession{Options: b.Options, postgresView: b.viewIn(ctx, tx), ctx: ctx, tx: tx}
	const lock = `SELECT pg_advisory_xact_lock($1, hashtext($2)), set_config('synchronous_commit', 'off', true)`
	if err := s.execute("lock", lock, lockClass, b.log); err != nil {
		return err
	}
	if err := use(s); err != nil {
		return err
	}
	err = s.do("commit", func() error { return tx.Commit(ctx) })
	if err == nil {
		err = s.do("sync", func() error { return b.confirm(ctx, conn, s.last) })
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrInDoubt, err)
	}
	if s.erased {
		dropOldRows(ctx, conn)
	}
	return nil
}

// confirm waits until a record, and so all before it, is on disk. A pooler keeps the connection open
// through a crash or a failover that loses the record, so it has to be found again first.
func (b *postgresBackend) confirm(ctx context.Context, conn *pgx.Conn, record Position) error {
	if record.Seq == 0 {
		return nil
	}
	// An import replaces the row, and the new one is visible only to the next statement.
	for range 2 {
		line, err := b.flush(ctx, conn, record.Seq)
		if err != nil {
			return err
		}
		if positionOfLine(line).Hash == record.Hash {
			return nil
		}
	}
	return fmt.Errorf("the server no longer holds record %d, as after a crash", record.Seq)
}

// flush gives a record's line once all that was committed before is on disk. Locking its row gives
// the transaction something to log, without which its commit would not wait.
func (b *postgresBackend) flush(ctx context.Context, conn *pgx.Conn, seq uint64) (line []byte, err error) {
	// Not a pgx.Batch, whose statements are described first, and wait there for the table with no limit.
	var batch pgconn.Batch
	queue := func(statement string, arguments ...[]byte) {
		batch.ExecParams(statement, arguments, nil, nil, []int16{pgx.BinaryFormatCode})
	}
	queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
	queue(pglock.Limit(b.patience()))
	queue(`SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`)
	queue(`SELECT (SELECT line FROM assay_journal WHERE log = $1 AND seq = $2 FOR KEY SHARE)`, []byte(b.log), strconv.AppendUint(nil, seq, 10))
	queue(`COMMIT`)
	results, err := conn.PgConn().ExecBatch(ctx, &batch).ReadAll()
	if err != nil {
		return nil, err
	}
	return results[len(results)-2].Rows[0][0], nil
}

// positionOfLine gives the start of a log for a line that is no record.
func positionOfLine(line []byte) Position {
	var l layout
	if !l.cut(trim(line)) {
		return Position{}
	}
	return positionOf(kernel.Advance(l.Link))
}

const tableExists = `SELECT to_regclass('assay_journal') IS NOT NULL`

// ensureTable asks first, so that a user who may not create tables can write to one that exists.
func (b *postgresBackend) ensureTable(ctx context.Context, conn *pgx.Conn) error {
	var exists bool
	if err := conn.QueryRow(ctx, tableExists).Scan(&exists); err != nil || exists {
		return err
	}
	return b.do("create", func() error {
		_, err := conn.Exec(ctx, fmt.Sprintf("%s; SELECT pg_advisory_xact_lock(%d); %s", pglock.Limit(b.patience()), lockClass, createTable))
		return err
	})
}

// dropOldRows frees the row versions that held erased text. It may not be able to, as when
// another session can still see them; the server's own vacuuming then does it later.
func dropOldRows(ctx context.Context, conn *pgx.Conn) {
	_, _ = conn.Exec(ctx, `VACUUM (SKIP_LOCKED) assay_journal`)
}

func (s *postgresSession) execute(step, statement string, arguments ...any) error {
	return s.do(step, func() error { _, err := s.tx.Exec(s.ctx, statement, arguments...); return err })
}

func (s *postgresSession) tip() (kernel.Tip, error) {
	tip, err := s.postgresView.tip()
	s.last = positionOf(tip)
	return tip, err
}

// rewriting makes the commit itself wait for the disk, since finding the last record again proves nothing of changes to earlier ones.
func (s *postgresSession) rewriting() error {
	_, err := s.tx.Exec(s.ctx, `SET LOCAL synchronous_commit = on`)
	return err
}

func (s *postgresSession) append(records []Record) error {
	seqs, lines := make([]int64, len(records)), make([][]byte, len(records))
	for i, record := range records {
		seqs[i], lines[i] = int64(record.Seq), record.Line
	}
	return s.insert(seqs, lines)
}

func (s *postgresSession) insert(seqs []int64, lines [][]byte) error {
	if len(seqs) == 0 {
		return nil
	}
	s.last = positionOfLine(lines[len(lines)-1])
	return s.execute("write", `INSERT INTO assay_journal (log, seq, line) SELECT $1, * FROM unnest($2::bigint[], $3::bytea[])`, s.log, seqs, lines)
}

func (s *postgresSession) erase(replaced map[uint64][]byte, records []Record) error {
	s.erased = true
	if err := s.rewriting(); err != nil {
		return err
	}
	for seq, line := range replaced {
		if err := s.do("erase", func() error {
			tag, err := s.tx.Exec(s.ctx, `UPDATE assay_journal SET line = $3 WHERE log = $1 AND seq = $2`, s.log, int64(seq), line)
			if err == nil && tag.RowsAffected() != 1 {
				return errors.New("the record to erase is not in its own row")
			}
			return err
		}); err != nil {
			return err
		}
	}
	return s.append(records)
}

func (s *postgresSession) replace(fill func(put func([]byte) error) error) error {
	if err := s.rewriting(); err != nil {
		return err
	}
	if err := s.execute("delete", `DELETE FROM assay_journal WHERE log = $1`, s.log); err != nil {
		return err
	}
	var seqs []int64
	var lines [][]byte
	var seq int64
	size := 0
	err := fill(func(line []byte) (err error) {
		seq++
		seqs, lines = append(seqs, seq), append(lines, append([]byte(nil), line...))
		if size += len(line); size > 4<<20 {
			err = s.insert(seqs, lines)
			seqs, lines, size = nil, nil, 0
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.insert(seqs, lines)
}
