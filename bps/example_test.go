package bps_test

import (
	"errors"
	"fmt"

	"github.com/assay-dev/assay/bps"
)

func Example() {
	fmt.Println(bps.Mul(1000, 500))   // 5% of 1000
	fmt.Println(bps.Div(5000, 2500))  // 5000 is 25% of this
	fmt.Println(bps.Apply(1000, 150)) // 1000 less 1.5%
	// Output:
	// 50 <nil>
	// 20000 <nil>
	// 985 <nil>
}

func ExampleDecay() {
	fmt.Println(bps.Decay(1000, 150, 2))
	// Output: 970 <nil>
}

func ExampleSafeDiv() {
	fmt.Println(bps.SafeDiv(-7, 2))
	// Output: -4 <nil>
}

func ExampleError() {
	_, err := bps.SafeMul(1<<62, 2)
	fmt.Println(err, errors.Is(err, bps.ErrOverflow))
	// Output: bps: overflow true
}
