package report_test

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/report"
)

func manyFindings(n int, kinds ...finding.Rule) *check.Report {
	r := &check.Report{Rules: rules, FailOn: finding.Threshold(finding.Note)}
	for i := range n {
		sha := fmt.Sprintf("%064x", i)
		f := kinds[i%len(kinds)].At("log.jsonl", i+1, "something is wrong with "+sha[52:])
		f.Subject, f.Data = sha, memory.Data{Invariant: 3, Level: "L0", SHA: sha, Run: "r1", Source: memory.SourceLog}
		r.Findings = append(r.Findings, shown(f))
	}
	return r
}

func TestInterleavedGroupsFoldApart(t *testing.T) {
	r := manyFindings(3000, memory.RuleOrphan, memory.RuleUncitedEvidence, memory.RuleCycle)
	r.Findings = append(r.Findings, shown(memory.RuleOrphan.At("other.jsonl", 1, "alone")))
	text := render(r, report.Options{})
	for part, want := range map[string]int{"[mem/orphan]": 4, "[mem/cycle]": 3, "and 997 more of": 3, "alone": 1, "2001 errors, 1000 warnings": 1} {
		if got := strings.Count(text, part); got != want {
			t.Errorf("%q appears %d times, want %d, in:\n%s", part, got, want, text)
		}
	}
	var decoded struct{ Findings []struct{ Data memory.Data } }
	if err := json.Unmarshal([]byte(render(r, report.Options{Format: report.JSON})), &decoded); err != nil {
		t.Fatal(err)
	}
	if len(decoded.Findings) != 3001 || decoded.Findings[2999].Data != r.Findings[2999].Data {
		t.Errorf("JSON lists %d findings, or not their data", len(decoded.Findings))
	}
}

func BenchmarkJSON(b *testing.B) {
	r := manyFindings(10000, memory.RuleUncitedEvidence)
	b.ReportAllocs()
	for b.Loop() {
		if err := report.Write(io.Discard, r, report.Options{Format: report.JSON}); err != nil {
			b.Fatal(err)
		}
	}
}
