package token

import (
	"math"
	"slices"
)

// A Quantity is a number as a program keeps it.
type Quantity struct {
	Value float64
	units []unit // the ways to read its unit; none if it has no unit, or does not say
}

// In gives the quantity the unit that a lower-case word names, and reports whether it names a unit of time or of data.
func (q Quantity) In(word string) (Quantity, bool) {
	q.units = slices.DeleteFunc(unitsNamed(word), func(u unit) bool { return u.dimension != duration && u.dimension != dataSize })
	return q, len(q.units) > 0
}

// IsDuration reports whether the quantity is known to be a length of time.
func (q Quantity) IsDuration() bool { return len(q.units) > 0 && q.units[0].dimension == duration }

// HasUnit reports whether the quantity says what it measures.
func (q Quantity) HasUnit() bool { return len(q.units) > 0 }

// IsPlainNumber reports whether a program could hold the token as a literal: it is no version, id or date.
func (tok Token) IsPlainNumber() bool {
	return tok.Kind == Number && len(tok.amounts) > 0 && !tok.amounts[0].verbatim && !math.IsNaN(tok.amounts[0].value) && !tok.amounts[0].ordinal
}

// HasUnit reports whether a number says what it measures.
func (tok Token) HasUnit() bool {
	return slices.ContainsFunc(tok.amounts, func(a amount) bool { return a.unit.dimension != unitless })
}

// IsDuration reports whether a number may be a length of time.
func (tok Token) IsDuration() bool {
	return slices.ContainsFunc(tok.amounts, func(a amount) bool { return a.unit.dimension == duration })
}

// Measures reports whether a number and a quantity both have a unit, and of one kind.
func (tok Token) Measures(q Quantity) bool {
	return q.HasUnit() && slices.ContainsFunc(tok.amounts, func(a amount) bool { return a.unit.dimension == q.units[0].dimension })
}

// Equals reports whether a quantity is what a number says. One with no unit may be in any that programs use.
func (tok Token) Equals(q Quantity) bool {
	units := q.units
	if !q.HasUnit() {
		units = []unit{{unitless, 1}}
	}
	for _, a := range tok.amounts {
		a.minus = false
		for _, u := range units {
			if a.heldBy(&amount{value: q.Value, unit: u}, true) || a.unit.dimension == unitless && a.value > 0 && sameValue(a.value, q.Value*u.factor) {
				return true
			}
		}
	}
	return false
}
