package journal_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/testenv"
)

// A pooler keeps its client's connection open while the server crashes and recovers.
func TestAcknowledgementHoldsBehindAPooler(t *testing.T) {
	t.Parallel()
	server := testenv.OwnPostgres(t)
	direct := server.Database(t)
	// With these settings, a commit that nobody waits for stays in memory for a long time.
	execute(t, direct, "ALTER SYSTEM SET wal_writer_delay = '10s'", "ALTER SYSTEM SET synchronous_commit = off", "CHECKPOINT")
	crash := func() { server.Stop(); server.Start(t) }
	crash()
	pooled, witness := place(testenv.Pooler(t, direct, 2)+"#log"), place(direct+"#log").open(t)
	survives := func(text string) bool { crash(); return slices.Contains(textsOf(t, witness), text) }

	first := add(t, pooled.open(t), "first", "private")
	if !survives("first") {
		t.Fatal("an acknowledged record was lost")
	}
	for text, meanwhile := range map[string]func(){
		"lost before the flush":     crash,
		"lost, and its place taken": func() { crash(); add(t, witness, "another") },
	} {
		_, err := pooled.openWith(t, func(step string) error {
			if step == "sync" {
				meanwhile()
			}
			return nil
		}).Append(t.Context(), journal.FirstEpoch, notes(text))
		if err != nil {
			wantError(t, err, journal.ErrInDoubt)
		} else if !survives(text) {
			t.Errorf("%s: it was acknowledged", text)
		}
	}

	_, err := pooled.open(t).Erase(t.Context(), journal.FirstEpoch, "asked", first[1].Sha)
	if check(t, err); survives("private") {
		t.Error("an acknowledged erasure was lost")
	}
	content, _ := sample(t)
	imported := (pooled + "2").open(t)
	_, err = imported.Import(t.Context(), bytes.NewReader(content))
	check(t, err)
	crash()
	wantTexts(t, imported, sampleTexts...)
}
