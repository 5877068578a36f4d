package interrupt

import "os"

// MkdirTemp makes a temporary folder, which is removed if a signal ends the process.
func MkdirTemp(pattern string) (string, error) {
	dir, err := os.MkdirTemp("", pattern)
	Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir, err
}
