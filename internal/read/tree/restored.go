package tree

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/git"
)

// Restored gives the work tree with some files put back as they were, whether they have been changed or removed since.
// Unlike Overlaid it is a whole Tree, with its listing and history. It lasts as long as t does, and closing it does nothing.
func (t *Tree) Restored(files map[string][]byte) *Tree {
	then := t.withFiles(files)
	_, _ = then.repo.Get(t.openRepo)
	_, _ = then.tracked.Get(t.index)
	return then
}

func (t *Tree) withFiles(files map[string][]byte) *Tree {
	then := &Tree{dir: t.dir, real: t.real, root: t.root, mount: t.mount}
	then.restored = &restored{disk: disk{t}, files: files, folders: map[string]map[string]git.Kind{}}
	for name := range files {
		for kind := git.File; fs.ValidPath(name) && name != "."; name, kind = path.Dir(name), git.Folder {
			dir := path.Dir(name)
			if then.restored.folders[dir] == nil {
				then.restored.folders[dir] = map[string]git.Kind{}
			}
			then.restored.folders[dir][path.Base(name)] = kind
		}
	}
	return then
}

// restored is the disk as a volume, under the files that were put back.
type restored struct {
	disk
	alone   bool // the disk shows nothing
	files   map[string][]byte
	folders map[string]map[string]git.Kind // that hold those files, or folders on the way to them
}

// bytesOf serves a nil volume too, which has put nothing back.
func (r *restored) bytesOf(name string) (raw []byte, ok bool) {
	if r != nil {
		raw, ok = r.files[name]
	}
	return raw, ok
}

func (r *restored) child(folder node, name string) (node, error) {
	kind, ok := r.folders[folder.path][name]
	switch {
	case ok:
		return node{path: join(folder.path, name), mode: storedEntry{git.Entry{Kind: kind}}.Type()}, nil
	case !r.isOnDisk(folder.path):
		return node{}, errMissing
	}
	return r.disk.child(folder, name)
}

// isOnDisk is false for a folder that has gone, or whose place a link has taken, which must not be followed unawares.
func (r *restored) isOnDisk(dir string) bool {
	if r.alone || r.folders[dir] == nil {
		return !r.alone // it was found there
	}
	found, err := r.resolve(r.disk, dir)
	return err == nil && found.path == dir && found.mode.IsDir()
}

func (r *restored) childNames(folder node) (names []string) {
	entries, _ := r.readDir(folder.path)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (r *restored) readDir(dir string) (entries []fs.DirEntry, err error) {
	if r.isOnDisk(dir) {
		entries, err = r.disk.readDir(dir)
	}
	back := r.folders[dir]
	if back == nil {
		return entries, err
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { _, ok := back[e.Name()]; return ok })
	for name, kind := range back {
		entries = append(entries, storedEntry{git.Entry{Name: name, Kind: kind}})
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}
