package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func kilnWith(doc string) *tracked {
	return newTracked(map[string]string{
		"doc.md":      doc,
		"src/kiln.go": "const maxHeat = 900\nfunc startKiln() { if heat >= maxHeat { env(\"KILN_MODE\") } }\n" + strings.Repeat("\n", 5000),
		"src/fan.go":  "func stopFan() {}\n",
	})
}

func TestEachDamage(t *testing.T) {
	doc := "`startKiln()` is at `src/kiln.go:2-3`.\r\n`maxHeat` is 900.\nIt reads `KILN_MODE`.\nIt stops when `heat >= maxHeat`."
	var got []string
	for _, l := range kilnWith(doc).lies("doc.md", rand.New(rand.NewPCG(3, 0))) {
		got = append(got, fmt.Sprintf("%d %s: %s", l.line, l.kind, l.text))
	}
	want := []string{
		"1 name: `startHandler()` is at `src/kiln.go:2-3`.",
		"1 file: `startKiln()` is at `src/store.go:2-3`.",
		"1 misplaced: `stopFan()` is at `src/kiln.go:2-3`.",
		"1 line: `startKiln()` is at `src/kiln.go:3542-3543`.",
		"2 name: `maxManager` is 900.",
		"2 value: `maxHeat` is 3600.",
		"3 key: It reads `KILN_STORE`.",
		"4 code: It stops when `heat <= maxHeat`.",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestNoDamageWithoutATruth(t *testing.T) {
	for _, doc := range []string{
		"`startKiln` calls `lightBurner`.",
		"`startKiln` is in `src/oven.go`.",
		"`startKiln` is at `src/kiln.go:90`.",
		"`startKiln` is at line 90.",
		"Create `startKiln`.",
		"- [ ] `startKiln`",
		"```\n`startKiln`\n- [ ] a\n`startKiln`\n```",
	} {
		if lies := kilnWith(doc).lies("doc.md", rand.New(rand.NewPCG(1, 0))); lies != nil {
			t.Errorf("%q gives %v", doc, lies)
		}
	}
}

func TestSpreadTakesRareKindsFirstAndEachLineOnce(t *testing.T) {
	for seed := range uint64(20) {
		lies := []lie{{kind: inventedName, line: 1}, {kind: inventedName, line: 2}, {kind: inventedName, line: 3}, {kind: alteredValue, line: 3}}
		got := spread(slices.Clone(lies), 2, rand.New(rand.NewPCG(seed, 0)))
		if len(got) != 2 || got[0] != lies[3] || got[1].line == 3 {
			t.Fatalf("seed %d gives %v", seed, got)
		}
	}
}

func TestFalsifiedFigures(t *testing.T) {
	at := func(doc string, line int, severity, message string) finding {
		return finding{Path: doc, Line: line, Severity: severity, Message: message}
	}
	before := []finding{at("b.md", 5, "warning", "stale"), at("c.md", 1, "error", "elsewhere")}
	after := append(slices.Clone(before), at("a.md", 5, "error", "gone"), at("a.md", 5, "warning", "too"),
		at("c.md", 4, "warning", "lacks `put`"), at("d.md", 4, "error", "unrelated"))
	var trials []trial
	for doc, kind := range map[string]damage{"a.md": inventedName, "b.md": inventedFile, "c.md": alteredCode, "d.md": alteredCode} {
		trials = append(trials, lie{kind: kind, doc: doc, line: 5, put: "put"}.try(before, after))
	}
	wantPrinted(t, `damage     lines  findings  errors
name       1      1         1
key        0      0         0
file       1      0         0
misplaced  0      0         0
code       2      1         0
value      0      0         0
line       0      0         0

invented and reported, 1 of 2: 50% (target: at least 85%) MISSED
invented and an error, 1 of 2: 50% (target: at least 60%) MISSED
altered or misplaced, and reported, 1 of 2: 50% (target: at least 55%) MISSED
true and an error, 0 of 4: 0% (target: at most 1%) met
true and a warning, 1 of 4: 25% (target: at most 5%) MISSED
`, func(b *bench) { b.gradeLies(trials, false) })
}
