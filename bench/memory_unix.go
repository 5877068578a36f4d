//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMemory is never below this process's own peak on Linux, where a child
// inherits the count, so a benchmark must not hold its data in memory.
func peakMemory(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	peak := int64(usage.Maxrss) //nolint:unconvert // int32 on some systems
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
