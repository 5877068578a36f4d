package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// How far the heap may grow past what is live, in per cent.
const (
	gcPercent     = 300 // most runs are short, and keep most of what they allocate
	leanGCPercent = 25  // once most of heapBudget is live, and for a large log or a report of manyFindings

	heapBudget   = 256 << 20 // bytes; collecting harder before this is reached would only cost time
	manyFindings = 50_000
)

var lowestGCPercent atomic.Int64

// setGCPercent only ever lowers it, and leaves a choice of the user's alone.
func setGCPercent(percent int) {
	if lowest := lowestGCPercent.Load(); os.Getenv("GOGC") == "" && (lowest == 0 || int64(percent) < lowest) {
		lowestGCPercent.Store(int64(percent))
		debug.SetGCPercent(percent)
	}
}

// watchHeap looks at the heap after each collection, and keeps it within heapBudget for as long as it can.
func watchHeap() {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		percent := int(min(100*heapBudget/max(1, live[0].Value.Uint64()), 100+gcPercent)) - 100
		if setGCPercent(max(percent, leanGCPercent)); percent > leanGCPercent {
			watchHeap()
		}
	}, struct{}{})
}
