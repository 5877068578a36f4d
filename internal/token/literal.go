package token

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/span"
)

// backtickedSpans finds code spans, their backticks included.
func backtickedSpans(s string) []span.Span {
	var spans []span.Span
	for i := 0; ; {
		start := strings.IndexByte(s[i:], '`')
		if start < 0 {
			return spans
		}
		start += i
		inner := len(s) - len(strings.TrimLeft(s[start:], "`"))
		size := strings.Index(s[inner:], s[start:inner])
		if size < 0 {
			return spans
		}
		i = inner + size + inner - start
		spans = append(spans, span.Of(start, i))
	}
}

// takeLiterals lists the backticked spans and the identifiers outside
// quotations, and hides the identifiers in rest.
func takeLiterals(claim string, rest []byte, backticked, quotations []span.Span) []Token {
	var literals []Token
	for _, where := range backticked {
		written := claim[where.Start:where.End]
		if text := strings.Trim(written, "` \n"); text != "" && !span.Covered(quotations, where.Start) {
			literals = append(literals, Token{Kind: Literal, Text: text, Offset: where.Start + strings.Index(written, text)})
		}
	}
	for i := 0; i < len(rest); i++ {
		start := i
		for i < len(rest) && symbolByte(rest[i]) {
			i++
		}
		if text := strings.Trim(claim[start:i], "_"); shapedLikeSymbol(text) && !span.Covered(quotations, start) {
			literals = append(literals, Token{Kind: Literal, Text: text, Offset: start + strings.Index(claim[start:i], text)})
			blank(rest, start, i)
		}
	}
	slices.SortFunc(literals, func(a, b Token) int { return a.Offset - b.Offset })
	return literals
}

func symbolByte(c byte) bool { return asciiLetter(c) || asciiDigit(c) || c == '_' }

// shapedLikeSymbol accepts snake_case and camelCase, but not iPhone or macOS.
func shapedLikeSymbol(s string) bool {
	if len(s) < 3 || !asciiLetter(s[0]) {
		return false
	}
	hump := strings.IndexFunc(s, func(r rune) bool { return r < utf8.RuneSelf && asciiUpper(byte(r)) })
	return strings.Contains(s, "_") || hump >= 2 && hump+1 < len(s) && asciiLower(s[hump+1])
}

// findLiteral finds a literal as written, and not inside a longer name or
// number. Where a literal of several words is not, its spacing may differ.
func (t *Text) findLiteral(literal string) []span.Span {
	if name := strings.TrimSuffix(literal, "()"); name != "" {
		literal = name
	}
	if literal == "" {
		return nil
	}
	if tokens := Extract(literal); len(tokens) == 1 && tokens[0].Text == literal && tokens[0].Kind <= Date {
		return t.Find(tokens[0])
	}
	folded := foldText(literal, 0).plain
	spans := t.inViews(func(v *view) (spans []span.Span) {
		s := v.plain
		isEdge := func(at int) bool { return at == 0 || at == len(s) || !symbolByte(s[at-1]) || !symbolByte(s[at]) }
		for start, end := range inPlain.Search(s, folded, isEdge) {
			spans = append(spans, v.sourceSpan(start, end))
		}
		return spans
	})
	if len(spans) > 0 || !strings.ContainsAny(literal, " \n=:,(\\") {
		return spans
	}
	return t.findLetters(newView(literal, 0).letters)
}

func (t *Text) findLetters(letters string) []span.Span {
	return t.inViews(func(v *view) []span.Span { return v.spans(v.findPhrase(letters)) })
}
