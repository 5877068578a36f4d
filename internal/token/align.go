package token

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/wording"
)

// An Alignment says where a claim and a passage of its evidence agree and differ.
type Alignment struct {
	Missing, Found []span.Span // of the claim
	Held           []span.Span // of the passage: the claim's tokens
	Instead        []span.Span // of the passage: what stands in place of a missing figure or quotation
}

// Align places a checker's verdict in the texts that a report shows. It decides
// nothing: missing lists what the whole evidence lacks, of which passage is a part.
func Align(claim, passage string, missing []string) (a Alignment) {
	tokens, literals, _ := parseClaim(claim)
	tokens = append(tokens, literals...)
	text := NewText(passage)
	var lacked []Token
	for _, written := range missing {
		tok, spans := locate(claim, tokens, written)
		a.Missing = append(a.Missing, spans...)
		// The passage may come from where the token does stand. A part of a name does not count.
		if spans := text.Find(tok); tok.Kind != Name && len(spans) > 0 {
			a.Held = append(a.Held, spans...)
		} else {
			lacked = append(lacked, tok)
		}
	}
	for _, tok := range tokens {
		if overlaps(a.Missing, tok.span()) {
			continue
		}
		if spans := text.Find(tok); len(spans) > 0 {
			a.Found, a.Held = append(a.Found, tok.span()), append(a.Held, spans...)
		}
	}
	for _, tok := range lacked {
		a.Instead = append(a.Instead, text.rivals(passage, tok, a.Held)...)
	}
	return Alignment{span.Merge(a.Missing), span.Merge(a.Found), span.Merge(a.Held), span.Merge(a.Instead)}
}

func (tok Token) span() span.Span { return span.Of(tok.Offset, tok.Offset+len(tok.Text)) }

func overlaps(spans []span.Span, s span.Span) bool {
	return slices.ContainsFunc(spans, s.Overlaps)
}

// locate finds a token again from its text, which may have been shortened and put on one line.
func locate(claim string, tokens []Token, written string) (tok Token, spans []span.Span) {
	written = strings.TrimSuffix(wording.OneLine(written), "…")
	tok = Token{Kind: Literal, Text: written}
	for _, candidate := range tokens {
		if candidate.Text == written {
			tok, spans = candidate, append(spans, candidate.span())
		}
	}
	if spans != nil || written == "" {
		return tok, spans
	}
	spans = CodeIndex(claim, written)
	if at := strings.Index(claim, written); spans == nil && at >= 0 && strings.Contains(written, " ") {
		spans = []span.Span{span.Of(at, at+len(written))} // cut in the middle of a word
	}
	if read := Extract(written); len(read) == 1 && read[0].Text == written {
		tok = read[0] // a figure inside a quotation or a code span
	}
	return tok, spans
}

// mostRivals is how many other figures a passage may hold before none of them is the one that was meant.
const mostRivals = 2

// rivals finds what the text, which is passage, says in place of a token.
func (t *Text) rivals(passage string, tok Token, held []span.Span) []span.Span {
	if tok.Kind == Quotation {
		if match := t.Quote(tok.Text); match.Outcome != QuoteAbsent {
			return match.Spans[:1]
		}
	}
	if tok.Kind != Number && tok.Kind != Date {
		return nil
	}
	var alike, bare []span.Span
	for _, other := range Extract(passage) {
		switch {
		case other.Kind != tok.Kind || overlaps(held, other.span()):
		case tok.Kind == Date || other.amounts[0].unit.dimension == tok.amounts[0].unit.dimension:
			alike = append(alike, other.span())
		case other.amounts[0].unit.dimension == 0:
			bare = append(bare, other.span()) // code leaves the unit to the name
		}
	}
	if alike == nil {
		alike = bare
	}
	if len(alike) > mostRivals {
		return nil
	}
	return alike
}
