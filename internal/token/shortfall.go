package token

import (
	"slices"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A Shortfall is what a text lacks of a claim's content words.
type Shortfall struct {
	Words   int      // distinct ones in the claim
	Missing []string // as written, in the claim's order
	Names   int      // how many of those have a capital that no start of a sentence explains
}

// Shortfall looks for each content word of a claim.
func (t *Text) Shortfall(c *Claim) *Shortfall {
	words, missing := t.missingWords(c.words, c.Tokens)
	s := &Shortfall{Words: words}
	for _, i := range missing {
		where := c.words.span(i, i+1)
		s.Missing = append(s.Missing, c.Text[where.Start:where.End])
		if c.words.capitalised(i) && !c.words.startsSentence(i) {
			s.Names++
		}
	}
	return s
}

// SharesHalf reports whether the text has half of some stems, as ContentWords gives them. It only
// consults the index, so it can pick from many texts the few that are worth a search.
func (t *Text) SharesHalf(stems []string) bool {
	known, missing := t.terms().ids, 0
	for _, stem := range stems {
		if _, ok := known[stem]; !ok {
			if missing++; 2*missing > len(stems) {
				return false
			}
		}
	}
	return true
}

// HoldsTitle looks for the words and numbers of a title in any order: sources shorten and reorder titles.
func (t *Text) HoldsTitle(text string) bool {
	title := newView(text, proseSyntax)
	words, missing := t.missingWords(title, nil)
	return words > 0 && len(missing) == 0 &&
		!slices.ContainsFunc(title.amounts(), func(a amount) bool { return len(t.views()[0].findAmounts([]amount{a})) == 0 })
}

// missingWords counts a claim's content words, and lists those that the text
// has in no form. The words of numbers and dates are judged with them.
func (t *Text) missingWords(claim *view, tokens []Token) (words int, missing []int) {
	var judged []span.Span
	for _, tok := range tokens {
		if tok.Kind == Number || tok.Kind == Date {
			judged = append(judged, tok.span())
		}
	}
	seen := map[string]bool{}
	for i := range claim.words {
		stem := stemLower(claim.word(i))
		if !claim.content(i) || seen[stem] || span.Covered(judged, claim.span(i, i+1).Start) {
			continue
		}
		seen[stem] = true
		words++
		if len(t.terms().related(stem)) == 0 && !t.holdsCompound(claim, i) {
			missing = append(missing, i)
		}
	}
	return words, missing
}

// holdsCompound finds word i where only one side runs it together with
// another ("e-mail", "email"), or where only the markup has it.
func (t *Text) holdsCompound(claim *view, i int) bool {
	return slices.ContainsFunc(t.views(), func(v *view) bool {
		return v.holds(claim.withEdges(i, claim.word(i))) || claim.follows(i, "-") && v.holds(claim.word(i-1)+claim.word(i)) ||
			claim.follows(i+1, "-") && v.holds(claim.word(i)+claim.word(i+1))
	})
}
