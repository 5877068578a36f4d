package cite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

func (p place) holdsQuotation(text string) bool {
	match := p.text.Quote(text)
	return match.Outcome == token.QuoteExact && p.overlapsAny(p.linesOfSpans(match.Spans), p.frame())
}

// weighQuotations asks for every quotation that is presented as the source's words.
func (w weighing) weighQuotations() (result outcome) {
	for _, q := range w.quotations {
		switch o := w.weighQuotation(q); {
		case o.verdict == TokenAbsent:
			return o
		case o.verdict == Found, !result.decided():
			result = o
		}
	}
	return result
}

func (w weighing) weighQuotation(q quotation) outcome {
	// One or two words in quotation marks are as often a label or a sneer as a quotation.
	const fewestWords = 3
	what := "“" + wording.OneLine(strings.Trim(q.text, unknown)) + "”"
	long := len(strings.Fields(q.text)) >= fewestWords
	presented := q.attributed || long && (w.sourced || q.adjacent && w.lines != nil)

	match := w.text.Quote(q.text)
	at := w.linesOfSpans(match.Spans)
	var o outcome
	switch {
	case match.Outcome == token.QuoteExact && (w.overlapsAny(at, w.frame()) || len(at) == 1 && w.opensAround(at[0].from)):
		return found(what)
	case !presented && !long && w.sourced && w.kind != proseType && w.lines != nil:
		return w.weighString(q, what, at, match.Outcome == token.QuoteExact)
	case !presented && (!long || match.Outcome != token.QuoteExact), w.elsewhere(func(p place) bool { return p.holdsQuotation(q.text) }):
		return outcome{}
	case match.Outcome != token.QuoteExact && w.opensWithLetter(q):
		return outcome{}
	case match.Outcome == token.QuoteExact:
		nearest := slices.MinFunc(at, func(a, b lineRange) int { return w.lines[0].distance(a.from) - w.lines[0].distance(b.from) })
		o = w.movedTo(what, nearest, len(at) == 1)
	case match.Outcome == token.QuoteNegated:
		o = w.absent(what, false)
		o.reason = fmt.Sprintf("the ellipsis in %s leaves out a negation that %s has", what, w.Path)
	case match.Outcome == token.QuoteEdited:
		o = w.absent(what, false)
		o.reason = fmt.Sprintf("%s is worded otherwise in %s", what, w.Path)
	default:
		// In code, a message may be put together from parts, or come from what the code calls.
		o = w.absent(what, q.attributed || w.kind != sourceType || w.sourced && q.adjacent)
		o.sought, o.quoted = []string{q.text}, true
	}
	if o.verdict == TokenAbsent && len(at) > 0 {
		o.show, o.quoted = at[0].from, true
	}
	return o
}

// weighString judges a word or two in quotation marks as a setting's value, on lines that are about that setting.
func (w weighing) weighString(q quotation, what string, at []lineRange, exact bool) outcome {
	if w.elsewhere(func(p place) bool { return p.holdsQuotation(q.text) }) {
		return outcome{}
	}
	if exact {
		if at = slices.DeleteFunc(at, func(r lineRange) bool { return !w.assignsString(r.from) }); len(at) == 1 {
			return w.movedTo(what, at[0], true)
		}
	} else if w.citesString() {
		o := w.absent(what, true)
		o.sought = []string{q.text}
		return o
	}
	return outcome{}
}

// citesString reports whether the one cited line gives a string to something that the claim names.
func (w weighing) citesString() bool { return w.size() == 1 && w.assignsString(w.lines[0].from) }

func (w weighing) assignsString(n int) bool {
	line := w.Line(n)
	at := strings.IndexAny(line, "=:")
	return at >= 0 && isStringLiteral(strings.Trim(line[at:], "=:,; \t")) && w.sharedWords(n) > 0 &&
		(len(w.literals) > 0 || countShared(w.words, token.ContentWords(line[:at])) > 0)
}

func isStringLiteral(code string) bool {
	return len(code) > 2 && (code[0] == '"' || code[0] == '\'') && strings.IndexByte(code[1:], code[0]) == len(code)-2
}
