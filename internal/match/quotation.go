package match

import (
	"slices"

	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

func (p Place) sightQuotation(s *Sighting) {
	found := p.Words.Quote(s.Text)
	at := p.RangesOf(found.Spans)
	switch found.Outcome {
	case token.QuoteAbsent:
	case token.QuoteEdited:
		s.Where, s.Change, s.At = InFile, Reworded, at[0]
	case token.QuoteNegated:
		s.Where, s.Change, s.At = InFile, Negated, at[0]
	case token.QuoteExact:
		switch {
		case p.overlapsAny(at, nil):
			s.Where = AtLines
		case p.overlapsAny(at, p.frame()), len(at) == 1 && p.opensAround(at[0].From):
			s.Where = InScope
		default:
			s.Where, s.Only = InFile, len(at) == 1
			s.At = slices.MinFunc(at, func(a, b Range) int { return p.Cited[0].Distance(a.From) - p.Cited[0].Distance(b.From) })
		}
	}
}

// MayHoldWords is a quick test that a file has the longest word of a quotation, which spares most files their index.
func (f *File) MayHoldWords(quotation string) bool {
	longest := slices.MaxFunc(append(token.Identifiers(quotation), ""), func(a, b string) int { return len(a) - len(b) })
	return token.MayHold(f.lower(), strutil.LowerASCII(longest))
}
