package main

import (
	"fmt"
	"html"
	"path/filepath"
	"strings"
)

// web lays labelled rows out as one report whose numbered sources are saved HTML pages. It grades that
// as wice grades --pairs, and times the first hundred pages beside --pairs on their text.
func web(b *bench) {
	const timed = 100
	data := readFile(b.parse()[0])
	rows := strings.Split(strings.TrimSpace(data), "\n")
	require(len(rows) >= timed, "the data needs %d rows", timed)

	findings := b.webReport("all", rows).report().Findings
	for i := range findings {
		findings[i].Line = (findings[i].Line + 1) / 2 // a blank line follows each claim
	}
	b.gradePairs(data, findings)

	report := b.webReport("timed", rows[:timed])
	writeFile(b.temp("timed", "rows.jsonl"), strings.Join(rows[:timed], "\n"))
	require(len(report.report().Findings) > 0, "the pages were not read")
	costs := b.compare(report.named("a report with %d pages", timed), b.assay(report.dir, "cite", "--pairs", "rows.jsonl", "--fail-on", "never").named("--pairs"))
	b.atMost("CPU beside --pairs", ratio(costs[0].cpu, costs[1].cpu), 2, "x")
	b.atMost("wall time beside --pairs", ratio(costs[0].wall, costs[1].wall), 2, "x")
}

// webReport writes a report and its pages, and gives the command that checks them.
func (b *bench) webReport(dir string, rows []string) command {
	writeWebReport(b.temp(dir), rows)
	return b.assay(b.temp(dir), "check", "report.md", "--sources", "pages", "--fail-on", "never")
}

func writeWebReport(dir string, rows []string) {
	var claims, sources strings.Builder
	for i, line := range rows {
		row, url := decode[struct{ Claim, Evidence string }](line), fmt.Sprintf("https://site%d.test/article", i+1)
		fmt.Fprintf(&claims, "%s [%d]\n\n", strings.Join(strings.Fields(row.Claim), " "), i+1)
		fmt.Fprintf(&sources, "[%d] %s\n", i+1, url)
		writeFile(filepath.Join(dir, "pages", fmt.Sprintf("p%d.html", i)), `<!doctype html><meta charset="utf-8"><link rel="canonical" href="`+url+`"><body><p>`+
			strings.ReplaceAll(html.EscapeString(row.Evidence), "\n", "</p>\n<p>"))
	}
	writeFile(filepath.Join(dir, "report.md"), claims.String()+"## Sources\n\n"+sources.String())
}
