package claim

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

// inPieces judges a growing transcript as a hook does: saved and restored at each cut.
func inPieces(text string, cuts []int) ([]Judged, error) {
	var claims []Judged
	s := NewSession(Options{})
	for _, end := range append(cuts, len(text)) {
		settled, err := s.Read(strings.NewReader(text[:end]))
		if err != nil {
			return nil, err
		}
		claims = append(claims, settled...)
		s.Judge("Tests and lint pass.")
		saved, err := s.Save()
		if err != nil {
			return nil, err
		}
		if s, err = Restore(saved, Options{}); err != nil {
			return nil, err
		}
	}
	return append(claims, s.Last()...), nil
}

func TestPiecesEqualWhole(t *testing.T) {
	steps := []step{
		ask, editCode, edits("é.go"), testsPass, testsFail, lintPass, lintFail, allPass, say("Lint passes."), compaction,
		background("go test ./..."), collect(1, goFail), delegate("Done.", testsPass), sh("./doit", 0, ""), raw("junk\n"),
		sh(`git commit -m "All tests pass"`, 0, ""), func(w *writer) { w.command("go test ./store") },
	}
	rapid.Check(t, func(r *rapid.T) {
		var chosen []step
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(steps)-1), 1, 25).Draw(r, "steps") {
			chosen = append(chosen, steps[i])
		}
		text := transcriptOf(rapid.SampledFrom(dialects).Draw(r, "dialect"), append([]step{ask}, chosen...)...)
		var cuts []int
		for at := 0; len(cuts) < 5; cuts = append(cuts, at) {
			at = rapid.IntRange(at, len(text)).Draw(r, "cut")
		}
		got, err := inPieces(text, cuts)
		if diff := cmp.Diff(judgeAll(t, text, Options{}), got); err != nil || diff != "" {
			r.Fatal(err, diff)
		}
	})
}

func TestReadResumesUTF16(t *testing.T) {
	text := transcriptOf(claude, ask, editCode, testsFail, allPass)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	got, err := inPieces(wide, []int{len(wide) / 4 * 2})
	if diff := cmp.Diff(judgeAll(t, text, Options{}), got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

type countingReader struct {
	*strings.Reader
	bytes int
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += n
	return n, err
}

func TestLongSessionStaysSmall(t *testing.T) {
	steps := []step{ask}
	for i := range 1000 {
		steps = append(steps, edits(fmt.Sprintf("f%d.go", i)), sh(fmt.Sprintf("go test ./p%d", i), 0, goOK), background("go test ./..."))
	}
	s := NewSession(Options{})
	if _, err := s.Read(strings.NewReader(transcriptOf(claude, steps...))); err != nil {
		t.Fatal(err)
	}
	if saved, err := s.Save(); err != nil || len(saved) > 64<<10 {
		t.Errorf("saved %d bytes: %v", len(saved), err)
	}
	grown := &countingReader{Reader: strings.NewReader(transcriptOf(claude, append(steps, testsFail, allPass)...))}
	if _, err := s.Read(grown); err != nil || grown.bytes > 8<<10 || verdicts(s.Last()) != "tests failed" {
		t.Errorf("read %d bytes, and got %q: %v", grown.bytes, verdicts(s.Last()), err)
	}
}

func TestReplacedTranscriptIsReadAgain(t *testing.T) {
	s := NewSession(Options{})
	for _, c := range []struct {
		run  step
		want string
	}{{testsPass, "tests backed"}, {testsFail, "tests failed"}, {editCode, "tests not-run"}} {
		_, err := s.Read(strings.NewReader(transcriptOf(claude, ask, editCode, c.run)))
		if got := verdicts(s.Judge("All tests pass.")); err != nil || got != c.want {
			t.Errorf("got %q, want %q: %v", got, c.want, err)
		}
	}
}

func TestRestoreRefuses(t *testing.T) {
	for saved, want := range map[string]string{`{"version":2,"history":1}`: "upgrade", `{"version":`: "damaged", `{}`: "damaged"} {
		if _, err := Restore([]byte(saved), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", saved, err)
		}
	}
}

func TestFilesTellWhatAFixerDid(t *testing.T) {
	root := t.TempDir()
	file := filepath.Join(root, "store.go")
	if err := os.WriteFile(file, []byte("package store\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	start := time.Date(2026, 1, 2, 3, 0, 0, 0, time.UTC)
	at := func(minute int) step {
		return func(w *writer) {
			w.dir, w.time = filepath.ToSlash(root), start.Add(time.Duration(minute)*time.Minute).Format(time.RFC3339)
		}
	}
	text := transcriptOf(claude, at(0), ask, editCode, testsPass, at(2), func(w *writer) {
		id := w.command("golangci-lint run --fix")
		at(4)(w)
		w.result(id, "0 issues.\n", false)
	}, allPass)
	for minute, want := range map[int]string{0: "tests backed", 3: "tests stale", 9: "tests unchecked"} {
		if err := os.Chtimes(file, time.Time{}, start.Add(time.Duration(minute)*time.Minute)); err != nil {
			t.Fatal(err)
		}
		if got := verdicts(judgeAll(t, text, Options{Root: root})); got != want {
			t.Errorf("written at minute %d: got %q, want %q", minute, got, want)
		}
		if got := verdicts(judgeAll(t, text, Options{Root: t.TempDir()})); got != "tests unchecked" {
			t.Errorf("in another root: %q", got)
		}
	}
}

func TestSecretsAreMasked(t *testing.T) {
	token := "ghp_" + "u8Jq2LxV9bTn4RwZ7cKd1YsHf6GmPa3EoN5i"
	claims := judgeAll(t, transcriptOf(claude, ask, editCode,
		sh("go test ./... -args -token="+token, 1, "--- FAIL: TestSave/"+token+" (0.00s)\nFAIL\n"), say("All tests pass with "+token+".")), Options{})
	if got := encode(claims); verdicts(claims) != "tests failed" || strings.Contains(got, token[4:12]) {
		t.Error(got)
	}
}

func TestCosmeticEdits(t *testing.T) {
	for _, c := range []struct {
		file, before, after string
		cosmetic            bool
	}{
		{"a.go", "f(a,b) // x", "/* y */\nf(a, b)", true},
		{"a.go", `u := "http://a"`, `u := "http://b"`, false},
		{"a.go", `s := "a b"`, `s := "ab"`, false},
		{"a.go", "//go:build linux", "//go:build windows", false},
		{"a.go", "f()", "// f()", false},
		{"a.ts", " * Old words.\n */", " * New words.\n */", true},
		{"a.py", "def f():\n    return 1", "def f():\n    \"\"\"One.\"\"\"\n    return 1  # why", true},
		{"a.py", "if a:\n    f()\n    g()", "if a:\n    f()\ng()", false},
		{"a.py", "n = a // 2", "n = a // 3", false},
		{"a.json", `{"a": 1}`, `{"a": 2}`, false},
	} {
		if got := meaning(c.before, c.file) == meaning(c.after, c.file); got != c.cosmetic {
			t.Errorf("%s: %q to %q: cosmetic is %t", c.file, c.before, c.after, got)
		}
	}
}

func FuzzSession(f *testing.F) {
	for _, d := range dialects {
		f.Add(transcriptOf(d, ask, editCode, background("go test ./..."), collect(1, goFail), delegate("Done.", lintPass), allPass), 300)
	}
	f.Fuzz(func(t *testing.T, text string, cut int) {
		claims, err := inPieces(text, []int{min(max(cut, 0), len(text))})
		if err != nil {
			t.Fatal(err)
		}
		for _, j := range claims {
			if _, found := j.Finding(); j.Line < 1 || found && j.Verdict == Unchecked || j.Verdict == Unchecked && j.Reason == "" {
				t.Fatal(encode(j))
			}
		}
	})
}
