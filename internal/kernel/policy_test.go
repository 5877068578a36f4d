package kernel_test

import (
	"testing"

	"github.com/assay-dev/assay/internal/kernel"
)

func TestDecideEveryAction(t *testing.T) {
	for bits := range 1 << 9 {
		bit := func(n int) bool { return bits>>n&1 == 1 }
		a := kernel.Action{OutOfBounds: bit(0), Tampered: bit(1), Irreversible: bit(2), SpendsMoney: bit(3), UsesCredentials: bit(4),
			ChangesState: bit(5), EditsHarness: bit(6), Structural: bit(7), InBatch: bit(8)}
		ruling := kernel.Decide(a)
		harmless := a == kernel.Action{InBatch: a.InBatch}
		if kernel.MayProceed(ruling, false) != harmless {
			t.Errorf("%+v: ruling %d, but only a harmless action goes ahead unasked", a, ruling)
		}
		barred := a.OutOfBounds || a.Structural && a.InBatch || a.Tampered && a.EditsHarness
		if kernel.MayProceed(ruling, true) == barred {
			t.Errorf("%+v: ruling %d, barred %t", a, ruling, barred)
		}
	}
}
