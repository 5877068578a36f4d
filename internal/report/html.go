package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed" // for the page's style and script
	"encoding/base64"
	"io"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/report/chart"
)

var (
	//go:embed page/page.css
	pageStyle string
	//go:embed page/findings.css
	findingsStyle string
	//go:embed page/page.js
	pageScript string
)

// A page is one HTML file that asks for nothing else. A bufio.Writer keeps its first error for Flush.
type page struct{ out *bufio.Writer }

func (p page) put(pattern markup, values ...any) {
	_, _ = p.out.WriteString(string(tagf(pattern, values...)))
	_ = p.out.WriteByte('\n')
}

// A section is a titled card.
type section struct {
	id, title string
	body      markup
}

func writeHTML(out *bufio.Writer, r *audit.Report, opts Options) {
	p, tallies, drawn := page{out}, tallies(r), figureSections(figures(r))
	v := judgeReport(r, tallies)
	links := tagf(`<a href="#summary">Summary</a>`)
	if len(drawn) > 0 {
		links += tagf(`<a href="#%s">Figures</a>`, drawn[0].id)
	}
	if len(r.Findings) > 0 {
		links += `<a href="#findings">Findings</a>`
	}
	listed := listings(r)
	if len(listed) > 0 {
		links += `<a href="#details">Details</a>`
	}
	p.open(v.headline+" · "+opts.command(), links)
	p.verdict(v, opts.command())
	p.tallies(tallies)
	p.sections(drawn)
	p.findings(r)
	p.listings(listed)
	p.close(opts.Version)
}

// writeFigurePage writes a page of figures alone.
func writeFigurePage(w io.Writer, title, version string, figs []figure) error {
	p := page{bufio.NewWriter(w)}
	p.open(title, "")
	p.put(`<h1 class="plain">%s</h1>`, title)
	p.sections(figureSections(figs))
	p.close(version)
	return p.out.Flush()
}

func figureSections(figs []figure) (sections []section) {
	for _, f := range figs {
		sections = append(sections, section{f.ID, f.Title, markup(f.HTML)})
	}
	return sections
}

func (p page) sections(sections []section) {
	for _, s := range sections {
		p.put(`<section class="card" id="%s"><h2>%s</h2>%s</section>`, s.id, s.title, s.body)
	}
}

// open writes all that comes before the content. The policy lets only this style and script act, and nothing load.
func (p page) open(title string, links markup) {
	style, styleHash := inline(pageStyle + findingsStyle + chart.CSS)
	_, scriptHash := inline(pageScript)
	p.put(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '%s'; script-src '%s'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<link rel="icon" href="data:,">
<style>%s</style>
</head>
<body>
<header class="top"><span class="brand">assay</span>%s<button type="button" id="theme" aria-pressed="false" hidden>Dark</button></header>
<main>`, styleHash, scriptHash, title, style, unlessEmpty(`<nav aria-label="Sections">%s</nav>`, links))
}

func (p page) close(version string) {
	script, _ := inline(pageScript)
	p.put(`</main>
<footer>assay %s. A check that held found what it looked for; that does not make a claim true.</footer>
<script>%s</script>
</body>
</html>`, version, script)
}

// inline gives an asset and its hash. A browser hashes it with LF line ends, however it was checked out.
func inline(asset string) (text markup, hash string) {
	asset = strings.ReplaceAll(asset, "\r\n", "\n")
	sum := sha256.Sum256([]byte(asset))
	return markup(asset), "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

func (o Options) command() string {
	if o.Command == "" {
		return "assay"
	}
	return mask.Redact(o.Command)
}
