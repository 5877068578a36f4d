package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed" // for the page's style and script
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/report/chart"
)

var (
	//go:embed page/page.css
	pageStyle string
	//go:embed page/findings.css
	findingsStyle string
	//go:embed page/findings.js
	findingsScript string
	//go:embed page/page.js
	pageScript string
)

// A pageWriter writes one HTML file that asks for nothing else. A bufio.Writer keeps its first error for Flush.
type pageWriter struct{ out *bufio.Writer }

func (p pageWriter) put(pattern Markup, values ...any) {
	_, _ = p.out.WriteString(string(Tagf(pattern, values...)))
	_ = p.out.WriteByte('\n')
}

// A section is a titled part of the page.
type section struct {
	id, title string
	body      Markup
}

// A Page is the HTML report, while results add to it.
type Page struct {
	Report   *check.Report
	Verdict  Verdict
	Figures  []Figure
	Listings []Listing
}

// A Figure is a titled drawing.
type Figure struct {
	ID, Title string
	Canvas    *chart.Canvas
}

// A Listing is a folded list, of rows from Row or LineRows.
type Listing struct {
	Title string
	Rows  Markup
}

// Figure adds a figure, and gives its canvas. One that stays empty is left out.
func (p *Page) Figure(id, title string) *chart.Canvas {
	p.Figures = append(p.Figures, Figure{id, title, new(chart.Canvas)})
	return p.Figures[len(p.Figures)-1].Canvas
}

// FirstFigure is Figure for one that sums the run up, and so goes above those that are there.
func (p *Page) FirstFigure(id, title string) *chart.Canvas {
	p.Figures = slices.Insert(p.Figures, 0, Figure{id, title, new(chart.Canvas)})
	return p.Figures[0].Canvas
}

// List adds a listing, unless it has no rows.
func (p *Page) List(title string, rows Markup) { p.Listings = append(p.Listings, Listing{title, rows}) }

func writeHTML(out *bufio.Writer, r *check.Report, opts Options) {
	p, tallies := pageWriter{out}, tallies(r)
	page := newPage(r, tallies)
	drawn := figureSections(page.Figures)
	listed := Each(page.Listings, func(l Listing) Markup {
		if l.Rows == "" {
			return ""
		}
		return Tagf(`<details class="listing"><summary>%s</summary><ul>%s</ul></details>`, l.Title, l.Rows)
	})
	links := Tagf(`<a href="#summary">Summary</a>`)
	if len(drawn) > 0 {
		links += Tagf(`<a href="#%s">Figures</a>`, drawn[0].id)
	}
	if len(r.Findings) > 0 {
		links += `<a href="#findings">Findings</a>`
	}
	if listed != "" {
		links += `<a href="#details">Details</a>`
	}
	command := mask.RedactWithNames(cmp.Or(opts.Command, "assay"))
	title := page.Verdict.Headline + " · " + command
	if len(r.Origins) == 1 {
		title += " · " + r.Origins[0].Repository
	}
	p.open(title, links)
	p.verdict(page.Verdict, command, r.Origins)
	p.tallies(tallies)
	p.sections(drawn)
	p.findings(r, opts.All)
	if listed != "" {
		p.sections([]section{{"details", "Details", listed}})
	}
	p.close(opts.Version)
}

func newPage(r *check.Report, tallies []check.Tally) *Page {
	page := &Page{Report: r, Verdict: judgeReport(r, tallies)}
	for _, s := range allSections(r.Results) {
		if s.Page != nil {
			s.Page(page)
		}
	}
	page.List("Every file that was passed over", Each(r.NotChecked, func(s finding.Skip) Markup {
		return Row(Badge(ToneIdle, "not checked"), PlaceTag(s.Path, 0), s.Reason)
	}))
	if r.Suppressed+r.Baselined > 0 {
		page.Verdict.Remark(fmt.Sprintf("Not listed: %d suppressed, %d in the baseline.", r.Suppressed, r.Baselined))
	}
	if r.Changed != "" {
		page.Verdict.Remark("Only what is affected since " + r.Changed + " is reported.")
	}
	return page
}

// WriteFigures writes a page of figures alone.
func WriteFigures(w io.Writer, title, version string, figures ...Figure) error {
	p := pageWriter{bufio.NewWriter(w)}
	p.open(title, "")
	p.put(`<h1 class="plain">%s</h1>`, title)
	p.sections(figureSections(figures))
	p.close(version)
	return p.out.Flush()
}

// WriteVerdict writes a page for a command that has no findings: its verdict, and then a text under a title.
func WriteVerdict(w io.Writer, v Verdict, command, title, text, version string) error {
	p := pageWriter{bufio.NewWriter(w)}
	p.open(v.Headline+" · "+command, "")
	p.verdict(v, command, nil)
	p.sections([]section{{"details", title, Tagf("<pre>%s</pre>", Verbatim(text))}})
	p.close(version)
	return p.out.Flush()
}

// figureSections spells out in one go the characters that would hide or reorder text, since a canvas's markup has none of its own.
func figureSections(figures []Figure) (sections []section) {
	for _, f := range figures {
		if drawn := f.Canvas.String(); drawn != "" {
			sections = append(sections, section{f.ID, f.Title, Markup(spellOut(drawn))})
		}
	}
	return sections
}

func (p pageWriter) sections(sections []section) {
	for _, s := range sections {
		p.put(`<section class="card" id="%s"><h2>%s</h2>%s</section>`, s.id, s.title, s.body)
	}
}

// open writes all that comes before the content. The policy lets only this style and script act, and nothing load.
func (p pageWriter) open(title string, links Markup) {
	style, styleHash := inline(pageStyle + findingsStyle + chart.CSS)
	_, scriptHash := inline(findingsScript + pageScript)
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
<main>`, styleHash, scriptHash, title, style, UnlessEmpty(`<nav aria-label="Sections">%s</nav>`, links))
}

func (p pageWriter) close(version string) {
	script, _ := inline(findingsScript + pageScript)
	p.put(`</main>
<footer>assay %s. A check that held found what it looked for; that does not make a claim true.</footer>
<script>%s</script>
</body>
</html>`, version, script)
}

// inline gives an asset and its hash. A browser hashes it with LF line ends, however it was checked out.
func inline(asset string) (text Markup, hash string) {
	asset = strings.ReplaceAll(asset, "\r\n", "\n")
	sum := sha256.Sum256([]byte(asset))
	return Markup(asset), "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
