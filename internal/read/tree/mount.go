package tree

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A mount is a folder whose files stand in for those at a path of the tree.
type mount struct {
	at   string
	dir  string // absolute, without links
	root *os.Root
}

// Mount shows the files of dir in place of those in the tree's folder at, which
// may be "." and must pass through no link. History, assay's state and the root's
// settings stay the tree's own. It must be called before anything is read, and once.
func (t *Tree) Mount(at, dir string) error {
	if info, err := t.root.Lstat(filepath.FromSlash(at)); err != nil || !info.IsDir() || !fs.ValidPath(at) {
		return fmt.Errorf("%s is not a folder of %s", at, t.dir)
	}
	other, err := Open(dir)
	if err != nil {
		return err
	}
	t.mount = &mount{at, other.real, other.root}
	return nil
}

// A location is where a path of the tree is on disk.
type location struct {
	root *os.Root
	dir  string // the root's path, without links
	name string // from there, as the operating system writes it
}

func (t *Tree) locate(path string) location {
	if m := t.mount; m != nil && !isNeverMounted(path, m.at) {
		if path == m.at {
			return location{m.root, m.dir, "."}
		}
		if name, inside := strings.CutPrefix(path, join(m.at, "")); inside {
			return location{m.root, m.dir, filepath.FromSlash(name)}
		}
	}
	return location{t.root, t.real, filepath.FromSlash(path)}
}

func isNeverMounted(path, at string) bool {
	for name := range strings.SplitSeq(strings.TrimPrefix(path, join(at, "")), "/") {
		if path != at && (isNeverListed(name) || name == stateFolder) {
			return true
		}
	}
	return path == settingsFile
}

func (t *Tree) openFile(path string, flag int, perm fs.FileMode) (*os.File, error) {
	at := t.locate(path)
	return at.root.OpenFile(at.name, flag, perm)
}

// withUnmounted gives a mounted folder the tree's own entries for the names that are never mounted.
func (t *Tree) withUnmounted(dir string, entries []fs.DirEntry) []fs.DirEntry {
	isOwn := func(entry fs.DirEntry) bool { return isNeverMounted(join(dir, entry.Name()), t.mount.at) }
	entries = slices.DeleteFunc(entries, isOwn)
	own, _ := fs.ReadDir(t.root.FS(), dir) // the folder may be only in the mount
	for _, entry := range own {
		if isOwn(entry) {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries
}
