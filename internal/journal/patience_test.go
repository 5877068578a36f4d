package journal_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/testenv"
)

func (p place) impatient(t *testing.T, fault func(string) error) journal.Log {
	t.Helper()
	log, err := p.log(journal.Options{Patience: 50 * time.Millisecond, Fault: fault})
	check(t, err)
	t.Cleanup(func() { check(t, log.Close()) })
	return log
}

func wantHolder(t *testing.T, err error, holder string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), "is locked by ") || !strings.Contains(err.Error(), holder) {
		t.Errorf("the error is %v, want one that names %q", err, holder)
	}
}

func TestWriterGivesUpOnAStuckOne(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func() place) {
		p, holder := fresh(), "program assay, idle in transaction"
		if !journal.IsPostgresURL(string(p)) {
			if holder = "another process"; runtime.GOOS == "linux" {
				holder = `("journal.test")`
			}
		}
		log := p.open(t)
		_, err := log.Append(t.Context(), journal.FirstEpoch, func(tx *journal.Tx) error {
			_, err := p.impatient(t, nil).Append(t.Context(), journal.FirstEpoch, notes("refused"))
			wantHolder(t, err, holder)
			return notes("slow")(tx)
		})
		check(t, err)
		wantTexts(t, log, "slow")
	})
}

func TestLockedTableEndsEveryWait(t *testing.T) {
	t.Parallel()
	ctx, direct := t.Context(), testenv.Postgres(t)
	p := place(testenv.Pooler(t, direct, 2) + "#log")
	add(t, p.open(t), "first")
	other, err := pgx.Connect(ctx, direct+"&application_name=backup")
	check(t, err)
	defer func() { check(t, other.Close(ctx)) }()
	holder := fmt.Sprintf("session %d (user test, program backup", other.PgConn().PID())

	log := p.impatient(t, func(step string) (err error) {
		if step == "sync" {
			_, err = other.Exec(ctx, "BEGIN; LOCK TABLE assay_journal")
		}
		return err
	})
	_, err = log.Append(ctx, journal.FirstEpoch, notes("in doubt"))
	wantHolder(t, err, holder)
	wantError(t, err, journal.ErrInDoubt)
	_, err = log.Append(ctx, journal.FirstEpoch, notes("refused"))
	wantHolder(t, err, holder)
	_, err = log.Tip(ctx)
	wantHolder(t, err, holder)
	_, err = log.Stream(ctx)
	wantHolder(t, err, holder)
}
