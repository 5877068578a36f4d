package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// timings gives the milliseconds to load, to search for the first time and to filter, each with its layout.
const timings = `{
	const timed = (change) => {
		const start = performance.now();
		change();
		document.getElementById("filters").dispatchEvent(new Event("input"));
		document.body.offsetHeight;
		return performance.now() - start;
	};
	[performance.getEntriesByType("navigation")[0].loadEventStart,
		timed(() => (document.getElementById("search").value = "retries")),
		timed(() => (document.getElementById("rule").selectedIndex = 1))];
}`

// page measures `--format html` on many findings: writing it beside JSON, and using it beside a page of few.
func page(b *bench) {
	const few = 50 // as many as a page shows at first
	many := b.flags.Int("findings", 10_000, "report `N` findings")
	b.parse()
	costs := b.compare(b.failingPairs(*many, "html"), b.failingPairs(*many, "json"))
	b.atMost("CPU over JSON's", ratio(costs[0].cpu, costs[1].cpu), 3, "x")
	load, filter := b.browse(*many)
	leastLoad, leastFilter := b.browse(few)
	b.atMost(fmt.Sprintf("load over that of %d findings", few), ratio(load, leastLoad), 10, "x")
	b.atMost(fmt.Sprintf("filter over that of %d findings", few), ratio(filter, leastFilter), 3, "x")
}

func (b *bench) failingPairs(findings int, format string) command {
	c := b.assay(b.temp(), "cite", "--pairs", "-", "--format", format).named("%d findings as %s", findings, format).exitsUpTo(1)
	c.prepare = func() (rows []byte) {
		for i := range findings {
			rows = fmt.Appendf(rows, `{"id":"row-%d","claim":"Worker pool_%[1]d caps retries at %d and waits 250 ms between them.",`+
				`"evidence":"pool_%[1]d = Pool(retries=3, wait_ms=250)  # the broker drops a job after this"}`+"\n", i, i+1000)
		}
		return rows
	}
	return c
}

// browse opens a page of so many findings in Chromium, and gives median milliseconds.
func (b *bench) browse(findings int) (load, filter float64) {
	html, file := b.failingPairs(findings, "html").output(), b.temp("report.html")
	writeFile(file, html)
	ctx, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(lookPath("chromium")),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	defer stop()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	var samples [][3]float64
	for range b.runs {
		check(chromedp.Do(ctx, chromedp.Navigate("file://"+filepath.ToSlash(file))))
		samples = append(samples, must(chromedp.Run(ctx, chromedp.Evaluate[[3]float64](timings))))
	}
	ms := func(i int) float64 { return median(samples, func(s [3]float64) float64 { return s[i] }) }
	b.printf("%6d findings, %5d kB: load %.0f ms, first search %.0f ms, filter %.0f ms", findings, len(html)/1000, ms(0), ms(1), ms(2))
	return ms(0), ms(2)
}
