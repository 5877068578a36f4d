package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/wording"
)

// A pageVerdict is what the page says first.
type pageVerdict struct {
	tone     tone
	headline string
	remarks  []string
}

func severityTone(s finding.Severity) tone {
	return [...]tone{finding.Note: toneNote, finding.Warning: toneWarn, finding.Error: toneBad}[s]
}

// judgeReport is green only if something held and nothing was found or hidden.
func judgeReport(r *audit.Report, tallies []tally) pageVerdict {
	var counts []string
	v := pageVerdict{tone: toneIdle}
	for _, level := range severityCounts(r.Findings) {
		if counts = append(counts, wording.Plural(level.n, level.severity.String())); len(counts) == 1 {
			v.tone = severityTone(level.severity)
		}
	}
	v.headline = strings.Join(counts, ", ")
	switch {
	case r.Trouble != nil:
		v = pageVerdict{toneBad, strings.TrimSuffix("Could not finish: "+v.headline, ": "), strings.Split(r.Trouble.Error(), "\n")}
	case r.Failed():
		v.tone, v.headline = toneBad, "Failed: "+v.headline
	case r.Sites != nil: // a listing, with nothing to hold
		v.headline = sitesSummary(r.Sites)
	case len(counts) > 0:
		v.remarks = []string{fmt.Sprintf("No finding fails the run at `--fail-on %s`.", r.FailOn)}
	case r.Summary.Run != nil && r.Summary.Cite == nil: // a run alone, which a score says more of
		h := r.Summary.Run.Headline
		v = pageVerdict{toneNote, "Scored " + verdict(h), []string{"There are no findings."}}
		if len(r.Runs) > 1 {
			v.headline = "The worst run scored " + verdict(h)
		}
		if h.Unsafe {
			v.tone = toneBad
		}
	case !slices.ContainsFunc(tallies, func(t tally) bool { return !t.incidental && t.held+t.failed > 0 }):
		v.headline, v.remarks = "No claim was checked", []string{"There are no findings, but that is not a pass."}
	case r.Suppressed+r.Baselined > 0 || slices.ContainsFunc(tallies, func(t tally) bool { return t.failed > 0 }):
		v.tone, v.headline = toneNote, "No findings to show"
	default:
		v.tone, v.headline = toneGood, "Everything that was checked held"
	}
	v.remarks = append(v.remarks, scopeRemarks(r)...)
	return v
}

// scopeRemarks say what the verdict covers and leaves out.
func scopeRemarks(r *audit.Report) (remarks []string) {
	if r.Sites != nil && r.Failed() {
		remarks = append(remarks, sitesSummary(r.Sites)+".")
	}
	if l := r.Summary.Loop; l != nil {
		remarks = append(remarks, "The "+loopSummary(l)+".")
	}
	if m := r.Summary.Mutate; m != nil && m.Errors > 0 {
		remarks = append(remarks, "The project itself fails the gate with "+wording.Plural(m.Errors, "error")+", which `assay proof check` shows.")
	}
	if r.Suppressed+r.Baselined > 0 {
		remarks = append(remarks, fmt.Sprintf("Not listed: %d suppressed, %d in the baseline.", r.Suppressed, r.Baselined))
	}
	if r.Changed != "" {
		remarks = append(remarks, "Only what is affected since "+r.Changed+" is reported.")
	}
	return remarks
}

func (p page) verdict(v pageVerdict, command string) {
	p.put(`<section class="verdict %s" id="summary"><div><h1>%s</h1><p class="command">%s</p>%s</div></section>`, v.tone, v.headline, command,
		each(v.remarks, func(remark string) markup { return tagf("<p>%s</p>", prose(remark)) }))
}

func (p page) tallies(tallies []tally) {
	if len(tallies) == 0 {
		return
	}
	p.put(`<section class="card flush"><h2 class="unseen">Outcomes by checker</h2><table class="tallies">
<thead><tr><th scope="col">Checked</th><td class="share"></td><th scope="col">Held</th><th scope="col">Failed</th><th scope="col">Not checked</th></tr></thead>`)
	for _, t := range tallies {
		p.put(`<tbody><tr><th scope="row">%s <small>%s</small></th><td class="share">%s</td>%s%s%s</tr>%s</tbody>`, t.name, t.about, shareBar(t),
			countCell(toneGood, t.held), countCell(toneBad, t.failed), countCell(toneIdle, t.unchecked),
			unlessEmpty(`<tr class="reasons"><td colspan="5">%s</td></tr>`, reasonList(t.reasons)))
	}
	p.put(`</table></section>`)
}

func countCell(t tone, n int) markup {
	if n == 0 {
		t = "zero"
	}
	return tagf(`<td class="count %s">%s</td>`, t, n)
}

// shareBar repeats the counts as lengths. Each has a least length, so that one failure in thousands shows.
func shareBar(t tally) markup {
	const whole, least = 1000, 12
	counts, tones := []int{t.held, t.failed, t.unchecked}, []tone{toneGood, toneBad, toneIdle}
	spare, total := whole, 0
	for _, n := range counts {
		spare, total = spare-least*min(n, 1), total+n
	}
	var bars markup
	x := 0
	for i, n := range counts {
		if n > 0 {
			width := least + spare*n/total
			bars += tagf(`<rect class="%s" x="%s" width="%s" height="1"/>`, tones[i], x, width)
			x += width
		}
	}
	return tagf(`<svg viewBox="0 0 %s 1" preserveAspectRatio="none" aria-hidden="true">%s</svg>`, max(x, 1), bars)
}

// reasonList keeps the first reason in view, and folds the rest.
func reasonList(reasons []string) markup {
	if len(reasons) == 0 {
		return ""
	}
	reasons = slices.Clone(reasons)
	for i, reason := range reasons {
		reasons[i] = mask.Redact(reason) // many name a file
	}
	first := tagf("<b>Not checked</b> %s", prose(reasons[0]))
	if len(reasons) == 1 {
		return first
	}
	return tagf(`<details><summary>%s <span>%s</span></summary><ul>%s</ul></details>`, first, wording.Plural(len(reasons)-1, "more reason"), listItems(reasons[1:]))
}
