package checkers_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/audit/baseline"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/testenv"
	"github.com/assay-dev/assay/internal/wording"
)

// From here to the test is a whole checker, which docs/architecture.md describes.

var leftOpen = finding.Rule{
	ID: "todo/open", Severity: finding.Error,
	Title: "A document still says TODO", Why: "The work is not done.", Fix: "Do it, or delete the line.",
}

var todoChecker = &check.Checker{Name: "todo", Rules: finding.Catalogue{leftOpen}, Documents: true, Run: findTodos}

type todos struct {
	Open []string `json:"open" path:"root"` // the file of each
}

func findTodos(_ context.Context, p *check.Pass) (check.Result, error) {
	result := &todos{}
	for _, file := range p.Documents() {
		for n := 1; n <= file.LineCount(); n++ {
			if strings.HasPrefix(file.Line(n), "TODO") {
				p.Report(leftOpen.At(file.Path, n, "still open: "+file.Line(n)))
				result.Open = append(result.Open, file.Path)
			}
		}
		p.Cover("todo", file.Path)
	}
	return result, nil
}

func (t *todos) Summary() any              { return t }
func (t *todos) Line(*check.Report) string { return wording.Plural(len(t.Open), "open item") }

func (t *todos) Tallies(*check.Report) []check.Tally {
	return []check.Tally{{Name: "Open items", Failed: len(t.Open)}}
}

func (t *todos) Merge(earlier check.Result) {
	if e, ok := earlier.(*todos); ok {
		t.Open = append(e.Open, t.Open...)
	}
}

func TestANewCheckerNeedsOneLineInTheList(t *testing.T) {
	defer func(all check.Set) { checkers.All = all }(checkers.All)
	checkers.All = append(checkers.All, todoChecker)

	dir := t.TempDir()
	testenv.Write(t, dir, map[string]string{
		"assay.toml":      "[[ignore]]\npaths = ['docs/old.md']\nrules = ['todo/*']\nreason = 'a record'\n",
		"docs/old.md":     "TODO once\n",
		"docs/excused.md": "<!-- assay:ignore todo/open it is an example -->\nTODO never\n\n<!-- assay:ignore todo/open done since -->\nDone.\n",
		"docs/plan.md":    "# Plan\n\nTODO <b>revoke</b> " + token + "\n",
	})
	t.Chdir(dir + "/docs")
	request := audit.Request{Known: checkers.All}
	written := func(format report.Format) string {
		t.Helper()
		r, err := audit.Run(t.Context(), request)
		var out strings.Builder
		if err == nil {
			err = report.Write(&out, r, report.Options{Format: format})
		}
		if err != nil || strings.Contains(out.String(), token[4:12]) {
			t.Fatalf("%v, or the secret shows:\n%s", err, &out)
		}
		return out.String()
	}
	for format, parts := range map[report.Format][]string{
		report.Text: {
			"plan.md:3: error: still open: TODO <b>revoke</b> <redacted> [todo/open]", "; 3 open items; 2 errors, 1 warning, 2 suppressed",
			"excused.md:4: warning: nothing is left for this suppression of todo/open",
		},
		report.JSON:     {`"rule": "todo/open"`, "\"todo\": {\n      \"open\": [\n        \"excused.md\",\n        \"old.md\",\n        \"plan.md\"\n"},
		report.SARIF:    {`"ruleId": "todo/open"`, `"text": "A document still says TODO"`, `"uri": "docs/plan.md"`},
		report.HTML:     {"Open items", `data-rule="todo/open"`, "&lt;b&gt;revoke", "The work is not done."},
		report.GitHub:   {"::error file=docs/plan.md,line=3,endLine=3,title=todo/open::"},
		report.Markdown: {"| 1 | error | `todo/open` | A document still says TODO |"},
	} {
		for _, part := range parts {
			if got := written(format); !strings.Contains(got, part) {
				t.Errorf("%s lacks %q:\n%s", format, part, got)
			}
		}
	}

	updates, err := audit.Baselines(t.Context(), request)
	if err == nil {
		_, err = baseline.Write(updates[0], false)
	}
	if got := written(report.Text); err != nil || strings.Contains(got, "[todo/open]") || !strings.Contains(got, "3 in the baseline") {
		t.Errorf("with a baseline: %v\n%s", err, got)
	}

	outcome := turn(t, dir, map[string]string{"docs/plan.md": "# Plan\n\nTODO <b>revoke</b> " + token + "\n\nTODO more\n"})
	if len(outcome.Errors) != 1 || outcome.Errors[0].Message != "still open: TODO more" {
		t.Errorf("the hook has %+v", outcome)
	}

	if err := os.WriteFile("plan.md", []byte("# Plan\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := written(report.Text); !strings.Contains(got, "the baseline accepts todo/open in docs/plan.md, which is gone") {
		t.Errorf("the entry is not stale:\n%s", got)
	}
}
