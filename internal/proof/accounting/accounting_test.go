package accounting

import (
	"errors"
	"flag"
	"io/fs"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/read/tree"
)

const ratioText = `# Kept by hand.
owner = "ledger team"

[baseline]
trust_count = 4   # with sites
internal_unproven = 1
discharged = 2
assumed = 3
recorded_at = 2026-01-02

[baseline.per_invariant]
I1 = [ 2, 3 ]  # the balance

# The claims.
[[invariant]]
id = "I1"
statement = "A balance never goes below zero."
phase = 2
tested = ["overdraw"]
discharged = [
  "vault::withdraw", # the hard one
  "vault::no_overdraft",
]
assumes = ["V1", "P1", "U1"]
[invariant.notes]
see = "elsewhere"

[other]
`

func fileOf(t interface{ Fatal(...any) }, text string) *tree.File {
	file, err := tree.Decode("f", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestRatioKeepsLinesAndToleratesUnknownKeys(t *testing.T) {
	want := []Invariant{{
		ID: "I1", Statement: "A balance never goes below zero.", Phase: "2", Line: 16, StatementLine: 17, FirstLine: 15, LastLine: 26,
		Tested:     []Entry{{"overdraw", 19}},
		Discharged: []Entry{{"vault::withdraw", 21}, {"vault::no_overdraft", 22}},
		Assumes:    []Entry{{"V1", 24}, {"P1", 24}, {"U1", 24}},
	}}
	for _, text := range []string{ratioText, "\ufeff" + strings.ReplaceAll(ratioText, "\n", "\r\n")} {
		ratio, err := ParseRatio(fileOf(t, text))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, ratio.Invariants) + cmp.Diff(&Numbers{4, 1, 2, 3, map[string]Pair{"I1": {2, 3}}}, ratio.Recorded); diff != "" {
			t.Error(diff)
		}
		if pair, absent := ratio.RecordedLine("per_invariant", "I1"), ratio.RecordedLine("per_invariant", "I2"); pair != 12 || absent != 11 {
			t.Errorf("lines %d and %d", pair, absent)
		}
	}
}

func errorOf[T any](parse func(*tree.File) (T, error)) func(*tree.File) error {
	return func(file *tree.File) error {
		_, err := parse(file)
		return err
	}
}

func TestBadFilesNameTheLineAndTheCause(t *testing.T) {
	ratio, manifest, baseline := errorOf(ParseRatio), errorOf(ParseManifest), errorOf(ParseBaseline)
	edited := func(old, with string) string { return strings.Replace(ratioText, old, with, 1) }
	const review = "[[review]]\nobligation = 'a'\nfile = 'a.rs'\nfunction = 'a'\nreviewer = 'r'\n"
	for _, c := range []struct {
		parse      func(*tree.File) error
		text, want string
	}{
		{ratio, edited(`"I1"`, `"I1`), "f:16: "},
		{ratio, edited(`"I1"`, `“I1”`), "f:16: unexpected character U+201C"},
		{ratio, edited(`"I1"`, `1`), "f:16: invariant.id must be a string"},
		{ratio, edited(`id = "I1"`, ``), "f:15: an invariant needs an id"},
		{ratio, edited(`["V1", "P1", "U1"]`, `"V1"`), "f:24: invariant.assumes must be a list of strings"},
		{ratio, edited(`"P1"`, `" "`), "f:24: assumes holds an empty name"},
		{ratio, edited("= 4 ", `= "4"`), "f:5: baseline.trust_count must be a whole number"},
		{ratio, edited("= 4 ", "= -4"), "f:5: [baseline] needs trust_count"},
		{ratio, edited("assumed = 3\n", ""), "f:4: [baseline] needs assumed"},
		{ratio, edited("assumed = 3\n", "assumed = 3\nassumed = 3\n"), "f:9: "},
		{ratio, edited("[ 2, 3 ]", "[2]"), `f:12: "I1" must be [discharged, assumed]`},
		{ratio, edited("[ 2, 3 ]", `"2:3"`), "f:12: baseline.per_invariant.I1 must be [discharged, assumed]"},
		{ratio, edited("# The claims.", "<<<<<<< HEAD"), "f:14: merge conflict"},
		{manifest, review, "f:1: the file must start with version = 1"},
		{manifest, "\nversion = 2\nreview = 7", "f:2: version 2 needs a newer assay"},
		{manifest, "version = 1\n" + review + "digest = 'x'", `f:7: unknown key "review.digest"`},
		{manifest, "version = 1\n" + review + review, `f:8: "a" has a review already, on line 3`},
		{manifest, "version = 1\n" + strings.Replace(review, "a.rs", "../a.rs", 1), "f:4: file"},
		{manifest, "version = 1\n" + strings.Replace(review, "'r'", "''", 1), "f:3: a review needs its reviewer"},
		{baseline, "version = 1\nreason = ' '", "f:2: a baseline needs its reason"},
		{baseline, "version = 1\nreason = 'r'\n[[obligation]]\nstrength = 'sure'", "f:4: strength must be"},
	} {
		if err := c.parse(fileOf(t, c.text)); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

func TestOnlyBoldDeclares(t *testing.T) {
	for text, want := range map[string]string{
		"| Id | What |\n|---|---|\n| **P1** | fsync, unlike P2 |\n| **V10** | Z3 |": "P1 V10",
		"**G1** a holder runs; **G2.** calls end,\nand **G4:** too. **G1** again.":  "G1 G2 G4",
		"**P1** (fsync), **P2 (rename)**, **P3. Disks work.** **P4 clocks**":        "P1 P2 P3 P4",
		"- __U1__\n- ***I2***\n- **`V3`**\n- [**P7**](#p7)\n> **V2a**\n## **P8**":   "U1 I2 V3 P7 V2a P8",
		"**P1, P2 and P3** and **I1/I2** and **I3 and I4** and **I5 (parser)**":     "P1 P2 P3 I1 I2 I3 I4 I5",
		"P1, *P2*, `**P3**`, \\*\\*P4\\*\\* <!-- **P5** -->\n\n<!--\n\n**P6**\n-->": "",
		"```\n**P1**\n```\n\n    **P2**":                                            "",
		"**Progress for I12**, **I12 holds if**, **I12's**, **V4.5**, **P2P**":      "",
		"**X1**, **P**, **p1**, **U1_b**, **IPv4**":                                 "",
	} {
		assumptions, err := ParseAssumptions(fileOf(t, text))
		var ids []string
		for _, assumption := range assumptions {
			ids = append(ids, assumption.ID)
		}
		if got := strings.Join(ids, " "); got != want || err != nil {
			t.Errorf("%q declares %q, %v; want %q", text, got, err, want)
		}
	}
	got, _ := ParseAssumptions(fileOf(t, "# Trust\n\n**P1** and\nthen **P2**.\n"))
	if !slices.Equal(got, []Assumption{{"P1", 3}, {"P2", 4}}) {
		t.Errorf("lines: %v", got)
	}
}

func TestLoad(t *testing.T) {
	load := func(files map[string]string) (*Files, error) {
		dir := t.TempDir()
		for name, text := range files {
			name = filepath.Join(dir, "sub", name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		source, err := tree.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		defer source.Close()
		return Load(source, "sub")
	}
	if files, err := load(map[string]string{RatioPath: ratioText, AssumptionsPath: "**P1**"}); err != nil || len(files.Assumptions) != 1 || files.Baseline != nil {
		t.Errorf("the two files: %v, %v", files, err)
	}
	if _, err := load(nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("no project: %v", err)
	}
	_, err := load(map[string]string{RatioPath: "=", BaselinePath: "version = 9"})
	if err == nil || errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), "sub/docs/") != 3 {
		t.Errorf("three bad files: %v", err)
	}
}

func TestPairsAreOrderedWithZeros(t *testing.T) {
	const huge = math.MaxInt
	rising := []Pair{{0, 5}, {0, 3}, {0, 0}, {1, 9}, {huge - 2, huge - 1}, {huge - 1, huge}, {1, 1}, {9, 8}, {5, 3}, {huge, 1}, {3, 0}, {5, 0}}
	for i, p := range rising {
		for j, q := range rising {
			if got, want := p.Compare(q), min(max(i-j, -1), 1); got != want {
				t.Errorf("%v against %v: %d", p, q, got)
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SliceOfN(rapid.IntMin(1), 4, 4).Draw(t, "numbers")
		want := big.NewRat(int64(n[0]), int64(n[1])).Cmp(big.NewRat(int64(n[2]), int64(n[3])))
		if got := Pair(n[:2]).Compare(Pair(n[2:])); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(ratioText)
	f.Add("version = 1\nreason = 'r'\n[[review]]\nfile = 'a'")
	f.Add("baseline = {trust_count = 1, internal_unproven = 0, discharged = 0, assumed = 0, per_invariant = {}}")
	f.Add("| **P1.** | **I2 and V3** |\n|-|-|")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := tree.Decode("f", []byte(text))
		if err != nil {
			return
		}
		_, _ = ParseManifest(file)
		_, _ = ParseBaseline(file)
		assumptions, _ := ParseAssumptions(file)
		for _, assumption := range assumptions {
			if ClassOf(assumption.ID) == NoClass {
				t.Errorf("%q is no id", assumption.ID)
			}
		}
		raw, err := Record(file, Numbers{1, 2, 3, 4, map[string]Pair{"I1": {3, 4}}})
		if err != nil {
			return
		}
		before, _ := ParseRatio(file)
		if after, _ := ParseRatio(fileOf(t, string(raw))); !slices.Equal(before.Obligations(), after.Obligations()) {
			t.Errorf("recording changed the invariants:\n%s", raw)
		}
	})
}
