package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/assay-dev/assay/internal/sys/sqlitelock"
)

// The projection keeps SQLite's rollback journal. In WAL mode a reader creates side files, or fails
// in a folder that it cannot write.

type sqliteEngine struct{ path string }

func openSQLite(path string, how access, vfs string) (*database, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	options := url.Values{
		"mode":    {"ro"},
		"_pragma": {fmt.Sprintf("busy_timeout(%d)", how.wait.Milliseconds()), "trusted_schema(off)"},
	}
	if how.write {
		options.Set("mode", "rwc")
		options.Set("_txlock", "immediate")
		options.Add("_pragma", "secure_delete(on)")
	}
	if vfs != "" {
		options.Set("vfs", vfs)
	}
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options.Encode()}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return &database{engine: sqliteEngine{path}, db: db, how: how}, nil
}

func (sqliteEngine) sql(statement string) string {
	return strings.NewReplacer("{", "", "}", "", ` COLLATE "C"`, "", "BYTEA", "BLOB",
		"BIGINT", "INTEGER", "BOOLEAN", "INTEGER", "/*sqlite ", "", "*/", "").Replace(statement)
}

// errForeignSchema keeps a file from a cloned repository from running queries of its own.
var errForeignSchema = errors.New("it holds views or triggers, which assay never makes")

func (sqliteEngine) begin(ctx context.Context, db *sql.DB, how access) (*sql.Tx, bool, error) {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: !how.write})
	if err != nil {
		return nil, false, err
	}
	var objects, foreign int
	err = tx.QueryRowContext(ctx, `SELECT count(*), count(*) FILTER (WHERE type IN ('view', 'trigger')) FROM sqlite_schema`).Scan(&objects, &foreign)
	if err == nil && foreign > 0 {
		err = errForeignSchema
	}
	if err == nil && how.write {
		// With room for its pages a long catch-up does not shut readers out before it commits.
		_, err = tx.ExecContext(ctx, `PRAGMA cache_size = -65536`)
	}
	return tx, objects > 0, err
}

func (e sqliteEngine) insert(t *transaction, table string, rows [][]any) error {
	if len(rows) == 0 {
		return nil
	}
	statement, err := t.tx.PrepareContext(t.ctx, e.sql("INSERT INTO "+table+" VALUES "+parameters(len(rows[0]))))
	if err != nil {
		return err
	}
	defer statement.Close()
	for _, row := range rows {
		if _, err := statement.Exec(row...); err != nil {
			return err
		}
	}
	return nil
}

// scrub is needed beside secure_delete, which misses the copies left when a page was split.
func (sqliteEngine) scrub(ctx context.Context, db *sql.DB, _ access) error {
	_, err := db.ExecContext(ctx, "VACUUM")
	return err
}

func (sqliteEngine) standing(err error) Standing {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code() == codes.SQLITE_READONLY_ROLLBACK || sqlitelock.TimedOut(err) {
		return Interrupted
	}
	return Unreadable
}

func (e sqliteEngine) explain(_ context.Context, err error) error {
	return sqlitelock.Explain(err, e.path)
}

// beyondRepair reports whether a SQLite file has to be thrown away to be rebuilt.
func beyondRepair(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()&0xff == codes.SQLITE_CORRUPT || failure.Code()&0xff == codes.SQLITE_NOTADB
	}
	return errors.Is(err, errForeignSchema)
}
