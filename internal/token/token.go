// Package token picks the key tokens of a claim and finds them in evidence.
//
// Claim and evidence pass through the same steps: markup and typography are
// folded away, what is left is cut into words, and numbers and dates are read
// from the words. Every offset that leaves the package refers to the text as
// the caller gave it.
package token

import (
	"fmt"
)

// Kind says what sort of key token a Token is.
type Kind int

// Literal is a backticked span or an identifier. Extract leaves it out, and a Claim has it apart.
const (
	Number Kind = iota + 1
	Date
	Name
	Quotation
	Literal
)

func (k Kind) String() string {
	switch k {
	case Number:
		return "number"
	case Date:
		return "date"
	case Name:
		return "name"
	case Quotation:
		return "quotation"
	case Literal:
		return "literal"
	}
	return fmt.Sprintf("kind(%d)", int(k))
}

// MarshalText writes the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// A Token is a part of a claim that its evidence should repeat.
type Token struct {
	Kind   Kind
	Text   string // as written; a quotation without its marks
	Offset int    // of Text in the claim, in bytes
	// Weak marks what sound evidence often only implies or shortens: a small
	// count in words ("two children"), a month on its own, a quoted title, the
	// year in "the 2017 film".
	Weak bool

	amounts  []amount // the ways to read a Number
	labelled string   // the letters of a Number with the name before it, as in SHA-256
	days     []day    // the ways to read a Date
}

// Hedged reports whether a number is loosened, as by "about" or "over".
func (tok Token) Hedged() bool { return len(tok.amounts) > 0 && tok.amounts[0].hedge != exactly }

// Count gives the value of a whole number that has no unit.
func (tok Token) Count() (int, bool) {
	if len(tok.amounts) == 0 {
		return 0, false
	}
	a := tok.amounts[0]
	if a.verbatim || a.unit.dimension != unitless || a.value > 1e9 || a.value != float64(int(a.value)) {
		return 0, false
	}
	return int(a.value), true
}
