package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// How far the heap may grow past what is live, in per cent.
const (
	gcPercent     = 300 // most runs are short, and keep most of what they allocate
	leanGCPercent = 25  // once most of heapBudget is live, and for a large log or a report of manyFindings

	heapBudget   = 256 << 20 // bytes; collecting harder before this is reached would only cost time
	manyFindings = 50_000
)

// collector has the two limits on the per cent, of which the lower holds.
var collector = struct {
	sync.Mutex
	asked, affordable int
}{asked: gcPercent, affordable: gcPercent}

// setGCPercent only ever lowers it.
func setGCPercent(percent int) { tuneGC(func() { collector.asked = min(collector.asked, percent) }) }

// tuneGC leaves a choice of the user's alone.
func tuneGC(change func()) {
	collector.Lock()
	defer collector.Unlock()
	if change(); os.Getenv("GOGC") == "" {
		debug.SetGCPercent(min(collector.asked, collector.affordable))
	}
}

// watchHeap looks at the heap after each collection, and keeps it within heapBudget if it can.
func watchHeap() {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		spare := int(100*heapBudget/max(1<<20, live[0].Value.Uint64())) - 100
		tuneGC(func() { collector.affordable = max(spare, leanGCPercent) })
		watchHeap()
	}, struct{}{})
}
