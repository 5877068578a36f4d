package journal_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/testenv"
)

// A place is where a log is kept: a path, or a URL followed by #NAME.
type place string

func (p place) log(options journal.Options) (journal.Log, error) {
	if address, name, _ := strings.Cut(string(p), "#"); journal.IsPostgresURL(address) {
		return journal.OpenPostgres(address, name, options)
	}
	return journal.OpenFile(string(p), options), nil
}

func (p place) openWith(tb testing.TB, fault func(string) error) journal.Log {
	tb.Helper()
	log, err := p.log(journal.Options{Fault: fault})
	check(tb, err)
	tb.Cleanup(func() { check(tb, log.Close()) })
	return log
}

func (p place) open(tb testing.TB) journal.Log { tb.Helper(); return p.openWith(tb, nil) }

func newFile(tb testing.TB) place {
	tb.Helper()
	return place(filepath.Join(tb.TempDir(), "new", "folder", "log.jsonl"))
}

func fileOf(tb testing.TB, content []byte) place {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "log.jsonl")
	check(tb, os.WriteFile(path, content, 0o600))
	return place(path)
}

// onBoth runs a test on each back end. fresh gives a place with no log yet.
func onBoth(t *testing.T, test func(t *testing.T, fresh func() place)) {
	t.Helper()
	t.Parallel()
	t.Run("file", func(t *testing.T) { test(t, func() place { return newFile(t) }) })
	t.Run("postgres", func(t *testing.T) {
		address, n := testenv.Postgres(t), 0
		test(t, func() place { n++; return place(fmt.Sprintf("%s#log%d", address, n)) })
	})
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantError(tb testing.TB, err, want error) {
	tb.Helper()
	if !errors.Is(err, want) {
		tb.Fatalf("the error is %v, want %v", err, want)
	}
}

// notes builds a batch with one record for each text.
func notes(texts ...string) func(*journal.Tx) error {
	return func(tx *journal.Tx) error {
		for _, text := range texts {
			if _, err := tx.Add(journal.Entry{Kind: "note", Text: text}); err != nil {
				return err
			}
		}
		return nil
	}
}

func add(tb testing.TB, log journal.Log, texts ...string) []journal.Record {
	tb.Helper()
	tip, err := log.Tip(tb.Context())
	check(tb, err)
	records, err := log.Append(tb.Context(), tip.Epoch, notes(texts...))
	check(tb, err)
	return records
}

// bytesOf gives nil for a log that does not exist.
func bytesOf(tb testing.TB, log journal.Log) []byte {
	tb.Helper()
	stream, err := log.Stream(tb.Context())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	check(tb, err)
	defer stream.Close()
	content, err := io.ReadAll(stream)
	check(tb, err)
	return content
}

func verify(tb testing.TB, content []byte, expected ...journal.Position) journal.Result {
	tb.Helper()
	var v journal.Verifier
	for _, position := range expected {
		v.Expect(position)
	}
	result, err := v.Verify(bytes.NewReader(content))
	check(tb, err)
	return result
}

// textsOf demands a sound log, and gives the texts in it.
func textsOf(tb testing.TB, log journal.Log) (texts []string) {
	tb.Helper()
	content := bytesOf(tb, log)
	if result := verify(tb, content); result.Err() != nil || result.TornLine > 0 {
		tb.Fatalf("the log does not verify: %v, torn at %d\n%s", result.Err(), result.TornLine, content)
	}
	_, err := log.Read(tb.Context(), journal.Position{}, func(r journal.Record) error {
		var fields struct {
			Text string `json:"text"`
		}
		err := json.Unmarshal(r.Line, &fields)
		if fields.Text != "" {
			texts = append(texts, fields.Text)
		}
		return err
	})
	if content != nil {
		check(tb, err)
	}
	return texts
}

func wantTexts(tb testing.TB, log journal.Log, want ...string) {
	tb.Helper()
	if got := textsOf(tb, log); !slices.Equal(got, want) {
		tb.Fatalf("the texts are %.80q, want %.80q", got, want)
	}
}

// sample is a small log with every sort of record. Its last batch has two, and its texts are sampleTexts.
func sample(tb testing.TB) (content []byte, tip journal.Position) {
	tb.Helper()
	log := newFile(tb).open(tb)
	_, err := log.Append(tb.Context(), journal.FirstEpoch, func(tx *journal.Tx) error {
		_, err := tx.Add(journal.Entry{Kind: "step", Fields: struct{ Paths []string }{[]string{"a", `,"hash":"`, "hash"}}})
		return err
	})
	check(tb, err)
	first := add(tb, log, sampleTexts[0], "to be erased")
	fence, err := log.Fence(tb.Context(), "taking over")
	check(tb, err)
	_, err = log.Erase(tb.Context(), fence.Epoch, "private", first[1].Sha)
	check(tb, err)
	last := add(tb, log, sampleTexts[1:]...)
	return bytesOf(tb, log), last[1].Position
}

var sampleTexts = []string{"naïve \"quoted\"\n\x01\\ ,\"hash\":\" 😀", "second", "third"}

// besides gives the contents of the files beside a log whose names have a suffix that matches.
func besides(tb testing.TB, p place, pattern string) (contents []string) {
	tb.Helper()
	paths, err := filepath.Glob(string(p) + pattern)
	check(tb, err)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		check(tb, err)
		contents = append(contents, string(content))
	}
	return contents
}
