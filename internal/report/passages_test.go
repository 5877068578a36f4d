package report_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/report"
)

// numbered reads lines from a first number on. One that starts with ">" is named.
func numbered(first int, texts ...string) (lines []finding.Line) {
	for i, text := range texts {
		text, named := strings.CutPrefix(text, ">")
		lines = append(lines, finding.Line{Number: first + i, Text: text, Named: named})
	}
	return lines
}

func compared(quoted, actual []finding.Line) *check.Report {
	f := cite.RuleTokenAbsent.At("a.md", 4, "the quoted line reads otherwise")
	f.Claim, f.Passages = "It retries:", []finding.Passage{{
		Role: finding.AsEvidence, Path: "a.go", Lines: actual, Versus: &finding.Passage{Role: finding.AsQuoted, Path: "a.md", Lines: quoted},
	}}
	return &check.Report{Rules: rules, Results: only(&cite.Audit{}), Findings: []check.Finding{shown(f)}, FailOn: finding.Never}
}

func misquoted() *check.Report {
	return compared(numbered(3, "if err != nil {", ">  retry(5)", "  ...", "}"),
		numbered(98, "\terr := send()", "\tif err!=nil {", ">\t\tretry(3)", "\t\tbackoff()", "\t} else {"))
}

func TestTextSetsQuotedCodeAgainstTheReal(t *testing.T) {
	const want = `     claim: It retries:
  evidence: a.go:100 (+), against the quoted code (-)
               99 | if err!=nil {
            -     |   retry(5)
            + 100 |     retry(3)
              101 |     backoff()
              102 | } else {
`
	got := render(misquoted(), report.Options{})
	if !strings.Contains(got, want) || !own.IsReport(got) {
		t.Errorf("known as assay's: %v\n%s", own.IsReport(got), got)
	}
}

func TestQuotationThatOnlyLeavesThingsOutIsNoDifference(t *testing.T) {
	r := compared(numbered(1, "if ready(a, ...) {", "  start(now)", "  // ...", "}"), numbered(7, "if ready(a, b, c) {", ">\tstart( now )", "\twait()", "} else {"))
	if html := render(r, report.Options{Format: report.HTML}); strings.Contains(html, `<figure class="split"`) || !strings.Contains(html, "as the document quotes it") {
		t.Error("it is shown as a difference")
	}
}

func TestWherePassagesWereCutIsNoDifference(t *testing.T) {
	before := append(numbered(1, "far above", "first(a)", "second(b)", "third(c)"), numbered(50, "last(z)", "far below")...)
	before[1].Cited, before[2].Cited, before[3].Cited, before[4].Cited = true, true, true, true
	r := compared(before, append(numbered(11, ">first(a)", ">second(b)"), numbered(60, ">nearly_last", ">last(z)")...))
	r.Findings[0].Passages[0].Versus.Role, r.Findings[0].Passages[0].Versus.Commit = finding.AsBefore, "abc"
	if html := render(r, report.Options{Format: report.HTML}); !strings.Contains(html, "<i>stood at 2-50 at abc</i>") {
		t.Error("it is shown as a difference")
	}
	if text := render(r, report.Options{}); !strings.Contains(text, "evidence: a.go:11-61, which was 2-50 at abc\n") {
		t.Error(text)
	}
}

// A comparison's markup follows its words, so the test of every other text cannot cover it.
func TestComparedTextStaysText(t *testing.T) {
	const steering = "\x00\r\x1b\u0085\u2028\u202e"
	piece := rapid.SampledFrom(append(strings.Split(steering, ""), "\n", "<xmp>", "&", `"`, "\xff", "##[", "é", " ", "\t", "word", "...", ">"))
	lines := rapid.SliceOfN(rapid.Map(rapid.SliceOfN(piece, 0, 6), func(p []string) string { return strings.Join(p, "") }), 1, 4)
	rapid.Check(t, func(t *rapid.T) {
		r := compared(numbered(1, lines.Draw(t, "quoted")...), numbered(9, lines.Draw(t, "real")...))
		text, html := render(r, report.Options{}), render(r, report.Options{Format: report.HTML})
		if strings.ContainsAny(text+html, steering) || strings.Contains(text+html, "##[") || strings.Contains(html, "<xmp") || !own.IsReport(text) {
			t.Fatalf("the text became more than text:\n%s", text)
		}
	})
}
