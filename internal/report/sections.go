package report

import (
	"slices"
	"strconv"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
)

// A Sectioned result has more to show than its line and tallies.
type Sectioned interface {
	Sections() Sections
}

// Sections are what a result adds to the formats. Any may be nil.
type Sections struct {
	// Leads puts the result's line and tallies first, since it is what the command did.
	Leads bool

	// Before and After write a part of the text report, around the findings.
	Before, After func(*Writer)
	// NotChecked says what was passed over, a line for each reason.
	NotChecked func(Extent) []string
	// Log gives the outcome in plain lines, for the formats of CI.
	Log func(all bool) []string
	// Next advises on a backlog of findings.
	Next func(*check.Report) []string
	// Nothing says what was looked for in vain, if this result alone cannot show that nothing was there.
	Nothing func(*check.Report) string

	JSON func(*Document)
	Page func(*Page)
}

// An Extent says how much of a list to give.
type Extent int

// The extents.
const (
	Short     Extent = iota // and say that --all shows the rest
	ShortOnly               // and name no flag, for a reader who has none
	Whole
)

// Hint ends a line that stands for more.
func (e Extent) Hint() string {
	if e == Short {
		return " (--all shows them)"
	}
	return ""
}

func (o Options) extent() Extent {
	if o.All {
		return Whole
	}
	return Short
}

// Detailed data adds lines under its finding.
type Detailed interface {
	Details() []Detail
}

// A Detail is a labelled line under a finding's message.
type Detail struct {
	Label, Text string
	Footnote    bool // it follows the advice
}

// Caused data keeps its finding apart from those with another cause, where they would be folded together.
type Caused interface {
	Cause() string
}

// Drawn data changes how the page shows its finding.
type Drawn interface {
	Draw(*Card)
}

func sectionsOf(result check.Named) Sections {
	if s, ok := result.Result.(Sectioned); ok {
		return s.Sections()
	}
	return Sections{}
}

func allSections(results []check.Named) (all []Sections) {
	for _, result := range results {
		all = append(all, sectionsOf(result))
	}
	return all
}

// leadersFirst gives the results in the order of the last line.
func leadersFirst(r *check.Report) []check.Named {
	return sortedBy(r.Results, func(result check.Named) int {
		if sectionsOf(result).Leads {
			return 0
		}
		return 1
	})
}

// byUnit gives the results in the order of their tallies.
func byUnit(r *check.Report) []check.Named {
	return sortedBy(leadersFirst(r), func(result check.Named) int {
		if tallies := result.Tallies(r); len(tallies) > 0 {
			return int(tallies[0].Of)
		}
		return int(check.Files)
	})
}

func sortedBy(results []check.Named, rank func(check.Named) int) []check.Named {
	return slices.SortedStableFunc(slices.Values(results), func(a, b check.Named) int { return rank(a) - rank(b) })
}

func safeLines(lines []string) []string {
	safe := make([]string, len(lines))
	for i, line := range lines {
		safe[i] = Safe(line)
	}
	return safe
}

func logLines(r *check.Report, all bool) (lines []string) {
	for _, s := range allSections(r.Results) {
		if s.Log != nil {
			lines = append(lines, s.Log(all)...)
		}
	}
	return safeLines(lines)
}

// Details gives the safe lines that go under a finding's message.
func Details(f *finding.Finding) (lines []Detail) {
	if f.Claim != "" {
		lines = append(lines, Detail{Label: "claim", Text: Quote(f.Claim)})
	}
	if e := f.Evidence; e != nil {
		place := Safe(e.Path)
		if place != "" && e.Line > 0 {
			place += ":" + strconv.Itoa(e.Line)
		}
		if place != "" && e.Text != "" {
			place += ": "
		}
		lines = append(lines, Detail{Label: "evidence", Text: place + Quote(e.Text)})
	}
	own := DataDetails(f)
	at := slices.IndexFunc(own, func(d Detail) bool { return d.Footnote })
	if at < 0 {
		at = len(own)
	}
	if f.Advice != "" {
		own = slices.Insert(own, at, Detail{Label: "help", Text: Safe(f.Advice)})
	}
	return append(lines, own...)
}

// DataDetails is the part of Details that comes from the finding's data.
func DataDetails(f *finding.Finding) (lines []Detail) {
	if data, ok := f.Data.(Detailed); ok {
		lines = data.Details()
	}
	for i := range lines {
		lines[i].Text = Safe(lines[i].Text)
	}
	return lines
}
