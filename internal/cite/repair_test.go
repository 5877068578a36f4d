package cite_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

// fix repairs report.md on disk and returns its bytes.
func fix(tb testing.TB, dir string) string {
	tb.Helper()
	docs, results := checkAll(tb, dir, cite.Options{}, "report.md")
	raw, err := docs[0].Rewrite(results[0].Edits)
	if err != nil {
		tb.Fatal(err)
	}
	testenv.Write(tb, dir, files{"report.md": string(raw)})
	return string(raw)
}

func encodings() map[string]func(string) string {
	return map[string]func(string) string{
		"clean":        func(s string) string { return s },
		"BOM":          func(s string) string { return "\ufeff" + s },
		"CRLF":         strings.NewReplacer("\n", "\r\n").Replace,
		"decomposed":   strings.NewReplacer("é", "e\u0301").Replace,
		"Windows-1252": strings.NewReplacer("é", "\xe9", "“", "\x93", "”", "\x94").Replace,
		"UTF-16": func(s string) string {
			var raw []byte
			for _, unit := range utf16.Encode([]rune("\ufeff" + s)) {
				raw = append(raw, byte(unit), byte(unit>>8))
			}
			return string(raw)
		},
	}
}

func TestEncodingsGiveTheSameVerdictsAndSurviveRepair(t *testing.T) {
	const doc = "# Café\n\n“The café opens at dawn” (menú.txt:3).\n\n“The café opens at dawn” (`café.txt:%d`).  \n\nIt seats 41 (`café.txt:4`).\n"
	text := func(line int) string { return strings.Replace(fmt.Sprintf(doc, line), "menú", "café", 1) }
	for docName, saveDoc := range encodings() {
		for name, save := range encodings() {
			dir := folder(t, files{"report.md": saveDoc(text(10)), "café.txt": save("Hours\n\nThe café opens at dawn.\nIt seats 40.\n" + strings.Repeat("-\n", 9))})
			expect(t, docName+" citing "+name, check(t, dir, "report.md", cite.Options{}), "found moved token-absent warning :3 error")
			if got := fix(t, dir); got != saveDoc(text(3)) {
				t.Errorf("%s citing %s is repaired to %q", docName, name, got)
			}
		}
	}
}

func TestRepairChangesOnlyThePlace(t *testing.T) {
	for before, after := range map[string]string{
		"`maxRetries` (`worker/pool.go:50`), 50 of them":            "`maxRetries` (`worker/pool.go:88`), 50 of them",
		"`drainQueue` (worker\\pool.go:50-55)":                      "`drainQueue` (worker\\pool.go:20-25)",
		"`maxRetries` ([pool.go:50](worker/pool.go#L50 \"at 50\"))": "`maxRetries` ([pool.go:88](worker/pool.go#L88 \"at 50\"))",
		"`maxRetries` ([line 50](worker/pool.go#L50))":              "`maxRetries` ([line 88](worker/pool.go#L88))",
		"`maxRetries` ([it][a])\n\n[a]: worker/pool.go#L50":         "`maxRetries` ([it][a])\n\n[a]: worker/pool.go#L88",
		"`maxRetries` (line 50 of `worker/pool.go`)":                "`maxRetries` (line 88 of `worker/pool.go`)",
		"`maxRetries`[^1]\n\n[^1]: worker/pool.go:50":               "`maxRetries`[^1]\n\n[^1]: worker/pool.go:88",
		"`maxRetries` ([old/pool.go](old/pool.go#L88))":             "`maxRetries` ([worker/pool.go](worker/pool.go#L88))",
		"Retries are capped at 7 (`worker/pool.go:88`)":             "Retries are capped at 7 (`worker/pool.go:88`)",
	} {
		dir := folder(t, with(project(), files{"report.md": before}))
		for range 2 {
			if got := fix(t, dir); got != after {
				t.Errorf("%q is repaired to %q, want %q", before, got, after)
			}
		}
	}
}

func TestRepairFollowsRandomShiftsOnce(t *testing.T) {
	forms := []string{"`lib.go:%d`", "lib.go:%d", "[lib.go:%[1]d](lib.go#L%[1]d)", "`lib.go`, line %d"}
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 1))
		// Every version declares the same names, at other lines.
		version := func() files {
			var code, doc strings.Builder
			line := 0
			for i := range 12 {
				gap := random.IntN(6)
				line += gap + 1
				fmt.Fprintf(&code, "%svar limit%c = %d\n", strings.Repeat("\n", gap), 'A'+i, 100+i)
				fmt.Fprintf(&doc, "- `limit%c` is %d (%s).\n", 'A'+i, 100+i, fmt.Sprintf(forms[i%len(forms)], line))
			}
			return files{"lib.go": code.String(), "report.md": doc.String()}
		}
		dir, first := t.TempDir(), version()
		useGit := seed%2 == 1
		if testenv.Write(t, dir, first); useGit {
			testenv.Commit(t, dir, nil)
		}
		for range 2 {
			next := version()
			testenv.Write(t, dir, files{"lib.go": next["lib.go"]})
			for pass := range 3 {
				if got := fix(t, dir); got != next["report.md"] {
					t.Fatalf("seed %d, pass %d: got\n%swant\n%s", seed, pass, got, next["report.md"])
				}
				if useGit && pass == 1 {
					testenv.Commit(t, dir, nil)
				}
			}
		}
	}
}
