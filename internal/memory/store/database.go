package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
)

// An access says what a connection to a projection may do, and how long it waits for others.
type access struct {
	write bool
	wait  time.Duration
}

var (
	reading = access{wait: 5 * time.Second}
	// An append is safe once it is in the log, so it leaves a busy projection to the next writer.
	appending = access{write: true, wait: 2 * time.Second}
	repairing = access{write: true, wait: 2 * time.Minute}
)

// An engine is what differs between SQLite and PostgreSQL.
type engine interface {
	// sql adapts a statement, in which {name} is a table or index and ? a parameter.
	sql(statement string) string
	// begin starts a snapshot, or the only transaction that writes. It reports whether the tables exist.
	begin(ctx context.Context, db *sql.DB, how access) (tx *sql.Tx, exists bool, err error)
	// insert adds rows to a table.
	insert(t *transaction, table string, rows [][]any) error
	// scrub rewrites the tables, so that no deleted value stays in their files.
	scrub(ctx context.Context, db *sql.DB, how access) error
	// standing tells a projection that is busy or interrupted from one that is damaged.
	standing(err error) Standing
	// explain adds to the error of a wait that ran out who holds the lock.
	explain(ctx context.Context, err error) error
}

// A database holds the projection of one project.
type database struct {
	engine
	db  *sql.DB
	how access
}

func openDatabase(place Place, how access, vfs string) (*database, error) {
	if place.URL != "" {
		return openPostgres(place, how)
	}
	return openSQLite(place.IndexPath(), how, vfs)
}

// A transaction runs statements that both engines share.
type transaction struct {
	ctx    context.Context
	tx     *sql.Tx
	engine engine
	exists bool // whether the tables do
}

func (d *database) transact(ctx context.Context, write bool) (*transaction, error) {
	tx, exists, err := d.begin(ctx, d.db, access{write: write, wait: d.how.wait})
	if err != nil {
		if tx != nil {
			_ = tx.Rollback() // the first error says more
		}
		return nil, err
	}
	return &transaction{ctx: ctx, tx: tx, engine: d.engine, exists: exists}, nil
}

// end abandons whatever was not committed.
func (t *transaction) end() { _ = t.tx.Rollback() } // fails only if it has ended already

func (t *transaction) exec(statement string, args ...any) error {
	_, err := t.tx.ExecContext(t.ctx, t.engine.sql(statement), args...)
	return err
}

// each calls scan for every row of a query.
func (t *transaction) each(query string, args []any, scan func(*sql.Rows) error) error {
	rows, err := t.tx.QueryContext(t.ctx, t.engine.sql(query), args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// maxList is how many values one IN list holds.
const maxList = 400

// inLists calls use with parts of values, each with its list of parameters.
func inLists[T any](values []T, use func(list string, args []any) error) error {
	for len(values) > 0 {
		args := make([]any, min(len(values), maxList))
		for i := range args {
			args[i] = values[i]
		}
		if err := use(parameters(len(args)), args); err != nil {
			return err
		}
		values = values[len(args):]
	}
	return nil
}

func parameters(n int) string { return "(" + strings.Repeat("?,", n-1) + "?)" }

// errNewerSchema means that a later release wrote the projection.
var errNewerSchema = errors.New("upgrade assay")

func checkSchema(version int) error {
	if version > schemaVersion {
		return fmt.Errorf("its schema has version %d, and this release knows %d: %w", version, schemaVersion, errNewerSchema)
	}
	if version != schemaVersion {
		return fmt.Errorf("its schema has the unknown version %d", version)
	}
	return nil
}
