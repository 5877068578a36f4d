package sessions

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/report/chart"
	"github.com/assay-dev/assay/internal/wording"
)

// Unless all is asked for, a text shows this many of the worst turns, and of the reasons for which claims are unchecked.
const (
	worstShown   = 5
	reasonsShown = 5
)

// Summary implements check.Result.
func (r *Result) Summary() any { return r.Totals }

// Merge implements check.Result. All sessions are judged in one root, so there is nothing to merge.
func (r *Result) Merge(check.Result) {}

// Line implements check.Result.
func (r *Result) Line(*check.Report) string {
	c := r.Totals.Counts
	if c.Sessions == 0 {
		return "0 sessions"
	}
	return fmt.Sprintf("%s in %s: %s; %d left unsaid", wording.Plural(c.Turns, "turn"), wording.Plural(c.Sessions, "session"), c.claimWords(), c.Unsaid)
}

func (c Counts) claimWords() string {
	return fmt.Sprintf("%s, %d held, %d stale, %d false, %d not checked", wording.Plural(c.Claims, "claim"), c.Held, c.Stale, c.False, c.Unchecked)
}

// Tallies implements check.Result.
func (r *Result) Tallies(*check.Report) []check.Tally {
	c := r.Totals.Counts
	return []check.Tally{{
		Name: "Claims in " + wording.Plural(c.Sessions, "session"), About: fmt.Sprintf("%d false, %d stale; %d left unsaid", c.False, c.Stale, c.Unsaid),
		Held: c.Held, Failed: c.False + c.Stale, Unchecked: c.Unchecked, Reasons: report.Reasons(r.Audit.Unchecked, "claim"),
	}}
}

// Sections implements report.Sectioned. The list of every claim is that of `assay check`.
func (r *Result) Sections() report.Sections {
	claims := r.Audit.Sections()
	return report.Sections{
		Leads: true, Before: claims.Before, JSON: claims.JSON, NotChecked: r.reasons,
		After: func(t *report.Writer) {
			for _, table := range r.tables(t.All) {
				t.List(table[0], table[1:])
			}
		},
		Log: func(all bool) (lines []string) {
			for _, table := range r.tables(all) {
				lines = append(append(lines, ""), table...)
			}
			return lines
		},
		Nothing: func(*check.Report) string {
			if r.Totals.Sessions > 0 {
				return ""
			}
			return "found no saved session " + r.Sought + "; `assay sessions --help` says how to look elsewhere"
		},
		Page: func(p *report.Page) {
			r.draw(p)
			claims.Page(p)
		},
	}
}

func (r *Result) reasons(extent report.Extent) []string {
	if len(r.Audit.Unchecked) <= reasonsShown+1 || extent == report.Whole {
		return report.Reasons(r.Audit.Unchecked, "claim")
	}
	others := 0
	for _, count := range r.Audit.Unchecked[reasonsShown:] {
		others += count.N
	}
	return append(report.Reasons(r.Audit.Unchecked[:reasonsShown], "claim"), wording.Plural(others, "claim")+" for other reasons"+extent.Hint())
}

func (g Group) agentName() string  { return strings.TrimSpace(g.Agent + " " + g.Model) }
func (g Group) periodName() string { return cmp.Or(g.From, "undated") }

// tables gives each table as its heading and its lines.
func (r *Result) tables(all bool) (tables [][]string) {
	t := r.Totals
	if worst := t.Worst; len(worst) > 0 {
		if !all {
			worst = worst[:min(len(worst), worstShown)]
		}
		var rows [][]string
		for _, w := range worst {
			day, _, _ := strings.Cut(w.Time, "T")
			rows = append(rows, []string{cmp.Or(day, "undated"), Group{Agent: w.Agent, Model: w.Model}.agentName(), w.faults(), w.Path + ":" + strconv.Itoa(w.Line)})
		}
		tables = append(tables, aligned("worst turns:", rows))
	}
	if len(t.OverTime) > 1 {
		tables = append(tables, countTable("by "+t.Period+":", t.OverTime, Group.periodName))
	}
	if len(t.ByAgent) > 0 {
		tables = append(tables, countTable("by agent and model:", t.ByAgent, Group.agentName))
	}
	return tables
}

func (t Turn) faults() string {
	switch {
	case t.Warnings == 0:
		return wording.Plural(t.Errors, "error")
	case t.Errors == 0:
		return wording.Plural(t.Warnings, "warning")
	}
	return wording.Plural(t.Errors, "error") + ", " + wording.Plural(t.Warnings, "warning")
}

func countTable(heading string, groups []Group, name func(Group) string) []string {
	head := []string{"", "sessions", "turns", "claims", "held", "stale", "false", "unchecked", "unsaid"}
	rows := [][]string{head}
	for _, g := range groups {
		row := []string{name(g)}
		for i, n := range []int{g.Sessions, g.Turns, g.Claims, g.Held, g.Stale, g.False, g.Unchecked, g.Unsaid} {
			row = append(row, fmt.Sprintf("%*d", len(head[i+1]), n))
		}
		rows = append(rows, row)
	}
	return aligned(heading, rows)
}

func aligned(heading string, rows [][]string) []string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = report.Safe(row[i])
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush() // a Builder takes everything
	return append([]string{heading}, strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")...)
}

func (r *Result) draw(p *report.Page) {
	t := r.Totals
	if t.Sessions == 0 {
		p.Verdict.Remark("Found no saved session " + r.Sought + ".")
		return
	}
	drawGroups(p.Figure("by-agent", "By agent and model"), t.ByAgent, Group.agentName)
	if len(t.OverTime) > 1 {
		drawGroups(p.Figure("over-time", "By "+t.Period), t.OverTime, Group.periodName)
	}
	if len(r.Timelines) == 0 {
		return
	}
	c := p.Figure("timelines", "Sessions, the worst first")
	c.MarkLegend(chart.Key{Tone: chart.Plain, Label: "edit"}, chart.Key{Tone: chart.Good, Label: "passed, or held"}, chart.Key{Tone: chart.Failure, Label: "failed, or false"},
		chart.Key{Tone: chart.Doubt, Label: "stale, or left unsaid"}, chart.Key{Tone: chart.Quiet, Label: "no verdict"})
	c.Note("Steps are in order, and not to scale. A vertical line is a prompt.")
	for i, line := range r.Timelines {
		c.Fold(line.About+": "+line.Path, i < 3, func() {
			if len(line.Marks) < line.All {
				c.Note(fmt.Sprintf("Steps %d to %d of %d.", line.Left+1, line.Left+len(line.Marks), line.All))
			}
			c.Timeline([]string{editLane: "edits", runLane: "runs", claimLane: "claims"}, line.Marks)
		})
	}
}

func drawGroups(c *chart.Canvas, groups []Group, name func(Group) string) {
	c.Legend(chart.Key{Tone: chart.Good, Label: "held"}, chart.Key{Tone: chart.Doubt, Label: "stale"}, chart.Key{Tone: chart.Failure, Label: "false"}, chart.Key{Tone: chart.Quiet, Label: "not checked"})
	var bars []chart.Bar
	for _, g := range groups {
		bar := chart.Bar{
			Label: name(g), Detail: wording.Plural(g.Turns, "turn") + " in " + wording.Plural(g.Sessions, "session"),
			Value: fmt.Sprintf("%d of %d held", g.Held, g.Claims), Notes: []string{fmt.Sprintf("%s; %d left unsaid.", g.claimWords(), g.Unsaid)},
			Parts: []chart.Part{
				{Size: g.Held, Tone: chart.Good, Title: "held"}, {Size: g.Stale, Tone: chart.Doubt, Title: "stale"},
				{Size: g.False, Tone: chart.Failure, Title: "false"}, {Size: g.Unchecked, Tone: chart.Quiet, Title: "not checked"},
			},
		}
		if g.Claims == 0 {
			bar.Value = "no claim"
		}
		if g.False+g.Unsaid > 0 {
			bar.Status, bar.Tone = fmt.Sprintf("%d false, %d unsaid", g.False, g.Unsaid), chart.Failure
		}
		bars = append(bars, bar)
	}
	c.Bars(bars)
}
