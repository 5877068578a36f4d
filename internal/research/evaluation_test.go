package research

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/harness"
	"github.com/assay-dev/assay/internal/research/run"
)

// weighRow lists what the Evaluation rules and the anchor check make of one row.
func weighRow(t *testing.T, row string) string {
	summary := func(method, band string) string {
		return "---\nstatus: complete\nmethod: " + method + "\nconfidence: " + band + "\nwrite_side_observed: false\n---\nIt has `summary_only`.\n"
	}
	files := map[string]string{
		run.PlanFile:     "# Plan\n",
		run.FeaturesFile: "Here `website` and `docs` are one source.\n\n| Topic | Finding | Anchor | Grade |\n| - | - | - | - |\n| x | " + row + " |\n",
	}
	for name, band := range map[string]string{"website": "medium", "docs": "medium", "community": "low", "session": "high", "packages": "high"} {
		files["dimensions/"+name+"/_summary.md"], files["dimensions/"+name+"/raw/a.md"] = summary("crawl-clip", band), "It has `send_at`.\n"
	}
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	source, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	r, err := run.Parse(source, ".", harness.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	in := &Input{Run: r}
	got := []string{string(in.Provenance().Claims[0].Backing)}
	for _, f := range in.Provenance().Findings {
		got = append(got, f.Rule+":"+f.Severity.String())
	}
	for _, check := range evaluationChecks() {
		for _, hit := range check.Assess(in).Hits {
			got = append(got, strings.TrimPrefix(check.Rule.ID, "run/")+":"+check.Finding(hit).Severity.String())
		}
	}
	return strings.Join(got, " ")
}

func TestWeighingOfClaims(t *testing.T) {
	for row, want := range map[string]string{
		"`send_at` | docs: raw/a.md × packages: raw/a.md | **Fact**":               "backed",
		"`send_at` | session: raw/a.md · high | Fact, observed live":               "backed",
		"`send_at` | docs: raw/a.md + website: raw/a.md | one source, so medium":   "backed",
		"`send_at` | docs: raw/a.md + website: raw/a.md | Fact: they corroborate":  "backed double-mined:error marketed-write-as-fact:note",
		"`send_at` | docs: raw/a.md · medium | high":                               "backed over-promotion:error",
		"`send_at` | docs: raw/a.md · crawl-clip · high | tentative":               "backed over-promotion:error",
		"`send_at` | docs: raw/a.md · live probe · high | tentative":               "backed over-promotion:note",
		"`send_at` | community: raw/a.md | Fact":                                   "backed single-source-fact:error",
		"`send_at` | website: raw/a.md | Fact":                                     "backed single-source-fact:note marketed-write-as-fact:note",
		"`send_at` | website: raw/a.md vs session: raw/a.md | FLAGGED":             "backed conflict-unresolved:note",
		"`send_at` | packages: raw/a.md vs session: raw/a.md | FLAGGED":            "backed",
		"`send_at` | docs: raw/a.md vs session: raw/a.md | Resolved for the guide": "backed inference-over-observation:note",
		"40 or 41 pages | (docs · medium) vs (website · medium) | FLAGGED":         "unbacked gap-not-surfaced:note",
		"`summary_only` | docs: raw/a.md | medium":                                 "unbacked cite/token-absent:error",
		"`summary_only` | docs: _summary.md | medium":                              "unbacked",
		"`send_at` | docs: raw/{a,b}.md | medium":                                  "backed cite/missing-file:error",
		"`send_at` | docs: raw/../../../../etc/hosts.md | medium":                  "unbacked cite/missing-file:error",
		"it is quick | docs: raw/*.md | medium":                                    "no-token",
	} {
		if got := weighRow(t, row); got != want {
			t.Errorf("%s\n got %s\nwant %s", row, got, want)
		}
	}
}
