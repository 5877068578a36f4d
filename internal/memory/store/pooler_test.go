package store

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/testenv"
)

// With one session for all, a command that held it and asked for another would never end.
func TestCommandsShareAPoolersOneSession(t *testing.T) {
	t.Parallel()
	ctx, direct := t.Context(), postgresPlace(t)
	pooled := Place{URL: testenv.Pooler(t, direct.URL, 1), Project: direct.Project}
	private := add(t, open(t, pooled), "private")
	var writers sync.WaitGroup
	for i := range 6 {
		writers.Go(func() {
			s, text := open(t, pooled), fmt.Sprint("memory", i)
			if _, err := s.Add(ctx, memoryOf(text)); err != nil {
				t.Error(err)
			}
			wantRecall(t, s, text, text)
			if names, err := Projects(ctx, pooled); err != nil || !slices.Equal(names, []string{"p"}) {
				t.Errorf("the projects are %q, %v", names, err)
			}
		})
	}
	writers.Wait()
	must(open(t, pooled).Erase(ctx, "asked", private))
	wantRecall(t, open(t, pooled), "private")

	d := must(openPostgres(pooled, reading))
	defer d.db.Close()
	var left string
	check(t, d.db.QueryRowContext(ctx, `SELECT coalesce(string_agg(name, ' '), '') FROM (
		SELECT name FROM pg_prepared_statements
		UNION SELECT name FROM pg_settings WHERE source = 'session' AND name <> 'application_name'
		UNION SELECT locktype FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()) state`).Scan(&left))
	if left != "" {
		t.Errorf("the session keeps %s", left)
	}

	pooled.URL = testenv.Pooler(t, direct.URL, 2)
	must(open(t, pooled).Rebuild(ctx, false))
	if memories := wantSound(t, pooled, Current); len(memories) != 7 {
		t.Errorf("%d of 7 memories are there", len(memories))
	}
}

func TestRepairNamesWhoHoldsTheProjection(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		s := open(t, place)
		add(t, s, "a memory")
		other := must(openDatabase(place, repairing, ""))
		defer other.db.Close()
		defer must(other.transact(t.Context(), true)).end()
		s.databases[repairing] = must(openDatabase(place, access{write: true, wait: 50 * time.Millisecond}, ""))
		holder := map[bool]string{true: "process", false: "program assay"}[place.URL == ""]
		_, err := s.Rebuild(t.Context(), false)
		if _, after, _ := strings.Cut(fmt.Sprint(err), " is locked by "); !strings.Contains(after, holder) {
			t.Errorf("the error is %v", err)
		}
	})
}
