// Package temp makes temporary files and folders that outlive no later run.
//
// A process that is killed cannot clean up, and the next one must tell its
// leftovers from the files of a process that still works. So the maker of a
// temporary file keeps a lock on it, which the system drops when the maker dies:
// a file that can be locked is abandoned, and anyone may remove it.
package temp

import (
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

// A temporary file is called prefix, then keyLength letters and digits, then suffix.
const (
	prefix    = ".assay-"
	keyLength = 26
	suffix    = ".tmp"
)

// patience is how long one writer waits for another.
const patience = 30 * time.Second

// errHeld means that a live process has the lock.
var errHeld = errors.New("the file is locked")

// IsName reports whether a file's name is that of a temporary file.
func IsName(name string) bool { return hasKey(name, prefix, suffix) }

func hasKey(name, prefix, suffix string) bool {
	key, starts := strings.CutPrefix(name, prefix)
	key, ends := strings.CutSuffix(key, suffix)
	return starts && ends && len(key) == keyLength && strings.Trim(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

// Beside creates the temporary file that is to take the place of target, and gives its name under root.
// A target has only one, so writers of a target take turns, until each closes its file.
func Beside(root *os.Root, target string, perm fs.FileMode) (file *os.File, name string, err error) {
	dir, base := filepath.Split(target)
	sweepOnce(root, filepath.Clean(dir))
	sum := sha256.Sum256([]byte(strings.ToLower(base))) // a file system may not tell cases apart
	name = dir + prefix + base32.StdEncoding.EncodeToString(sum[:])[:keyLength] + suffix
	file, err = create(root, name, perm)
	return file, name, err
}

// create makes and locks a new file, once no live process has one of that name.
func create(root *os.Root, name string, perm fs.FileMode) (*os.File, error) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
		switch {
		case err == nil:
			// Until it is locked, another process may take the file for abandoned.
			if !errors.Is(tryLock(file), errHeld) && stillAt(root, name, file) {
				return file, nil
			}
			_ = file.Close()
		case !errors.Is(err, fs.ErrExist):
			return nil, err
		case !removeAbandoned(root, name, nil):
			time.Sleep(2 * time.Millisecond)
		}
	}
	return nil, fmt.Errorf("another process has been writing it for %v; if none is, delete %s", patience, filepath.Join(root.Name(), name))
}

// Clear removes a temporary file unless its maker still runs.
func Clear(root *os.Root, name string) { removeAbandoned(root, name, nil) }

// removeAbandoned removes a file whose maker is gone, after calling first, if given, under the lock.
func removeAbandoned(root *os.Root, name string, first func()) (removed bool) {
	info, err := root.Lstat(name)
	if err != nil {
		return false
	}
	if info.Mode().IsRegular() {
		file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
		if err == nil {
			defer file.Close()
			if err = tryLock(file); errors.Is(err, errHeld) || !stillAt(root, name, file) {
				return false
			}
		}
		// On a file system without locks, or with another user's file, only its age tells.
		if err != nil && (first != nil || time.Since(info.ModTime()) < patience) {
			return false
		}
	}
	if first != nil {
		first()
	}
	return root.Remove(name) == nil
}

func stillAt(root *os.Root, name string, file *os.File) bool {
	opened, err1 := file.Stat()
	named, err2 := root.Lstat(name)
	return err1 == nil && err2 == nil && os.SameFile(opened, named)
}

var swept sync.Map // folders; listing one for each of its files would take quadratic time

func sweepOnce(root *os.Root, dir string) {
	if _, done := swept.LoadOrStore(filepath.Join(root.Name(), dir), true); done {
		return
	}
	for _, name := range list(root, dir) {
		if IsName(name) {
			Clear(root, filepath.Join(dir, name))
		}
	}
}

func list(root *os.Root, dir string) []string {
	folder, err := root.Open(dir)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(-1) // what cannot be listed cannot be cleared
	return names
}
