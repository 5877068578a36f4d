package cite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

// An outline is the structure of a block's text.
type outline struct {
	code       []span.Span
	quotations []span.Span // with their quotation marks
	struck     []span.Span
	sentences  []span.Span
}

func (p *page) outlineOf(block *markdown.Block) *outline {
	if known := p.outline[block]; known != nil {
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
	o.findSentences(block)
	p.outline[block] = o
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
			if strings.ContainsRune(closers, r) && (r != '’' || !isWordRune(next)) {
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

func (o *outline) findSentences(block *markdown.Block) {
	text, start := block.Text, 0
	labels := labelStarts(block)
	for i := 1; i < len(text) && (block.Kind == markdown.Paragraph || block.Kind == markdown.Code); i++ {
		if text[i] != ' ' && text[i] != '\n' || span.Covered(o.code, i) || span.Covered(o.quotations, i) {
			continue
		}
		_, label := slices.BinarySearch(labels, i+1)
		if text[i] == '\n' && (label || block.Kind == markdown.Code) || endsSentence(text[start:i], text[i+1:], span.Covered(o.code, i+1)) {
			o.sentences = append(o.sentences, span.Of(start, i+1))
			start = i + 1
		}
	}
	// The last one is open-ended, to hold a link or footnote mark that has no text.
	o.sentences = append(o.sentences, span.Of(start, len(text)+1))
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

func endsSentence(before, after string, codeNext bool) bool {
	before = strings.TrimRight(before, `"”’)`)
	if before == "" || !strings.ContainsAny(before[len(before)-1:], ".!?") {
		return false
	}
	last := strings.ToLower(before[strings.LastIndexAny(before, " \n(")+1:])
	switch last {
	case "e.g.", "i.e.", "vs.", "cf.", "approx.", "dr.", "mr.", "ms.", "no.", "fig.", "st.", "inc.", "u.s.":
		return false
	}
	first, _ := utf8.DecodeRuneInString(after)
	numbering := len(last) == len(before) && skipDigits(last, 0) == len(last)-1
	return !numbering && (codeNext || unicode.IsUpper(first) || unicode.IsDigit(first) || first == '"' || first == '“')
}

// sentenceAt returns the sentence that holds an offset.
func (p *page) sentenceAt(block *markdown.Block, at int) span.Span {
	s, _ := span.At(p.outlineOf(block).sentences, at)
	return span.Of(s.Start, min(s.End, len(block.Text)))
}
