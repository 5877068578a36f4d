package token

import (
	"math"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A hedge is how a claim loosens its number.
type hedge uint8

const (
	exactly hedge = iota
	roughly
	atLeast
	atMost
)

// hedgeMargin is how far "about" or "over" reaches, as a share of the number.
const hedgeMargin = 0.1

// hedgeBefore reads the words that loosen the number at word i.
func (v *view) hedgeBefore(i int) hedge {
	if gap := strings.TrimRight(v.gap(i), " $€£"+unknown); strings.HasSuffix(gap, "~") || strings.HasSuffix(gap, "≈") {
		return roughly
	}
	if strings.HasPrefix(v.gap(i+1), "+") {
		return atLeast
	}
	if v.word(i-1) == "us" { // about US$5
		i--
	}
	word := v.word(i - 1)
	if word == "than" {
		if word = v.word(i - 2); prose.Negates(v.word(i - 3)) {
			return exactly // a limit, as "at most" is
		}
	}
	switch word {
	case "about", "around", "approximately", "approx", "roughly", "some", "estimated", "circa", "nearly", "almost":
		return roughly
	case "over", "more", "above", "exceeding", "exceeded", "exceeds":
		return atLeast
	case "under", "less", "fewer", "below":
		return atMost
	}
	return exactly
}

func (v *view) findAmounts(claimed []amount) []span.Span {
	var spans []span.Span
	for _, held := range v.amounts() {
		for i := range claimed {
			if claimed[i].heldBy(&held, v.format&listCommas != 0) {
				spans = append(spans, v.amountSpan(held))
				break
			}
		}
	}
	return spans
}

// findRunTogether finds the sha256 of a claim's "SHA-256".
func (v *view) findRunTogether(letters string) []span.Span {
	return v.spans(slices.DeleteFunc(v.findPhrase(letters), func(r wordRange) bool { return !v.joined(r.end - 1) }))
}

// amountSpan gives the place of a in the source, with its signs.
func (v *view) amountSpan(a amount) span.Span {
	start, end := int(v.words[a.first].start), int(v.words[a.end-1].end)
	before := strings.TrimRight(v.gap(a.first), "$€£¥₹")
	if strings.HasSuffix(before, " "+unknown) { // a currency's sign
		before = trimUnknown(before)
	}
	if a.minus {
		before = strings.TrimSuffix(before, "-")
	}
	start -= len(v.gap(a.first)) - len(before)
	if after := v.gap(a.end); a.unit.dimension == percentage && strings.HasPrefix(strings.TrimLeft(after, " "), "%") {
		end += strings.IndexByte(after, '%') + 1
	}
	return v.sourceSpan(start, end)
}

// heldBy reports whether the evidence's amount says what the claim's does. A
// claim without a sign takes either: "fell by 5%" is written -5% in a table.
func (a *amount) heldBy(held *amount, inProgram bool) bool {
	if a.minus && !held.minus {
		return false
	}
	if a.verbatim {
		return a.digits == held.digits
	}
	switch {
	case a.period > 0 && held.year():
		return held.value >= a.value && held.value < a.value+a.period
	case a.unit.dimension == held.unit.dimension:
		ratio := held.unit.factor / a.unit.factor
		return a.admits(held.value*ratio, ratio != 1)
	case a.unit.dimension == unitless:
		return a.admits(held.value, false)
	case held.unit.dimension == unitless:
		return sameValue(a.value, held.value) || a.step >= 1000 && a.admits(held.value, false) || a.storedAs(held.value, inProgram)
	}
	return false
}

// admits reports whether value, in a's unit, is a or is fairly rounded to it.
func (a *amount) admits(value float64, converted bool) bool {
	off := value - a.value
	switch {
	case sameValue(a.value, value):
		return true
	case a.hedge == roughly && math.Abs(off) <= a.value*hedgeMargin/2,
		a.hedge == atLeast && off > 0 && off <= a.value*hedgeMargin,
		a.hedge == atMost && off < 0 && -off <= a.value*hedgeMargin:
		return true
	}
	// "1.2 million" and "8 km" for 5 miles are rounded by their nature, but one
	// digit says too little: 2 million is not 1.5 million.
	if a.step >= 1000 || converted && a.unit.dimension >= dataSize {
		return math.Abs(off) <= min(a.step/2, a.value*hedgeMargin/2)
	}
	return false
}

// storedAs reports whether a bare value is a in the unit that programs keep it in.
func (a *amount) storedAs(value float64, inProgram bool) bool {
	base := a.value * a.unit.factor
	switch a.unit.dimension {
	case duration:
		return sameValue(base*1000, value) && (inProgram || value >= 1000) || inProgram && sameValue(base, value)
	case dataSize:
		return sameValue(base, value)
	case percentage:
		return value < 1 && sameValue(base/100, value)
	default:
		return false
	}
}

// sameValue allows for the error of converting between units, and no more.
func sameValue(a, b float64) bool { return math.Abs(a-b) <= a*5e-16 }
