package store

import (
	"testing"
	"time"
)

func TestWaitingWriterSeesTheTablesMadeMeanwhile(t *testing.T) {
	t.Parallel()
	ctx, place := t.Context(), postgresPlace(t)
	first, second := must(openPostgres(place, repairing)), must(openPostgres(place, repairing))
	defer first.db.Close()
	defer second.db.Close()
	must(second.transact(ctx, false)).end() // its connection now knows that there are no tables
	creating := must(first.transact(ctx, true))
	defer creating.end()
	check(t, creating.createSchema())
	exists := make(chan bool, 1)
	go func() {
		tx := must(second.transact(ctx, true))
		tx.end()
		exists <- tx.exists
	}()
	for waiting := false; !waiting; time.Sleep(time.Millisecond) {
		const query = `SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))`
		check(t, creating.tx.QueryRowContext(ctx, query).Scan(&waiting))
	}
	check(t, creating.tx.Commit())
	if !<-exists {
		t.Error("the second writer would create the tables again")
	}
}
