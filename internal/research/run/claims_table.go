package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

type claimColumn int

const (
	textColumn   claimColumn = iota
	labelColumn              // names the row, perhaps in the writer's own words
	numberColumn             // numbers the rows
	noteColumn
	anchorColumn
	gradeColumn
)

func (c *claimReader) header(p *passage) {
	c.table = claimTable{first: len(c.drafts), anchors: c.table.anchors}
	if c.table.anchors == nil && c.lead != nil && c.lead.block == p.Lead {
		c.table.anchors, c.table.loose = c.lead.Anchors, true
	}
	for i, cell := range p.cells() {
		title := strings.ToLower(claimLine(p.text[cell.Start:cell.End]))
		c.table.lanes = c.table.lanes || i == 0 && (title == "lane" || title == "lanes")
		c.table.columns = append(c.table.columns, columnOf(title, i == 0 || i == 1 && c.table.columns[0] == numberColumn))
	}
	c.table.lanes = c.table.lanes && strutil.ContainsAny(strings.ToLower(p.text), "dimension", "source", "member")
	if own := c.draft(p, span.Span{End: len(p.text)}, SentenceClaim).Anchors; slices.ContainsFunc(own, Anchor.NamesFile) {
		c.table.anchors, c.table.loose = own, true
	}
}

func columnOf(title string, first bool) claimColumn {
	words := claimWords(title)
	has := func(names ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(names, word) })
	}
	switch {
	case title == "#" || title == "id" || title == "no." || title == "row":
		return numberColumn
	case has("anchor", "anchors", "provenance", "citation") || title == "source" || title == "sources" || title == "src":
		return anchorColumn
	case has("weighting", "grade", "confidence", "conf", "verdict", "band") && !has("evidence", "source", "method"):
		return gradeColumn
	case has("note", "notes", "basis", "why", "comment", "implication", "reading", "read"):
		return noteColumn
	case first && !has("feature", "plan", "product", "entity", "name", "competitor", "vendor", "promise", "claim", "finding", "tier"):
		return labelColumn
	}
	return textColumn
}

func (c *claimReader) row(p *passage) {
	if c.table.lanes {
		c.Lanes = c.Lanes.withRow(p, c.Doc, c.terms)
		return
	}
	d := c.draft(p, span.Span{End: len(p.text)}, RowClaim)
	label, _, _ := strings.Cut(strings.ToLower(d.Text), " |")
	if columnOf(label, false) == anchorColumn && len(label) <= len("provenance") && d.Anchors != nil {
		// In a table that is read by columns, one row holds the anchors of all.
		if d.dropped = c.lend(d.Anchors, c.drafts[c.table.first:], false); d.dropped {
			return
		}
	}
	c.lend(c.table.anchors, []*draft{d}, c.table.loose)
	c.keep(d)
}
