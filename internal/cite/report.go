package cite

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// Summary implements check.Result.
func (a *Audit) Summary() any { return a.Counts }

// Line implements check.Result.
func (a *Audit) Line(r *check.Report) string {
	c := a.Counts
	line := fmt.Sprintf("%s checked in %s", wording.Plural(c.Found+c.Failed(), "citation"), wording.Plural(r.Documents, "document"))
	if r.Changed != "" {
		line += " affected since " + r.Changed
	}
	if c.Found+c.Failed() > 0 {
		line += fmt.Sprintf(": %d held%s, %d failed", c.Found, c.Basis.phrase(" (%s)"), c.Failed())
	}
	if c.Moved > 0 {
		line += fmt.Sprintf(" (%d moved)", c.Moved)
	}
	line = fmt.Sprintf("%s, %d not checked", line, c.Unchecked)
	if u := c.Uncited; u != (UncitedCounts{}) {
		line += fmt.Sprintf("; %s without one: %d held, %d failed, %d not checked", wording.Plural(u.Found+u.Failed+u.Unchecked, "token"), u.Found, u.Failed, u.Unchecked)
	}
	return line
}

// phrase puts the counts that are not zero into a format, or gives "" if there is none.
func (b BasisCounts) phrase(format string) string {
	var parts []string
	for _, part := range []check.Count{{Label: "on tokens", N: b.Tokens}, {Label: "on shared words", N: b.Words}, {Label: "on the path alone", N: b.Exists}, {Label: "on a judge's word", N: b.Judge}} {
		if part.N > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", part.N, part.Label))
		}
	}
	if parts == nil {
		return ""
	}
	return fmt.Sprintf(format, strings.Join(parts, ", "))
}

// Tallies implements check.Result.
func (a *Audit) Tallies(r *check.Report) []check.Tally {
	tallies := []check.Tally{{Name: "Citations", About: "in " + wording.Plural(r.Documents, "document") + a.Counts.Basis.phrase("; held: %s"),
		Held: a.Counts.Found, Failed: a.Counts.Failed(), Unchecked: a.Counts.Unchecked, Reasons: report.Reasons(a.Unchecked, "citation")}}
	if u := a.Counts.Uncited; u != (UncitedCounts{}) {
		tallies = append(tallies, check.Tally{Name: "Uncited tokens", About: "names, values and code, against the whole repository",
			Held: u.Found, Failed: u.Failed, Unchecked: u.Unchecked, Reasons: report.Reasons(a.UncitedUnchecked, "name")})
	}
	return tallies
}

// Sections implements report.Sectioned.
func (a *Audit) Sections() report.Sections {
	return report.Sections{Before: a.writeLists, NotChecked: a.notChecked, Next: nextSteps, Nothing: a.whyNothing, JSON: a.addMembers, Page: a.addListings}
}

func (a *Audit) writeLists(t *report.Writer) {
	if t.All && len(a.Standings) > 0 {
		t.Paragraph()
		for _, s := range a.Standings {
			t.Line("%s: %s%s", report.SafePath(s.Path), s.Kind, t.Paint(report.Dim, " ("+s.Why+")"))
		}
	}
	for _, list := range [][]Citation{a.Citations, a.Tokens} {
		if !t.All || len(list) == 0 {
			continue
		}
		t.Paragraph()
		for _, c := range list {
			reason := ""
			if c.Reason != "" {
				reason = t.Paint(report.Dim, " ("+report.Safe(c.Reason)+")")
			}
			t.Line("%s:%d: %s: %s%s", report.SafePath(c.Path), c.Line, c.Verdict, report.Quote(c.Text), reason)
		}
	}
	if a.Fixed == nil {
		return
	}
	t.Paragraph()
	if len(a.Fixed) == 0 {
		t.Line("nothing was fixed")
	}
	for _, file := range a.Fixed {
		t.Line("fixed %s: %s", report.Safe(file.Label), wording.Plural(file.N, "edit"))
	}
}

func (a *Audit) notChecked(extent report.Extent) []string {
	const mostForCitations, mostForNames = 6, 2
	return slices.Concat(listReasons(a.Unchecked, "citation", mostForCitations, extent), listReasons(a.UncitedUnchecked, "name", mostForNames, extent))
}

func listReasons(reasons check.Counts, noun string, most int, extent report.Extent) []string {
	lines := report.Reasons(reasons, noun)
	if len(lines) <= most+1 || extent == report.Whole {
		return lines
	}
	rest := 0
	for _, reason := range reasons[most:] {
		rest += reason.N
	}
	return append(lines[:most], fmt.Sprintf("%s for %d more reasons%s", wording.Plural(rest, noun), len(lines)-most, extent.Hint()))
}

func nextSteps(r *check.Report) []string {
	if len(r.Repairs) == 0 {
		return nil
	}
	return []string{"`assay cite --fix` repairs moved citations in " + wording.Plural(len(r.Repairs), "file") + "; add --diff to look first"}
}

func (a *Audit) whyNothing(r *check.Report) string {
	const advice = "; a file of another kind is read if you name it"
	checkedClaims := func(other check.Named) bool {
		return other.Result != a && slices.ContainsFunc(other.Tallies(r), func(t check.Tally) bool { return t.Of != check.Files })
	}
	switch {
	case r.Documents > 0 || slices.ContainsFunc(r.Results, checkedClaims):
		return ""
	case len(r.Results) == 1:
		return "found no Markdown document" + advice
	}
	return "found no Markdown document, memory, research run, marked code or proof" + advice
}

func (a *Audit) addMembers(d *report.Document) {
	type fixedFile struct {
		Path  string `json:"path"`
		Edits int    `json:"edits"`
	}
	d.AddNotChecked("citations", report.JSONReasons(a.Unchecked))
	if len(a.UncitedUnchecked) > 0 {
		d.AddNotChecked("names", report.JSONReasons(a.UncitedUnchecked))
	}
	if a.Fixed != nil {
		fixed := []fixedFile{}
		for _, file := range a.Fixed {
			fixed = append(fixed, fixedFile{file.Label, file.N})
		}
		d.Add("fixed", fixed)
	}
	if d.All {
		d.Add("citations", report.OrEmpty(a.Citations))
		d.Add("uncited", report.OrEmpty(a.Tokens))
		d.Add("document_kinds", report.OrEmpty(a.Standings))
	}
}

func (a *Audit) addListings(p *report.Page) {
	p.List("Files fixed", report.Each(a.Fixed, func(c check.Count) report.Markup {
		return report.Row(report.Badge(report.ToneGood, wording.Plural(c.N, "edit")), report.PlaceTag(c.Label, 0), "")
	}))
	p.List("Living documents and records", report.Each(a.Standings, func(s Standing) report.Markup {
		return report.Row(report.Badge(report.ToneIdle, string(s.Kind)), report.PlaceTag(s.Path, 0), s.Why)
	}))
	row := func(c Citation) report.Markup {
		return report.Row(report.OutcomeBadge(c.Verdict, Found, Unchecked), report.Tagf("<code>%s</code> %s", report.Quote(c.Text), report.PlaceTag(c.Path, c.Line)), c.Reason)
	}
	p.List("Every citation", report.Each(a.Citations, row))
	p.List("Every uncited token", report.Each(a.Tokens, row))
}

// Draw marks the key tokens in a finding's claim and evidence.
func (d Data) Draw(c *report.Card) { c.Marks = alignCitation(c.Finding.Claim, c.Passage(), d) }

func alignCitation(claim, passage string, data Data) token.Alignment {
	if data.Verdict == MissingFile {
		for _, name := range []string{data.Citation, data.File, path.Base(data.File)} { // a link shows only its text
			if at := strings.Index(claim, name); at >= 0 && len(name) > 1 {
				return token.Alignment{Missing: []span.Span{{Start: at, End: at + len(name)}}}
			}
		}
		return token.Alignment{}
	}
	// A citation's path and lines are not what is claimed, though a symbol that it names may be.
	rest := strings.ReplaceAll(claim, data.Citation, strings.Repeat(" ", len(data.Citation)))
	if !slices.ContainsFunc(data.Tokens, func(sought string) bool { return !strings.Contains(rest, sought) && strings.Contains(claim, sought) }) {
		claim = rest
	}
	a := token.Align(claim, passage, data.Tokens)
	if data.Verdict == Moved { // the passage is the place that the tokens moved to
		a.Found, a.Missing, a.Instead = append(a.Found, a.Missing...), nil, nil
	}
	return a
}
