package audit_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/testenv"
)

var (
	aged  = finding.Rule{ID: "toy/aged", Severity: finding.Warning, NeverNew: true}
	wrong = finding.Rule{ID: "toy/wrong", Severity: finding.Warning}
)

// toy finds in each document what the file "source" says of it, in lines of "document rule".
// Under a revision it reports on b.md only if that has changed, so the driver must find what is new there.
var toy = check.Set{{Rules: finding.Catalogue{aged, wrong}, Run: func(_ context.Context, p *check.Pass) (check.Result, error) {
	source, err := p.Read("source")
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(source.Text) {
		if path, rule, _ := strings.Cut(strings.TrimSpace(line), " "); path == "a.md" || p.Affected(path) {
			p.Report(finding.Finding{Rule: rule, Severity: finding.Warning, Path: path, Line: 1, Message: "it is so"})
		}
	}
	p.Cover("toy", "a.md")
	return nil, nil
}}}

func wantFindings(t *testing.T, req audit.Request, want string) {
	t.Helper()
	req.Known = toy
	r, err := audit.Run(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&got, "%s %s, ", f.Path, f.Rule)
	}
	if fmt.Fprintf(&got, "%d accepted", r.Baselined); got.String() != want {
		t.Errorf("got %q, want %q", got.String(), want)
	}
}

func baselineOf(t *testing.T, findings ...finding.Finding) map[string]string {
	t.Helper()
	var entries config.Baseline
	for _, f := range findings {
		entries = append(entries, config.BaselineEntry{Path: f.Path, Rule: f.Rule, Identity: f.Identity(), Count: 1})
	}
	text, err := entries.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return map[string]string{config.DefaultBaseline: string(text)}
}

func TestAnyBaselineAcceptsWhatIsNeverNew(t *testing.T) {
	t.Chdir(t.TempDir())
	testenv.Commit(t, ".", map[string]string{"a.md": "", "source": "a.md toy/aged\na.md toy/wrong\n"})
	wantFindings(t, audit.Request{}, "a.md toy/aged, a.md toy/wrong, 0 accepted")

	testenv.Write(t, ".", baselineOf(t))
	wantFindings(t, audit.Request{}, "a.md toy/wrong, 1 accepted")
	wantFindings(t, audit.Request{NoBaseline: true}, "a.md toy/aged, a.md toy/wrong, 0 accepted")

	// An earlier release's entries are neither stale nor added, and are not written again.
	testenv.Write(t, ".", baselineOf(t, aged.At("a.md", 1, "it is so"), aged.At("a.md", 1, "it was so"), aged.At("b.md", 1, "it is so")))
	wantFindings(t, audit.Request{}, "a.md toy/wrong, 1 accepted")
	wantFindings(t, audit.Request{Changed: "HEAD"}, "a.md toy/wrong, 0 accepted")
	updates, err := audit.Baselines(t.Context(), audit.Request{Known: toy})
	if err != nil || len(updates) != 1 || len(updates[0].New) != 1 || updates[0].New[0].Rule != wrong.ID {
		t.Errorf("%+v, %v", updates, err)
	}
}

func TestWhatIsNeverNewNeedsItsOwnDocumentToChange(t *testing.T) {
	t.Chdir(t.TempDir())
	testenv.Commit(t, ".", map[string]string{"a.md": "", "b.md": "", "source": ""})
	testenv.Write(t, ".", map[string]string{"source": "a.md toy/aged\nb.md toy/aged\nb.md toy/wrong\n"})
	wantFindings(t, audit.Request{Changed: "HEAD"}, "b.md toy/wrong, 0 accepted")
	testenv.Write(t, ".", map[string]string{"a.md": "More.\n"})
	wantFindings(t, audit.Request{Changed: "HEAD"}, "a.md toy/aged, b.md toy/wrong, 0 accepted")
}
