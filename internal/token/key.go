package token

// A Key is a token that a claim rests on, with what its wording says about how surely the evidence must hold it.
type Key struct {
	Token
	Bold   bool
	Counts string // the word after a number, in lower case
	Need   Need
}

// A Need says what it means when the evidence lacks a key.
type Need int

// The needs, from the mildest.
const (
	Optional Need = iota // nothing: it is a label of the writer's own, or is said to be absent
	Expected             // the claim is not backed, though a sound writer may have derived or reworded it
	Required             // the claim is almost surely unbacked
)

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

// StopWord reports whether a lower-case word says nothing by itself.
func StopWord(word string) bool { return stopWord(word) }
