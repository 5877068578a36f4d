package determinism_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/assay-dev/assay/determinism"
)

type link struct {
	next  *link
	value int
}

func ring(values ...int) *link {
	links := make([]link, len(values))
	for i, value := range values {
		links[i] = link{&links[(i+1)%len(links)], value}
	}
	return &links[0]
}

type hidden struct {
	_ int
	v any
}

type embedsError struct {
	error
	n int
}

// Each maker's values equal one another, and no other maker's.
func makers() []func() any {
	type counts = map[string]int
	all := []func() any{
		func() any { return big.NewInt(1) },
		func() any { return big.NewInt(2) },
		func() any { return *big.NewInt(2) },
		func() any { return big.NewRat(1, 2) },
		func() any { return big.NewFloat(0.5) },
		func() any { return big.NewFloat(0.25) },
		func() any { return []*big.Int{big.NewInt(1), big.NewInt(2)} },
		func() any { return errors.New("x") },
		func() any { return errors.New("y") },
		func() any { return fmt.Errorf("%w", errors.New("x")) },
		func() any { return time.FixedZone("", 60) },
		func() any { return time.FixedZone("", 120) },
		func() any { return make(chan int) },
		func() any { return func() {} },
		func() any { return ring(1, 2) },
		func() any { return ring(1, 2, 3) },
		func() any { m := map[int]any{}; m[0] = m; return m },
		func() any { s := []any{nil}; s[0] = s; return s },
		func() any { return map[float64]int{math.NaN(): 1, math.NaN(): 2} },
		func() any { return map[*int]counts{new(1): {"a": 1}, new(1): {"a": 2}, new(1): {"a": 3}} },
		func() any { return map[*int]counts{new(1): {"a": 1}, new(1): {"a": 2}, new(1): {"a": 2}} },
		func() any { var m sync.Map; m.Store(1, 2); m.Store(3, 4); return &m },
		func() any { return new(sync.Map) },
	}
	for _, v := range []any{
		nil, (*int)(nil), (func())(nil), true, false, 1, 2, uint(1), "1", "", 1i, 0.0, math.Copysign(0, -1), math.NaN(),
		[]int(nil), []int{}, []int{1, 2}, []int{1, 2, 3}, []int{1, 3}, [2]int{1, 2}, []byte("a"), []byte("b"), []byte{}, []byte(nil),
		counts(nil), counts{}, counts{"a": 1}, counts{"a": 2}, counts{"b": 1}, counts{"a": 1, "b": 2},
		map[any]int{1: 1}, map[any]int{int8(1): 1}, embedsError{n: 1}, embedsError{n: 2}, time.Second,
		time.Unix(1, 0).UTC(), time.Unix(1, 1).UTC(), time.Unix(1, 0).In(time.FixedZone("", 3600)),
		reflect.TypeFor[int](), reflect.TypeFor[link](),
	} {
		all = append(all, func() any { return v })
	}
	return all
}

func TestEqual(t *testing.T) {
	for i, a := range makers() {
		for j, b := range makers() {
			if determinism.Equal(a(), b()) != (i == j) || determinism.Equal(hidden{v: a()}, hidden{v: b()}) != (i == j) {
				t.Errorf("makers %d (%T) and %d (%T): want %t", i, a(), j, b(), i == j)
			}
		}
	}
}

func TestEqualIgnoresRepresentation(t *testing.T) {
	now := time.Now()
	for i, c := range [][2]any{
		{new(big.Int), new(big.Int).Sub(big.NewInt(5), big.NewInt(5))},
		{big.NewFloat(0.5), big.NewFloat(0.5).SetPrec(200)},
		{now, now.Round(0)},
		{ring(1), ring(1, 1)},
		{math.NaN(), -math.NaN()},
	} {
		if !determinism.Equal(c[0], c[1]) {
			t.Errorf("pair %d differs", i)
		}
	}
}
