//go:build !unix

package measure

import "os"

func peakMemory(*os.ProcessState) int64 { return 0 }
