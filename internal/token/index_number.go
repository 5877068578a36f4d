package token

import (
	"cmp"
	"math"
	"slices"
)

// Figures are the numbers of a Text, sorted so that finding one does not read them all.
type Figures struct {
	text    *Text
	digits  map[string]bool
	written []*amount // the distinct ones, by value
	base    []*amount // by value in the base unit
}

// NewFigures indexes the numbers of a text.
func NewFigures(t *Text) *Figures {
	type identity struct {
		value float64
		unit  unit
		minus bool
	}
	f, seen := &Figures{text: t, digits: map[string]bool{}}, map[identity]bool{}
	amounts := t.views()[0].amounts()
	for i := range amounts {
		a := &amounts[i]
		f.digits[a.digits] = true
		if id := (identity{a.value, a.unit, a.minus}); !math.IsNaN(a.value) && !seen[id] {
			seen[id], f.written = true, append(f.written, a)
		}
	}
	f.base = slices.Clone(f.written)
	slices.SortStableFunc(f.written, func(a, b *amount) int { return cmp.Compare(a.value, b.value) })
	slices.SortStableFunc(f.base, func(a, b *amount) int { return cmp.Compare(a.inBaseUnit(), b.inBaseUnit()) })
	return f
}

func (a *amount) inBaseUnit() float64 { return a.value * a.unit.factor }

// Holds reports whether the text states a number, in any unit or spelling that Find accepts.
func (f *Figures) Holds(tok Token) bool {
	inProgram := f.text.views()[0].format&listCommas != 0
	for _, want := range tok.amounts {
		if want.verbatim {
			if f.digits[want.digits] {
				return true
			}
			continue
		}
		holds := func(held *amount) bool { return want.heldBy(held, inProgram) }
		base := want.inBaseUnit()
		for _, value := range []float64{want.value, base, base * 1000, base / 100} {
			if slices.ContainsFunc(around(f.written, value, func(a *amount) float64 { return a.value }), holds) {
				return true
			}
		}
		if slices.ContainsFunc(around(f.base, base, (*amount).inBaseUnit), holds) {
			return true
		}
	}
	return false
}

// around gives the amounts next to a value: if any is close enough to it, one of these is.
func around(sorted []*amount, value float64, of func(*amount) float64) []*amount {
	const reach = 24
	i, _ := slices.BinarySearchFunc(sorted, value, func(a *amount, value float64) int { return cmp.Compare(of(a), value) })
	return sorted[max(0, i-reach):min(len(sorted), i+reach)]
}
