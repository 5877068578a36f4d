package memory

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/testenv"
)

func onBothBackEnds(t *testing.T, test func(*testing.T, store.Place)) {
	t.Run("sqlite", func(t *testing.T) { test(t, store.Place{Root: t.TempDir(), Project: "p"}) })
	t.Run("postgres", func(t *testing.T) { test(t, store.Place{URL: testenv.Postgres(t), Project: "p"}) })
}

func mustSucceed(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func openProject(t *testing.T, place store.Place) *store.Store {
	project, err := store.Open(place, store.Options{})
	mustSucceed(t, err)
	t.Cleanup(func() { _ = project.Close() })
	return project
}

// addMemory writes a gate, evidence and a memory.
func addMemory(t *testing.T, place store.Place, text string) (sha string) {
	project := openProject(t, place)
	evidence := store.Evidence{Source: store.Source{Path: "pool.py", From: 1, To: 1}, Text: "workers = 8"}
	shas, err := project.Add(t.Context(), store.Memory{Run: "r", Text: text, Evidence: []store.Evidence{evidence}})
	mustSucceed(t, err, project.Close())
	return shas[0]
}

func verifyProject(t *testing.T, place store.Place, options ProjectOptions) Result {
	result, err := CheckProject(t.Context(), place, options)
	mustSucceed(t, err)
	return result
}

func dropEdges(t *testing.T, place store.Place) {
	if place.URL == "" {
		db, err := sql.Open("sqlite", place.IndexPath())
		mustSucceed(t, err)
		_, err = db.Exec("DELETE FROM edges")
		mustSucceed(t, err, db.Close())
		return
	}
	db, err := pgx.Connect(t.Context(), place.URL)
	mustSucceed(t, err)
	var table string
	mustSucceed(t, db.QueryRow(t.Context(), `SELECT oid::regclass::text FROM pg_class WHERE relkind = 'r' AND relname LIKE '%edges'`).Scan(&table))
	_, err = db.Exec(t.Context(), "DELETE FROM "+table)
	mustSucceed(t, err, db.Close(t.Context()))
}

func rulesBySource(result Result) (found []string) {
	for _, f := range result.Findings {
		found = append(found, fmt.Sprint(DataOf(f).Source, " ", f.Line, " ", f.Rule))
	}
	return found
}

func wantRules(t *testing.T, result Result, want ...string) {
	t.Helper()
	if got := rulesBySource(result); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func testViolationInDatabaseOnly(t *testing.T, place store.Place) {
	addMemory(t, place, "The pool has 8 workers.")
	wantRules(t, verifyProject(t, place, ProjectOptions{}))
	dropEdges(t, place)
	wantRules(t, verifyProject(t, place, ProjectOptions{Log: true}))
	for _, options := range []ProjectOptions{{DB: true}, {}} {
		wantRules(t, verifyProject(t, place, options), "db 2 mem/uncited-evidence", "db 3 mem/db-drift", "db 3 mem/orphan")
	}
}

func TestProjectContentRetractionAndErasure(t *testing.T) {
	onBothBackEnds(t, func(t *testing.T, place store.Place) {
		first, second := addMemory(t, place, "The pool has 9 workers."), addMemory(t, place, "The pool has 10 workers.")
		wantRules(t, verifyProject(t, place, ProjectOptions{}), "log 3 mem/unsupported", "log 6 mem/unsupported")
		project := openProject(t, place)
		_, retractErr := project.Retract(t.Context(), first, "wrong")
		_, eraseErr := project.Erase(t.Context(), "private", second)
		mustSucceed(t, retractErr, eraseErr, project.Close())
		result := verifyProject(t, place, ProjectOptions{})
		wantRules(t, result)
		if want := (Records{Gate: 2, Evidence: 2, Memory: 2, Retract: 1, Other: 1}); result.Summary.Records != want {
			t.Errorf("records: %+v", result.Summary.Records)
		}
	})
}

// twoMemories gives a project of six records, with its log and database as they were after three.
func twoMemories(t *testing.T) (place store.Place, log, earlyLog, earlyDB []byte) {
	place = store.Place{Root: t.TempDir(), Project: "p"}
	addMemory(t, place, "The pool has 8 workers.")
	earlyLog, logErr := os.ReadFile(place.LogPath())
	earlyDB, dbErr := os.ReadFile(place.IndexPath())
	addMemory(t, place, "It starts 8 workers.")
	log, err := os.ReadFile(place.LogPath())
	mustSucceed(t, logErr, dbErr, err)
	return place, log, earlyLog, earlyDB
}

func TestProjectionAheadOrBehind(t *testing.T) {
	place, log, earlyLog, earlyDB := twoMemories(t)
	for _, shorter := range [][]byte{earlyLog, nil} {
		mustSucceed(t, os.WriteFile(place.LogPath(), shorter, 0o600))
		wantRules(t, verifyProject(t, place, ProjectOptions{}), "db 6 mem/db-drift")
	}
	mustSucceed(t, os.WriteFile(place.LogPath(), log, 0o600), os.WriteFile(place.IndexPath(), earlyDB, 0o600))
	result := verifyProject(t, place, ProjectOptions{})
	if wantRules(t, result); result.Summary.Sources[1].Projection != "behind" {
		t.Errorf("%+v", result.Summary.Sources[1])
	}
	mustSucceed(t, os.Remove(place.IndexPath()))
	if o := outcomeOf(verifyProject(t, place, ProjectOptions{}), RuleDBDrift.ID); o.Status != NotChecked {
		t.Errorf("%+v", o)
	}
	if _, err := CheckProject(t.Context(), place, ProjectOptions{DB: true}); err == nil {
		t.Error("a missing database passed")
	}
}

func TestProjectNeedsItsChain(t *testing.T) {
	place, log, _, _ := twoMemories(t)
	stripped := regexp.MustCompile(`"v":1,.*?"prev":"\w*",|,"hash":"\w*"`).ReplaceAll(log, nil)
	wantRules(t, verifyLines(t, Options{}, string(stripped)))
	mustSucceed(t, os.WriteFile(place.LogPath(), stripped, 0o600))
	wantRules(t, verifyProject(t, place, ProjectOptions{Log: true}), "log 1 journal/broken-chain")

	header, _, _ := bytes.Cut(log, []byte(`"kind"`))
	forged := strings.Replace(string(header), `"more":2`, `"more":0`, 1) + `"kind":"memory","sha":"chosen","level":"L1"`
	forged += fmt.Sprintf(`,"hash":"%x"}`, sha256.Sum256([]byte(forged)))
	wantRules(t, verifyLines(t, Options{}, forged), "log 1 journal/broken-chain", "log 1 mem/orphan")
}

func TestChainInAFile(t *testing.T) {
	_, log, earlyLog, _ := twoMemories(t)
	for at, c := range log {
		flipped := bytes.Clone(log)
		flipped[at] ^= 1
		want := fmt.Sprint("log ", 1+bytes.Count(log[:at], []byte("\n")), " journal/broken-chain")
		if got := rulesBySource(verifyLines(t, Options{}, string(flipped))); !slices.Contains(got, want) {
			t.Fatalf("flipping %q at %d gave %q, want %s", c, at, got, want)
		}
	}
	for end := len(earlyLog) + 1; end < len(log)-1; end++ {
		result := verifyLines(t, Options{}, string(log[:end]))
		if source := result.Summary.Sources[0]; len(result.Findings) > 0 || source.Records.Total() != 3 || len(source.Notes) != 1 {
			t.Fatalf("an append torn at %d gave %q and %+v", end, rulesBySource(result), source)
		}
	}
	wantRules(t, verifyLines(t, Options{}, "\ufeff"+strings.ReplaceAll(string(log), "\n", "\r\n\r\n")))
	newer := strings.ReplaceAll(string(log), `{"v":1,`, `{"v":2,"new":0,`)
	if _, err := CheckLog(strings.NewReader(newer), Options{}); !errors.Is(err, journal.ErrNewer) {
		t.Errorf("a newer format gave %v", err)
	}
}
