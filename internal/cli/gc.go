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
	gcPercent      = 300 // most runs are short, and keep most of what they allocate
	largeGCPercent = 60  // once largeHeap bytes are live
	leanGCPercent  = 25  // once hugeHeap bytes are, and for a large log or a report of manyFindings

	largeHeap    = 48 << 20
	hugeHeap     = 160 << 20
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

// watchHeap looks at the heap after each collection, until it is huge.
func watchHeap() {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		switch size := live[0].Value.Uint64(); {
		case size >= hugeHeap:
			setGCPercent(leanGCPercent)
			return
		case size >= largeHeap:
			setGCPercent(largeGCPercent)
		}
		watchHeap()
	}, struct{}{})
}
