package refs

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A passage is a paragraph or a row, with its marks.
type passage struct {
	block *markdown.Block
	span.Span
	marks []mark

	text   string  // once the marks are cut out
	pieces []piece // of text
}

// A piece says that the text from one offset on was copied from the block at another.
type piece struct{ text, block int }

// passagesOf leaves out the entries of the list. Where lines are not wrapped, as in a tool's text export, each is a paragraph.
func (r *reader) passagesOf(block *markdown.Block) (passages []*passage) {
	const longestWrapped = 200
	var lines []span.Span
	unwrapped, start := false, 0
	for line := range strings.Lines(block.Text) {
		lines, start = append(lines, span.Of(start, start+len(line))), start+len(line)
		unwrapped = unwrapped || utf8.RuneCountInString(line) > longestWrapped
	}
	for _, line := range lines {
		switch last := len(passages) - 1; {
		case r.list.lines[r.doc.File.LineAt(block.Offset(line.Start))]:
		case last >= 0 && !unwrapped && passages[last].End == line.Start:
			passages[last].End = line.End
		default:
			passages = append(passages, &passage{block: block, Span: line})
		}
	}
	if len(passages) == 0 {
		return nil
	}
	in := 0
	for _, m := range r.marksOf(block) {
		for in < len(passages)-1 && m.Start >= passages[in].End {
			in++
		}
		if p := passages[in]; p.Start <= m.Start && m.End <= p.End {
			p.marks = append(p.marks, m)
		}
	}
	return passages
}

// cut makes the text without its marks, and without the brackets and blanks that held them. Code gets its backticks again.
func (p *passage) cut() {
	source := plainBlanks(p.block.Text)
	var out []byte
	keep := func(from, to int) {
		for _, code := range p.block.Marks {
			if code.Kind == markdown.CodeSpan && from <= code.Start && code.Start < code.End && code.End <= to {
				p.pieces = append(p.pieces, piece{len(out), from}, piece{len(out) + code.Start - from + 1, code.Start})
				out, from = append(out, source[from:code.Start]+"`"+source[code.Start:code.End]+"`"...), code.End
			}
		}
		p.pieces, out = append(p.pieces, piece{len(out), from}), append(out, source[from:to]...)
	}
	from := p.Start
	for i := 0; i < len(p.marks); i++ {
		if m := &p.marks[i]; m.form == running {
			keep(from, max(from, m.Start))
			m.at, from = len(out)+1, max(from, m.Start)
			continue
		}
		first, group := i, p.marks[i].Span
		for i+1 < len(p.marks) && p.marks[i+1].form != running && strings.Trim(source[group.End:max(group.End, p.marks[i+1].Start)], " ,;，；、-–") == "" {
			i++
			group.End = max(group.End, p.marks[i].End)
		}
		group = widen(source, group, span.Of(from, p.End))
		keep(from, group.Start)
		for j := first; j <= i; j++ {
			p.marks[j].at = len(out)
		}
		from = group.End
	}
	keep(from, p.End)
	p.text = string(out)
}

// plainBlanks makes blanks of the spaces that do not break, which come with pasted text. Offsets stay as they are.
func plainBlanks(text string) string { return strings.ReplaceAll(text, "\u00a0", "  ") }

// widen takes in the brackets around some marks, and the blanks before.
func widen(text string, at, within span.Span) span.Span {
	at.Start = max(at.Start, within.Start)
	before := text[max(within.Start, at.Start-16):at.Start]
	if opener := asideStart().FindString(before); opener != "" {
		closer := asideEnd().FindString(text[at.End:min(within.End, at.End+16)])
		if bracketed := strings.ContainsAny(opener, "(（"); !bracketed {
			at.Start -= len(opener)
		} else if strings.ContainsAny(closer, ")）") {
			at = span.Of(at.Start-len(opener), at.End+len(closer))
		}
	}
	if next, _ := utf8.DecodeRuneInString(text[at.End:]); !unicode.IsLetter(next) && !unicode.IsDigit(next) {
		at.Start = within.Start + len(strings.TrimRight(text[within.Start:at.Start], " "))
	}
	return at
}

func (p *passage) offset(at int) int {
	in := p.pieces[max(0, sort.Search(len(p.pieces), func(i int) bool { return p.pieces[i].text > at })-1)]
	return p.block.Offset(min(in.block+at-in.text, len(p.block.Text)))
}

// sentences cuts the text. A cell is one, whatever it holds.
func (p *passage) sentences() (sentences []span.Span) {
	if p.block.Kind == markdown.Row || p.block.Kind == markdown.HeaderRow {
		if sentences = splitAfter(p.text, span.Of(0, len(p.text)), " |"); strings.HasSuffix(p.text, " |") {
			sentences = append(sentences, span.Of(len(p.text), len(p.text)))
		}
		return sentences
	}
	for _, s := range (prose.Passage{Text: strings.ReplaceAll(p.text, "\n", " "), Style: prose.Annotated, Quotations: quotations(p.text)}).Sentences() {
		if last := len(sentences) - 1; last >= 0 && endsInAbbreviation(p.text[:s.Start]) {
			sentences[last].End = s.End
		} else {
			sentences = append(sentences, splitAfter(p.text, s, "。")...)
		}
	}
	return sentences
}

func splitAfter(text string, whole span.Span, separator string) (parts []span.Span) {
	start := whole.Start
	for part := range strings.SplitAfterSeq(text[whole.Start:whole.End], separator) {
		if part != "" || parts == nil {
			parts, start = append(parts, span.Of(start, start+len(part))), start+len(part)
		}
	}
	return parts
}

// endsInAbbreviation knows those of prose about people and places: initials, titles and months.
func endsInAbbreviation(text string) bool {
	text = strings.TrimRight(text[max(0, len(text)-16):], " \n")
	word, ok := strings.CutSuffix(text[strings.LastIndexAny(text, " \n(")+1:], ".")
	last := word[strings.LastIndexByte(word, '.')+1:]
	return ok && (len(last) == 1 && unicode.IsUpper(rune(last[0])) || slices.Contains([]string{"Mr", "Mrs", "Ms", "Prof", "St", "Mt", "Ft", "Jr", "Sr", "Gen", "Col", "Lt", "Capt", "Sgt",
		"Rev", "Gov", "Sen", "Rep", "Co", "Corp", "Bros", "Vol", "v", "c", "ca", "al", "Ph.D", "Jan", "Feb", "Aug", "Sept", "Sep", "Oct", "Nov", "Dec"}, word))
}

// quotations gives what stands between quotation marks, short of a stop at its end.
func quotations(text string) (all []span.Span) {
	open := -1
	for i, r := range text {
		switch {
		case r == '“', r == '"' && open < 0 && (i == 0 || strings.IndexByte(" \n(", text[i-1]) >= 0):
			open = i
		case (r == '”' || r == '"') && open >= 0:
			all, open = append(all, span.Of(open, max(open, i-1))), -1
		}
	}
	return all
}
