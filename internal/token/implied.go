package token

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A Standing is how far a text goes towards a token that it does not state.
type Standing int

// The standings.
const (
	Unstated  Standing = iota
	Derivable          // a reader might work it out
	Implied            // it follows from what the text states
)

// Standing is for a token that Find does not find. A weak number can be derived
// unless the passage that its claim speaks of gives another.
func (t *Text) Standing(tok Token, passage func() span.Span) (standing Standing) {
	switch v := t.views()[0]; tok.Kind {
	case Date:
		for _, d := range tok.days {
			standing = max(standing, v.dateStanding(d))
		}
		if tok.Weak {
			standing = max(standing, Derivable)
		}
	case Number:
		if standing = v.numberStanding(tok.amounts[0]); tok.Weak && !v.holdsRival(passage(), tok.amounts[0]) {
			standing = Derivable
		}
	default:
	}
	return standing
}

// timeCues are the words of a text that give a time relative to another.
type timeCues struct {
	relativeDay bool
	yearOffsets []float64
}

// dateStanding reads dates the way news is written: "on Tuesday" and "in
// June" lean on a date that stands elsewhere in the text.
func (v *view) dateStanding(want day) Standing {
	best := Unstated
	var when time.Time
	if want.year > 0 && want.day > 0 {
		when = time.Date(want.year, time.Month(want.month), want.day, 0, 0, 0, 0, time.UTC)
	}
	weekday := !when.IsZero() && v.holds(strings.ToLower(when.Weekday().String()))
	yearless, dated, nearYear := false, false, false
	for _, held := range v.days() {
		yearless = yearless || held.year == 0 && held.month == want.month && (want.day == 0 || held.day == want.day)
		if held.year > 0 && held.month != want.month {
			// The month meant is the one within half a year of the dateline.
			nearYear = nearYear || abs(12*(held.year-want.year)+held.month-want.month) <= 6
		}
		if held.day == 0 || want.day == 0 {
			continue
		}
		dated = dated || held.year > 0
		switch apart := abs(daysBetween(want, held)); {
		case apart < 7 && weekday:
			return Implied
		case apart <= 7 && v.cues().relativeDay:
			best = Derivable
		}
	}
	switch {
	case yearless && nearYear:
		return Implied
	case yearless, weekday && !dated:
		return Derivable
	}
	return best
}

// daysBetween takes a missing year to be the other date's.
func daysBetween(a, b day) int {
	if a.year == 0 || b.year == 0 {
		a.year, b.year = 2000, 2000
	}
	ordinal := func(d day) int {
		return int(time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC).Unix() / 86400)
	}
	return ordinal(b) - ordinal(a)
}

func abs(n int) int { return max(n, -n) }

func (v *view) holds(letters string) bool { return len(v.findPhrase(letters)) > 0 }

func (v *view) holdsRelativeDay() bool {
	for i := range v.words {
		switch v.word(i) {
		case "today", "tonight", "yesterday", "tomorrow", "weekend":
			return true
		case "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday":
			// Before a date, a weekday is only a part of it.
			if monthNamed(v.word(i+1)) == 0 && !v.numeral(i+1) {
				return true
			}
		}
	}
	return false
}

// numberStanding tells whether a missing number can be worked out: a year from
// "last year", an age from two years, a rounded figure from an exact one.
func (v *view) numberStanding(want amount) Standing {
	var years []float64
	for _, held := range v.amounts() {
		if held.year() {
			years = append(years, held.value)
		} else if want.looselyHeldBy(&held) {
			return Derivable
		}
	}
	slices.Sort(years)
	years = slices.Compact(years)
	holdsYear := func(year float64) bool { _, ok := slices.BinarySearch(years, year); return ok }
	switch {
	case want.year():
		for _, offset := range v.cues().yearOffsets {
			if holdsYear(want.value - offset) {
				return Derivable
			}
		}
	case want.age || want.unit == unit{months, 12}:
		for _, year := range years {
			if holdsYear(year+want.value) || holdsYear(year+want.value+1) {
				return Derivable
			}
		}
	}
	return Unstated
}

func (a *amount) year() bool {
	return len(a.digits) == 4 && a.value >= 1000 && a.value < 2200 && a.unit.dimension == unitless
}

// looselyHeldBy reports whether held is a, rounded, or on the side of a that its hedge names.
func (a *amount) looselyHeldBy(held *amount) bool {
	if a.verbatim || a.minus != held.minus || a.unit.dimension != held.unit.dimension {
		return false
	}
	value := held.value * held.unit.factor / a.unit.factor
	switch off := value - a.value; a.hedge {
	case roughly:
		return math.Abs(off) <= 2*hedgeMargin*a.value
	case atLeast:
		return off > 0 && off < a.value
	case atMost:
		return off < 0 && -off < a.value/2
	default:
		return a.unit.dimension >= percentage && math.Abs(off) <= min(a.step/2, a.value*hedgeMargin/2)
	}
}

// yearOffsets gives -1 for "last year", +3 for "three years later" and so on.
func (v *view) yearOffsets() []float64 {
	var offsets []float64
	for i := range v.words {
		switch word := v.word(i); word {
		case "year", "season", "spring", "summer", "fall", "autumn", "winter":
		default:
			if monthNamed(word) == 0 {
				continue
			}
		}
		switch v.word(i - 1) {
		case "last", "previous", "past":
			offsets = append(offsets, -1)
		case "next", "following", "coming":
			offsets = append(offsets, 1)
		case "a":
			offsets = append(offsets, directionOf(v.word(i+1)))
		}
	}
	for _, held := range v.amounts() {
		if held.unit.dimension == months {
			offsets = append(offsets, directionOf(v.word(held.end))*math.Round(held.value*held.unit.factor/12))
		}
	}
	slices.Sort(offsets)
	return slices.Compact(offsets)
}

func directionOf(word string) float64 {
	switch word {
	case "ago", "earlier", "before", "prior":
		return -1
	case "later", "after", "on":
		return 1
	}
	return 0
}

// maxCounted is the largest number that a writer gets by counting a source's list.
const maxCounted = 12

// counted reports whether the writer may have counted what the source only lists.
func (a *amount) counted() bool {
	return (a.digits == "" || a.ordinal) && a.value <= maxCounted && (a.unit.dimension == unitless || a.value <= 2)
}

// holdsRival reports whether a passage gives some other count, or some other
// year, which makes a missing one a wrong one.
func (v *view) holdsRival(passage span.Span, want amount) bool {
	return slices.ContainsFunc(v.amounts(), func(held amount) bool {
		if at := v.span(held.first, held.end).Start; at < passage.Start || at >= passage.End {
			return false
		}
		if want.year() || held.year() {
			return want.year() == held.year()
		}
		pronoun := held.value == 1 && held.digits == ""
		inDate := monthNamed(v.word(held.first-1)) > 0 || monthNamed(v.word(held.end)) > 0
		return held.unit.dimension == want.unit.dimension && !pronoun && !inDate
	})
}
