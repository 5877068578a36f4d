package determinism_test

import (
	"fmt"
	"math"

	"github.com/assay-dev/assay/bps"
	"github.com/assay-dev/assay/determinism"
)

func ExampleCheck() {
	fmt.Println(determinism.Check(func() (int64, error) { return bps.Decay(1000, 150, 2) }))
	// Output: 970 <nil>
}

func ExampleCheck_sharedValue() {
	stock := map[string]int{"bolt": 4}
	_, err := determinism.Check(func() (map[string]int, error) {
		stock["bolt"]--
		return stock, nil
	}, determinism.Label("take"), determinism.Runs(3))
	fmt.Println(err)
	// Output: [take] determinism violation at run 2: run 1 returned {"bolt": 3}; run 2 returned {"bolt": 2}; first difference at ["bolt"]: 3, then 2
}

func ExampleEqual() {
	fmt.Println(determinism.Equal(math.NaN(), math.NaN()), determinism.Equal(0.0, math.Copysign(0, -1)))
	// Output: true false
}
