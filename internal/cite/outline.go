package cite

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

// An outline is the structure of a block's text.
type outline struct {
	code       []span.Span
	quotations []span.Span // with their quotation marks
	struck     []span.Span
	sentences  []*sentence
}

func (p *page) outlineOf(block *markdown.Block) *outline {
	if known := p.outlines[block.Index]; known != nil {
		return known
	}
	o := &outline{}
	for _, mark := range block.Marks {
		switch s := span.Of(mark.Start, mark.End); {
		case s.Empty():
		case mark.Kind == markdown.CodeSpan:
			o.code = append(o.code, s)
		case mark.Kind == markdown.Struck:
			o.struck = append(o.struck, s)
		}
	}
	if block.Kind != markdown.Code {
		o.findQuotations(block.Text)
	}
	for _, at := range o.cut(block) {
		o.sentences = append(o.sentences, &sentence{Span: at, block: block})
	}
	p.outlines[block.Index] = o
	return o
}

func (o *outline) findQuotations(text string) {
	open, closers := -1, ""
	previous := ' '
	for i, r := range text {
		if r < utf8.RuneSelf && r != '"' {
			previous = r
			continue
		}
		next, _ := utf8.DecodeRuneInString(text[i+utf8.RuneLen(r):])
		switch {
		case !strings.ContainsRune(`"“”„«»‘’「」`, r) || span.Covered(o.code, i):
		case open >= 0:
			if strings.ContainsRune(closers, r) && (r != '’' || !prose.IsWordRune(next)) {
				o.quotations = append(o.quotations, span.Of(open, i+utf8.RuneLen(r)))
				open = -1
			}
		case r == '"' && !unicode.IsDigit(previous) && next != ' ', r == '“', r == '„':
			open, closers = i, `"”“`
		case r == '«':
			open, closers = i, "»"
		case r == '「':
			open, closers = i, "」"
		case r == '‘':
			open, closers = i, "’"
		}
		previous = r
	}
}

// labelStarts finds the bold labels, which start a new statement when they start a line.
func labelStarts(block *markdown.Block) (starts []int) {
	for _, mark := range block.Marks {
		if mark.Kind == markdown.Strong && mark.End > mark.Start &&
			(block.Text[mark.End-1] == ':' || strings.HasPrefix(block.Text[mark.End:], ":")) {
			starts = append(starts, mark.Start)
		}
	}
	return starts
}

// cut takes a row or a heading as one sentence, and each line of code as one at least.
func (o *outline) cut(block *markdown.Block) []span.Span {
	passage := prose.Passage{Text: block.Text, Code: o.code, Quotations: o.quotations, Starts: labelStarts(block)}
	switch block.Kind {
	case markdown.Paragraph:
	case markdown.Code:
		at := 0
		for line := range strings.Lines(block.Text) {
			at += len(line)
			passage.Starts = append(passage.Starts, at)
		}
	default:
		return []span.Span{whole(block)}
	}
	return passage.Sentences()
}

func whole(block *markdown.Block) span.Span { return span.Of(0, len(block.Text)) }

// sentenceAt returns the sentence that holds an offset. The last also holds a link or footnote mark that has no text.
func (p *page) sentenceAt(block *markdown.Block, at int) *sentence {
	all := p.outlineOf(block).sentences
	return all[min(len(all)-1, sort.Search(len(all), func(i int) bool { return all[i].End > at }))]
}
