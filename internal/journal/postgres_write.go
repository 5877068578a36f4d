package journal

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

type postgresSession struct {
	Options
	postgresView
	erased bool
}

// update commits without waiting for the disk, so that the lock is free again at once, and
// then waits in a second transaction. The server flushes all who wait there together.
func (b *postgresBackend) update(ctx context.Context, use func(session) error) error {
	conn, err := b.pool.Acquire(ctx)
	if err != nil {
		return unreachable(err)
	}
	defer conn.Release()
	if err := b.ensureTable(ctx, conn.Conn()); err != nil {
		return err
	}
	// Each statement must see what the previous holder of the lock committed.
	tx, err := conn.BeginTx(ctx, pgx.TxOptions{IsoLevel: pgx.ReadCommitted})
	if err != nil {
		return err
	}
	s := &postgresSession{Options: b.Options, postgresView: postgresView{ctx, tx, b.log}}
	defer s.close()
	const lock = `SELECT pg_advisory_xact_lock($1, hashtext($2)), set_config('synchronous_commit', 'off', true)`
	if err := s.execute("lock", lock, lockClass, b.log); err != nil {
		return err
	}
	if err := use(s); err != nil {
		return err
	}
	// Both steps use one connection, so a crash between them fails the second.
	err = s.do("commit", func() error { return tx.Commit(ctx) })
	if err == nil {
		err = s.do("sync", func() error { return b.flush(ctx, conn.Conn()) })
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrInDoubt, err)
	}
	if s.erased {
		dropOldRows(ctx, conn.Conn())
	}
	return nil
}

// flush waits until all that was committed so far is on disk. Locking a row gives the
// transaction something to log, without which its commit would not wait.
func (b *postgresBackend) flush(ctx context.Context, conn *pgx.Conn) error {
	var batch pgx.Batch
	batch.Queue(`SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`)
	batch.Queue(`SELECT FROM assay_journal WHERE log = $1 ORDER BY seq DESC LIMIT 1 FOR KEY SHARE`, b.log)
	return conn.SendBatch(ctx, &batch).Close()
}

// ensureTable asks first, so that a user who may not create tables can write to one that exists.
func (b *postgresBackend) ensureTable(ctx context.Context, conn *pgx.Conn) error {
	var exists bool
	if err := conn.QueryRow(ctx, `SELECT to_regclass('assay_journal') IS NOT NULL`).Scan(&exists); err != nil || exists {
		return err
	}
	return b.do("create", func() error {
		_, err := conn.Exec(ctx, fmt.Sprintf("SELECT pg_advisory_xact_lock(%d); %s", lockClass, createTable))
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
	return s.execute("write", `INSERT INTO assay_journal (log, seq, line) SELECT $1, * FROM unnest($2::bigint[], $3::bytea[])`, s.log, seqs, lines)
}

func (s *postgresSession) erase(replaced map[uint64][]byte, records []Record) error {
	s.erased = true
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
