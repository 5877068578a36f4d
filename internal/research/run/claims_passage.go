package run

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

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

// sentences cuts a paragraph, never inside code or brackets.
func (p *passage) sentences() (spans []span.Span) {
	const longestBracket = 600 // one that is never closed must not swallow the paragraph
	text, start, depth, opened := p.text, 0, 0, 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '"' && strings.HasSuffix(text[:i], "§") { // the title of a cited section
			i += strings.IndexByte(text[i+1:min(len(text), i+longestBracket)], '"') + 1
		}
		if strings.IndexByte("().!?", c) < 0 || span.Covered(p.code, i) {
			continue
		}
		if depth > 0 && i-opened > longestBracket && !strings.Contains(text[i:min(len(text), i+longestBracket)], ")") {
			depth = 0
		}
		switch c {
		case '(':
			if depth++; depth == 1 {
				opened = i
			}
		case ')':
			depth = max(0, depth-1)
		default:
			after := strings.TrimLeft(text[i+1:], `"”’)`)
			next := len(text) - len(strings.TrimLeft(after, " "))
			closed := strings.Count(text[i:next], ")") >= depth
			if closed && strings.HasPrefix(after, " ") && next < len(text) && p.beginsSentence(text[start:i+1], next) {
				spans, start, depth = append(spans, span.Of(start, len(text)-len(after))), next, 0
				i = next - 1
			}
		}
	}
	return append(spans, span.Of(start, len(text)))
}

func (p *passage) beginsSentence(before string, next int) bool {
	switch strings.ToLower(before[strings.LastIndexAny(before, " (")+1:]) {
	case "e.g.", "i.e.", "vs.", "cf.", "approx.", "incl.", "excl.", "inc.", "ltd.", "u.s.", "fig.", "dr.", "esp.":
		return false
	case "it.", "iter.", "no.":
		if isDigit(p.text[next]) {
			return false
		}
	}
	first, _ := utf8.DecodeRuneInString(p.text[next:])
	return span.Covered(p.code, next) || unicode.IsUpper(first) || unicode.IsDigit(first) || strings.ContainsRune(`"“(⇒→~$`, first)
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

// MentionsAny reports whether a text has one of the phrases.
func MentionsAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
