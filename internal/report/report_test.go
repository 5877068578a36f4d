package report_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/secret"
)

var update = flag.Bool("update", false, "rewrite docs/reference/rules.md and the files in testdata")

func TestMain(m *testing.M) {
	// A fixed seed, unless the command line gives another.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func golden(t *testing.T, file, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(file, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got); err != nil || diff != "" {
		t.Errorf("%s is stale; refresh it with\n\tgo test ./internal/report -run %s -update\n%s", file, t.Name(), diff)
	}
}

func render(r *check.Report, opts report.Options) string {
	var out strings.Builder
	if err := report.Write(&out, r, opts); err != nil {
		panic(err)
	}
	return out.String()
}

var rules = audit.Rules(checkers.All)

func only(results ...check.Result) (named []check.Named) {
	for i, result := range results {
		named = append(named, check.Named{Name: strconv.Itoa(i), Result: result})
	}
	return named
}

func shown(f finding.Finding) check.Finding {
	return check.Finding{Finding: &f, Paths: &check.Paths{RootPath: f.Path, RepoPath: "sub/" + f.Path}}
}

func sample() *check.Report {
	return &check.Report{
		Findings: []check.Finding{
			shown(finding.Finding{Rule: "cite/drift", Severity: finding.Note, Path: "a.md", Line: 1, Message: "pool.go has changed"}),
			shown(finding.Finding{Rule: "changed/setting", Severity: finding.Note, Path: "assay.toml", Line: 2, Message: "new setting: x"}),
			shown(finding.Finding{
				Rule: "cite/token-absent", Severity: finding.Error, Path: "my notes, 100%: é.md", Line: 3, Column: 5, EndColumn: 14,
				Message: "pool.go does not hold 5", Claim: "retries are\ncapped at 5 [a](b) {0}", Advice: "correct the claim",
				Evidence: &finding.Excerpt{Path: "pool.go", Line: 88, Text: "\tmaxRetries = 3"},
				Data:     struct{ Token string }{"5"},
			}),
		},
		Results: []check.Named{
			{Name: "cite", Result: &cite.Audit{Counts: cite.Counts{Found: 4, Moved: 1, TokenAbsent: 2, Unchecked: 2, Basis: cite.BasisCounts{Tokens: 3, Exists: 1}}, Unchecked: check.Counts{{Label: "another repository", N: 2}}}},
			{Name: "secret", Result: &secret.Audit{Files: 3}},
		},
		Rules:     rules,
		Documents: 2, Suppressed: 1, Baselined: 1, Changed: "main", FailOn: finding.Threshold(finding.Error),
		NotChecked: []finding.Skip{
			{Path: "1.md", Reason: "binary"}, {Path: "2.md", Reason: "binary"}, {Path: "3.md", Reason: "binary"},
			{Path: "4.md", Reason: "binary"}, {Path: "5.md", Reason: "too large"},
		},
	}
}

func TestFormats(t *testing.T) {
	for _, format := range []report.Format{report.Text, report.JSON, report.GitHub} {
		golden(t, "testdata/sample."+string(format), render(sample(), report.Options{Format: format}))
	}
}

func TestColour(t *testing.T) {
	if got := render(sample(), report.Options{Colour: true}); !strings.Contains(got, "\x1b[1;31merror:\x1b[0m") {
		t.Errorf("no Red error in %q", got)
	}
}

func TestManyNotesAreFolded(t *testing.T) {
	r := sample()
	for line := range 300 {
		r.Findings = append(r.Findings, shown(cite.RuleDrift.At("z.md", line+1, "drifted")))
	}
	got := render(r, report.Options{})
	if !strings.Contains(got, "301 other notes: 301 cite/drift") || strings.Contains(got, "drifted") || !strings.Contains(got, "new setting") {
		t.Errorf("want a count of the notes, and the added setting in full:\n%s", got)
	}
	if n := strings.Count(render(r, report.Options{All: true}), "drifted"); n != 300 {
		t.Errorf("--all shows %d notes", n)
	}
	r.FailOn = finding.Threshold(finding.Note)
	r.Findings = r.Findings[:53]
	if n := strings.Count(render(r, report.Options{}), "drifted"); n != 50 {
		t.Errorf("--fail-on note shows %d notes", n)
	}
}

// everywhere puts text in each field that the audited tree can reach.
func everywhere(text string) *check.Report {
	f := finding.Finding{
		Rule: "cite/moved", Severity: finding.Warning, Path: text, Line: 1, Message: text, Claim: text, Advice: text,
		Evidence: &finding.Excerpt{Path: text, Line: 1, Text: text}, Data: []string{text}, Cause: text,
	}
	lines := []finding.Line{{Number: 1, Text: "same " + text}, {Number: 2, Text: "w" + text, Cited: true, Named: true}}
	f.Passages = []finding.Passage{
		{Role: finding.AsCited, Path: text, Commit: text, Lines: lines},
		{Role: finding.AsBefore, Words: text},
	}
	folded := f
	folded.Message += " too"
	return &check.Report{
		Findings: []check.Finding{{Finding: &f, Paths: &check.Paths{RepoPath: text}}, {Finding: &folded, Paths: &check.Paths{RepoPath: text}}},
		Rules:    rules,
		Results: only(&cite.Audit{
			Citations: []cite.Citation{{Path: text, Text: text, Reason: text}}, Unchecked: check.Counts{{Label: text, N: 1}}, Fixed: check.Counts{{Label: text, N: 1}},
		}),
		NotChecked: []finding.Skip{{Path: text, Reason: text}},
		Changed:    text,
		FailOn:     finding.Never,
	}
}

func TestAuditedTextStaysText(t *testing.T) {
	const steering = "\x00\a\b\r\x1b\x7f\u0085\u009b\u061c\u200f\u2028\u202e\u2066"
	pieces := append(strings.Split(steering, ""), "\n", "::error::", "##[error]", "\xff", "\x9b", " ", "%0A", "a", "é")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6).Draw(t, "text"), "") + "x"
		all := rapid.Bool().Draw(t, "all")
		for _, format := range []report.Format{report.Text, report.JSON, report.SARIF, report.GitHub} {
			opts := report.Options{Format: format, All: all}
			got, plain := render(everywhere(text), opts), render(everywhere("x"), opts)
			if strings.ContainsAny(got, steering) || strings.Contains(got, "##[") || !utf8.ValidString(got) {
				t.Fatalf("%s lets it through: %q", format, got)
			}
			if shape(got) != shape(plain) {
				t.Fatalf("%s has %s, want %s:\n%s", format, shape(got), shape(plain), got)
			}
		}
		var decoded struct{ Findings []struct{ Path string } }
		if err := json.Unmarshal([]byte(render(everywhere(text), report.Options{Format: report.JSON})), &decoded); err != nil {
			t.Fatal(err)
		}
		if utf8.ValidString(text) && decoded.Findings[0].Path != text {
			t.Fatalf("JSON changed the path to %q", decoded.Findings[0].Path)
		}
	})
}

func shape(output string) string {
	lines, commands := 0, 0
	for line := range strings.Lines(output) {
		lines++
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			commands++
		}
	}
	return fmt.Sprintf("%d lines and %d workflow commands", lines, commands)
}

func TestDiffKeepsTabsAndLineEnds(t *testing.T) {
	if got, want := report.Diff("-\ta\x1b[2J\r\n+b\rc\n", false), "-\ta\\x1b[2J\r\n+b\\x0dc\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
