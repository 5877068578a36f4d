package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/testenv"
)

func filePlace(t *testing.T) Place     { return Place{Root: t.TempDir(), Project: "p"} }
func postgresPlace(t *testing.T) Place { return Place{URL: testenv.Postgres(t), Project: "p"} }

func onBoth(t *testing.T, test func(*testing.T, Place)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { t.Parallel(); test(t, filePlace(t)) })
	t.Run("postgres", func(t *testing.T) { t.Parallel(); test(t, postgresPlace(t)) })
}

// must returns a value to a test that cannot go on without it.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open gives a store that fails the test if it has anything to warn of.
func open(t *testing.T, place Place) *Store {
	return openWith(t, place, Options{Warn: func(message string) { t.Errorf("warning: %s", message) }})
}

func openWith(t *testing.T, place Place, options Options) *Store {
	s := must(Open(place, options))
	t.Cleanup(func() { s.Close() })
	return s
}

func memoryOf(text string) Memory {
	return Memory{Run: "r", Text: text, Evidence: []Evidence{{Source{Path: "a.txt", From: 1, To: 2}, "seen:\n\"" + text + "\""}}}
}

func add(t *testing.T, s *Store, text string) string {
	t.Helper()
	shas, err := s.Add(t.Context(), memoryOf(text))
	check(t, err)
	return shas[0]
}

func summarize(t *testing.T, s *Store, text string, parents []string) (string, error) {
	done, err := s.Record(t.Context(), Memory{Run: "r", Text: text, Parents: parents}, nil)
	return done.SHA, err
}

func texts(nodes []*Node) (all []string) {
	for _, node := range nodes {
		all = append(all, node.Text)
	}
	return all
}

func wantRecall(t *testing.T, s *Store, query string, want ...string) {
	t.Helper()
	found, err := s.Recall(t.Context(), Query{Text: query, Limit: 10})
	if err != nil || !slices.Equal(texts(found), want) {
		t.Errorf("recall %q = %q, %v; want %q", query, texts(found), err, want)
	}
}

// inspectPlace gives a project's standing and its drift.
func inspectPlace(t *testing.T, place Place) (Standing, []Difference) {
	t.Helper()
	view, err := OpenView(t.Context(), place)
	check(t, err)
	defer view.Close()
	var drift []Difference
	check(t, view.Drift(t.Context(), func(d Difference) { drift = append(drift, d) }))
	return view.Projection().Standing, drift
}

// wantSound demands one whole chain, whole adds and no drift. It returns the memories by sha.
func wantSound(t *testing.T, place Place, standings ...Standing) map[string]*Node {
	t.Helper()
	standing, drift := inspectPlace(t, place)
	if len(drift) > 0 || !slices.Contains(standings, standing) {
		t.Fatalf("standing %d, want one of %v; drift %v", standing, standings, drift)
	}
	s := must(Open(place, Options{}))
	defer s.Close()
	memories, gates, evidence, cited := map[string]*Node{}, 0, 0, 0
	check(t, s.Each(t.Context(), func(row *Row) error {
		if row.Update {
			gates++
		}
		return nil
	}))
	for _, node := range must(s.Graph(t.Context())) {
		switch {
		case node.Kind == KindEvidence:
			evidence++
		case len(node.Missing) > 0 || memories[node.SHA] != nil:
			t.Fatalf("memory %s is repeated, or lacks %v", node.SHA, node.Missing)
		case node.Level == 1:
			cited += len(node.RestsOn)
			fallthrough
		default:
			memories[node.SHA] = node
		}
	}
	if gates != evidence || cited != evidence {
		t.Fatalf("%d gates, %d pieces of evidence, %d of them cited", gates, evidence, cited)
	}
	return memories
}

// tamper runs statements on the projection behind the store's back.
func tamper(t *testing.T, place Place, statements string) {
	t.Helper()
	d := must(openDatabase(place, repairing, ""))
	defer d.db.Close()
	_, err := d.db.ExecContext(t.Context(), d.sql(statements))
	check(t, err)
}

// lagging runs writes that reach the log and not the projection, by holding the latter's lock.
func lagging(t *testing.T, place Place, writes func(*Store)) {
	d := must(openDatabase(place, repairing, ""))
	defer d.db.Close()
	defer must(d.transact(t.Context(), true)).end()
	s := openWith(t, place, Options{})
	s.databases[appending] = must(openDatabase(place, access{write: true, wait: time.Millisecond}, ""))
	writes(s)
}

// storedBytes gives every file that holds a part of a project.
func storedBytes(t *testing.T, place Place) map[string]string {
	files := map[string]string{}
	dir := place.Root
	if place.URL != "" {
		d := must(openDatabase(place, repairing, ""))
		defer d.db.Close()
		must(d.db.ExecContext(t.Context(), "CHECKPOINT"))
		const folder = `SELECT current_setting('data_directory') || '/base/' || oid FROM pg_database WHERE datname = current_database()`
		check(t, d.db.QueryRowContext(t.Context(), folder).Scan(&dir))
	}
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(path)
			files[path] = string(data)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil // the server has dropped it meanwhile
		}
		return err
	}))
	return files
}

func numbered(n int, format string) (memories []Memory) {
	for i := range n {
		memories = append(memories, memoryOf(fmt.Sprintf(format, i)))
	}
	return memories
}
