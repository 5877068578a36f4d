package memory

import "runtime/debug"

// manyRecords is the size from which garbage decides the peak of a run's memory.
const manyRecords = 200_000

// reclaim returns what was just dropped to the system. The collector would wait
// until the heap is several times its live size, and costs a millisecond or so
// here, since the graph holds no pointers.
func reclaim(records uint32) {
	if records >= manyRecords {
		debug.FreeOSMemory()
	}
}
