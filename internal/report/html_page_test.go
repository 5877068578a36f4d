package report_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/report"
)

// A pageTest opens pages in a browser that is already running.
type pageTest struct {
	*testing.T
	browser context.Context
}

func (t pageTest) open(r *check.Report, setUp ...chromedp.Action[chromedp.Void]) *tab {
	t.Helper()
	return openTab(t.T, t.browser, render(r, report.Options{Format: report.HTML}), setUp...)
}

func TestPageInChromium(t *testing.T) {
	browser := startBrowser(t)
	for name, test := range map[string]func(pageTest){
		"keyboard": pageTest.keyboard, "no script": pageTest.noScript, "looks": pageTest.looks,
		"hostile text": pageTest.hostileText, "policy": pageTest.policy, "print": pageTest.printing, "causes": pageTest.causes,
		"address": pageTest.address, "links": pageTest.links, "files": pageTest.files, "sticky bar": pageTest.stickyBar, "comparison": pageTest.comparison,
	} {
		t.Run(name, func(t *testing.T) { test(pageTest{t, browser}) })
	}
}

// crowd has n findings, of which each tenth is an error and the others are warnings of another checker.
func crowd(n int) *check.Report {
	r := &check.Report{Rules: rules, Results: only(&cite.Audit{Counts: cite.Counts{TokenAbsent: n}}), FailOn: finding.Threshold(finding.Error)}
	for i := range n {
		f := finding.Finding{Rule: "mem/uncited-evidence", Severity: finding.Warning, Path: "log.jsonl", Line: i + 1, Message: "nothing cites it"}
		if i%10 == 0 {
			f = cite.RuleTokenAbsent.At(fmt.Sprintf("doc-%d.md", i), 1, "a token is absent")
			f.Claim, f.Evidence = fmt.Sprintf("R&D's limit is <%d>", i), &finding.Excerpt{Path: "a.go", Line: 1, Text: "limit = 3"}
		}
		r.Findings = append(r.Findings, shown(f))
	}
	return r
}

func (t pageTest) keyboard() {
	const count, focused = `$("#count").textContent`, `document.activeElement.id || document.activeElement.value || document.activeElement.textContent`
	b := t.open(crowd(10_000), emulate("", "light"))
	b.want(count, "10,000 findings, the first 50 shown")
	b.want(`[$$(".finding").length, $$(".finding[data-severity=error]").length]`, "50,50")
	for _, stop := range []string{"Summary", "Findings", "theme"} {
		b.press(kb.Tab)
		b.want(focused, stop)
		b.want(`getComputedStyle(document.activeElement).outlineStyle`, "solid")
	}
	b.press(kb.Enter)
	b.want(`[getComputedStyle(document.body).colorScheme, $("#theme").ariaPressed]`, "dark,true")

	// In one event, as from a keyboard: chromedp's own key types its character even if the page prevents it.
	slash := call(input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "/", Text: "/"})
	b.do(slash)
	b.press("r&d's <9990>") // the last error, which is not yet an element
	b.want(count, "1 of 10,000 findings")
	b.want(`$(".finding .place").textContent`, "doc-9990.md:1")
	for _, stop := range []string{"file", "rule", "error", "warning", "Link", "Why it matters, and the remedy"} {
		b.press(kb.Tab)
		b.want(focused, stop)
	}
	b.press(kb.Enter)
	b.want(`$(".finding details").innerText.includes("Remedy")`, "true")

	b.do(slash) // labels and markup are not searched
	b.value(`$("#search").select()`)
	b.press("figcaption")
	b.want(count, "0 of 10,000 findings")
	b.press(strings.Repeat(kb.Tab, 5) + kb.Enter)
	b.want(count, "10,000 findings, the first 50 shown")

	b.press(kb.Tab + kb.Tab + kb.ArrowDown) // the first checker
	b.want(count, "1,000 of 10,000 findings, the first 50 shown")
	b.press(kb.End) // the last rule
	b.want(count, "9,000 of 10,000 findings, the first 50 shown")
	b.press(kb.Home + kb.Tab + kb.Tab + " ") // no warnings
	b.want(count, "1,000 of 10,000 findings, the first 50 shown")

	b.value(`$("#more").focus()`)
	b.press(kb.Enter)
	b.want(`[$$(".finding").length, $$(".finding").indexOf(document.activeElement)]`, "100,50")
}

func (t pageTest) noScript() {
	b := t.open(crowd(60), call(emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.body.innerText`))
	for _, want := range []string{"Failed: 6 errors, 54 warnings", "Citations", "The first 50 of 60 findings", "R&D's limit is <50>", "What the rules mean"} {
		if err != nil || !strings.Contains(text, want) {
			t.Errorf("no %q (%v) in:\n%s", want, err, text)
		}
	}
	if strings.Contains(text, "Every rule") {
		t.Error("the filters show, though they cannot work")
	}
}

// faintText lists the elements whose own text is under WCAG's 4.5:1 against the nearest opaque background.
const faintText = `$$("body *").filter((e) => {
	if (e.closest("svg") || !e.checkVisibility() || ![...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim())) return false;
	const light = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((v) => v / 255)
		.map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)).reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
	let behind = e;
	while (!getComputedStyle(behind).backgroundColor.startsWith("rgb(")) behind = behind.parentElement;
	const ratio = light(getComputedStyle(e).color) / light(getComputedStyle(behind).backgroundColor);
	return Math.max(ratio, 1 / ratio) < 4.5;
}).map((e) => e.outerHTML).slice(0, 3)`

const (
	unfoldAll      = `$$("details").forEach((d) => (d.open = true))`
	scrollsAcross  = `document.documentElement.scrollWidth > document.documentElement.clientWidth`
	phone, desktop = 360, 1280
)

func (t pageTest) looks() {
	b := t.open(examplesReport(t.T))
	b.value(unfoldAll)
	backgrounds := map[string]bool{}
	for scheme, width := range map[string]int64{"light": desktop, "dark": phone} {
		b.do(emulate("", scheme), chromedp.EmulateViewport(width, 800))
		b.want(faintText, "")
		b.want(scrollsAcross, "false")
		backgrounds[b.value(`getComputedStyle(document.body).backgroundColor`)] = true
	}
	if len(backgrounds) != 2 {
		t.Errorf("light and dark share a background: %v", backgrounds)
	}
	b.want(`$$("input, select, button").filter((e) => !(e.ariaLabel || e.labels[0]?.textContent || e.matches("button") && e.textContent)).length`, "0")
	b.want(`$$("a[href]").filter((a) => !a.hash.startsWith("#file=") && !document.getElementById(a.hash.slice(1))).map((a) => a.href)`, "")
	b.want(`new Set($$("[id]").map((e) => e.id)).size === $$("[id]").length`, "true")
	b.want(`new Set(["found", "missing", "instead"].map((mark) => getComputedStyle($(".finding mark." + mark)).outlineStyle)).size`, "3")
}

func (t pageTest) hostileText() {
	text := `</script><script>window.ran=1</script><!--"'><img src=x.png onerror="window.ran=1">&lt;%s` + "\u202e\n" + strings.Repeat("w", 300)
	b := t.open(onEveryPart(text), chromedp.EmulateViewport(phone, 800))
	b.value(unfoldAll)
	b.value(`$(".others").dispatchEvent(new Event("toggle"))`)
	b.want(`[window.ran, $$("img").length, $$("script").length, $$(".finding").length]`, ",0,2,4")
	b.want(`$(".finding h3").textContent`, report.Safe(text))
	b.want(`$(".finding .place").textContent`, report.Safe(text)+":1")
	b.want(scrollsAcross, "false")
}

// policy puts into a page what escaping keeps out, to see that the policy is a second guard.
func (t pageTest) policy() {
	html := strings.Replace(render(sample(), report.Options{Format: report.HTML}), "<main>", `<main><script>window.ran=1</script><img src="x.png"><style>h1{display:none}</style>`, 1)
	b := openTab(t.T, t.browser, html)
	b.want(`[window.ran, $("h1").checkVisibility(), $("#filters").hidden]`, ",true,false")
	faults := b.takeFaults()
	for _, directive := range []string{"script-src", "img-src", "style-src"} {
		if !strings.Contains(faults, directive) {
			t.Errorf("nothing broke %s:\n%s", directive, faults)
		}
	}
}

func (t pageTest) printing() {
	r := crowd(120)
	r.NotChecked = []finding.Skip{{Path: "a.md", Reason: "binary"}}
	b := t.open(r, emulate("print", "dark"))
	b.value(`dispatchEvent(new Event("beforeprint"))`)
	b.want(`[$$(".finding").length, $(".listing").open, $("#filters").checkVisibility(), getComputedStyle(document.body).colorScheme]`, "120,true,false,light")
	b.value(`dispatchEvent(new Event("afterprint"))`)
	b.want(`$(".listing").open`, "false")
}

func (t pageTest) causes() {
	const count, places = `$("#count").textContent`, `$$(".finding > .meta .place").filter((e) => e.checkVisibility()).map((e) => e.textContent)`
	b := t.open(causes(), chromedp.EmulateViewport(phone, 800))
	b.want(count, "7 findings with 4 causes")
	b.want(places, "README.md:9,guide.md:2,plans/old.md:1,guide.md:5")
	b.want(`$(".others summary").textContent`, "3 more places with this cause")
	b.value(`new Promise((done) => { $(".others").addEventListener("toggle", () => done()); $(".others summary").click(); })`)
	b.want(places, "README.md:9,guide.md:2,AGENTS.md:3,plans/old.md:7,plans/old.md:8,plans/old.md:1,guide.md:5")
	b.want(faintText, "")
	b.want(scrollsAcross, "false")

	// A filter finds a folded place, which then leads its entry.
	b.value(`$("[value=warning]").click()`)
	b.want(count, "5 of 7 findings with 4 causes")
	b.want(places, "README.md:9,plans/old.md:7,plans/old.md:1,guide.md:5")

	b.do(emulate("print", "light"))
	b.value(`dispatchEvent(new Event("beforeprint"))`)
	b.want(places, "README.md:9,plans/old.md:7,plans/old.md:8,plans/old.md:1,guide.md:5")

	b = t.open(causes(), call(emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	listed, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`[...document.querySelectorAll(".others .place")].map((e) => e.textContent).join()`))
	if want := "AGENTS.md:3,plans/old.md:7,plans/old.md:8"; err != nil || listed != want {
		t.Errorf("without the script %q is folded (%v), want %q", listed, err, want)
	}
}
