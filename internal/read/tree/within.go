package tree

import (
	"path/filepath"
	"strings"
)

// LeavesRoot reports whether a clean path with forward slashes, taken from a root, names something outside it.
func LeavesRoot(path string) bool {
	return path == ".." || strings.HasPrefix(path, "../") || filepath.IsAbs(path)
}

// Within reports whether path is dir or lies under it. Both are clean, have forward slashes and start at the same root,
// which is ".". It compares the names alone; fspath.Under is for the operating system's paths.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return dir == "." && !LeavesRoot(path) || ok && (rest == "" || rest[0] == '/')
}
