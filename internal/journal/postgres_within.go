package journal

import (
	"context"
	"database/sql"

	"github.com/assay-dev/assay/internal/sys/pglock"
)

// Within gives a log whose Tip and Read use the caller's transaction, which is in the log's own database.
// Callers that each hold one connection and ask for a second can use up a pooler's, and wait for one another.
// A log on a file is returned as it is.
func Within(log Log, tx *sql.Tx) Log {
	if c, ok := log.(chain); ok {
		if b, ok := c.backend.(*postgresBackend); ok {
			return chain{borrowing{b, tx}}
		}
	}
	return log
}

type borrowing struct {
	*postgresBackend
	tx *sql.Tx
}

func (b borrowing) view(ctx context.Context, use func(snapshot) error) error {
	if _, err := b.tx.ExecContext(ctx, pglock.Limit(b.patience())); err != nil {
		return err
	}
	// A query of a missing table would fail the caller's transaction.
	var exists bool
	if err := b.tx.QueryRowContext(ctx, tableExists).Scan(&exists); err != nil {
		return err
	}
	if !exists {
		return b.missing()
	}
	view := &postgresView{b.log, func(query string, args, targets []any, visit func()) error {
		rows, err := b.tx.QueryContext(ctx, query, args...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			if err := rows.Scan(targets...); err != nil {
				return err
			}
			visit()
		}
		return rows.Err()
	}}
	if err := b.find(view); err != nil {
		return b.explain(ctx, err)
	}
	return use(view)
}
