//go:build unix && !linux && !darwin

package atomicfile

import "os"

// keepAttributes is not written for the systems that assay is not released for.
func keepAttributes(_, _ *os.File) error { return nil }
