package fspath

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// spelledAsStored mends the case of a path that exists, on a file system that ignores case, as macOS's does.
// Otherwise one folder would have two names, and neither would seem to hold the other's files.
func spelledAsStored(path string) string {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if dir == path || runtime.GOOS == "windows" { // where EvalSymlinks has done it
		return path
	}
	dir = spelledAsStored(dir)
	path = filepath.Join(dir, name)
	other := strings.ToUpper(name)
	if other == name {
		other = strings.ToLower(name)
	}
	// Listing a folder costs more than seeing that it tells cases apart.
	if other == name || !Exists(filepath.Join(dir, other)) {
		return path
	}
	folder, err := os.Open(dir)
	if err != nil {
		return path
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(-1) // without the list, the name stays as it was given
	at := slices.IndexFunc(names, func(stored string) bool { return strings.EqualFold(stored, name) })
	if at < 0 || slices.Contains(names, name) || !Exists(path) {
		return path
	}
	return filepath.Join(dir, names[at])
}
