package report_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/report"
)

// placed is a finding of some cause. It is in a record if it is under plans.
func placed(severity finding.Severity, path string, line int, message, cause string) check.Finding {
	f := cite.RuleMissingFile.At(path, line, message)
	f.Severity, f.Cause, f.InRecord, f.Advice = severity, cause, strings.HasPrefix(path, "plans/"), "correct it"
	return shown(f)
}

func reportOf(findings ...check.Finding) *check.Report {
	r := &check.Report{Findings: findings, Rules: rules, Documents: 4, FailOn: finding.Threshold(finding.Error), Results: only(&cite.Audit{})}
	r.SortFindings()
	return r
}

func causes() *check.Report {
	return reportOf(
		placed(finding.Warning, "AGENTS.md", 3, "seed.sh is gone", "seed"),
		placed(finding.Error, "README.md", 9, "a.go is gone", ""),
		placed(finding.Warning, "guide.md", 2, "seed.sh is gone", "seed"),
		placed(finding.Note, "guide.md", 5, "c.go may be gone", ""),
		placed(finding.Error, "plans/old.md", 1, "b.go is gone", ""),
		placed(finding.Error, "plans/old.md", 7, "seed.sh is gone", "seed"),
		placed(finding.Note, "plans/old.md", 8, "stale now: seed.sh is gone", "seed"),
	)
}

func TestOneEntryForEachCause(t *testing.T) {
	for _, format := range []report.Format{report.Text, report.Markdown} {
		got := render(causes(), report.Options{Format: format})
		if golden(t, "testdata/causes."+string(format), got); !own.IsReport(got) {
			t.Errorf("the %s is not known as a report", format)
		}
	}
}

func TestOrderOfEveryPlace(t *testing.T) {
	const forPeople, byPlace = "9 3 2 1 7 5 8", "3 9 2 5 1 7 8"
	for _, c := range []struct {
		opts          report.Options
		pattern, want string
	}{
		{report.Options{Format: report.Text, All: true}, `(?m)^\S+md:(\d+): `, forPeople},
		{report.Options{Format: report.Markdown, All: true}, "at `\\S+md:(\\d+)`", forPeople},
		{report.Options{Format: report.JSON}, `"line": (\d+)`, byPlace},
		{report.Options{Format: report.SARIF}, `"startLine": (\d+)`, byPlace},
	} {
		var lines []string
		for _, match := range regexp.MustCompile(c.pattern).FindAllStringSubmatch(render(causes(), c.opts), -1) {
			lines = append(lines, match[1])
		}
		if got := strings.Join(lines, " "); got != c.want {
			t.Errorf("%s has the lines %s, want %s", c.opts.Format, got, c.want)
		}
	}
}

func TestAFoldedErrorIsNeverHidden(t *testing.T) {
	var findings []check.Finding
	for i := range 400 {
		findings = append(findings, placed(finding.Warning, "a.md", i+1, "wrong", ""))
	}
	for i := range 20 {
		findings = append(findings, placed(finding.Warning, "z.md", i+1, "gone", "x"))
	}
	r := reportOf(append(findings, placed(finding.Error, "plans/old.md", 1, "gone", "x"))...)
	const want = "z.md:1: warning: gone [cite/missing-file]\n" +
		"      also: z.md:2, z.md:3, z.md:4 and 17 more places in 2 files, with 1 error (--all shows them)\n"
	if got := render(r, report.Options{}); !strings.Contains(got, want) {
		t.Errorf("no\n%sin\n%s", want, got)
	}
}

func TestACrowdLeavesRoomForWhatFailsTheRun(t *testing.T) {
	var findings []check.Finding
	for i := range 1000 {
		findings = append(findings, placed(finding.Warning, "a.md", i+1, "wrong", ""), placed(finding.Error, "plans/old.md", i+1, "wrong", ""))
	}
	lines := strings.Split(render(reportOf(findings...), report.Options{}), "\n")
	want := []string{
		"a.md:267: warning: wrong [cite/missing-file]",
		"plans/old.md:1: error: wrong [cite/missing-file]",
		"plans/old.md:2: error: wrong [cite/missing-file]",
		"plans/old.md:3: error: wrong [cite/missing-file]",
		"",
		"not shown (--all shows them):",
		"  733 warnings of cite/missing-file in 1 file",
		"  997 errors of cite/missing-file in 1 record",
	}
	if diff := cmp.Diff(want, lines[286:294]); diff != "" || lines[1] != "      help: correct it" {
		t.Errorf("%s\n%s", diff, strings.Join(lines, "\n"))
	}
	markdown := render(reportOf(findings...), report.Options{Format: report.Markdown})
	if strings.Count(markdown, "**error**") != 3 || !strings.Contains(markdown, "And 1950 more findings: 997 errors, 953 warnings.") || !own.IsReport(markdown) {
		t.Error(markdown)
	}
}

func TestManyWarningsInRecordsAreCounted(t *testing.T) {
	var findings []check.Finding
	for i := range 11 {
		findings = append(findings, placed(finding.Warning, "plans/old.md", i+1, "wrong", ""))
	}
	failing := reportOf(findings...)
	failing.FailOn = finding.Threshold(finding.Warning)
	for name, c := range map[string]struct {
		report *check.Report
		want   [3]int
	}{
		"ten": {reportOf(findings[:10]...), [3]int{10, 10, 0}}, "eleven": {reportOf(findings...), [3]int{10, 0, 1}}, "failing": {failing, [3]int{11, 11, 0}},
	} {
		text := render(c.report, report.Options{})
		if got := [3]int{strings.Count(text, ": warning: "), strings.Count(text, "help:"), strings.Count(text, "1 warning of cite/missing-file in 1 record")}; got != c.want {
			t.Errorf("%s: %v headlines, details and counts, want %v:\n%s", name, got, c.want, text)
		}
	}
}

// withSections is a result with a section before the findings and another after them.
type withSections struct {
	*cite.Audit
	before, after int
}

func (w withSections) Sections() report.Sections {
	list := func(n int) func(*report.Writer) {
		return func(t *report.Writer) { t.List("proved:", slices.Repeat([]string{"an invariant"}, n)) }
	}
	return report.Sections{Before: list(w.before), After: list(w.after)}
}

func TestALongSectionLosesItsMiddle(t *testing.T) {
	r := reportOf()
	r.Results = only(withSections{&cite.Audit{}, 1000, 1})
	item := "  an invariant\n"
	want := "proved:\n" + strings.Repeat(item, 219) + "... 708 more lines (--all shows them)\n" + strings.Repeat(item, 73) +
		"\nproved:\n" + item + "\n0 citations checked in 4 documents, 0 not checked\n"
	if diff := cmp.Diff(want, render(r, report.Options{})); diff != "" {
		t.Error(diff)
	}
	if n := strings.Count(render(r, report.Options{All: true}), item); n != 1001 {
		t.Errorf("--all has %d items", n)
	}
}

func drawReport(t *rapid.T) *check.Report {
	size := rapid.SampledFrom([]int{0, 1, 4, 11, 45, 70, 140, 290, 600})
	r := reportOf()
	for range rapid.IntRange(0, 30).Draw(t, "crowds") {
		rule := rapid.SampledFrom(rules).Draw(t, "rule")
		if rapid.IntRange(0, 5).Draw(t, "added") == 0 {
			rule.ID = "changed/baseline"
		}
		f := rule.At(rapid.SampledFrom([]string{"a.md", "b.md"}).Draw(t, "path"), 0, "")
		f.Severity, f.InRecord = finding.Severity(rapid.IntRange(1, 3).Draw(t, "severity")), rapid.Bool().Draw(t, "record")
		if rapid.Bool().Draw(t, "details") {
			f.Claim, f.Advice, f.Evidence = "so it is", "mend it", &finding.Excerpt{Path: "a.go", Line: 1}
		}
		facts := rapid.SampledFrom([]int{0, 0, 2, 50}).Draw(t, "causes")
		for i := range size.Draw(t, "findings") {
			if f.Line, f.Message = len(r.Findings)+1, "wrong "+strconv.Itoa(i%3); facts > 0 {
				f.Cause = strconv.Itoa(i % facts)
			}
			r.Findings = append(r.Findings, shown(f))
		}
	}
	r.SortFindings()
	for i := range size.Draw(t, "skips") {
		r.NotChecked = append(r.NotChecked, finding.Skip{Path: "c.md", Reason: strconv.Itoa(i)})
	}
	for range rapid.IntRange(0, 6).Draw(t, "sections") {
		r.Results = append(r.Results, only(withSections{&cite.Audit{}, size.Draw(t, "before"), size.Draw(t, "after")})...)
	}
	r.FailOn = rapid.SampledFrom([]finding.Threshold{finding.Threshold(finding.Note), finding.Threshold(finding.Error), finding.Never}).Draw(t, "fail-on")
	return r
}

// accountedFor adds up the findings that a text report names or counts.
func accountedFor(text string) (n int) {
	counts := regexp.MustCompile(`(\d+) (?:more (?:places?|of) |(?:other )?notes: |(?:error|warning|note)s? of [a-z]+/)`)
	for line := range strings.Lines(text) {
		pattern := counts
		if strings.HasSuffix(line, " of other rules\n") {
			pattern = regexp.MustCompile(`(\d+)`)
		}
		for _, match := range pattern.FindAllStringSubmatch(line, -1) {
			count, _ := strconv.Atoi(match[1])
			n += count
		}
		n += strings.Count(line, ".md:")
	}
	return n
}

func TestAnyTextReportFitsAndAccountsForEveryFinding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := drawReport(t)
		text := render(r, report.Options{})
		got := fmt.Sprint(strings.Count(text, "\n") <= 300, accountedFor(text), strings.HasSuffix(text, report.SummaryLine(r)+"\n"), own.IsReport(text))
		if want := fmt.Sprint(true, len(r.Findings), true, true); got != want {
			t.Fatalf("fits, findings, ends in its summary, is known: %s, want %s\n%s", got, want, text)
		}
		if n := strings.Count(render(r, report.Options{All: true}), ": wrong "); n != len(r.Findings) {
			t.Fatalf("--all shows %d of %d findings", n, len(r.Findings))
		}
	})
}
