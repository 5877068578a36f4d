package report_test

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
)

// view gives the address, the controls and the list, which must always agree.
const view = `[location.hash, $("#search").value, $("#file").value, $("#rule").value, $$("[name=severity]:checked").map((e) => e.value).join("+"), $("#count").textContent].join("|")`

// linked gives the place of the finding that has the focus, if it is marked, and its top is in sight below the bar.
const linked = `$$(".linked").filter((e) => e === document.activeElement && e.getBoundingClientRect().top >= $("#filters").getBoundingClientRect().bottom &&
	e.getBoundingClientRect().top < innerHeight).map((e) => e.querySelector(".place").textContent)`

// travel goes Back or Forward, and waits until the page has heard of it.
func (b *tab) travel(steps int) {
	b.Helper()
	b.value(fmt.Sprintf(`new Promise((done) => { addEventListener("popstate", () => setTimeout(done), {once: true}); history.go(%d); })`, steps))
}

// receive loads the page afresh at a link that someone has sent.
func (b *tab) receive(hash string) {
	b.Helper()
	b.do(chromedp.Navigate("data:,"), chromedp.Navigate(b.address+hash))
}

func (t pageTest) address() {
	const (
		whole    = "||||error+warning|600 findings, the first 50 shown"
		searched = "#q=R%26D+%3C1|R&D <1|||error+warning|11 of 600 findings"
		narrowed = "#q=R%26D+%3C1&rule=cite/&hide=warning|R&D <1||cite/|error|11 of 600 findings"
	)
	b := t.open(crowd(600))
	b.want(view, whole)
	b.value(`$("#search").focus()`)
	b.press("R&D <1")
	b.want(view, searched)
	b.press(kb.Tab + kb.Tab + kb.ArrowDown + kb.Tab + kb.Tab + " ")
	b.want(view, narrowed)

	b.value(`$("nav a").click()`) // a section is no other view
	b.do(chromedp.Reload())
	b.want(view, narrowed)
	b.travel(-2)
	b.want(view, searched)
	b.travel(-1) // all that was typed is one step
	b.want(view, whole)
	b.travel(3)
	b.want(view, narrowed)

	hash, _, _ := strings.Cut(narrowed, "|")
	b.receive(hash)
	b.want(view, narrowed)
	b.do(chromedp.Navigate("data:,"), chromedp.NavigateBack())
	b.want(view, narrowed)

	b.receive("#rule=gone/rule&file=gone.md&shown=x")
	b.want(`[$("#count").textContent, $("#lacking").innerText]`, "600 findings, the first 50 shown,This report has no finding for the file gone.md, and no finding for the rule gone/rule.")
	b.value(`$("#more").click()`)
	b.do(chromedp.Reload())
	b.want(`$$(".finding").length`, "100")
}

func (t pageTest) links() {
	b := t.open(crowd(600))
	b.want(`new Set($("#every-finding").textContent.match(/id="finding=[^"]+/g)).size`, "600")
	b.receive("#q=log.jsonl:600")
	link := b.value(`$(".link").hash`)
	b.value(`$(".link").click()`)
	b.want(`location.hash`, "#q=log.jsonl%3A600&"+link[1:])
	b.want(linked, "log.jsonl:600")

	b.receive(link) // it is the last of all, far past those that are drawn at first
	b.want(linked, "log.jsonl:600")
	b.want(`$("#count").textContent`, "600 findings, the first 50 shown")
	b.receive(link + "&hide=warning")
	b.want(`$("#lacking").innerText`, "This report has the linked finding, but the filters hide it.")
	b.receive("#finding=0")
	b.want(`$("#lacking").innerText.includes("no such finding")`, "true")

	b = t.open(causes())
	b.receive("#q=old.md:8")
	b.receive(b.value(`$(".link").hash`)) // it is folded under another
	b.want(linked, "plans/old.md:8")
}

func (t pageTest) files() {
	r := &check.Report{Rules: rules, FailOn: finding.Never, Origins: []check.Origin{{Repository: "example.com/shop/cart", Commit: strings.Repeat("ab", 20), Edited: true}}}
	for i, path := range []string{"a.md", "m.md", "m.md", "z &=+#.md"} {
		f := cite.RuleMoved.At(path, i+1, "it moved")
		if f.Severity = finding.Warning; i == 3 {
			f.Severity, f.InRecord = finding.Error, true
		}
		r.Findings = append(r.Findings, shown(f))
	}
	const places = `$$(".finding .place").map((e) => e.textContent)`
	b := t.open(r)
	b.want(`$(".origin").textContent`, "example.com/shop/cart at abababababab, with uncommitted changes")
	b.want(`$$(".files tbody tr").map((row) => [...row.cells].map((e) => e.textContent).join(" "))`, "z &=+#.md record 1 0 0,m.md 0 2 0,a.md 0 1 0")
	b.want(places, "z &=+#.md:4,m.md:2,m.md:3,a.md:1")
	b.value(`$(".files a").click()`)
	b.do(chromedp.Reload())
	b.want(`[$("#file").value, `+places+`]`, "z &=+#.md,z &=+#.md:4")
	b.travel(-1)
	b.want(`[$("#file").value, $$(".finding").length]`, ",4")
}

// stickyBar goes backwards by the keyboard, so that each stop comes down from under the bar.
func (t pageTest) stickyBar() {
	b := t.open(crowd(60), chromedp.EmulateViewport(700, 600))
	b.want(`[getComputedStyle($("#filters")).position, $("#filters").offsetHeight > 72]`, "sticky,true")
	b.value(`$("#more").focus()`)
	for range 30 {
		b.do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift)))
		b.want(`[$("#list").contains(document.activeElement), document.activeElement.getBoundingClientRect().top >= $("#filters").getBoundingClientRect().bottom]`, "true,true")
	}
	at := b.value(`scrollY`)
	b.value(`$("#search").focus()`)
	b.want(`scrollY`, at)
}

func (t pageTest) comparison() {
	b := t.open(misquoted(), chromedp.EmulateViewport(desktop, 800))
	const sideBySide = `$(".removed").offsetTop === $(".added").offsetTop`
	b.want(`[$$("del").map((e) => e.textContent), $$("ins").map((e) => e.textContent), `+sideBySide+`]`, "5,3,true")
	b.want(faintText, "")
	b.do(emulate("", "dark"), chromedp.EmulateViewport(700, 800))
	b.want(`[`+sideBySide+`, $$(".same").some((e) => e.checkVisibility()), `+scrollsAcross+`]`, "false,false,false")
	b.want(faintText, "")
	b.receive("#q=retry(3)+backoff")
	b.want(`$$(".finding").length`, "1")
}
