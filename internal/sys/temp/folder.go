package temp

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/sys/interrupt"
)

// Windows cannot lock a folder, so a file beside it bears the lock.
const (
	folderPrefix = "assay-"
	lockSuffix   = ".lock"
)

// Folder makes a private folder in the system's temporary folder, and gives its path without links.
// It is gone after remove, after a signal that ends the process, or else after a later call of Folder.
func Folder() (dir string, remove func(), err error) {
	parent, err := filepath.EvalSymlinks(os.TempDir())
	if err != nil {
		return "", nil, err
	}
	root, err := os.OpenRoot(parent)
	if err != nil {
		return "", nil, err
	}
	defer root.Close()
	for _, name := range list(root, ".") {
		if hasKey(name, folderPrefix, lockSuffix) {
			removeAbandoned(root, name, func() { removeTree(filepath.Join(parent, strings.TrimSuffix(name, lockSuffix))) })
		}
	}

	defer interrupt.Hold()()
	name := folderPrefix + rand.Text()
	lock, err := create(root, name+lockSuffix, 0o600)
	if err != nil {
		return "", nil, err
	}
	dir = filepath.Join(parent, name)
	remove = interrupt.Cleanup(func() {
		removeTree(dir)
		_ = os.Remove(dir + lockSuffix)
		_ = lock.Close()
	})
	if err := root.Mkdir(name, 0o700); err != nil {
		remove()
		return "", nil, err
	}
	return dir, remove, nil
}

// removeTree also removes folders that a command made read-only, as Go does with its module cache.
func removeTree(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir)
}
