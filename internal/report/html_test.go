package report

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/report/chart"
	"github.com/assay-dev/assay/internal/research"
)

// examplesReport is the work of every checker on the project's examples.
func examplesReport(t *testing.T) *audit.Report {
	t.Helper()
	t.Chdir("../../examples")
	r, err := audit.Run(audit.Options{
		Paths: []string{".", "transcript/session.jsonl", "memory/faulty.jsonl"}, Checkers: audit.Every, Citations: true, Figures: true, NoBaseline: true,
	})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// onEveryPart adds to everywhere the parts that a page shows in a way of its own.
func onEveryPart(text string) *audit.Report {
	r := everywhere(text)
	judged := claim.Judged{Path: text, Text: text, Run: &claim.Run{Command: text, Printed: text}, Edits: []claim.Edit{{Path: text}}, Repeat: text}
	for _, data := range []any{judged, detrule.Data{Operation: text, Roots: []string{text, text}, Path: []detrule.Step{{Func: text, Path: text}}}} {
		f := *r.Findings[0].Finding
		f.Data = data
		r.Findings = append(r.Findings, shown(f))
	}
	r.Claims, r.Unresolved = []claim.Judged{judged}, []detrule.Unresolved{{Path: text, Call: text, Reason: text}}
	r.Summary.Det = &audit.DetSummary{}
	r.Summary.Mutate = &audit.MutateSummary{Mutations: []audit.Mutation{{What: text, Verdict: audit.NotApplied}}}
	r.Summary.ProofRun = &audit.ProofRunSummary{Verifiers: []audit.VerifierRun{{Name: text, Problem: text, Results: []verifier.Result{{Name: text, Reason: text}}}}}
	return r
}

func TestPageKeepsAuditedTextAsText(t *testing.T) {
	const steering = "\x00\r\x1b\u0085\u2028\u202e\u2066"
	pieces := append(strings.Split(steering, ""), "\n", "</script>", "<!--", "<b>", `"`, "'", ">", "&", "%s", "\xff", "##[", "é")
	tags := regexp.MustCompile(`<[^>]*>|["'\n]`)
	structure := func(text string) (string, []string) {
		html := render(onEveryPart(text), Options{Format: HTML, Command: text, Version: text})
		body := strings.NewReplacer(pageScript, "", pageStyle+findingsStyle+chart.CSS, "").Replace(html)
		return body, tags.FindAllString(body, -1)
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
	found := func(s finding.Severity) []audit.Finding { return []audit.Finding{shown(finding.Finding{Severity: s})} }
	unsafe := research.Headline{Total: 810, Band: "solid", Unsafe: true}
	held, atError := audit.Summary{Cite: &audit.CiteSummary{Found: 1}}, finding.Threshold(finding.Error)
	for _, c := range []struct {
		r        audit.Report
		tone     tone
		headline string
	}{
		{audit.Report{Summary: held}, toneGood, "Everything that was checked held"},
		{audit.Report{Summary: audit.Summary{Cite: &audit.CiteSummary{Unchecked: 3}, Secret: &audit.SecretSummary{Files: 2}}}, toneIdle, "No claim was checked"},
		{audit.Report{Summary: held, Baselined: 1}, toneNote, "No findings to show"},
		{audit.Report{Summary: held, Findings: found(finding.Warning), FailOn: atError}, toneWarn, "1 warning"},
		{audit.Report{Summary: held, Findings: found(finding.Error), FailOn: finding.Never}, toneBad, "1 error"},
		{audit.Report{Summary: held, Findings: found(finding.Note), FailOn: finding.Threshold(finding.Note)}, toneBad, "Failed: 1 note"},
		{audit.Report{Summary: audit.Summary{Run: &audit.RunSummary{Headline: unsafe}}}, toneBad, "Scored 81.0 / 100, solid, unsafe"},
		{audit.Report{Sites: &audit.SitesSummary{Total: 1, Files: 2}, Findings: found(finding.Note), FailOn: atError}, toneNote, "1 trust site found in 2 source files"},
		{audit.Report{Summary: held, Trouble: errors.New("unreadable")}, toneBad, "Could not finish"},
	} {
		if v := judgeReport(&c.r, tallies(&c.r)); v.tone != c.tone || v.headline != c.headline {
			t.Errorf("got %s %q, want %s %q", v.tone, v.headline, c.tone, c.headline)
		}
	}
}

func TestPageTallies(t *testing.T) {
	html := render(sample(), Options{Format: HTML})
	for _, want := range []string{
		`<td class="count good">4</td><td class="count bad">3</td><td class="count idle">2</td>`,
		"2 citations: another repository", "4 files: binary (1.md, 2.md, 3.md and 1 more)", "1 suppressed, 1 in the baseline",
	} {
		if !strings.Contains(html, want) {
			t.Errorf("no %s", want)
		}
	}
}

func TestClaimWithNoTokenHasNotFailed(t *testing.T) {
	run := &audit.ScoredRun{Score: &research.Score{Claims: research.ClaimCounts{Total: 10, Backed: 7, Unbacked: 1, NoToken: 2}}}
	got := runTallies(&audit.Report{Summary: audit.Summary{Run: &audit.RunSummary{}}, Runs: []*audit.ScoredRun{run}})[1]
	if got.held != 7 || got.failed != 1 || got.unchecked != 2 || len(got.reasons) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestPageKeepsTheWorstPastItsLimit(t *testing.T) {
	html := render(crowd(maxPageFindings+10), Options{Format: HTML})
	if n := strings.Count(html, `class="finding"`); n != maxPageFindings+findingsAtOnce || !strings.Contains(html, "doc-50000.md") || !strings.Contains(html, "the other 10 too") {
		t.Errorf("%d findings; want the limit, with the last error and a notice", n)
	}
}

func TestInlineHashIgnoresLineEnds(t *testing.T) {
	_, lf := inline("a\nb")
	if _, crlf := inline("a\r\nb"); crlf != lf {
		t.Errorf("%s, but %s with CRLF", lf, crlf)
	}
}
