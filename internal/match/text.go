package match

import (
	"slices"
	"sync"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A Text is evidence that has no places: a retrieved passage, or what a memory rests on.
// A key is AtLines if the text states it, InScope if it follows from the text, and InFile if the text has it changed.
type Text struct{ *token.Text }

// NewText does no work yet.
func NewText(text string) Text { return Text{token.NewText(text)} }

// KeyOf makes a key of a token of prose.
func KeyOf(tok token.Token, tie Tie) Key {
	kinds := [...]Kind{token.Number: Number, token.Date: Date, token.Name: Proper, token.Quotation: Quotation, token.Literal: Code}
	return Key{Kind: kinds[tok.Kind], Text: tok.Text, Tie: tie, Token: tok}
}

// FindAll is FindTokens, and then one sighting of the claim's Wording if it has content words.
func (t Text) FindAll(claim *token.Claim) []Sighting {
	sightings, short := t.FindTokens(claim), t.Shortfall(claim)
	s := Sighting{Key: &Key{Kind: Wording, Text: claim.Text, Tie: Bound}, Where: AtLines, Change: Unchanged, Shortfall: short}
	switch missing := len(short.Missing); {
	case short.Words == 0:
		return sightings
	case missing == short.Words:
		s.Where = Nowhere
	case missing > 0:
		s.Change = Reworded
	}
	s.Alone = !slices.ContainsFunc(sightings, Sighting.Holds)
	return append(sightings, s)
}

// FindTokens looks for each distinct token of a claim, in the claim's order. It spares the index of words, which is most of the cost.
func (t Text) FindTokens(claim *token.Claim) (sightings []Sighting) {
	nearest := sync.OnceValue(func() span.Span {
		passage, _ := t.Nearest(claim.Text)
		return passage
	})
	seen := map[string]bool{}
	for i, tok := range slices.Concat(claim.Tokens, claim.Literals) {
		if seen[tok.Text] {
			continue
		}
		seen[tok.Text] = true
		s := t.sight(tok, nearest)
		if !s.Holds() && tok.Kind == token.Number && claim.Conversion(i) && len(t.Find(claim.Tokens[i-1])) > 0 {
			s.Where, s.Change = InScope, Unchanged
		}
		if sightings = append(sightings, s); s.Change == Reworded && !tok.Weak {
			sightings = append(sightings, t.misquotedFigures(tok, nearest)...)
		}
	}
	if subject, ok := t.ReplacedSubject(claim); ok {
		sightings = append(sightings, unseen(KeyOf(subject, Bound)))
	}
	slices.SortStableFunc(sightings, func(a, b Sighting) int { return a.Token.Offset - b.Token.Offset })
	return noteAlone(sightings)
}

func unseen(key Key) Sighting { return Sighting{Key: &key, Where: Nowhere, Change: Unchanged} }

func noteAlone(sightings []Sighting) []Sighting {
	alone := !slices.ContainsFunc(sightings, Sighting.Holds)
	for i := range sightings {
		sightings[i].Alone = alone
	}
	return sightings
}

func (t Text) sight(tok token.Token, nearest func() span.Span) Sighting {
	s := unseen(KeyOf(tok, Bound))
	switch {
	case s.Kind == Quotation:
		t.sightQuotation(&s)
	case s.Kind == Proper:
		if t.HoldsName(tok.Text) {
			s.Where = AtLines
		}
	case len(t.Find(tok)) > 0:
		s.Where = AtLines
	default:
		switch t.Standing(tok, nearest) {
		case token.Implied:
			s.Where = InScope
		case token.Derivable:
			s.Change = Derivable
		case token.Unstated:
		}
	}
	return s
}

// sightQuotation takes a weak one for a title, which is a name and is tied as loosely.
func (t Text) sightQuotation(s *Sighting) {
	if s.Token.Weak {
		s.Tie = Loose
	}
	switch outcome := t.Quote(s.Text).Outcome; {
	case outcome == token.QuoteExact:
		s.Where = AtLines
	case outcome == token.QuoteNegated:
		s.Where, s.Change = InFile, Negated
	case s.Token.Weak && t.HoldsTitle(s.Text):
		s.Where = InScope
	case outcome == token.QuoteEdited:
		s.Where, s.Change = InFile, Reworded
	}
}

// misquotedFigures gives the numbers and dates of an edited quotation that the text lacks: changing one of them is no light edit.
func (t Text) misquotedFigures(quotation token.Token, nearest func() span.Span) (lacking []Sighting) {
	for _, tok := range token.Extract(quotation.Text) {
		if tok.Offset += quotation.Offset; tok.Kind == token.Number || tok.Kind == token.Date {
			if s := t.sight(tok, nearest); s.Where == Nowhere && s.Change == Unchanged {
				lacking = append(lacking, s)
			}
		}
	}
	return lacking
}
