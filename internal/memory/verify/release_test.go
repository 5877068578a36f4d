package verify

import (
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/testenv"
)

// The fixture is what release d86739f wrote for five memories, one of them a summary, a declined gate, a retraction and an erasure.
const released = "testdata/d86739f"

func TestAReleasedProjectOpensWhole(t *testing.T) {
	for backEnd, restore := range map[string]func(*testing.T, *store.Place) error{
		"sqlite": func(_ *testing.T, place *store.Place) error { return os.CopyFS(place.Dir(), os.DirFS(released)) },
		"postgres": func(t *testing.T, place *store.Place) error {
			place.URL = testenv.Postgres(t)
			dump, err := os.ReadFile(filepath.Join(released, "postgres.sql"))
			if err != nil {
				return err
			}
			db, err := sql.Open("pgx", place.URL)
			if err != nil {
				return err
			}
			defer db.Close()
			_, err = db.ExecContext(t.Context(), string(dump))
			return err
		},
	} {
		t.Run(backEnd, func(t *testing.T) {
			place := store.Place{Root: t.TempDir(), Project: store.DefaultProject}
			testenv.Write(t, place.Root, map[string]string{"pool.py": "MAX_RETRIES = 3\nPOOL_SIZE = 8\nOWNER = \"Ada\"\n"})
			if err := restore(t, &place); err != nil {
				t.Fatal(err)
			}
			wantWhole(t, place, 5)
			project, err := store.Open(place, store.Options{Warn: func(message string) { t.Error(message) }})
			if err != nil {
				t.Fatal(err)
			}
			defer project.Close()
			found, err := project.Recall(t.Context(), store.Query{Text: "retries queue owner", Limit: 9})
			var texts []string
			for _, node := range found {
				texts = append(texts, node.Text)
			}
			if err != nil || !slices.Equal(texts, []string{"The pool retries 3 times.", "The pool has size 8 and retries 3 times."}) {
				t.Fatalf("recalled %q, %v", texts, err)
			}
			m := store.Memory{Run: "r", Text: texts[0], Evidence: []store.Evidence{{Source: found[0].RestsOn[0].Source, Text: "MAX_RETRIES = 3"}}}
			if done, err := project.Record(t.Context(), m, nil); err != nil || done.SHA != found[0].SHA {
				t.Errorf("the same fact again: %+v, %v", done, err)
			}
			m.Text, m.Replaces = "There are 3 retries.", []string{found[0].SHA}
			if _, err := project.Record(t.Context(), m, nil); err != nil {
				t.Fatal(err)
			}
			wantWhole(t, place, 6)
		})
	}
}

func wantWhole(t *testing.T, place store.Place, memories int) {
	t.Helper()
	report, err := Run(t.Context(), audit.Request{Root: place.Root}, Options{Store: place.URL}, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	totals := check.ResultOf[*Audit](report.Results).Totals
	if len(report.Findings) > 0 || totals.Records.Memory != memories || totals.Sources[1].Projection != "current" {
		t.Errorf("%+v\n%+v", report.Findings, totals)
	}
}
