package report_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/det"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/secret"
)

// examplesReport is the work of every checker on the project's examples.
func examplesReport(t *testing.T) *check.Report {
	t.Helper()
	t.Chdir("../../examples")
	r, err := audit.Run(t.Context(), audit.Request{
		Paths: []string{".", "transcript/session.jsonl", "memory/faulty.jsonl"}, Known: checkers.All, Detail: check.Detail{All: true, Figures: true}, NoBaseline: true,
	})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// onEveryPart adds to everywhere the parts that a page shows in a way of its own.
func onEveryPart(text string) *check.Report {
	r := everywhere(text)
	judged := claim.Judged{Path: text, Text: text, Run: &claim.Run{Command: text, Printed: text}, Edits: []claim.Edit{{Path: text}}, Repeat: text}
	for _, data := range []any{judged, det.Data{Data: detrule.Data{Operation: text, Roots: []string{text, text}, Path: []detrule.Step{{Func: text, Path: text}}}}} {
		f := *r.Findings[0].Finding
		f.Data, f.Cause = data, ""
		r.Findings = append(r.Findings, shown(f))
	}
	r.Results = append(r.Results, only(
		&claim.Audit{Counts: &claim.Summary{}, Claims: []claim.Judged{judged}},
		&det.Audit{Unresolved: []detrule.Unresolved{{Path: text, Call: text, Reason: text}}},
		&gate.Trials{Mutations: []gate.Mutation{{What: text, Verdict: gate.NotApplied}}},
		&gate.Results{Verifiers: []gate.VerifierRun{{Name: text, Problem: text, Results: []verifier.Result{{Name: text, Reason: text}}}}},
	)...)
	return r
}

func TestPageKeepsAuditedTextAsText(t *testing.T) {
	const steering = "\x00\r\x1b\u0085\u2028\u202e\u2066"
	pieces := append(strings.Split(steering, ""), "\n", "</script>", "<!--", "<b>", `"`, "'", ">", "&", "%s", "\xff", "##[", "é")
	tags := regexp.MustCompile(`<[^>]*>|["'\n]`)
	values := regexp.MustCompile(`( (?:value|title|id|href))="[^"'<>\n]*"`) // these hold a path, or a finding's identity
	structure := func(text string) (string, []string) {
		html := render(onEveryPart(text), report.Options{Format: report.HTML, Command: text, Version: text})
		body := strings.NewReplacer(report.PageScript, "", report.PageStyle, "").Replace(html)
		return body, tags.FindAllString(values.ReplaceAllString(body, "$1"), -1)
	}
	_, want := structure("x")
	rapid.Check(t, func(t *rapid.T) {
		html, got := structure(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6).Draw(t, "text"), "") + "x")
		if !slices.Equal(got, want) || strings.ContainsAny(html, steering) || strings.Contains(html, "##[") || !utf8.ValidString(html) {
			t.Fatalf("the text became more than text:\n%s", html)
		}
	})
}

func TestPageVerdict(t *testing.T) {
	found := func(s finding.Severity) []check.Finding { return []check.Finding{shown(finding.Finding{Severity: s})} }
	held, atError := only(&cite.Audit{Counts: cite.Counts{Found: 1}}), finding.Threshold(finding.Error)
	for _, c := range []struct {
		r        check.Report
		tone     report.Tone
		headline string
	}{
		{check.Report{Results: held}, report.ToneGood, "Everything that was checked held"},
		{check.Report{Results: only(&cite.Audit{Counts: cite.Counts{Unchecked: 3}}, &secret.Audit{Files: 2})}, report.ToneIdle, "No claim was checked"},
		{check.Report{Results: held, Baselined: 1}, report.ToneNote, "No findings to show"},
		{check.Report{Results: held, Findings: found(finding.Warning), FailOn: atError}, report.ToneWarn, "1 warning"},
		{check.Report{Results: held, Findings: found(finding.Error), FailOn: finding.Never}, report.ToneBad, "1 error"},
		{check.Report{Results: held, Findings: found(finding.Note), FailOn: finding.Threshold(finding.Note)}, report.ToneBad, "Failed: 1 note"},
		{check.Report{Results: only(&gate.Sites{Total: 1, Files: 2}), Findings: found(finding.Note), FailOn: atError}, report.ToneNote, "1 trust site found in 2 source files"},
		{check.Report{Results: held, Trouble: errors.New("unreadable")}, report.ToneBad, "Could not finish"},
	} {
		if v := report.VerdictOf(&c.r); v.Tone != c.tone || v.Headline != c.headline {
			t.Errorf("got %s %q, want %s %q", v.Tone, v.Headline, c.tone, c.headline)
		}
	}
}

func TestPageTallies(t *testing.T) {
	html := render(sample(), report.Options{Format: report.HTML})
	for _, want := range []string{
		`<td class="count good">4</td><td class="count bad">3</td><td class="count idle">2</td>`,
		"2 citations: another repository", "4 files: binary (1.md, 2.md, 3.md and 1 more)", "1 suppressed, 1 in the baseline",
	} {
		if !strings.Contains(html, want) {
			t.Errorf("no %s", want)
		}
	}
}

func TestPageKeepsTheWorstPastItsLimit(t *testing.T) {
	html := render(crowd(report.MaxPageFindings+10), report.Options{Format: report.HTML})
	if n := strings.Count(html, `class="finding"`); n != report.MaxPageFindings+report.FindingsAtOnce || !strings.Contains(html, "doc-50000.md") || !strings.Contains(html, "the other 10 too") {
		t.Errorf("%d findings; want the limit, with the last error and a notice", n)
	}
}

func TestInlineHashIgnoresLineEnds(t *testing.T) {
	_, lf := report.Inline("a\nb")
	if _, crlf := report.Inline("a\r\nb"); crlf != lf {
		t.Errorf("%s, but %s with CRLF", lf, crlf)
	}
}
