package audit_test

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/audit/baseline"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestABaselineAcceptsAFindingUnderItsFormerRule(t *testing.T) {
	former := finding.Rule{ID: "toy/old", Severity: finding.Warning}
	refined := finding.Rule{ID: "toy/new", Severity: finding.Error, Formerly: &former}
	finds := func(rule finding.Rule, severity finding.Severity) audit.Request {
		return audit.Request{Known: check.Set{{Rules: finding.Catalogue{refined, former}, Run: func(_ context.Context, p *check.Pass) (check.Result, error) {
			f := rule.At("a.md", 1, "it is wrong")
			f.Severity = severity
			p.Report(f)
			p.Cover("toy", "a.md")
			return nil, nil
		}}}}
	}
	t.Chdir(t.TempDir())
	testenv.Write(t, ".", map[string]string{"assay.toml": "", "a.md": ""})
	record := func(req audit.Request, prune bool) int {
		updates, err := audit.Baselines(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		outcome, err := baseline.Write(updates[0], prune)
		if err != nil {
			t.Fatal(err)
		}
		return outcome.Accepted
	}
	record(finds(former, finding.Warning), false)
	if kept := record(finds(refined, finding.Warning), true); kept != 1 {
		t.Errorf("pruning kept %d entries", kept)
	}
	for severity, accepted := range map[finding.Severity]int{finding.Warning: 1, finding.Error: 0} {
		if r, err := audit.Run(t.Context(), finds(refined, severity)); err != nil || r.Baselined != accepted {
			t.Errorf("as a %s: %+v, %v", severity, r, err)
		}
	}
}

type nested struct {
	Path   string `path:"root"`
	Steps  []nested
	ByName map[string]string
	Any    any
	Next   *nested
	Unseen string `json:"-"`
}

func TestTheDriverRebasesAndMasksAllThatDataShows(t *testing.T) {
	const key = "ghp_" + "Zq81LmXv03TbKd7RwYc5HnJ2sPe9UaG4oFi6"
	dir := t.TempDir()
	testenv.Write(t, dir, map[string]string{"assay.toml": "", "sub/a.md": ""})
	t.Chdir(filepath.Join(dir, "sub"))
	data := func(path, secret string) nested {
		steps := []nested{{Path: path + "b.go"}, {Path: path + secret + ".log"}}
		return nested{Steps: steps, ByName: map[string]string{"key " + secret: "value " + secret}, Any: []string{secret}, Next: &nested{Steps: steps}, Unseen: key}
	}
	shared := data("", key)
	r, err := audit.Run(t.Context(), audit.Request{}, &check.Checker{Run: func(_ context.Context, p *check.Pass) (check.Result, error) {
		p.Report(finding.Finding{Path: "a.md", Line: 1, Data: shared}, finding.Finding{Path: "a.md", Line: 2, Data: shared})
		return nil, nil
	}})
	if err != nil || len(r.Findings) != 2 {
		t.Fatalf("%+v, %v", r, err)
	}
	for _, f := range r.Findings {
		if diff := cmp.Diff(data("../", "<redacted>"), f.Data); diff != "" {
			t.Error(diff)
		}
	}
	if diff := cmp.Diff(data("", key), shared); diff != "" {
		t.Errorf("the checker's own value changed: %s", diff)
	}
}

func TestACancelledRunEnds(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	first := &check.Checker{Run: func(context.Context, *check.Pass) (check.Result, error) { cancel(); return nil, nil }}
	second := first.With(func(context.Context, *check.Pass) (check.Result, error) { return nil, errors.New("it ran") })
	if _, err := audit.Run(ctx, audit.Request{}, first, second); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestACauseIsMaskedAndBelongsToItsRoot(t *testing.T) {
	const key = "ghp_" + "Zq81LmXv03TbKd7RwYc5HnJ2sPe9UaG4oFi6"
	t.Chdir(t.TempDir())
	testenv.Write(t, ".", map[string]string{"one/assay.toml": "", "two/assay.toml": ""})
	r, err := audit.Run(t.Context(), audit.Request{Paths: []string{"one", "two"}}, &check.Checker{Run: func(_ context.Context, p *check.Pass) (check.Result, error) {
		p.Report(finding.Finding{Path: "a.md", Line: 1, Cause: "no name " + key}, finding.Finding{Path: "a.md", Line: 2})
		return nil, nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	var causes []string
	for _, f := range r.Findings {
		causes = append(causes, f.Cause)
	}
	if diff := cmp.Diff([]string{"no name <redacted> in one", "", "no name <redacted> in two", ""}, causes); diff != "" {
		t.Error(diff)
	}
}
