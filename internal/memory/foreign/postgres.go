package foreign

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/assay-dev/assay/internal/sys/pglock"
)

const (
	connectTimeout = 10 * time.Second
	lockPatience   = 10 * time.Second // on either engine
)

type postgresDB struct {
	conn   *pgconn.PgConn
	server *pgconn.Config
}

// OpenPostgres starts a read-only transaction, which is never committed.
func OpenPostgres(ctx context.Context, url string) (DB, error) {
	settings, err := pgconn.ParseConfig(url)
	if err != nil {
		// The parser's error quotes the URL, and cannot always find the password in a bad one.
		return nil, errors.New("its address is not a PostgreSQL URL, such as postgres://user@host/database")
	}
	settings.ConnectTimeout = cmp.Or(settings.ConnectTimeout, connectTimeout)
	conn, err := pgconn.ConnectConfig(ctx, settings)
	if err != nil {
		return nil, err
	}
	db := postgresDB{conn, settings}
	// After its first query a transaction cannot be made writable.
	begin := "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL client_encoding = 'UTF8'; " + pglock.Limit(lockPatience) + "; SELECT 1"
	if _, err := conn.Exec(ctx, begin).ReadAll(); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// Close ends the transaction first, or a pooler would have to drop its connection to the server.
func (p postgresDB) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	_ = p.conn.Exec(ctx, "ROLLBACK").Close() // closing rolls back too
	return p.conn.Close(ctx)
}

// each prepares the query, so that the server refuses a second statement.
func (p postgresDB) each(ctx context.Context, query string, header func([]string) error, row func([]sql.NullString)) (err error) {
	defer func() {
		err = pglock.Explain(ctx, err, p.server, "a table", `mode = 'AccessExclusiveLock' AND locktype = 'relation'`)
	}()
	statement, err := p.conn.Prepare(ctx, "", query, nil)
	if err != nil {
		return err
	}
	names := make([]string, len(statement.Fields))
	for i, field := range statement.Fields {
		names[i] = field.Name
	}
	if err := header(names); err != nil {
		return err
	}
	values := make([]sql.NullString, len(names))
	result := p.conn.ExecParams(ctx, query, nil, nil, nil, nil)
	for result.NextRow() {
		for i, value := range result.Values() {
			values[i] = sql.NullString{String: string(value), Valid: value != nil}
		}
		row(values)
	}
	_, err = result.Close()
	return err
}
