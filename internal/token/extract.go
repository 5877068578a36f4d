package token

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/span"
)

// Extract returns the numbers, dates, names and quotations of a claim, in
// order. What a quotation holds is not listed again. Backticked spans,
// identifiers, URLs, footnote marks and list numbers give no tokens.
func Extract(claim string) []Token {
	tokens, _, _ := parseClaim(claim)
	return tokens
}

// parseClaim gives a claim's tokens, its literals, and its words without the
// literals and the apparatus.
func parseClaim(claim string) (tokens, literals []Token, prose *view) {
	backticked := backtickedSpans(claim)
	claim = Punctuate(BlankColours(claim), backticked)
	rest := []byte(claim)
	blankApparatus(claim, rest)
	for _, where := range backticked {
		blank(rest, where.Start, where.End)
	}
	quotations := quotedSpans(string(rest))
	literals = takeLiterals(claim, rest, backticked, quotations)

	c := claimReader{view: newView(string(rest), proseSyntax), claim: claim}
	c.taken = make([]bool, len(c.words))
	for _, where := range quotations {
		c.add(Token{Kind: Quotation, Weak: titled(claim, where)}, where)
	}
	for i := range c.words {
		c.taken[i] = span.Covered(quotations, c.span(i, i+1).Start)
	}
	c.takeDates()
	c.takeNumbers()
	c.takeNames()
	slices.SortStableFunc(c.tokens, func(a, b Token) int { return a.Offset - b.Offset })
	return c.tokens, literals, c.view
}

// blank hides text behind a mark that parts the words on either side.
func blank(text []byte, start, end int) {
	for i := start; i < end; i++ {
		text[i] = 0
	}
}

// blankApparatus hides what points to evidence or orders the claims.
func blankApparatus(claim string, rest []byte) {
	lineStart := true
	for i := 0; i < len(claim); i++ {
		size := 0
		switch c := claim[i]; {
		case c == '[':
			if size = leadingFootnote(claim[i:]); size == 0 {
				size = leadingSourceMark(claim[i:])
			}
		case c == 'h' && (strings.HasPrefix(claim[i:], "http://") || strings.HasPrefix(claim[i:], "https://")):
			if size = strings.IndexAny(claim[i:], " \n\t)>\"`"); size < 0 {
				size = len(claim) - i
			}
		case strings.HasPrefix(claim[i:], "【"):
			if end := strings.Index(claim[i:min(len(claim), i+80)], "】"); end > 0 {
				size = end + len("】")
			}
		case lineStart && asciiDigit(c):
			if end := skipDigits(claim, i); end-i <= 3 && (strings.HasPrefix(claim[end:], ". ") || strings.HasPrefix(claim[end:], ") ")) {
				size = end - i
			}
		}
		lineStart = claim[i] == '\n' || lineStart && strings.IndexByte(" \t>#*-(", claim[i]) >= 0
		if size > 0 {
			blank(rest, i, i+size)
			i += size - 1
		}
	}
}

// leadingSourceMark measures a mark such as [doc2] or [Source 3] at the start of s.
func leadingSourceMark(s string) int {
	end := strings.IndexByte(s[:min(len(s), 32)], ']')
	if end < 0 {
		return 0
	}
	switch strings.ToLower(strings.TrimRight(s[1:end], "0123456789 ,:_-#")) {
	case "doc", "document", "source", "ref", "note", "chunk", "passage", "citation", "citation needed":
		return end + 1
	}
	return 0
}

// quotedSpans finds the text between quotation marks. A mark opens before a
// word and closes after one, which leaves out inches and apostrophes.
func quotedSpans(s string) []span.Span {
	var spans []span.Span
	start, double := -1, false
	for i, r := range s {
		isDouble := strings.ContainsRune(`"“”„«»`, r)
		if !isDouble && !strings.ContainsRune(`'‘’`, r) {
			continue
		}
		before, _ := utf8.DecodeLastRuneInString(s[:i])
		next := i + utf8.RuneLen(r)
		after, _ := utf8.DecodeRuneInString(s[next:])
		opens := r != '”' && r != '’' && r != '»' && (!LetterOrDigit(before) || unspaced(before)) &&
			(r == '«' || r == '“' || !unicode.IsSpace(after)) && (isDouble || unicode.IsLetter(after))
		switch {
		case start >= 0 && isDouble == double && (double || !LetterOrDigit(after) && !unicode.IsSpace(before)):
			text := strings.TrimSpace(s[start:i])
			if strings.ContainsFunc(text, LetterOrDigit) {
				start += strings.Index(s[start:i], text)
				spans = append(spans, span.Of(start, start+len(text)))
			}
			start = -1
		case opens && (start < 0 || !double):
			start, double = next, isDouble
		}
	}
	return spans
}

// titled reports whether a quotation is written like the name of a work, and
// is not introduced as somebody's words.
func titled(claim string, quotation span.Span) bool {
	lead := newView(claim[max(0, quotation.Start-40):quotation.Start], 0)
	switch lead.word(len(lead.words) - 1) {
	case "says", "said", "saying", "reads", "prints", "printed", "logs", "logged", "returns", "returned",
		"states", "stated", "shows", "displays", "message", "error":
		return false
	}
	title := newView(claim[quotation.Start:quotation.End], 0)
	capitals, others := 0, 0
	for i := range title.words {
		if title.capitalised(i) {
			capitals++
		} else if title.content(i) {
			others++
		}
	}
	return capitals > others || title.capitalised(0) && len(title.words) <= 2
}
