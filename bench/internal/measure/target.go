package measure

import (
	"fmt"
	"math"
)

// Ratio is a over b, or NaN if b is zero, which AtMost and AtLeast show as not measured.
func Ratio[T ~int | ~int64](a, b T) float64 {
	if b == 0 {
		return math.NaN()
	}
	return float64(a) / float64(b)
}

// AtMost words a figure beside its upper limit. The unit follows each number directly.
func AtMost(name string, figure, limit float64, unit string) string {
	return verdict(name, figure, "at most", limit, unit, figure <= limit)
}

// AtLeast words a figure beside its lower limit.
func AtLeast(name string, figure, limit float64, unit string) string {
	return verdict(name, figure, "at least", limit, unit, figure >= limit)
}

func verdict(name string, figure float64, bound string, limit float64, unit string, met bool) string {
	if math.IsNaN(figure) {
		return name + ": not measured"
	}
	outcome := "MISSED"
	if met {
		outcome = "met"
	}
	return fmt.Sprintf("%s: %g%s (target: %s %g%s) %s", name, math.Round(figure*100)/100, unit, bound, limit, unit, outcome)
}
