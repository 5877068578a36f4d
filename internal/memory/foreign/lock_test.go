package foreign

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/assay-dev/assay/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func firstValue(t *testing.T, db DB, query string) (value string, err error) {
	err = db.each(t.Context(), query, func([]string) error { return nil }, func(row []sql.NullString) { value = row[0].String })
	return value, err
}

func TestPooledReadGivesUpOnALockedTable(t *testing.T) {
	ctx, direct := t.Context(), testenv.Postgres(t)
	other := must(pgconn.Connect(ctx, direct))
	defer other.Close(ctx)
	must(other.Exec(ctx, "CREATE TABLE notes (text text); COMMIT; BEGIN; LOCK TABLE notes").ReadAll())
	db := must(OpenPostgres(ctx, testenv.Pooler(t, direct, 2)))
	defer db.Close()
	if limit := must(firstValue(t, db, "SHOW lock_timeout")); limit != lockPatience.String() {
		t.Errorf("the limit is %s", limit)
	}
	must(firstValue(t, db, "SET LOCAL lock_timeout = 1"))
	_, err := firstValue(t, db, "SELECT * FROM notes")
	if !strings.Contains(fmt.Sprint(err), fmt.Sprint("is locked by session ", other.PID())) {
		t.Errorf("the error is %v", err)
	}
}

func TestReadGivesUpOnALockedFile(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "notes.db")
	other := must(sql.Open("sqlite", path))
	defer other.Close()
	must(other.ExecContext(ctx, "CREATE TABLE notes (text text)"))
	db := must(OpenSQLite(ctx, path))
	defer db.Close()
	must(firstValue(t, db, "PRAGMA busy_timeout = 1"))
	must(other.ExecContext(ctx, "BEGIN EXCLUSIVE"))
	if _, err := firstValue(t, db, "SELECT * FROM notes"); !strings.Contains(fmt.Sprint(err), "notes.db is locked by ") {
		t.Errorf("the error is %v", err)
	}
}
