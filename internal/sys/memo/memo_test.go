package memo

import (
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"testing"
)

func TestMapComputesEachKeyOnce(t *testing.T) {
	var (
		m     Map[int, int]
		calls atomic.Int32
		all   sync.WaitGroup
	)
	for i := range 100 {
		all.Go(func() {
			got, err := m.Get(i%5, func() (int, error) { calls.Add(1); return i % 5, io.EOF })
			if got != i%5 || !errors.Is(err, io.EOF) {
				t.Errorf("key %d gave %d, %v", i%5, got, err)
			}
		})
	}
	all.Wait()
	if calls.Load() != 5 {
		t.Errorf("%d computations for 5 keys", calls.Load())
	}
}
