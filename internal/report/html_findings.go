package report

import (
	"maps"
	"slices"
	"strconv"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

const (
	findingsAtOnce  = 50     // entries in the document at first, and added at each request
	maxPageFindings = 50_000 // past this a browser takes too long to open the file
)

type severityCount struct {
	severity finding.Severity
	n        int
}

// severityCounts lists the severities that occur, the worst first.
func severityCounts(findings []check.Finding) (counts []severityCount) {
	var by [finding.Error + 1]int
	for _, f := range findings {
		by[f.Severity]++
	}
	for severity := finding.Error; severity >= finding.Note; severity-- {
		if by[severity] > 0 {
			counts = append(counts, severityCount{severity, by[severity]})
		}
	}
	return counts
}

// findings puts the first entries in the document, and all findings in a block that the browser does not parse,
// one to a line. The script shows those lines that the reader asks for, and folds those of one entry.
func (p pageWriter) findings(r *check.Report, all bool) {
	if len(r.Findings) == 0 {
		return
	}
	held := worstFirst(r.Findings)[:min(len(r.Findings), maxPageFindings)]
	files := worstFiles(held)
	p.overview(files)
	nthFile := make(map[string]int, len(files))
	for i, file := range files {
		nthFile[file.path] = i
	}
	links := linksOf(held)
	item := func(f check.Finding, entry int, folded Markup) {
		p.put("%s", findingItem(listed{f, entry, nthFile[f.Path], links[f.Finding]}, folded))
	}
	// The worst severity comes first; within it living documents before records, and the worst file first.
	slices.SortStableFunc(held, func(a, b check.Finding) int { return nthFile[a.Path] - nthFile[b.Path] })
	entries := entriesOf(held, all)
	slices.SortStableFunc(entries, func(a, b entry) int { return int(b.worst().Severity - a.worst().Severity) })
	byRule := map[string]int{}
	for _, f := range held {
		byRule[f.Rule]++
	}
	rules := slices.Sorted(maps.Keys(byRule))
	first := entries[:min(len(entries), findingsAtOnce)]
	count := Tagf("%s", wording.Plural(len(held), "finding"))
	if len(first) < len(entries) {
		count = Tagf("The first %s of %s; the rest need JavaScript", len(slices.Concat(first...)), count)
	}
	key := Markup("")
	if slices.ContainsFunc(held, func(f check.Finding) bool { return f.Claim != "" && (f.Evidence != nil || f.Passages != nil) }) {
		key = `<p class="key">Tokens: <mark class="found">found</mark> <mark class="missing">missing</mark> <mark class="instead">there instead</mark> <span>Lines:</span> <span class="cited">cited</span> <span class="named">in the message</span></p>`
	}
	p.put(`<section id="findings"><div class="heading"><h2>Findings</h2><p id="count" role="status">%s</p>%s</div>`, count, key)
	if left := len(r.Findings) - len(held); left > 0 {
		p.put(`<p class="notice">This page holds the worst %s findings. <code>--format json</code> has the other %s too.</p>`, len(held), left)
	}
	p.put(`<form id="filters" role="search" aria-label="Findings" autocomplete="off" hidden>
<input type="search" id="search" aria-label="Search the findings" aria-keyshortcuts="/" placeholder="Search files, claims, evidence" autocomplete="off" spellcheck="false">
<select id="file" aria-label="File"><option value="">Every file</option>%s</select>
<select id="rule" aria-label="Checker or rule"><option value="">Every rule</option>%s</select>
<div role="group" aria-label="Severity">%s</div></form>
<p id="lacking" role="status" hidden></p>`, Each(files, fileOption), ruleOptions(rules, byRule), Each(severityCounts(held), severityToggle))
	p.put(`<ol id="list" data-step="%s">`, findingsAtOnce)
	for i, e := range first {
		item(e.lead(), i, otherPlaces(e.others()))
	}
	p.put(`</ol><p id="none" hidden>No finding matches. <button type="reset" form="filters">Clear the filters</button></p>
<button type="button" id="more" hidden>Show more</button></section>
<script type="text/plain" id="every-finding">`)
	for i, e := range entries {
		for _, f := range e {
			item(f, i, "")
		}
	}
	p.put("</script>")
	p.rules(r.Rules, byRule)
}

// linksOf names each finding by its identity, so that a link still leads to it in a later report. Twins are numbered.
func linksOf(findings []check.Finding) map[*finding.Finding]string {
	const length = 10
	links, met := make(map[*finding.Finding]string, len(findings)), make(map[string]int, len(findings))
	for _, f := range findings {
		id := f.Identity()[:length]
		if met[id]++; met[id] > 1 {
			id += "-" + strconv.Itoa(met[id])
		}
		links[f.Finding] = id
	}
	return links
}

func severityToggle(c severityCount) Markup {
	return Tagf(`<label class="%s"><input type="checkbox" name="severity" value="%s" checked>%s</label>`,
		severityTone(c.severity), c.severity, wording.Plural(c.n, c.severity.String()))
}

// ruleOptions groups sorted rules by checker. A checker's own option ends in a slash.
func ruleOptions(rules []string, counts map[string]int) (options Markup) {
	for len(rules) > 0 {
		family, total := finding.Family(rules[0]), 0
		var own Markup
		for ; len(rules) > 0 && finding.Family(rules[0]) == family; rules = rules[1:] {
			own += Tagf(`<option value="%s">%s (%s)</option>`, rules[0], rules[0], counts[rules[0]])
			total += counts[rules[0]]
		}
		options += Tagf(`<optgroup label="%s"><option value="%s/">%s/* (%s)</option>%s</optgroup>`, family, family, family, total, own)
	}
	return options
}

// rules explains each rule that has a finding. The script copies an explanation into each finding that it shows.
func (p pageWriter) rules(all finding.Catalogue, counts map[string]int) {
	p.sections([]section{{"rules", "What the rules mean", Each(all, func(rule finding.Rule) Markup {
		if counts[rule.ID] == 0 {
			return ""
		}
		return Tagf(`<div class="explained" id="rule-%s"><h3><code>%s</code> %s</h3><dl class="facts">%s%s</dl></div>`,
			rule.ID, rule.ID, Prose(rule.Title), Fact("Why", Prose(rule.Why)), Fact("Remedy", Prose(rule.Fix)))
	})}})
}
