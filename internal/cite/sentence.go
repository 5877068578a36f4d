package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A sentence is a part of a block, with what has been read of it so far.
type sentence struct {
	span.Span
	block *markdown.Block

	masked   string // its text, with prose.Thing over code, quotations and citations
	reading  *prose.Reading
	stems    []string
	mentions []*mention
	values   map[span.Span]*mention // nil for a number that is only a label
	listed   bool                   // the mentions have been looked for
}

func (s *sentence) text() string { return s.block.Text[s.Start:s.End] }

// readingOf gives a sentence's words, at offsets in its block. It must wait until all citations are known.
func (p *page) readingOf(s *sentence) *prose.Reading {
	if s.reading != nil {
		return s.reading
	}
	text := []byte(s.text())
	hide := func(at span.Span) {
		for i := max(at.Start, s.Start); i < min(at.End, s.End); i++ {
			text[i-s.Start] = prose.Thing
		}
	}
	o := p.outlineOf(s.block)
	for _, spans := range [][]span.Span{o.code, o.quotations, o.struck} {
		for _, at := range span.StartingIn(spans, s.Span) {
			hide(at)
		}
	}
	for _, r := range p.within(s.block, s.Span) {
		if r.form != linkForm || strings.ContainsAny(s.block.Text[r.at.Start:r.at.End], "./#") {
			hide(r.at)
		}
	}
	s.masked = strings.ToValidUTF8(string(text), " ")
	reading := prose.Read(s.masked)
	for i := range reading.Words {
		reading.Words[i].Span = reading.Words[i].Shift(s.Start)
	}
	s.reading = &reading
	return s.reading
}

// prose returns part of a sentence with its code, quotations and citations blanked out, at the same offsets.
func (p *page) prose(s *sentence, in span.Span) string {
	p.readingOf(s)
	from, to := min(max(0, in.Start-s.Start), len(s.masked)), min(in.End-s.Start, len(s.masked))
	return strings.ReplaceAll(s.masked[from:max(from, to)], string(prose.Thing), " ")
}

// stems returns the content words of part of a sentence, without those that any description of code has.
func (p *page) stems(s *sentence, in span.Span) []string {
	if in.Start > s.Start || in.End < s.End {
		return claimWords(p.prose(s, in))
	}
	if s.stems == nil { // a heading or a lead is read for every citation under it
		s.stems = slices.Clip(claimWords(p.prose(s, in)))
	}
	return s.stems
}

func claimWords(text string) []string {
	return slices.DeleteFunc(token.ContentWords(text), func(stem string) bool {
		switch stem {
		case "method", "function", "logic", "implement", "implementation", "file", "fil", "line", "lin", "locat", "location", "code", "cod", "class", "current", "main",
			"see", "source", "sourc", "path", "refer", "referenc", "key", "core", "cor", "exist", "use", "us", "relat", "detail", "section", "issu", "verifi":
			return true
		}
		return false
	})
}

// moodAt joins what a sentence says of a place in it with what the text above says.
func (p *page) moodAt(s *sentence, at int) prose.Mood {
	mood := p.readingOf(s).MoodAt(at) | p.framings[s.block.Index].mood
	if s.block.Kind == markdown.Row {
		mood |= p.signs.moodOf(p.columnAt(s.block, at))
	}
	// A label that opens a paragraph speaks for its other sentences too, until the next label.
	if all := p.outlineOf(s.block).sentences; s != all[0] && !isLabelled(s) && s.block.Kind == markdown.Paragraph {
		const furthest = 8
		i, _ := slices.BinarySearchFunc(all, s.Start, func(s *sentence, at int) int { return s.Start - at })
		for _, earlier := range slices.Backward(all[max(0, i-furthest):i]) {
			if isLabelled(earlier) {
				return mood | p.readingOf(earlier).Label
			}
		}
	}
	return mood
}

// isLabelled reports whether a sentence opens with a few words and a colon.
func isLabelled(s *sentence) bool {
	const longest = 32
	label, _, found := strings.Cut(s.text()[:min(longest, s.End-s.Start)], ":")
	return found && !strings.ContainsAny(label, "/.(")
}

func cellsOf(row *markdown.Block) (cells []span.Span) {
	for _, mark := range row.Marks {
		if mark.Kind == markdown.Cell {
			cells = append(cells, span.Of(mark.Start, mark.End))
		}
	}
	return cells
}

// columnAt returns the name of the column in which an offset of a row lies, or "".
func (p *page) columnAt(row *markdown.Block, at int) string {
	if row.Lead == nil || row.Lead.Kind != markdown.HeaderRow {
		return ""
	}
	names := cellsOf(row.Lead)
	i := slices.IndexFunc(cellsOf(row), func(cell span.Span) bool { return at <= cell.End })
	if i < 0 || i >= len(names) {
		return ""
	}
	return row.Lead.Text[names[i].Start:names[i].End]
}
