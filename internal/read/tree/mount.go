package tree

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/own"
)

// A mount is a folder whose files stand in for those at a path of the tree.
type mount struct {
	at   string
	dir  string // absolute, without links
	root *os.Root
	own  []string // paths under at that stay the tree's own, sorted
}

// Mount shows the files of dir in place of those in the tree's folder at, which
// may be "." and must pass through no link. History, assay's state and the root's
// settings stay the tree's own, as do those of the names in keep, from at, that dir lacks.
// It must be called once, before anything under at is read.
func (t *Tree) Mount(at, dir string, keep ...string) error {
	if info, err := t.root.Lstat(filepath.FromSlash(at)); err != nil || !info.IsDir() || !fs.ValidPath(at) {
		return fmt.Errorf("%s is not a folder of %s", at, t.dir)
	}
	other, err := Open(dir)
	if err != nil {
		return err
	}
	t.mount = &mount{at: at, dir: other.real, root: other.root}
	for _, name := range keep {
		if _, err := other.root.Lstat(filepath.FromSlash(name)); err != nil {
			t.mount.own = append(t.mount.own, join(at, name))
		}
	}
	slices.Sort(t.mount.own)
	return nil
}

// Unlisted gives the ignored files and folders, and the other repositories, that Files passes over.
func (t *Tree) Unlisted() []string {
	all := t.list()
	return slices.DeleteFunc(slices.Concat(all.pruned, all.submodules), func(name string) bool {
		_, tracked := slices.BinarySearch(all.tracked, name)
		return tracked
	})
}

// A location is where a path of the tree is on disk.
type location struct {
	root *os.Root
	dir  string // the root's path, without links
	name string // from there, as the operating system writes it
}

func (t *Tree) locate(path string) location {
	if m := t.mount; m != nil && !m.leaves(path) {
		if path == m.at {
			return location{m.root, m.dir, "."}
		}
		if name, inside := strings.CutPrefix(path, join(m.at, "")); inside {
			return location{m.root, m.dir, filepath.FromSlash(name)}
		}
	}
	return location{t.root, t.real, filepath.FromSlash(path)}
}

// leaves reports whether a path stays the tree's own.
func (m *mount) leaves(path string) bool {
	for above := path; len(m.own) > 0 && above != ""; above = above[:max(0, strings.LastIndexByte(above, '/'))] {
		if _, own := slices.BinarySearch(m.own, above); own {
			return true
		}
	}
	for name := range strings.SplitSeq(strings.TrimPrefix(path, join(m.at, "")), "/") {
		if path != m.at && (isNeverListed(name) || name == own.Folder) {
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
	isOwn := func(entry fs.DirEntry) bool { return t.mount.leaves(join(dir, entry.Name())) }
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
