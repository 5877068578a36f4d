// Package pglock limits a transaction's waits for PostgreSQL's locks, and says who held one for too long.
package pglock

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// Limit is the statement that limits each wait of the current transaction. It leaves nothing
// in the session, which a pooler gives to others afterwards.
func Limit(patience time.Duration) string {
	return fmt.Sprintf("SET LOCAL lock_timeout = %d", max(patience.Milliseconds(), 1)) // 0 is no limit
}

// TimedOut reports whether err ended a wait for a lock.
func TimedOut(err error) bool {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.Code == "55P03"
}

// holdersQuery leaves out sessions that are only waiting too, and what any is running, which may hold a secret.
const holdersQuery = `
SELECT coalesce('session ' || pid, 'a prepared transaction') || coalesce(' (' || nullif(concat_ws(', ',
	'user ' || usename, 'program ' || nullif(application_name, ''), 'from ' || host(client_addr),
	state || ', begun ' || date_trunc('second', now() - xact_start) || ' ago'), '') || ')', '')
FROM (SELECT DISTINCT pid FROM pg_locks held LEFT JOIN pg_class ON pg_class.oid = relation
	WHERE granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database()) AND (%s)
	AND NOT EXISTS (SELECT FROM pg_locks WHERE pid = held.pid AND NOT granted)) holders
LEFT JOIN pg_stat_activity USING (pid) ORDER BY xact_start, pid LIMIT 3`

// Explain adds to an error that TimedOut the oldest sessions that hold the lock, and returns any other as it is.
// The condition picks the lock from pg_locks, joined with pg_class.
func Explain(ctx context.Context, err error, server *pgconn.Config, what, condition string) error {
	if !TimedOut(err) || errors.Is(err, errGaveUp) {
		return err
	}
	holders := strings.Join(holders(ctx, server, condition), " and ")
	return fmt.Errorf("%w: %s is locked by %s: %w", errGaveUp, what, cmp.Or(holders, "another session"), err)
}

// errGaveUp marks an error that is explained already.
var errGaveUp = errors.New("gave up waiting")

// holders connects anew, since the transaction that waited has failed. It names nobody if it cannot.
func holders(ctx context.Context, server *pgconn.Config, condition string) (names []string) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	conn, err := pgconn.ConnectConfig(ctx, server)
	if err != nil {
		return nil
	}
	defer conn.Close(ctx)
	for _, row := range conn.ExecParams(ctx, fmt.Sprintf(holdersQuery, condition), nil, nil, nil, nil).Read().Rows {
		names = append(names, string(row[0]))
	}
	return names
}
