package tree

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// leftOut gives what a sparse checkout keeps off the disk, by folder and sorted by name.
// A checkout that is not sparse pays for no git process.
func (t *Tree) leftOut() map[string][]git.Entry {
	folders, _ := t.sparse.Get(func() (map[string][]git.Entry, error) {
		if top := fspath.Nearest(t.real, ".git", fspath.Exists); top == "" || !git.MayBeSparse(top) || t.Repo() == nil {
			return nil, nil
		}
		entries, err := t.Repo().LeftOut() // Skips says why the index cannot be read
		folders := map[string][]git.Entry{}
		for _, entry := range entries {
			if !fs.ValidPath(entry.Name) {
				continue
			}
			for name, known := entry.Name, false; !known && name != "."; name = path.Dir(name) {
				dir := path.Dir(name)
				_, known = folders[dir]
				entry.Name = path.Base(name)
				folders[dir] = append(folders[dir], entry)
				entry = git.Entry{Kind: git.Folder}
			}
		}
		for _, entries := range folders {
			slices.SortFunc(entries, func(a, b git.Entry) int { return strings.Compare(a.Name, b.Name) })
		}
		return folders, err
	})
	return folders
}

// leftOutChild looks for a name that is not on the disk among those that the checkout left out.
func (t *Tree) leftOutChild(folder node, name string) (node, error) {
	entries := t.leftOut()[folder.path]
	i, ok := slices.BinarySearchFunc(entries, name, func(e git.Entry, name string) int { return strings.Compare(e.Name, name) })
	if !ok {
		return node{}, errMissing
	}
	return t.storedNode(t.Repo(), folder, entries[i])
}

// withLeftOut adds to a folder's entries those that the checkout left out. What is on the disk comes first.
func (t *Tree) withLeftOut(dir string, entries []fs.DirEntry, err error) ([]fs.DirEntry, error) {
	stored := t.leftOut()[dir]
	if stored == nil || err != nil && !os.IsNotExist(err) {
		return entries, err
	}
	entries = append(entries, dirEntries(stored)...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}

// LeftOut reports whether a path leads to something that git holds and a sparse checkout keeps off the disk.
// It can be read through the tree, but not written, nor handed to another program.
func (t *Tree) LeftOut(name string) bool {
	if t.past != nil || t.leftOut() == nil {
		return false
	}
	found, err := t.resolve(disk{t}, name)
	return err == nil && found.repo != nil
}
