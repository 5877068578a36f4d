package run

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A passage is a block of prose on one line, so that its wrapping cannot matter.
type passage struct {
	*markdown.Block
	text  string // as long as the block's, with blanks for line ends and struck words
	marks []markdown.Mark
	code  []span.Span
	// joined are the blocks that follow the first, each at its offset in text.
	joined []joinedBlock
}

type joinedBlock struct {
	*markdown.Block
	at int
}

// passagesOf lists a document's prose, without the history kept in <details>.
func passagesOf(doc *Doc) (passages []*passage) {
	for _, block := range doc.Blocks {
		if block.Kind == markdown.Code || doc.InHistory(block.Offset(0)) {
			continue
		}
		if n := len(passages); n > 0 && passages[n-1].runsInto(block, doc) {
			passages[n-1].add(block, " + ")
			continue
		}
		p := &passage{Block: block}
		p.add(block, "")
		passages = append(passages, p)
	}
	return passages
}

// runsInto reports whether a block is only this paragraph's next line: one that
// wrapping began with the "+" between two anchors, which Markdown takes for a bullet.
func (p *passage) runsInto(block *markdown.Block, doc *Doc) bool {
	last := p.Block
	if n := len(p.joined); n > 0 {
		last = p.joined[n-1].Block
	}
	plus := func(b *markdown.Block) bool {
		return strings.HasPrefix(strings.TrimLeft(doc.File.Line(b.Line), " \t>"), "+ ")
	}
	return block.Item && p.Kind == markdown.Paragraph && block.Line == last.EndLine+1 && plus(block) && !plus(p.Block) &&
		!strings.HasSuffix(p.text, ":") && len(p.joined) < 16
}

func (p *passage) add(block *markdown.Block, joint string) {
	at := len(p.text) + len(joint)
	if joint != "" {
		p.joined = append(p.joined, joinedBlock{block, at})
	}
	text := strings.ReplaceAll(block.Text, "\n", " ")
	var edited []byte
	struckTo := 0
	for _, mark := range block.Marks {
		switch {
		case mark.Kind == markdown.Struck:
			if edited == nil {
				edited = []byte(text)
			}
			blankOut(edited, mark.Start, mark.End)
			struckTo = max(struckTo, mark.End)
			continue
		case mark.Kind != markdown.Cell && (mark.End <= struckTo || mark.Start == mark.End):
			continue
		case mark.Kind == markdown.CodeSpan:
			// Bold inside a backticked anchor is not markup to Markdown, but was meant as such.
			if code := text[mark.Start:mark.End]; strings.Contains(code, "**") && strings.Contains(code, "·") {
				if edited == nil {
					edited = []byte(text)
				}
				copy(edited[mark.Start:], strings.ReplaceAll(code, "**", "  "))
			}
			p.code = append(p.code, span.Of(mark.Start+at, mark.End+at))
		}
		mark.Start, mark.End = mark.Start+at, mark.End+at
		p.marks = append(p.marks, mark)
	}
	if edited != nil {
		text = string(edited)
	}
	p.text += joint + text
}

func blankOut(text []byte, start, end int) {
	for i := max(start, 0); i < min(end, len(text)); i++ {
		text[i] = ' '
	}
}

// place locates a stretch of the passage in its file.
func (p *passage) place(doc *Doc, start, end int) Place {
	offset := func(at int) int {
		for _, block := range slices.Backward(p.joined) {
			if at >= block.at {
				return block.Offset(at - block.at)
			}
		}
		return p.Offset(at)
	}
	from := min(offset(start), len(doc.File.Text))
	to := min(max(from, offset(max(start, end-1))+1), len(doc.File.Text))
	return Place{Path: doc.Path, Line: doc.File.LineAt(from), Start: from, End: to}
}

// marksIn gives the marks that begin in a stretch.
func (p *passage) marksIn(s span.Span) []markdown.Mark {
	from := sort.Search(len(p.marks), func(i int) bool { return p.marks[i].Start >= s.Start })
	to := sort.Search(len(p.marks), func(i int) bool { return p.marks[i].Start >= s.End })
	return p.marks[from:max(from, to)]
}

// cells gives the cells of a row.
func (p *passage) cells() (cells []span.Span) {
	for _, mark := range p.marks {
		if mark.Kind == markdown.Cell {
			cells = append(cells, span.Of(mark.Start, mark.End))
		}
	}
	return cells
}

// sentences cuts a paragraph, never inside code or brackets. The blanks between them belong to none.
func (p *passage) sentences() []span.Span {
	spans := prose.Passage{Text: p.text, Style: prose.Annotated, Code: p.code, Quotations: sectionTitles(p.text)}.Sentences()
	for i := range spans[:len(spans)-1] {
		spans[i].End = len(strings.TrimRight(p.text[:spans[i].End], " "))
	}
	return spans
}

// sectionTitles finds the titles of cited sections, as in §"Limits. An overview".
func sectionTitles(text string) (titles []span.Span) {
	const opener, longest = `§"`, 599
	for at := 0; ; {
		i := strings.Index(text[at:], opener)
		if i < 0 {
			return titles
		}
		at += i + len(opener)
		if size := strings.IndexByte(text[at:min(len(text), at+longest)], '"'); size >= 0 {
			titles, at = append(titles, span.Of(at, at+size)), at+size+1
		}
	}
}

func isASCIILetter(c byte) bool { return c|0x20-'a' < 26 }

// claimLine joins the words of a text with single blanks.
func claimLine(text string) string {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "  ") && !strings.Contains(text, "\t") {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// claimWords gives the words of a text in lower case. A hyphen does not part them.
func claimWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '\'' && r != '’'
	})
}
