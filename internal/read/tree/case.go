package tree

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/strutil"
)

// Under core.ignoreCase, git takes a name on disk for the tracked one that differs from it only in the case
// of ASCII letters. The tree lists the disk's spelling and answers to both. It answers to no third,
// which would fail on another machine.

func (t *Tree) ignoresCase() bool { return t.Repo() != nil && t.Repo().IgnoresCase() }

func sameButForCase(a, b string) bool {
	return len(a) == len(b) && strings.EqualFold(a, b) && strutil.LowerASCII(a) == strutil.LowerASCII(b)
}

// trackedAs gives the disk's name for one that git tracks in a folder and the disk spells otherwise, or "".
func (d disk) trackedAs(folder node, names []string, name string) string {
	onDisk := d.lowerNames.Of(folder.path, func() map[string]string {
		byLower := make(map[string]string, len(names))
		for _, name := range names {
			byLower[strutil.LowerASCII(name)] = name
		}
		return byLower
	})[strutil.LowerASCII(name)]
	if onDisk == "" || !d.ignoresCase() {
		return ""
	}
	full := join(folder.path, name)
	return d.spellings.Of(full, func() string {
		tracked, _ := d.index()
		if slices.ContainsFunc(tracked.files, func(file string) bool {
			return len(file) >= len(full) && (len(file) == len(full) || file[len(full)] == '/') &&
				strings.HasSuffix(file[:len(full)], name) && sameButForCase(file[:len(full)], full)
		}) {
			return onDisk
		}
		return ""
	})
}

// respelt maps the disk's spelling of tracked files to git's, where they differ. Found is the sorted result of a walk.
func (t *Tree) respelt(tracked, found []string) map[string]string {
	if !t.ignoresCase() {
		return nil
	}
	spellings := map[string]string{}
	for _, name := range tracked {
		if _, same := slices.BinarySearch(found, name); same {
			continue
		}
		folder, err := t.resolve(t.volume(), path.Dir(name))
		if err != nil || !folder.mode.IsDir() {
			continue
		}
		file, err := t.volume().child(folder, path.Base(name))
		if _, own := slices.BinarySearch(tracked, file.path); err == nil && !own && sameButForCase(file.path, name) {
			spellings[file.path] = name
		}
	}
	return spellings
}

// inGit gives the spelling that git has for one of Files.
func (t *Tree) inGit(name string) string { return cmp.Or(t.list().inGit[name], name) }
