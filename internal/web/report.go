package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

// An Audit is what became of the claims that cite the web.
type Audit struct {
	Total   Counts
	Reports []Score // by path

	Pairings []Pairing // only where the claims are asked for

	// Where no checker of files counts the citations, as in a transcript, their reasons are kept here.
	Unchecked check.Counts
}

func (a *Audit) add(p *check.Pass, path string, o outcome) {
	p.Report(o.findings...)
	a.Pairings = append(a.Pairings, o.paired...)
	if files := check.ResultOf[*cite.Audit](p.Results); files != nil {
		files.Count(p, o.citations)
	} else {
		for _, c := range o.citations {
			if c.Verdict == cite.Unchecked {
				a.Unchecked.Add(c.Reason, 1)
			}
		}
	}
	if c := o.counts; c.cited() > 0 && (o.isReport || c.Held+c.Failed > 0) {
		a.Reports = append(a.Reports, Score{path, o.percent(), c})
		a.Total.plus(c)
	}
}

// Merge implements check.Result.
func (a *Audit) Merge(earlier check.Result) {
	if e, ok := earlier.(*Audit); ok {
		a.Total.plus(e.Total)
		a.Reports, a.Pairings = append(e.Reports, a.Reports...), append(e.Pairings, a.Pairings...)
		a.Unchecked.Merge(e.Unchecked)
	}
	a.Unchecked.Sort()
	slices.SortStableFunc(a.Reports, func(a, b Score) int { return strings.Compare(a.Path, b.Path) })
}

// Summary implements check.Result. A repository that only links to the web has none.
func (a *Audit) Summary() any {
	if len(a.Reports) == 0 {
		return nil
	}
	return struct {
		Counts  `json:",inline"`
		Reports []Score `json:"reports"`
	}{a.Total, a.Reports}
}

// Line implements check.Result.
func (a *Audit) Line(*check.Report) string {
	return fmt.Sprintf("%s on web sources: %s", wording.Plural(a.Total.cited(), "claim"), a.Total.phrase())
}

// Tallies implements check.Result.
func (a *Audit) Tallies(*check.Report) []check.Tally {
	return []check.Tally{{Name: "Claims on web sources", About: fmt.Sprintf("in %s; %d more are uncited", wording.Plural(len(a.Reports), "report"), a.Total.Uncited),
		Held: a.Total.Held, Failed: a.Total.Failed, Unchecked: a.Total.Unchecked, Reasons: report.Reasons(a.Unchecked, "citation")}}
}

// Sections implements report.Sectioned.
func (a *Audit) Sections() report.Sections {
	return report.Sections{
		After: func(t *report.Writer) {
			for i, line := range a.lines(t.All) {
				if i == 0 {
					t.Paragraph()
				}
				t.Line("%s", line)
			}
		},
		Log:        a.lines,
		NotChecked: func(report.Extent) []string { return report.Reasons(a.Unchecked, "citation") },
		JSON: func(d *report.Document) {
			if len(a.Unchecked) > 0 {
				d.AddNotChecked("web", report.JSONReasons(a.Unchecked))
			}
		},
		Page: func(p *report.Page) {
			p.List("Reports with web sources", report.Each(a.Reports, func(s Score) report.Markup {
				return report.Row(report.Badge(report.ToneIdle, s.grade()), report.PlaceTag(s.Path, 0), s.phrase())
			}))
		},
	}
}

func (s Score) grade() string {
	if s.Percent == nil {
		return "no score"
	}
	return fmt.Sprintf("score %.1f", *s.Percent)
}

// lines gives the score of each report that has one or, with all, of every report.
func (a *Audit) lines(all bool) (lines []string) {
	for _, s := range a.Reports {
		if all || s.Percent != nil {
			lines = append(lines, fmt.Sprintf("%s: %s; of %s, %s", report.SafePath(s.Path), s.grade(), wording.Plural(s.cited(), "cited claim"), s.phrase()))
		}
	}
	return lines
}
