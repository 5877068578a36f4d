package journal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/sys/pglock"
)

// Lines are bytes, so that no encoding can change them, and have no statistics,
// which would keep samples of erased text.
const createTable = `
CREATE TABLE IF NOT EXISTS assay_journal (
	log  text   NOT NULL,
	seq  bigint NOT NULL,
	line bytea  NOT NULL,
	PRIMARY KEY (log, seq));
ALTER TABLE assay_journal ALTER line SET STATISTICS 0`

// lockClass keeps the journal's advisory locks apart from other programs'. It spells "asay".
const lockClass = 0x61736179

// OpenPostgres gives the log of that name in the table assay_journal, which its first write
// creates. It does not connect yet. Neither Name nor any error holds the URL's password.
func OpenPostgres(address, name string, options Options) (Log, error) {
	config, database, err := ParsePostgresURL(address)
	if err != nil {
		return nil, err
	}
	// A connection that a restart of the server has closed must not fail the next call.
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return true }
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, err
	}
	return chain{&postgresBackend{Options: options, pool: pool, log: name, database: database}}, nil
}

type postgresBackend struct {
	Options
	pool          *pgxpool.Pool
	log, database string
}

func (b *postgresBackend) Name() string { return b.database + "#" + b.log }
func (b *postgresBackend) Close() error { b.pool.Close(); return nil }

// begin starts a transaction whose waits for locks are limited. All that it sets ends with it.
func (b *postgresBackend) begin(ctx context.Context, conn beginner, mode string) (pgx.Tx, error) {
	tx, err := conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: "BEGIN ISOLATION LEVEL " + mode + "; " + pglock.Limit(b.patience())})
	return tx, unreachable(err)
}

type beginner interface {
	BeginTx(context.Context, pgx.TxOptions) (pgx.Tx, error)
}

// explain names those who keep a call from the log: its writer, and whoever has locked the table.
func (b *postgresBackend) explain(ctx context.Context, err error) error {
	if !pglock.TimedOut(err) {
		return err
	}
	condition := fmt.Sprintf(`locktype = 'advisory' AND (classid = %[1]d AND objid = hashtext(convert_from(decode('%[2]x', 'hex'), 'UTF8'))::oid
		OR classid = 0 AND objid = %[1]d) OR relname = 'assay_journal' AND mode NOT IN ('AccessShareLock', 'RowShareLock', 'RowExclusiveLock')`, lockClass, b.log)
	return pglock.Explain(ctx, err, &b.pool.Config().ConnConfig.Config, "the log", condition)
}

// A postgresView reads a log within one transaction.
type postgresView struct {
	log string
	// each scans every row of a query into targets, and then calls visit.
	each func(query string, args, targets []any, visit func()) error
}

func (b *postgresBackend) viewIn(ctx context.Context, tx pgx.Tx) *postgresView {
	return &postgresView{b.log, func(query string, args, targets []any, visit func()) error {
		rows, _ := tx.Query(ctx, query, args...) // reading them gives the error
		_, err := pgx.ForEachRow(rows, targets, func() error { visit(); return nil })
		return err
	}}
}

func (b *postgresBackend) openView(ctx context.Context) (view *postgresView, end func(), err error) {
	tx, err := b.begin(ctx, b.pool, "REPEATABLE READ READ ONLY")
	if err != nil {
		return nil, nil, err
	}
	view, end = b.viewIn(ctx, tx), func() { _ = tx.Rollback(ctx) }
	if err := b.find(view); err != nil {
		end()
		return nil, nil, b.explain(ctx, err)
	}
	return view, end, nil
}

// find fails if the log does not exist.
func (b *postgresBackend) find(view *postgresView) error {
	var last *int64
	err := view.each(`SELECT max(seq) FROM assay_journal WHERE log = $1`, []any{b.log}, []any{&last}, func() {})
	if hasCode(err, "42P01") || err == nil && last == nil { // no such table, or no such log
		return b.missing()
	}
	return err
}

func (b *postgresBackend) missing() error {
	return &fs.PathError{Op: "open", Path: b.Name(), Err: fs.ErrNotExist}
}

// unreachable keeps a server's missing socket from being taken for a log that does not exist.
func unreachable(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New(err.Error())
	}
	return err
}

func hasCode(err error, code string) bool {
	var failure *pgconn.PgError
	return errors.As(err, &failure) && failure.Code == code
}

func (b *postgresBackend) view(ctx context.Context, use func(snapshot) error) error {
	view, end, err := b.openView(ctx)
	if err != nil {
		return err
	}
	defer end()
	return use(view)
}

func (v *postgresView) tip() (kernel.Tip, error) {
	var lines [][]byte
	var line []byte
	err := v.each(`SELECT line FROM assay_journal WHERE log = $1 ORDER BY seq DESC LIMIT 2`,
		[]any{v.log}, []any{&line}, func() { lines = append(lines, line) })
	if err != nil {
		return kernel.Tip{}, err
	}
	lines = append(lines, nil, nil)
	verifier, err := verifierAfter(lines[1])
	if err != nil {
		return kernel.Tip{}, err
	}
	// A transaction cannot leave half a batch, so here that is damage and not a torn tail.
	if verifier.Line(0, lines[0]) {
		return kernel.Tip{}, &Break{Seq: verifier.tip.Seq + 1, Reason: fmt.Sprintf("the batch of record %d lacks its end", verifier.tip.Seq)}
	}
	return verifier.settledTip()
}

// page gives the next lines and the number after them. Reading by pages
// leaves the connection free between them, and memory bounded.
func (v *postgresView) page(from int64) (lines [][]byte, next int64, err error) {
	var line []byte
	err = v.each(`SELECT seq, line FROM assay_journal WHERE log = $1 AND seq >= $2 ORDER BY seq LIMIT 2048`,
		[]any{v.log, from}, []any{&next, &line}, func() { lines = append(lines, line) })
	return lines, next + 1, err
}

func (v *postgresView) lines(from uint64, visit func([]byte) error) error {
	for next := int64(from); ; {
		lines, after, err := v.page(next)
		if err != nil || len(lines) == 0 {
			return err
		}
		for _, line := range lines {
			if line = trim(line); len(line) == 0 {
				continue
			}
			if err := visit(line); err != nil {
				return err
			}
		}
		next = after
	}
}

func (b *postgresBackend) Stream(ctx context.Context) (*Stream, error) {
	view, end, err := b.openView(ctx)
	if err != nil {
		return nil, chain{b}.describe(err)
	}
	return &Stream{ReadCloser: &postgresStream{view: view, end: end}}, nil
}

type postgresStream struct {
	view   *postgresView
	end    func()
	next   int64
	buffer bytes.Buffer
}

func (s *postgresStream) Read(into []byte) (int, error) {
	if s.buffer.Len() == 0 {
		lines, next, err := s.view.page(s.next)
		if err != nil {
			return 0, err
		}
		if len(lines) == 0 {
			return 0, io.EOF
		}
		s.next = next
		for _, line := range lines {
			s.buffer.Write(line)
			s.buffer.WriteByte('\n')
		}
	}
	return s.buffer.Read(into)
}

func (s *postgresStream) Close() error { s.end(); return nil }
