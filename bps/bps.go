// Package bps does arithmetic in basis points on int64, with the same result on every machine.
//
// A rate is a count of basis points: 150 is 1.5%. Every division rounds down, towards negative
// infinity. Products are held in 128 bits, so a function fails only if its result does not fit.
// On an error the result is 0.
//
//assay:deterministic
package bps

import "math/bits"

// Whole is 100% in basis points.
const Whole = 10_000

// An Error says why a calculation has no result.
type Error string

func (e Error) Error() string { return "bps: " + string(e) }

const (
	// ErrDivisionByZero means that a divisor is zero.
	ErrDivisionByZero Error = "division by zero"
	// ErrOverflow means that a result, positive or negative, does not fit in an int64.
	ErrOverflow Error = "overflow"
	// ErrUnderflow means that more than the [Whole] is taken away, or that a count of epochs is negative.
	ErrUnderflow Error = "underflow"
)

// Mul returns the share of value at rate: value × rate / [Whole].
func Mul(value, rate int64) (int64, error) { return mulDiv(value, rate, Whole) }

// Div returns the amount of which value is the share at rate: value × [Whole] / rate.
func Div(value, rate int64) (int64, error) { return mulDiv(value, Whole, rate) }

// Apply returns what is left of value once rate is taken from it: value × ([Whole] − rate) / [Whole].
// It is the remainder that is rounded down, so the result can be one less than value minus its [Mul].
// A negative rate adds to value.
func Apply(value, rate int64) (int64, error) {
	if rate > Whole {
		return 0, ErrUnderflow
	}
	// The difference can pass the largest int64, but never the largest uint64.
	return floor(value < 0, magnitude(value), Whole-uint64(rate), Whole)
}

// Decay returns value after one [Apply] of rate for each epoch, rounding down each time.
// It stops early once value no longer changes, so any count of epochs is quick.
func Decay(value, rate, epochs int64) (int64, error) {
	if epochs < 0 || rate > Whole {
		return 0, ErrUnderflow
	}
	for range epochs {
		next, err := Apply(value, rate)
		if err != nil || next == value {
			return next, err
		}
		value = next
	}
	return value, nil
}

// SafeMul returns a × b.
func SafeMul(a, b int64) (int64, error) { return mulDiv(a, b, 1) }

// SafeDiv returns a / b rounded down, where Go's operator rounds towards zero.
func SafeDiv(a, b int64) (int64, error) { return mulDiv(a, 1, b) }

func mulDiv(a, b, divisor int64) (int64, error) {
	if divisor == 0 {
		return 0, ErrDivisionByZero
	}
	return floor(a^b^divisor < 0, magnitude(a), magnitude(b), magnitude(divisor))
}

// floor returns a × b / divisor with the given sign, rounded down.
func floor(negative bool, a, b, divisor uint64) (int64, error) {
	const limit = 1 << 63
	high, low := bits.Mul64(a, b)
	if high >= divisor {
		return 0, ErrOverflow
	}
	quotient, remainder := bits.Div64(high, low, divisor)
	switch {
	case quotient == limit && negative && remainder == 0:
		return -limit, nil
	case quotient >= limit:
		return 0, ErrOverflow
	case !negative:
		return int64(quotient), nil
	case remainder == 0:
		return -int64(quotient), nil
	}
	return -int64(quotient) - 1, nil
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}
