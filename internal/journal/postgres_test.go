package journal_test

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestServerCrashesAtEachStep(t *testing.T) {
	t.Parallel()
	server := testenv.OwnPostgres(t)
	// With these settings, a commit that nobody waits for stays in memory for a long time.
	address := server.Database(t)
	execute(t, address, "ALTER SYSTEM SET wal_writer_delay = '10s'", "ALTER SYSTEM SET synchronous_commit = off", "SELECT pg_reload_conf()")
	p := place(address + "#log")
	log := p.open(t)
	var acknowledged []string
	for _, crash := range []string{"lock", "write", "commit", "sync", "after"} {
		add(t, log, "before "+crash, "before "+crash+"'")
		acknowledged = append(acknowledged, "before "+crash)
		_, err := p.openWith(t, func(step string) error {
			if step == crash {
				server.Stop()
			}
			return nil
		}).Append(t.Context(), journal.FirstEpoch, notes(crash, crash+"'"))
		if (err == nil) != (crash == "after") {
			t.Fatalf("crash at %s: error %v", crash, err)
		}
		if err == nil {
			acknowledged = append(acknowledged, crash)
		}
		server.Stop()
		server.Start(t)
		wantBatches(t, log, acknowledged)
	}
}

func execute(t *testing.T, address string, statements ...string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), address)
	check(t, err)
	defer func() { check(t, conn.Close(t.Context())) }()
	for _, statement := range statements {
		_, err := conn.Exec(t.Context(), statement)
		check(t, err)
	}
}

func TestDamagedRows(t *testing.T) {
	address := testenv.Postgres(t)
	for name, c := range map[string]struct {
		statement string
		line      int
	}{
		"changed": {`UPDATE assay_journal SET line = set_byte(line, 40, 0) WHERE seq = 3`, 3},
		"dropped": {`DELETE FROM assay_journal WHERE seq = 2`, 2},
		"cut":     {`DELETE FROM assay_journal WHERE seq = 3`, 0},
	} {
		log := place(address + "#" + name).open(t)
		add(t, log, "a", "b", "c")
		execute(t, address, c.statement+" AND log = '"+name+"'")
		_, err := log.Append(t.Context(), journal.FirstEpoch, notes("d"))
		if wantError(t, err, journal.ErrBroken); c.line > 0 {
			wantBreak(t, name, verify(t, bytesOf(t, log)), c.line)
		}
	}
}

func TestPasswordIsNeverShown(t *testing.T) {
	// Every URL names a socket in an empty folder, so that nothing is dialled.
	socket := "host=" + t.TempDir()
	for _, address := range []string{
		"postgres://me:sesame@/db?" + socket,
		"postgres://me@/db?password=sesame&" + socket,
		"postgres://me@/db?password=sesame&sslmode=odd&" + socket,
		"postgres://me:sesame%zz@/db?" + socket,
		"postgres://me:1/sesame@/db?" + socket,
		"postgres://me:a@sesame/b@/db?" + socket,
		"password=sesame " + socket,
	} {
		log, err := journal.OpenPostgres(address, "log", journal.Options{})
		shown := ""
		if err == nil {
			_, err = log.Tip(t.Context())
			shown = log.Name()
			check(t, log.Close())
		}
		if err == nil || strings.Contains(shown+err.Error(), "sesame") {
			t.Errorf("%s: name %q, error %v", address, shown, err)
		}
	}
}
