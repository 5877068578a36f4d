package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

// A Verdict is what the page says first.
type Verdict struct {
	Tone     Tone
	Headline string
	Remarks  []string
}

// Remark adds a sentence on what the verdict covers or leaves out.
func (v *Verdict) Remark(sentence string) { v.Remarks = append(v.Remarks, sentence) }

func severityTone(s finding.Severity) Tone {
	return [...]Tone{finding.Note: ToneNote, finding.Warning: ToneWarn, finding.Error: ToneBad}[s]
}

// judgeReport is green only if something held and nothing was found or hidden.
func judgeReport(r *check.Report, tallies []check.Tally) Verdict {
	var counts []string
	v := Verdict{Tone: ToneIdle}
	for _, level := range severityCounts(r.Findings) {
		if counts = append(counts, wording.Plural(level.n, level.severity.String())); len(counts) == 1 {
			v.Tone = severityTone(level.severity)
		}
	}
	v.Headline = strings.Join(counts, ", ")
	switch {
	case r.Trouble != nil:
		v = Verdict{ToneBad, strings.TrimSuffix("Could not finish: "+v.Headline, ": "), strings.Split(r.Trouble.Error(), "\n")}
	case r.Failed():
		v.Tone, v.Headline = ToneBad, "Failed: "+v.Headline
	case len(counts) > 0:
		v.Remarks = []string{fmt.Sprintf("No finding fails the run at `--fail-on %s`.", r.FailOn)}
	case !slices.ContainsFunc(tallies, func(t check.Tally) bool { return t.Of != check.Files && t.Held+t.Failed > 0 }):
		v.Headline, v.Remarks = "No claim was checked", []string{"There are no findings, but that is not a pass."}
	case r.Suppressed+r.Baselined > 0 || slices.ContainsFunc(tallies, func(t check.Tally) bool { return t.Failed > 0 }):
		v.Tone, v.Headline = ToneNote, "No findings to show"
	default:
		v.Tone, v.Headline = ToneGood, "Everything that was checked held"
	}
	return v
}

func (p pageWriter) verdict(v Verdict, command string, origins []check.Origin) {
	p.put(`<section class="verdict %s" id="summary"><div><h1>%s</h1>%s<p class="command">%s</p>%s</div></section>`, v.Tone, v.Headline, Each(origins, originLine), command,
		Each(v.Remarks, func(remark string) Markup { return Tagf("<p>%s</p>", Prose(remark)) }))
}

func originLine(o check.Origin) Markup {
	const shortCommit = 12
	state := Tagf(" before its first commit")
	if o.Commit != "" {
		state = Tagf(` at <code title="%s">%s</code>`, o.Commit, o.Commit[:min(len(o.Commit), shortCommit)])
	}
	if o.Edited {
		state += ", with uncommitted changes"
	}
	return Tagf(`<p class="origin"><b>%s</b>%s</p>`, o.Repository, state)
}

func (p pageWriter) tallies(tallies []check.Tally) {
	if len(tallies) == 0 {
		return
	}
	p.put(`<section class="card flush"><h2 class="unseen">Outcomes by checker</h2><table class="tallies">
<thead><tr><th scope="col">Checked</th><td class="share"></td><th scope="col">Held</th><th scope="col">Failed</th><th scope="col">Not checked</th></tr></thead>`)
	for _, t := range tallies {
		p.put(`<tbody><tr><th scope="row">%s <small>%s</small></th><td class="share">%s</td>%s%s%s</tr>%s</tbody>`, t.Name, t.About, shareBar(t),
			countCell(ToneGood, t.Held), countCell(ToneBad, t.Failed), countCell(ToneIdle, t.Unchecked),
			UnlessEmpty(`<tr class="reasons"><td colspan="5">%s</td></tr>`, reasonList(t.Reasons)))
	}
	p.put(`</table></section>`)
}

func countCell(t Tone, n int) Markup {
	if n == 0 {
		t = "zero"
	}
	return Tagf(`<td class="count %s">%s</td>`, t, n)
}

// shareBar repeats the counts as lengths. Each has a least length, so that one failure in thousands shows.
func shareBar(t check.Tally) Markup {
	const whole, least = 1000, 12
	counts, tones := []int{t.Held, t.Failed, t.Unchecked}, []Tone{ToneGood, ToneBad, ToneIdle}
	spare, total := whole, 0
	for _, n := range counts {
		spare, total = spare-least*min(n, 1), total+n
	}
	var bars Markup
	x := 0
	for i, n := range counts {
		if n > 0 {
			width := least + spare*n/total
			bars += Tagf(`<rect class="%s" x="%s" width="%s" height="1"/>`, tones[i], x, width)
			x += width
		}
	}
	return Tagf(`<svg viewBox="0 0 %s 1" preserveAspectRatio="none" aria-hidden="true">%s</svg>`, max(x, 1), bars)
}

// reasonList keeps the first reason in view, and folds the rest.
func reasonList(reasons []string) Markup {
	if len(reasons) == 0 {
		return ""
	}
	first := Tagf("<b>Not checked</b> %s", Prose(reasons[0]))
	if len(reasons) == 1 {
		return first
	}
	return Tagf(`<details><summary>%s <span>%s</span></summary><ul>%s</ul></details>`, first, wording.Plural(len(reasons)-1, "more reason"), listItems(reasons[1:]))
}

func tallies(r *check.Report) (all []check.Tally) {
	for _, result := range byUnit(r) {
		all = append(all, result.Tallies(r)...)
	}
	if len(r.NotChecked) == 0 {
		return all
	}
	files := slices.CompactFunc(slices.Clone(r.NotChecked), func(a, b finding.Skip) bool { return a.Path == b.Path })
	skipped := check.Tally{Name: "Files passed over", About: "wholly or in part", Of: check.Files, Unchecked: len(files)}
	reasons, paths := skipsByReason(r.NotChecked)
	for _, c := range reasons {
		named := strings.Join(paths[c.Label][:min(c.N, maxSkippedPaths)], ", ")
		if c.N > maxSkippedPaths {
			named += fmt.Sprintf(" and %d more", c.N-maxSkippedPaths)
		}
		skipped.Reasons = append(skipped.Reasons, fmt.Sprintf("%s: %s (%s)", wording.Plural(c.N, "file"), c.Label, named))
	}
	return append(all, skipped)
}
