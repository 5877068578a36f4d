package token

import (
	"strings"
)

// A Claim is a text that has been read for its tokens and words.
type Claim struct {
	Text     string
	Tokens   []Token // as Extract gives them
	Literals []Token
	words    *view // without the literals and the apparatus
}

// ReadClaim reads a claim.
func ReadClaim(text string) *Claim {
	tokens, literals, words := parseClaim(text)
	return &Claim{text, tokens, literals, words}
}

// Conversion reports whether token i only gives the number before it in a unit
// that it cannot be compared with, as in "180,000 square feet (17,000 m²)".
func (c *Claim) Conversion(i int) bool {
	if i == 0 || c.Tokens[i].Kind != Number || c.Tokens[i-1].Kind != Number {
		return false
	}
	given, converted := c.Tokens[i-1], c.Tokens[i]
	from, to := given.amounts[0].unit.dimension, converted.amounts[len(converted.amounts)-1].unit.dimension
	if to < distance || from == to {
		return false
	}
	between := c.Text[min(given.Offset+len(given.Text), converted.Offset):converted.Offset]
	return len(between) <= 20 && strings.HasSuffix(strings.TrimSuffix(between, "US"), "(")
}
