package bps_test

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/assay-dev/assay/bps"
)

func TestDecay(t *testing.T) {
	for _, c := range []struct {
		value, rate, epochs, want int64
		err                       error
	}{
		{1000, 150, 0, 1000, nil},
		{1000, 150, 2, 970, nil},
		{1000, 150, 4, 940, nil},
		{1000, bps.Whole, 1, 0, nil},
		{1000, 0, math.MaxInt64, 1000, nil},
		{math.MaxInt64, 1, math.MaxInt64, 0, nil},
		{-1000, 5000, math.MaxInt64, -1, nil},
		{bps.Whole, -1, math.MaxInt64, 0, bps.ErrOverflow},
		{1000, 150, -1, 0, bps.ErrUnderflow},
		{1000, bps.Whole + 1, 0, 0, bps.ErrUnderflow},
	} {
		if got, err := bps.Decay(c.value, c.rate, c.epochs); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%+v: got %d, %v", c, got, err)
		}
	}
}

// exact is a × b / divisor, rounded down.
func exact(a, b, divisor *big.Int) (int64, error) {
	if divisor.Sign() == 0 {
		return 0, bps.ErrDivisionByZero
	}
	ratio := new(big.Rat).SetFrac(new(big.Int).Mul(a, b), divisor)
	floor := new(big.Int).Div(ratio.Num(), ratio.Denom())
	if !floor.IsInt64() {
		return 0, bps.ErrOverflow
	}
	return floor.Int64(), nil
}

func TestAgreesWithBigNumbers(t *testing.T) {
	whole, one := big.NewInt(bps.Whole), big.NewInt(1)
	operations := []struct {
		name string
		got  func(a, b int64) (int64, error)
		want func(a, b *big.Int) (int64, error)
	}{
		{"Mul", bps.Mul, func(a, b *big.Int) (int64, error) { return exact(a, b, whole) }},
		{"Div", bps.Div, func(a, b *big.Int) (int64, error) { return exact(a, whole, b) }},
		{"SafeMul", bps.SafeMul, func(a, b *big.Int) (int64, error) { return exact(a, b, one) }},
		{"SafeDiv", bps.SafeDiv, func(a, b *big.Int) (int64, error) { return exact(a, one, b) }},
		{"Apply", bps.Apply, func(a, b *big.Int) (int64, error) {
			if b.Cmp(whole) > 0 {
				return 0, bps.ErrUnderflow
			}
			return exact(a, new(big.Int).Sub(whole, b), whole)
		}},
	}
	values := []int64{math.MinInt64}
	// The last, times 1.0001, falls just past the range.
	for _, n := range []int64{0, 1, 2, 9999, 10_000, 10_001, 1 << 62, math.MaxInt64, 9222449791875588250} {
		values = append(values, n, -n)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		values = append(values, int64(random.Uint64())>>random.IntN(64))
	}
	for _, op := range operations {
		for _, a := range values {
			for _, b := range values {
				want, wantErr := op.want(big.NewInt(a), big.NewInt(b))
				if got, err := op.got(a, b); got != want || !errors.Is(err, wantErr) {
					t.Fatalf("%s(%d, %d) = %d, %v; want %d, %v", op.name, a, b, got, err, want, wantErr)
				}
			}
		}
	}
}
