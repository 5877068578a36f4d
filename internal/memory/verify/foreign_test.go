package verify_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	_ "github.com/jackc/pgx/v5/stdlib"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/memory/verify"
	"github.com/assay-dev/assay/internal/testenv"
)

func example(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "..", "examples", "memory", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func execute(t *testing.T, driver, source, statements string) *sql.DB {
	t.Helper()
	db, err := sql.Open(driver, source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	if _, err := db.ExecContext(t.Context(), statements); err != nil {
		t.Fatal(err)
	}
	return db
}

func verifyForeign(t *testing.T, root, settings string) ([]string, error) {
	t.Helper()
	testenv.Write(t, root, map[string]string{"assay.toml": settings})
	r, err := verify.Run(t.Context(), audit.Request{Known: checkers.All, Root: root}, verify.Options{Foreign: "agent", Content: true}, "", nil)
	if err != nil {
		return nil, err
	}
	var found []string
	for _, f := range r.Findings {
		found = append(found, fmt.Sprintf("%d %s", f.Line, f.Rule))
	}
	return found, nil
}

func wantForeign(t *testing.T, root, settings string, want ...string) {
	t.Helper()
	got, err := verifyForeign(t, root, settings)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestForeign(t *testing.T) {
	for _, driver := range []string{"sqlite", "pgx"} {
		t.Run(driver, func(t *testing.T) {
			root, settings := t.TempDir(), example(t, "assay.toml")
			source := filepath.Join(root, "agent.db")
			if driver == "pgx" {
				source = testenv.Postgres(t)
				t.Setenv("AGENT_DB", source)
				settings = strings.Replace(settings, `sqlite = "agent.db"`, `postgres-env = "AGENT_DB"`, 1)
			}
			db := execute(t, driver, source, example(t, "agent.sql"))
			faults := []string{"4 mem/dangling-parent", "4 mem/orphan"}
			wantForeign(t, root, settings, faults...)
			wantForeign(t, root, settings+`gates = "SELECT 'a;b' AS run, TRUE AS \"update\" UNION SELECT 'monday', TRUE; "`,
				faults[0], faults[1], "10 mem/gate-mismatch")

			for query, want := range map[string]string{
				"DELETE FROM facts RETURNING id AS run":                                "assay.toml:10: database agent: the gates query",
				"WITH d AS (DELETE FROM facts RETURNING id) SELECT id AS run FROM d":   "the gates query",
				"SELECT 1) AS a; COMMIT; DELETE FROM facts; SELECT * FROM (SELECT 1":   "the gates query",
				"SELECT session AS run FROM facts":                                     "none called update",
				`SELECT session AS run, TRUE AS "update", body AS txt FROM facts`:      "column txt has no use",
				`SELECT session AS run, TRUE AS "update" FROM nowhere -- no such name`: "nowhere",
			} {
				if _, err := verifyForeign(t, root, settings+fmt.Sprintf("gates = %q", query)); err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("%s: got %v, want %q", query, err, want)
				}
			}
			if driver == "pgx" {
				execute(t, driver, source, `CREATE FUNCTION purge() RETURNS bool AS 'DELETE FROM facts; SELECT TRUE' LANGUAGE sql`)
				_, err := verifyForeign(t, root, settings+`gates = "SELECT 'r' AS run, purge() AS update"`)
				if err == nil || !strings.Contains(err.Error(), "read-only") {
					t.Errorf("a function that writes: %v", err)
				}
			}
			wantForeign(t, root, settings, faults...)

			if _, err := db.ExecContext(t.Context(), `DELETE FROM facts WHERE id = 2; UPDATE facts SET body = 'Staging uses port 6000' WHERE id = 1`); err != nil {
				t.Fatal(err)
			}
			wantForeign(t, root, settings, "4 mem/unsupported", "7 mem/bad-record")
		})
	}
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(dir, "agent.db*"))
	files := map[string]string{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(name)] = string(text)
	}
	return files
}

// TestForeignLeavesNoTrace reads a database in WAL mode in each state in which it can be met.
func TestForeignLeavesNoTrace(t *testing.T) {
	live := t.TempDir()
	db := execute(t, "sqlite", filepath.Join(live, "agent.db"), "PRAGMA journal_mode = WAL;"+example(t, "agent.sql"))
	check := func(state, root string, files int) {
		before := contents(t, root)
		wantForeign(t, root, example(t, "assay.toml"), "4 mem/dangling-parent", "4 mem/orphan")
		after := contents(t, root)
		if root == live {
			// The index is memory shared with the writer, in which readers register.
			after["agent.db-shm"], before["agent.db-shm"] = fmt.Sprint(len(after)), fmt.Sprint(len(before))
		}
		if !cmp.Equal(before, after) || len(contents(t, root)) != files {
			t.Errorf("%s: the database's files changed", state)
		}
	}
	crashed, copied, files := t.TempDir(), t.TempDir(), contents(t, live)
	testenv.Write(t, crashed, files)
	delete(files, "agent.db-shm")
	testenv.Write(t, copied, files)
	check("in use", live, 3)
	check("after a crash", crashed, 3)
	check("copied without its index", copied, 2)
	if err := db.Close(); err != nil {
		t.Fatal(err)
	}
	check("closed", live, 1)
}

func TestExampleLogs(t *testing.T) {
	for name, want := range map[string]string{
		"clean.jsonl":  "",
		"faulty.jsonl": "3 unsupported, 4 gate-mismatch, 4 uncited-evidence, 5 dangling-parent, 5 orphan, 6 level-mismatch",
	} {
		r, err := verify.Run(t.Context(), audit.Request{Known: checkers.All, Root: t.TempDir()}, verify.Options{Content: true}, "-", strings.NewReader(example(t, name)))
		if err != nil {
			t.Fatal(err)
		}
		var found []string
		for _, f := range r.Findings {
			found = append(found, fmt.Sprintf("%d %s", f.Line, strings.TrimPrefix(f.Rule, "mem/")))
		}
		if got := strings.Join(found, ", "); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
