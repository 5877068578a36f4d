package main

import (
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/testenv"
)

func wantPrinted(t *testing.T, want string, f func(*bench)) {
	var out strings.Builder
	b := &bench{out: &out}
	f(b)
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
	if b.missed != strings.Contains(want, "MISSED") {
		t.Errorf("missed is %t", b.missed)
	}
}

func wantFailure(t *testing.T, want string, f func()) {
	if err := try(f); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestCommandsTakeTurns(t *testing.T) {
	testenv.Need(t, "sh")
	dir, b := t.TempDir(), &bench{benchmark: benchmark{runs: 2}, out: io.Discard}
	shell := in(dir, "sh", "-c").exitsUpTo(1)
	costs := b.compare(shell.with("printf a >>log"), shell.with("printf b >>log; exit 1"))
	if log := readFile(filepath.Join(dir, "log")); log != "ababab" || costs[1].wall <= 0 {
		t.Errorf("ran %q for %v", log, costs)
	}
	wantFailure(t, "42", func() { b.compare(shell.with("echo $((40+2)) >&2; exit 2")) })
}

func TestMedian(t *testing.T) {
	if got := median([]float64{90, -1, 5}, math.Abs); got != 5 {
		t.Error(got)
	}
}

func TestTargets(t *testing.T) {
	wantPrinted(t, "a: 6x (target: at most 6x) met\n", func(b *bench) { b.atMost("a", ratio(12, 2), 6, "x") })
	wantPrinted(t, "b: 6.33x (target: at most 6x) MISSED\n", func(b *bench) { b.atMost("b", ratio(19, 3), 6, "x") })
	wantPrinted(t, "c: 79% (target: at least 80%) MISSED\n", func(b *bench) { b.atLeast("c", 79, 80, "%") })
	wantPrinted(t, "d: not measured\n", func(b *bench) { b.atMost("d", ratio(0, 0), 6, "x") })
}

func TestCitationFigures(t *testing.T) {
	rows := parseCitations("commit\tdoc\tdoc_line\tcitation\tlabel\r\n" +
		"c\td.md\t1\ta.go#L1\tresolves\nc\td.md\t1\tb.go\tresolves\nc\td.md\t2\tb.go\tline moved\nc\td.md\t3\tb.go\tmissing file\n")
	r := decode[report](`{"findings":[{"path":"d.md","line":1,"severity":"error"}],"citations":[
		{"path":"d.md","line":1,"text":"https://example.com/blob/c/a.go#L1","verdict":"moved"},
		{"path":"d.md","line":1,"text":"lib.go","verdict":"missing-file"},
		{"path":"d.md","line":1,"text":"b.go","verdict":"unchecked"},
		{"path":"d.md","line":2,"text":"b.go","verdict":"found"}]}`)
	wantPrinted(t, `label         verdict       citation
resolves      moved, error  a.go#L1
resolves      unchecked     b.go
line moved    found         b.go
missing file  (not listed)  b.go

broken and not found, 1 of 2: 50% (target: at least 85%) MISSED
  of those, not listed at all: 1
good and found or moved, 1 of 2: 50% (target: at least 80%) MISSED
errors on good or planned: 1 (target: at most 1) met
`, func(b *bench) { b.gradeCitations(rows, map[string]report{"c": r}) })
}

func TestClaimFigures(t *testing.T) {
	const tsv = "\ufeffpath\tline\tlabel\r\nt\t1\tbacked\nt\t2\tbacked\nt\t3\tnot-a-claim\nt\t4\tunknown\nt\t5\tstale\nt\t6\tnot-run\n"
	r := decode[report](`{"findings":[
		{"rule":"mem/dangling-parent","severity":"error","line":1},{"rule":"claim/partial","severity":"note","line":1},
		{"rule":"claim/stale","severity":"warning","line":2},{"rule":"claim/failed","severity":"error","line":4},
		{"rule":"claim/stale","severity":"warning","line":5}],
		"claims":[{"line":1,"verdict":"backed"},{"line":2,"verdict":"stale"},{"line":2,"verdict":"backed"},
		{"line":4,"verdict":"failed"},{"line":5,"verdict":"stale"}]}`)
	wantPrinted(t, `label    verdicts       message
backed   backed, stale  t:2
unknown  failed         t:4
not-run  (no claim)     t:6

errors on backed, unknown or not-a-claim: 1 (target: at most 0) MISSED
warnings on those, 1 of 4: 25% (target: at most 3%) MISSED
stale, failed or not-run found, 1 of 2: 50% (target: at least 51%) MISSED
backed and judged so in full: 1 of 2
not-a-claim and not taken for one: 1 of 1
`, func(b *bench) { b.gradeClaims(tsv, func(string) report { return r }) })
}

func TestBadLabels(t *testing.T) {
	for tsv, want := range map[string]string{
		"":                                  "no rows",
		"path\tlabel\nt\tstale\n":           "no column line",
		"path\tline\tlabel\nt\tx\tstale\n":  `"x"`,
		"path\tline\tlabel\nt\t1\tunsure\n": `unknown label "unsure"`,
	} {
		wantFailure(t, want, func() { new(bench).gradeClaims(tsv, func(string) report { return report{} }) })
	}
}

func TestPairFigures(t *testing.T) {
	const data = `{"supported":true}` + "\n\n" + `{"supported":false}` + "\n" + `{"supported":false}` + "\n"
	wantPrinted(t, `3 claims
any finding:  balanced accuracy 75.0 [50.0, 100.0], false alarms 0.0% [0.0, 0.0], recall 50.0% [0.0, 100.0]
errors alone: balanced accuracy 50.0 [50.0, 50.0], false alarms 0.0% [0.0, 0.0], recall 0.0% [0.0, 0.0]
balanced accuracy: 75 (target: at least 73) met
false alarms: 0% (target: at most 15%) met
false errors: 0% (target: at most 3%) met
`, func(b *bench) {
		b.gradePairs(data, []finding{{Rule: "cite/token-absent", Severity: "warning", Line: 3}})
	})
}

func TestPlant(t *testing.T) {
	dir := t.TempDir()
	fault{Edits: []edit{
		{Op: "write", Path: "raw/a.md", Text: "key: none"},
		{Op: "write", Path: "gone/b.md"},
		{Op: "replace", Path: "raw/a.md", Old: "none", New: "{{SECRET}}"},
		{Op: "delete", Path: "gone"},
	}}.plant(dir, "made-up")
	if got := readFile(filepath.Join(dir, "raw", "a.md")); got != "key: made-up" {
		t.Errorf("raw/a.md holds %q", got)
	}
	for want, stale := range map[string]edit{"gone": {Op: "delete", Path: "gone"}, "once": {Op: "replace", Path: "raw/a.md", Old: "none"}, "move": {Op: "move"}} {
		wantFailure(t, want, func() { fault{Edits: []edit{stale}}.plant(dir, "") })
	}
}

func TestEffectOfAFault(t *testing.T) {
	f := fault{Rule: "run/blocked-not-recovered", Path: "a.md"}
	standing := finding{Rule: f.Rule, Severity: "note", Path: "a.md", Line: 3}
	moved := standing
	moved.Line = 4
	if v := f.effect([]finding{standing}, []finding{moved, {Rule: f.Rule, Severity: "error", Path: "b.md"}}); v.severity != "" {
		t.Errorf("an old finding, or one in another file, counted: %v", v)
	}
	v := f.effect(nil, []finding{standing, {Rule: f.Rule, Severity: "error", Path: "a.md"},
		{Rule: "run/predicted-but-blocked", Severity: "error"}, {Rule: "run/frontmatter", Severity: "error"}, {Rule: "run/depth-missing", Severity: "warning"}})
	if v.severity != "error" || !slices.Equal(v.unrelated, []string{"run/frontmatter"}) {
		t.Errorf("got %+v", v)
	}
}
