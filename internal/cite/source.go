package cite

import (
	"errors"
	"path"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// A source is the work tree or a commit, with its files found by name.
type source struct {
	tree.Source
	commit string // "" for the work tree

	// A commit shares the work tree's index, and indexes only the files that are gone.
	today func() *nameIndex
	*shared

	fates    memo.Map[string, rename] // where its files that are gone went, by path
	removals memo.Map[string, string] // the commit that removed each of them
	renamed  func() map[string]string // what git pairs in this commit, or in the index
}

// shared is what all sources keep together, and only while it is in use: a long history has more than memory should hold.
type shared struct {
	tree      *tree.Tree
	others    memo.Recent[*tree.File, *tree.File] // each file without what assay wrote in it
	contrasts memo.Recent[string, *contrast]      // by commit

	history func() *git.History
	// With many documents, and so many commits, one index of all that is gone costs less than one for each.
	isBusy atomic.Bool
	bygone func() *nameIndex
}

// A contrast is how the names at a commit differ from today's.
type contrast struct {
	tree.Difference
	gone *nameIndex
}

func workSource(t *tree.Tree) *source {
	s := &source{Source: t, shared: &shared{tree: t}, today: sync.OnceValue(func() *nameIndex { return newNameIndex(t.Files()) })}
	s.renamed = sync.OnceValue(func() map[string]string { return t.Repo().Renames("") })
	s.history = sync.OnceValue(t.History)
	s.bygone = sync.OnceValue(func() *nameIndex {
		uncommitted, _ := t.Since(t.Head())
		gone := slices.DeleteFunc(append(s.history().Paths(), uncommitted.Gone...), func(name string) bool {
			_, there := slices.BinarySearch(t.Files(), name)
			return there
		})
		slices.Sort(gone)
		return newNameIndex(slices.Compact(gone))
	})
	return s
}

func commitSource(t *tree.Tree, work *source, commit string) *source {
	files, err := t.At(commit)
	if err != nil {
		return nil
	}
	s := &source{Source: files, shared: work.shared, commit: commit, today: work.today}
	s.renamed = sync.OnceValue(func() map[string]string { return t.Repo().Renames(commit) })
	return s
}

func (s *source) difference() *contrast {
	const pathSize = 200 // with its share of the index
	c, _ := s.contrasts.Get(s.commit, func() (*contrast, int, error) {
		d, _ := s.tree.Since(s.commit) // it fails only where At does
		return &contrast{d, newNameIndex(d.Gone)}, pathSize * (len(d.Gone) + len(d.Added)), nil
	})
	return c
}

func (s *source) gone() *nameIndex { return s.difference().gone }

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
	return s.others.Get(file, func() (*tree.File, int, error) {
		others, isOwn := own.Sift(file.Text)
		if isOwn {
			return nil, len(file.Text), errOwnFile
		}
		return file.WithText(others), len(file.Text), nil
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
	present := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return s.Stat(name) == tree.Missing })
	}
	if names := present(ask(s.today())); len(names) > 0 {
		return names
	}
	if s.sharesBygone() {
		return present(ask(s.bygone()))
	}
	return ask(s.gone())
}

func (s *source) sharesBygone() bool { return s.isBusy.Load() && s.history().Covers(s.commit) }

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
	ending := path.Ext(file)
	if s.today().endings[ending] || s.commit == "" {
		return s.today().endings[ending]
	}
	return (!s.sharesBygone() || s.bygone().endings[ending]) && s.gone().endings[ending]
}

// under lists the first few hundred of today's files in a folder, at any depth.
func (s *source) under(folder string) []string {
	const mostPaths = 500
	files := tree.Under(folder, s.today().files)
	return files[:min(len(files), mostPaths)]
}

func (s *source) hasSourceUnder(folder string) bool {
	return slices.ContainsFunc(s.under(folder), func(name string) bool { return match.TypeOf(name) == match.Source })
}

// inFolder lists those of them that stand right in it.
func (s *source) inFolder(folder string) []string {
	return slices.DeleteFunc(slices.Clone(s.under(folder)), func(name string) bool { return path.Dir(name) != folder })
}
