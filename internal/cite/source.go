package cite

import (
	"errors"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// A source is the work tree or a commit, with its files found by name.
type source struct {
	tree.Source
	commit string // "" for the work tree

	// A commit shares the work tree's index, and indexes only the files that are gone.
	today      func() *nameIndex
	gone       func() *nameIndex
	difference func() tree.Difference

	others memo.Map[*tree.File, *tree.File] // each file without what assay wrote in it

	fates    memo.Map[string, rename] // where its files that are gone went, by path
	removals memo.Map[string, string] // the commit that removed each of them
	renamed  func() map[string]string // what git pairs in this commit, or in the index
}

func workSource(t *tree.Tree) *source {
	s := &source{Source: t, today: sync.OnceValue(func() *nameIndex { return newNameIndex(t.Files()) })}
	s.renamed = sync.OnceValue(func() map[string]string { return t.Repo().Renames("") })
	return s
}

func commitSource(t *tree.Tree, work *source, commit string) *source {
	files, err := t.At(commit)
	if err != nil {
		return nil
	}
	s := &source{Source: files, commit: commit, today: work.today}
	s.difference = sync.OnceValue(func() tree.Difference {
		d, _ := t.Since(commit) // it fails only where At does
		return d
	})
	s.renamed = sync.OnceValue(func() map[string]string { return t.Repo().Renames(commit) })
	s.gone = sync.OnceValue(func() *nameIndex { return newNameIndex(s.difference().Gone) })
	return s
}

var errOwnFile = errors.New("assay wrote it, so it is no evidence")

// Read refuses assay's own state and reports, which repeat the claims that it checks.
// In a file that holds a report among other text, the report's lines are empty.
func (s *source) Read(name string) (*tree.File, error) {
	if own.IsState(name) {
		return nil, errOwnFile
	}
	file, err := s.Source.Read(name)
	if err != nil {
		return nil, err
	}
	return s.others.Get(file, func() (*tree.File, error) {
		others, isOwn := own.Sift(file.Text)
		if isOwn {
			return nil, errOwnFile
		}
		return file.WithText(others), nil
	})
}

// withoutOwn returns the names that are not of assay's own files.
func (s *source) withoutOwn(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, err := s.Read(name)
		return errors.Is(err, errOwnFile)
	})
}

// find asks the indexes a question, and keeps the answers that exist in this source.
// The files that are gone are dear to list, so they are asked last.
func (s *source) find(ask func(*nameIndex) []string) []string {
	if s.commit == "" {
		return ask(s.today())
	}
	if names := slices.DeleteFunc(slices.Clone(ask(s.today())), func(name string) bool { return s.Stat(name) == tree.Missing }); len(names) > 0 {
		return names
	}
	return ask(s.gone())
}

// named returns the paths with the same last name as this one, in any case.
func (s *source) named(file string) []string {
	return s.find(func(x *nameIndex) []string { return x.named(file) })
}

// endingIn returns the paths that end in a partial one.
func (s *source) endingIn(partial string) []string {
	return s.find(func(x *nameIndex) []string { return x.endingIn(partial) })
}

// hasKind reports whether any file has the same extension as this one.
func (s *source) hasKind(file string) bool {
	return s.today().endings[path.Ext(file)] || s.commit != "" && s.gone().endings[path.Ext(file)]
}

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
		full := "/" + file
		if !strings.HasSuffix(tail, "/") {
			full = strings.TrimSuffix(full, "/")
		}
		if strings.HasSuffix(full, "/"+tail) && strings.Contains(full, "/"+head) {
			matches = append(matches, strings.TrimSuffix(file, "/"))
		}
	}
	return matches
}

// under lists the first few hundred of today's files in a folder, at any depth.
func (s *source) under(folder string) []string {
	const mostPaths = 500
	files, prefix := s.today().files, strings.TrimPrefix(folder+"/", "./")
	start, _ := slices.BinarySearch(files, prefix)
	files = files[start:min(len(files), start+mostPaths)]
	return files[:sort.Search(len(files), func(i int) bool { return !strings.HasPrefix(files[i], prefix) })]
}

// inFolder lists those of them that stand right in it.
func (s *source) inFolder(folder string) []string {
	return slices.DeleteFunc(slices.Clone(s.under(folder)), func(name string) bool { return path.Dir(name) != folder })
}
