package match

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// Texts are cited together, so a key need be in only one. Each keeps its own index, since other claims cite other sets.
type Texts []Text

// FindAll gives each key its best sighting, and the Wording what all the texts lack.
func (texts Texts) FindAll(claim *token.Claim) (best []Sighting) {
	if len(texts) == 1 {
		return texts[0].FindAll(claim)
	}
	var words *Sighting
	for _, t := range texts {
		for _, s := range t.FindAll(claim) {
			at := slices.IndexFunc(best, func(b Sighting) bool { return b.Kind == s.Kind && b.Text == s.Text })
			switch {
			case s.Kind == Wording && words == nil:
				words = &s
			case s.Kind == Wording:
				words.narrow(s)
			case at < 0:
				best = append(best, s)
			case s.closeness() > best[at].closeness():
				best[at] = s
			}
		}
	}
	// One text may bring up a key that the others were not asked for: a replaced subject, or a figure within a quotation.
	best = slices.DeleteFunc(best, func(s Sighting) bool {
		return s.Where == Nowhere && slices.ContainsFunc(texts, func(t Text) bool { return t.sight(s.Token, func() span.Span { return span.Span{} }).Where == AtLines })
	})
	slices.SortStableFunc(best, func(a, b Sighting) int { return a.Token.Offset - b.Token.Offset })
	if best = noteAlone(best); words == nil {
		return best
	}
	words.Alone = !slices.ContainsFunc(best, Sighting.Holds)
	return append(best, *words)
}

func (s Sighting) closeness() int {
	if s.Change == Derivable {
		return int(s.Where) + 1
	}
	return int(s.Where)
}

// narrow leaves missing only the words that another text lacks too.
func (s *Sighting) narrow(other Sighting) {
	short, capitals := token.Shortfall{Words: s.Shortfall.Words}, 0
	for _, word := range s.Shortfall.Missing {
		if slices.Contains(other.Shortfall.Missing, word) {
			if first, _ := utf8.DecodeRuneInString(word); unicode.IsUpper(first) {
				capitals++
			}
			short.Missing = append(short.Missing, word)
		}
	}
	short.Names = min(capitals, s.Shortfall.Names, other.Shortfall.Names)
	if s.Shortfall = &short; len(short.Missing) == 0 {
		s.Where, s.Change = AtLines, Unchanged
	} else if len(short.Missing) < short.Words {
		s.Where, s.Change = AtLines, Reworded
	}
}
