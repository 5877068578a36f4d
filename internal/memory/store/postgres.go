package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/sys/pglock"
)

// Each project has tables of its own, so that a rebuild or an erasure holds up no other.
type postgresEngine struct {
	server *pgconn.Config
	prefix string
	lock   int64 // the advisory lock of the projection's writers
}

func openPostgres(place Place, how access) (*database, error) {
	pool, _, err := journal.ParsePostgresURL(place.URL)
	if err != nil {
		return nil, err
	}
	config := pool.ConnConfig
	// A command runs most statements once, so preparing them would double its round trips.
	config.DefaultQueryExecMode = pgx.QueryExecModeExec
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(1)
	return &database{engine: newPostgresEngine(&config.Config, place.Project), db: db, how: how}, nil
}

func newPostgresEngine(server *pgconn.Config, project string) postgresEngine {
	sum := sha256.Sum256([]byte("assay projection " + project))
	readable := strings.NewReplacer(".", "_", "-", "_").Replace(strings.ToLower(project[:min(len(project), 20)]))
	return postgresEngine{
		server: server,
		prefix: fmt.Sprintf("assay_mem_%s_%x_", readable, sum[:6]),
		lock:   int64(binary.BigEndian.Uint64(sum[:])),
	}
}

func (e postgresEngine) sql(statement string) string {
	var out strings.Builder
	parameter := 0
	for _, c := range []byte(statement) {
		switch c {
		case '{':
			out.WriteString(e.prefix)
		case '}':
		case '?':
			parameter++
			out.WriteString("$" + strconv.Itoa(parameter))
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

func (e postgresEngine) begin(ctx context.Context, db *sql.DB, how access) (tx *sql.Tx, exists bool, err error) {
	// Not to_regclass: it answers from a cache that misses tables made during the wait for the lock.
	existence := e.sql(`SELECT EXISTS (SELECT FROM pg_catalog.pg_class WHERE relname = '{state}' AND pg_table_is_visible(oid))`)
	patience := pglock.Limit(how.wait) + "; "
	if how.write {
		if tx, err = db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted}); err != nil {
			return nil, false, err
		}
		if _, err = tx.ExecContext(ctx, patience+fmt.Sprintf("SELECT pg_advisory_xact_lock(%d)", e.lock)); err == nil {
			err = tx.QueryRowContext(ctx, existence).Scan(&exists)
		}
		return tx, exists, err
	}
	if err = db.QueryRowContext(ctx, existence).Scan(&exists); err != nil {
		return nil, false, err
	}
	if tx, err = db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}); err != nil || !exists {
		return tx, false, err
	}
	// A snapshot taken before a rebuild or a scrub commits would find the new tables empty.
	_, err = tx.ExecContext(ctx, patience+e.sql("LOCK TABLE {state} IN ACCESS SHARE MODE"))
	return tx, true, err
}

func (postgresEngine) insert(t *transaction, table string, rows [][]any) error {
	for chunk := range slices.Chunk(rows, 1000) {
		values := strings.Repeat(","+parameters(len(chunk[0])), len(chunk))[1:]
		if err := t.exec("INSERT INTO "+table+" VALUES "+values, slices.Concat(chunk...)...); err != nil {
			return err
		}
	}
	return nil
}

// scrub copies the live rows to new files. VACUUM FULL would keep the deleted ones for as long as
// any transaction on the server is older than their deletion.
func (e postgresEngine) scrub(ctx context.Context, db *sql.DB, how access) error {
	tx, _, err := e.begin(ctx, db, how)
	if tx != nil {
		defer tx.Rollback() //nolint:errcheck // fails only after the commit
	}
	if err != nil {
		return err
	}
	const rewrite = `; CREATE TABLE {kept} AS TABLE @; TRUNCATE @; INSERT INTO @ TABLE {kept}; DROP TABLE {kept}`
	script := "LOCK TABLE {state}" + strings.ReplaceAll(rewrite, "@", "{records}") + strings.ReplaceAll(rewrite, "@", "{words}")
	if _, err := tx.ExecContext(ctx, e.sql(script)); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	// The journal's readers take no lock before their snapshot, so its table cannot be swapped
	// like that. Its own plain VACUUM frees the old rows, but leaves their bytes in the pages.
	// CLUSTER rewrites it as VACUUM FULL does, and can be given a limit without a session. Every
	// user of the journal queues behind it, so it gives up well before they would.
	limit := pglock.Limit(min(how.wait, journal.Patience/2))
	_, err = db.ExecContext(ctx, limit+"; CLUSTER assay_journal USING assay_journal_pkey")
	return err
}

func (e postgresEngine) explain(ctx context.Context, err error) error {
	condition := fmt.Sprintf(`locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = %d
		OR starts_with(relname, '%s') OR relname = 'assay_journal'`, e.lock, e.prefix)
	return pglock.Explain(ctx, err, e.server, "a table of the project", condition)
}

func (postgresEngine) standing(err error) Standing {
	if pglock.TimedOut(err) {
		return Interrupted
	}
	return Unreadable
}

// postgresExtras keep samples of text out of the planner's statistics, where no erasure reaches.
const postgresExtras = `ALTER TABLE {records} ALTER text SET STATISTICS 0; ALTER TABLE {words} ALTER word SET STATISTICS 0, ALTER word SET (n_distinct = -0.2)`

// logPrefix starts the name of a project's log in the journal's table.
const logPrefix = "memory/"

func postgresProjects(ctx context.Context, address string) ([]string, error) {
	pool, name, err := journal.ParsePostgresURL(address)
	if err != nil {
		return nil, err
	}
	conn, err := pgx.ConnectConfig(ctx, pool.ConnConfig)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to %s: %w", name, err)
	}
	defer conn.Close(ctx)
	tx, err := conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: "BEGIN READ ONLY; " + pglock.Limit(journal.Patience)})
	if err != nil {
		return nil, err
	}
	defer tx.Rollback(ctx)                                             //nolint:errcheck // it has only read
	rows, _ := tx.Query(ctx, `SELECT DISTINCT log FROM assay_journal`) // collecting gives the error
	logs, err := pgx.CollectRows(rows, pgx.RowTo[string])
	const undefinedTable = "42P01"
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.Code == undefinedTable {
		return nil, nil
	}
	var projects []string
	for _, log := range logs {
		if project, ok := strings.CutPrefix(log, logPrefix); ok && CheckName(project) == nil {
			projects = append(projects, project)
		}
	}
	slices.Sort(projects)
	return projects, pglock.Explain(ctx, err, &pool.ConnConfig.Config, "assay_journal", `relname = 'assay_journal' AND mode = 'AccessExclusiveLock'`)
}
