package report_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/report"
)

func TestMarkdown(t *testing.T) {
	golden(t, "testdata/sample.markdown", render(sample(), report.Options{Format: report.Markdown}))
}

// outsideCode renders Markdown as a code host would, and leaves out what is shown as code.
func outsideCode(source string) string {
	var page bytes.Buffer
	document := parser.New(parser.WithExtensions(extension.NewGFMParser())).Parse([]byte(source))
	if err := html.New(html.WithExtensions(extension.NewGFMHTMLRenderer())).Render(&page, []byte(source), document); err != nil {
		panic(err)
	}
	return regexp.MustCompile(`(<code[^>]*>)[^<]*`).ReplaceAllString(page.String(), "$1")
}

func TestMarkdownShowsAuditedTextOnlyAsCode(t *testing.T) {
	pieces := []string{"`", "```", strings.Repeat("`", 300), "~~~", "\n", "\r", " ", "; ", "|", `\`, "# ", "<img src=x>", "[a](b)", "www.example.com", "@name", "\x1b"}
	plain := outsideCode(render(everywhere("x"), report.Options{Format: report.Markdown}))
	if !strings.Contains(plain, "<table>") || !strings.Contains(plain, "<pre>") {
		t.Fatalf("not rendered:\n%s", plain)
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6).Draw(t, "text"), "")
		source := render(everywhere(text), report.Options{Format: report.Markdown})
		if got := outsideCode(source); got != plain || strings.ContainsAny(source, "\r\x1b") {
			t.Fatalf("%s\nrenders as\n%s", source, got)
		}
	})
}

func TestMarkdownFitsAJobSummary(t *testing.T) {
	r := sample()
	for line := range 3000 {
		r.Findings = append(r.Findings, shown(cite.RuleMoved.At("z.md", line+1, strings.Repeat("é", 200))))
	}
	got := render(r, report.Options{Format: report.Markdown})
	if !strings.Contains(got, "| 3000 | warning |") || !strings.Contains(got, "And 2953 more findings") || !strings.Contains(got, "does not hold 5") {
		t.Errorf("want every finding counted, and the error shown:\n%s", got)
	}
	r.Findings[2].Message = strings.Repeat("x", 2<<20)
	if got := render(r, report.Options{Format: report.Markdown, All: true}); len(got) >= 1<<20 || strings.Count(got, "**warning**") < 1000 {
		t.Errorf("--all gives %d bytes and %d warnings", len(got), strings.Count(got, "**warning**"))
	}
}
