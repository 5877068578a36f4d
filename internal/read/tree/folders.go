package tree

import (
	"path"
	"slices"
	"sort"
	"strings"
)

// Under gives the part of a sorted list of paths that lies in a folder, at any depth.
func Under(dir string, sorted []string) []string {
	prefix := strings.TrimPrefix(dir+"/", "./")
	start, _ := slices.BinarySearch(sorted, prefix)
	rest := sorted[start:]
	return slices.Clip(rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(rest[i], prefix) })])
}

// Ancestors lists a folder and those above it, to the root.
func Ancestors(dir string) []string {
	dirs := []string{dir}
	for dir != path.Dir(dir) {
		dir = path.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// InFolder reports whether a path leads through one of some folders, which have blanks between them. One may be nested, as .cargo/git is.
func InFolder(name, folders string) bool {
	for folder := range strings.SplitSeq(folders, " ") {
		for rest := name; len(rest) > len(folder); _, rest, _ = strings.Cut(rest, "/") {
			if rest[len(folder)] == '/' && rest[:len(folder)] == folder {
				return true
			}
		}
	}
	return false
}

// The usual names of folders whose files are not the project's own of today.
const (
	TestDataFolders = "testdata fixtures __fixtures__ __snapshots__"
	RetiredFolders  = "archive archived attic graveyard old"
)
