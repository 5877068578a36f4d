package verify

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/report/chart"
	"github.com/assay-dev/assay/internal/wording"
)

const arrowsNote = "An arrow leads from a memory to what it rests on. A dashed one breaks a rule."

const (
	mostInBox    = 240 // more characters than the widest box of a graph shows
	openLineages = 5   // the rest are folded, so that the findings stay near
)

func (a *Audit) drawProvenance(c *chart.Canvas) {
	for _, source := range a.Totals.Sources {
		p := source.Provenance
		if p == nil {
			continue
		}
		name := source.Path
		if source.Project != "" {
			name = source.Project + ": " + name
		}
		c.Heading(name)
		c.Note(drawnShare(p) + " " + arrowsNote)
		first, rest := p.Faulty[:min(len(p.Faulty), openLineages)], p.Faulty[min(len(p.Faulty), openLineages):]
		if drawLineages(c, first); len(rest) > 0 {
			c.Fold(fmt.Sprintf("%d more with a fault", len(rest)), false, func() { drawLineages(c, rest) })
		}
		if len(p.Sound) > 0 {
			c.Fold("Memories with no fault found", len(p.Faulty) == 0, func() { drawLineages(c, p.Sound) })
		}
		c.Fold("The drawn records as a table", false, func() { c.Table(recordTable(slices.Concat(p.Faulty, p.Sound)...)) })
	}
}

func drawnShare(p *memory.Provenance) string {
	text := fmt.Sprintf("%s of evidence or memory, %d with a fault. ", wording.Plural(p.Records, "record"), p.Faults)
	if p.RecordsDrawn == p.Records {
		return text + "All are drawn."
	}
	text += fmt.Sprintf("The graphs show %d and leave out %d", p.RecordsDrawn, p.Records-p.RecordsDrawn)
	if p.Faults > 0 {
		text += fmt.Sprintf(", %d of them with a fault", p.Faults-p.FaultsDrawn)
	}
	return text + "."
}

func drawLineages(c *chart.Canvas, lineages []memory.Lineage) {
	var graphs []chart.Graph
	for _, l := range lineages {
		graphs = append(graphs, graphOf(l))
	}
	if len(graphs) > 0 {
		c.Graphs(graphs, layerName)
	}
}

// WriteLineage writes a page that draws one memory's provenance, and then gives its records.
func WriteLineage(w io.Writer, l memory.Lineage, version string) error {
	var graph, table chart.Canvas
	graph.Note(arrowsNote)
	graph.Graphs([]chart.Graph{graphOf(l)}, layerName)
	table.Table(recordTable(l))
	return report.WriteFigures(w, "What "+l.Records[0].SHA+" rests on", version,
		report.Figure{ID: "fig-provenance", Title: "Provenance", Canvas: &graph}, report.Figure{ID: "fig-records", Title: "Records", Canvas: &table})
}

func layerName(level int) string {
	if level == 0 {
		return "evidence"
	}
	return memlog.LevelName(level)
}

func graphOf(l memory.Lineage) chart.Graph {
	root := l.Records[0]
	g := chart.Graph{Words: fmt.Sprintf("%s %s, %s. The table gives what it rests on.", layerName(root.Level), root.SHA, cmp.Or(standing(root), "no fault found"))}
	for _, r := range l.Records {
		node := chart.Node{Layer: r.Level, Name: r.SHA, Status: standing(r), Tone: chart.Quiet, Text: wording.Clip(wording.OneLine(r.Text), mostInBox), Absent: r.Absent}
		switch {
		case r.Absent || len(r.Faults) > 0 && r.Level > 0:
			node.Tone = chart.Failure
		case len(r.Faults) > 0 || r.State != "":
			node.Tone = chart.Doubt
		}
		if r.LeftOut > 0 {
			node.Aside = fmt.Sprintf("+%s", wording.Plural(r.LeftOut, "parent"))
		}
		g.Nodes = append(g.Nodes, node)
	}
	for _, link := range l.Links {
		g.Edges = append(g.Edges, chart.Edge(link))
	}
	return g
}

// standing words a record's faults and state.
func standing(r memory.Ancestor) string {
	if r.Absent {
		return "does not exist"
	}
	var words []string
	for _, rule := range r.Faults {
		words = append(words, strings.ReplaceAll(strings.TrimPrefix(rule, "mem/"), "-", " "))
	}
	if r.State != "" {
		words = append(words, r.State)
	}
	return strings.Join(words, ", ")
}

// recordTable says in words all that the graphs show.
func recordTable(lineages ...memory.Lineage) chart.Table {
	table := chart.Table{Head: []string{"Record", "What it says and rests on"}}
	for _, l := range lineages {
		for i, r := range l.Records {
			about := []string{layerName(r.Level)}
			if !r.Absent {
				about = append(about, "line "+strconv.Itoa(r.Line))
			}
			var parents []string
			for _, link := range l.Links {
				if link.From == i {
					parents = append(parents, l.Records[link.To].SHA)
				}
			}
			if r.LeftOut > 0 {
				parents = append(parents, fmt.Sprintf("%d not drawn", r.LeftOut))
			}
			if about = append(about, r.Origin, standing(r)); parents != nil {
				about = append(about, "rests on "+strings.Join(parents, ", "))
			}
			about = slices.DeleteFunc(about, func(s string) bool { return s == "" })
			row := chart.Row{Cells: []string{r.SHA, r.Text}, Remark: wording.OneLine(strings.Join(about, " · "))}
			if !slices.ContainsFunc(table.Rows, func(other chart.Row) bool { return other.Cells[0] == r.SHA && other.Remark == row.Remark }) {
				table.Rows = append(table.Rows, row)
			}
		}
	}
	return table
}
