package cite

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/text"
)

// A nameIndex lists the paths that end in each name, in lower case. Folders end in a slash, and assay's state is left out.
type nameIndex struct {
	files    []string // sorted
	byName   map[string][]string
	endings  map[string]bool
	accented []string // the paths whose last name is not ASCII
	spaced   bool     // some path has a space in it
}

func newNameIndex(sorted []string) *nameIndex {
	index := &nameIndex{files: sorted, byName: make(map[string][]string, len(sorted)), endings: map[string]bool{}}
	previous := ""
	for _, file := range sorted {
		if own.IsState(file) {
			continue
		}
		index.add(file)
		index.endings[path.Ext(file)] = true
		index.spaced = index.spaced || strings.Contains(file, " ")
		// A folder is new exactly when the previous file is not in it.
		for end := strings.LastIndexByte(file, '/'); end > 0 && !strings.HasPrefix(previous, file[:end+1]); end = strings.LastIndexByte(file[:end], '/') {
			index.add(file[:end+1])
		}
		previous = file
	}
	return index
}

func (x *nameIndex) add(file string) {
	name := strings.ToLower(path.Base(file))
	x.byName[name] = append(x.byName[name], file)
	if utf8.RuneCountInString(name) < len(name) {
		x.accented = append(x.accented, file)
	}
}

func (x *nameIndex) named(file string) []string { return x.byName[strings.ToLower(path.Base(file))] }

// endingIn lets "..." in a path stand for any folders.
func (x *nameIndex) endingIn(partial string) (matches []string) {
	partial = strings.ReplaceAll(partial, "…", "...")
	head, tail := "", partial
	if i := strings.LastIndex(partial, ".../"); i >= 0 {
		head, _, _ = strings.Cut(partial, "...")
		tail = partial[i+len(".../"):]
	}
	for _, file := range x.named(tail) {
		full := file
		if !strings.HasSuffix(tail, "/") {
			full = strings.TrimSuffix(full, "/")
		}
		if endsInPath(full, tail) && (strings.HasPrefix(full, head) || strings.Contains(full, "/"+head)) {
			matches = append(matches, strings.TrimSuffix(file, "/"))
		}
	}
	return matches
}

// fitting lists the files and folders whose name may be one that has unknown characters.
func (x *nameIndex) fitting(name string) []string {
	return slices.DeleteFunc(slices.Clone(x.accented), func(file string) bool {
		return !text.Wildcard{}.Equal(norm.NFC.String(path.Base(file)), name)
	})
}
