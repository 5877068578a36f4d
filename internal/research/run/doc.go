package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

func newDoc(parsed *markdown.Document, file *File) *Doc {
	d := &Doc{Document: parsed, Path: file.Path, Name: file.Name, history: historySpans(parsed.File.Text)}
	var open *Section
	closeDownTo := func(level, index, offset int) {
		for ; open != nil && open.Level >= level; open = open.Parent {
			open.Blocks, open.End = d.Blocks[open.Heading.Index+1:index:index], offset
		}
	}
	var table *Table
	for i, block := range d.Blocks {
		switch block.Kind {
		case markdown.Heading:
			start := d.File.LineStart(block.Line)
			closeDownTo(block.Level, i, start)
			open = &Section{Place: d.place(start, start), Title: TextOf(block), Level: block.Level, Heading: block, Parent: open}
			d.Sections = append(d.Sections, open)
		case markdown.HeaderRow:
			table = d.addTable(block, open)
		case markdown.Row:
			if table == nil || block.Lead != table.head {
				table = d.addTable(block.Lead, open) // its header is blank
			}
			d.addRow(table, block)
		case markdown.Paragraph, markdown.Code:
		}
	}
	closeDownTo(0, len(d.Blocks), len(d.File.Text))
	return d
}

// historySpans finds the outermost <details> elements that open a line.
func historySpans(text string) (spans []span.Span) {
	if !strings.Contains(text, "<details") {
		return nil
	}
	at, depth := 0, 0
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimLeft(line, " \t>"), "<details") {
			if depth++; depth == 1 {
				spans = append(spans, span.Of(at, len(text)))
			}
		}
		if at += len(line); depth > 0 && strings.Contains(line, "</details>") {
			if depth--; depth == 0 {
				spans[len(spans)-1].End = at
			}
		}
	}
	return spans
}

// InHistory reports whether an offset is inside <details>, where runs keep what they have superseded.
func (d *Doc) InHistory(offset int) bool { return span.Covered(d.history, offset) }

// Top is the place of the file as a whole.
func (d *Doc) Top() Place { return Place{Path: d.Path, Line: 1} }

// PlaceOf gives the place of a block.
func (d *Doc) PlaceOf(block *markdown.Block) Place { return d.PlaceIn(block, 0, len(block.Text)) }

// PlaceIn gives the place of block.Text[start:end].
func (d *Doc) PlaceIn(block *markdown.Block, start, end int) Place {
	from := min(block.Offset(start), len(d.File.Text))
	if end <= start {
		return d.place(from, from)
	}
	return d.place(from, min(max(from, block.Offset(end-1)+1), len(d.File.Text)))
}

func (d *Doc) place(start, end int) Place {
	return Place{Path: d.Path, Line: d.File.LineAt(start), Start: start, End: end}
}

// Section gives the first section whose title opens with one of the phrases, or nil.
// Case, punctuation and a leading number do not matter.
func (d *Doc) Section(phrases ...string) *Section {
	for _, s := range d.Sections {
		if s.Opens(phrases...) && !d.InHistory(s.Start) {
			return s
		}
	}
	return nil
}

// Opens reports whether the title opens with one of the phrases.
func (s *Section) Opens(phrases ...string) bool {
	title := strings.TrimPrefix(strings.TrimLeft(plainWords(s.Title), "0123456789 "), "the ")
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.HasPrefix(title, plainWords(phrase)) })
}

// Under reports whether the section, or one above it, opens with one of the phrases. It may be nil.
func (s *Section) Under(phrases ...string) bool {
	return s != nil && (s.Opens(phrases...) || s.Parent.Under(phrases...))
}

// Text gives the body, a line for each block, without what is struck out. The section may be nil.
func (s *Section) Text() string {
	if s == nil {
		return ""
	}
	lines := make([]string, len(s.Blocks))
	for i, block := range s.Blocks {
		lines[i] = TextOf(block)
	}
	return strings.Join(lines, "\n")
}

func (s *Section) holds(at Place) bool {
	return s != nil && s.Path == at.Path && s.Start <= at.Start && at.Start < s.End
}

// TextOf gives a block's text on one line, without what is struck out.
func TextOf(block *markdown.Block) string { return textBetween(block, 0, len(block.Text)) }

func textBetween(block *markdown.Block, start, end int) string {
	kept := ""
	for _, mark := range block.Marks {
		if mark.Kind == markdown.Struck && mark.Start >= start && mark.End <= end {
			kept, start = kept+block.Text[start:mark.Start], mark.End
		}
	}
	return oneLine(kept + block.Text[start:end])
}
