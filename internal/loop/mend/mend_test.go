package mend_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/loop/mend"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/secret"
)

const (
	token    = "ghp" + "_" + "x7Kq2LmN9pR4sT6v" + "W8yZ1aB3cD5eF0gH2j"
	fork     = "dimensions/api/raw/feature-flags.md"
	catalog  = "dimensions/_shared/feature-flags.md"
	coverage = "evaluation/feature-coverage.md"
	features = "evaluation/product-features.md"
	summary  = "dimensions/api/_summary.md"
	forkText = "<!-- source: https://docs.example.test/flags · captured_at: 2026-03-02 · method: crawl-clip -->\n\n# Flags\n\n`late_checkout` is off.\n\n```\n# kept\n```\n"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func exampleRun(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("../../../examples/research-run")))
	t.Chdir(dir)
}

func read(name string) string { return string(must(os.ReadFile(name))) }

func write(name, text string) {
	must(0, os.MkdirAll(filepath.Dir(name), 0o777))
	must(0, os.WriteFile(name, []byte(text), 0o600))
}

func score() *scoring.Run {
	return scoring.RunsOf(must(audit.Run(context.Background(), audit.Request{Root: "."}, scoring.Named)))[0]
}

func apply() mend.Result { return must(mend.Apply(".", mend.Input{Dir: ".", Run: score()})) }

func charged() (rules []string) {
	for _, d := range score().Defects {
		if d.State == research.Charged {
			rules = append(rules, d.Check.Rule.ID)
		}
	}
	return rules
}

func TestSeamMovesWithItsReferences(t *testing.T) {
	exampleRun(t)
	const references = "\n## Flags\n\n- `late_checkout` is off (api: %s · crawl-clip · medium).\n- `late_checkout` exists (`%s`).\n" +
		"- See [`late_checkout`](../dimensions/%s).\n"
	clean, before, old := fmt.Sprint(charged()), read(features), strings.ReplaceAll(read(catalog), "\n", "\r\n")
	write(catalog, old)
	write(fork, forkText)
	write(features, before+fmt.Sprintf(references, "raw/feature-flags.md", "api/raw/feature-flags.md", "api/raw/feature-flags.md"))
	write(summary, strings.Replace(read(summary), "## Artifacts\n\n", "## Artifacts\n\n- `raw/feature-flags.md`\n", 1))
	backed := score().Claims.Backed

	if result := apply(); len(result.Made) != 1 || result.Declined != nil {
		t.Fatalf("%+v", result)
	}
	section := "\n## source: api\n\n" + strings.Replace(forkText, "# Flags", "### Flags", 1)
	if got := read(catalog); got != old+strings.ReplaceAll(section, "\n", "\r\n") {
		t.Errorf("%q", got)
	}
	const shared = "_shared/feature-flags.md"
	if got := strings.TrimPrefix(read(features), before); got != fmt.Sprintf(references, shared, "api: "+shared, shared) {
		t.Error(got)
	}
	if !strings.Contains(read(summary), "- `"+shared+"`\n") || fmt.Sprint(charged()) != clean || score().Claims.Backed != backed {
		t.Errorf("%v, with %d of %d claims still backed", charged(), score().Claims.Backed, backed)
	}
}

func TestSeamsMakeAMissingCatalog(t *testing.T) {
	exampleRun(t)
	must(0, os.RemoveAll("dimensions/_shared"))
	write(fork, "one")
	write("dimensions/docs/raw/feature_flags.json", `{"two": "`+token+`Zz"}`)
	apply()
	for _, want := range []string{"\n\n## source: api\n\none\n", "\n\n## source: docs\n\n```json\n{\"two\": \"<redacted>\"}\n```\n"} {
		if !strings.Contains(read(catalog), want) {
			t.Error(read(catalog))
		}
	}
}

func TestSeamNamedInBracesIsLeft(t *testing.T) {
	exampleRun(t)
	write(fork, forkText)
	write(features, read(features)+"\n`late_checkout` is off (api: raw/{feature-flags,tool-catalog}.md · crawl-clip · medium).\n")
	if result := apply(); result.Made != nil || len(result.Declined) != 1 || read(fork) != forkText {
		t.Errorf("%+v", result)
	}
}

func TestSeamWhoseBytesWouldBeLostIsLeft(t *testing.T) {
	exampleRun(t)
	write(fork, forkText+"caf\xe9\n")
	if result := apply(); result.Made != nil || len(result.Declined) != 1 || read(fork) != forkText+"caf\xe9\n" {
		t.Errorf("%+v", result)
	}
}

func TestRedactsEverySecretOfACapture(t *testing.T) {
	exampleRun(t)
	const capture = "dimensions/api/raw/requests.md"
	var text strings.Builder
	for i := range 45 {
		fmt.Fprintf(&text, "caf\xe9 sent %s%02d\r\n", token, i)
	}
	write(capture, text.String())
	result := apply()
	if read(capture) != strings.Repeat("caf\xe9 sent <redacted>\r\n", 45) || score().Unsafe ||
		len(result.Made) != 1 || result.Made[0].Kind != mend.Redaction || result.Made[0].Path != capture {
		t.Errorf("%+v\n%s", result, read(capture))
	}
}

func TestRecountRestoresTheFigure(t *testing.T) {
	exampleRun(t)
	if result := apply(); result.Made != nil {
		t.Fatalf("the example needs no fix: %+v", result)
	}
	right := read(coverage)
	write(coverage, regexp.MustCompile(`(feature_location_rate|features_claimed): \d+`).ReplaceAllString(right, "$1: 99"))
	if result := apply(); result.Made == nil || read(coverage) != right {
		t.Errorf("%+v\n%s", result, read(coverage))
	}
}

func TestDocumentsAreFixedInTheCopyAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	copyDir, text := t.TempDir(), "`retryLimit` is set in `main.go:1`.\n\nUse "+token+"Zz here.\n"
	write("main.go", "package main\n"+strings.Repeat("\n", 30)+"const retryLimit = 3\n")
	write("docs/a.md", text)
	write(filepath.Join(copyDir, "a.md"), text)
	report := must(audit.Run(t.Context(), audit.Request{Root: "."}, cite.Checker, secret.Checker))
	in := mend.Input{Dir: "docs", Repairs: report.Repairs}
	for _, f := range report.Findings {
		f.Path = strings.TrimPrefix(f.Path, "docs/")
		in.Findings = append(in.Findings, *f.Finding)
	}
	result := must(mend.Apply(copyDir, in))
	if got := read(filepath.Join(copyDir, "a.md")); got != "`retryLimit` is set in `main.go:32`.\n\nUse <redacted> here.\n" || read("docs/a.md") != text {
		t.Errorf("%+v\n%s", result, got)
	}
}
