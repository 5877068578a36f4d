package research

import (
	"fmt"
	"strings"
)

// Tenths is a score, in tenths of a point.
type Tenths int

func (t Tenths) String() string {
	if t < 0 {
		return "-" + (-t).String()
	}
	return fmt.Sprintf("%d.%d", t/10, t%10)
}

// MarshalJSON writes a number with one decimal.
func (t Tenths) MarshalJSON() ([]byte, error) { return []byte(t.String()), nil }

// tenthsOf rounds n ÷ d points to the nearest tenth, halves up, and no lower than 0.
func tenthsOf(n, d int64) Tenths { return Tenths((20*max(n, 0) + d) / (2 * d)) }

// Points is a part of a score in millionths, since one claim in thousands is worth far less than a tenth.
type Points int64

const onePoint Points = 1_000_000

// pointsOf is n ÷ d points.
func pointsOf(n, d int) Points { return onePoint * Points(n) / Points(d) }

// String keeps two decimals, and more only for what would read as nothing.
func (p Points) String() string {
	switch {
	case p < 0:
		return "-" + (-p).String()
	case p > 0 && p < onePoint/100:
		return strings.TrimRight(fmt.Sprintf("0.%06d", int64(p)), "0")
	}
	hundredths := int64(p+onePoint/200) / int64(onePoint/100)
	return fmt.Sprintf("%d.%02d", hundredths/100, hundredths%100)
}

// MarshalJSON writes the number in full.
func (p Points) MarshalJSON() ([]byte, error) {
	sign, size := "", int64(p)
	if p < 0 {
		sign, size = "-", -size
	}
	text := fmt.Sprintf("%s%d.%06d", sign, size/int64(onePoint), size%int64(onePoint))
	return []byte(strings.TrimSuffix(strings.TrimRight(text, "0"), ".")), nil
}

// bestThin is the highest score that is not solid.
const bestThin Tenths = 699

// bandOf names the band of an exact score.
func bandOf(score Tenths) string {
	switch {
	case score >= 850:
		return "strong"
	case score > bestThin:
		return "solid"
	case score >= 500:
		return "thin"
	}
	return "weak"
}
