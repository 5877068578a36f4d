package accounting

import (
	"cmp"
	"fmt"
	"math/bits"
)

// A Pair is the ratio d:a of discharged obligations to assumptions. Neither is negative.
type Pair [2]int

func (p Pair) String() string { return fmt.Sprintf("%d:%d", p[0], p[1]) }

// Compare orders ratios exactly, and leaves none out:
// 0:5 < 0:3 < 0:0 < 1:9 < 1:1 = 2:2 < 9:1 < 3:0 < 5:0.
func (p Pair) Compare(q Pair) int {
	switch {
	case p[0] == 0 && q[0] == 0:
		return cmp.Compare(q[1], p[1])
	case p[0] == 0 || q[0] == 0 || p[1] == 0 && q[1] == 0:
		return cmp.Compare(p[0], q[0])
	}
	leftHigh, leftLow := bits.Mul64(uint64(p[0]), uint64(q[1]))
	rightHigh, rightLow := bits.Mul64(uint64(q[0]), uint64(p[1]))
	return cmp.Or(cmp.Compare(leftHigh, rightHigh), cmp.Compare(leftLow, rightLow))
}
