package tree

import (
	"cmp"
	"slices"

	"github.com/assay-dev/assay/internal/read/git"
)

// A Difference is how the names in the work tree differ from those at a commit. Both lists are sorted.
type Difference struct {
	Gone  []string // at the commit, and not in Files
	Added []string // in Files, and not at the commit
}

// Since compares a commit's names with today's. It reads only the folders that
// changed, which is far cheaper than listing the commit.
func (t *Tree) Since(commit string) (Difference, error) {
	then, err := t.snapshotAt(commit)
	if err != nil {
		return Difference{}, err
	}
	var changed []string
	if t.past == nil {
		changed = slices.Clone(t.uncommittedNames())
	}
	head, _ := then.repo.Root(t.Head()) // absent on an unborn branch
	then.differing(head, func(name string, ours, theirs git.Entry) {
		if isFile(ours) != isFile(theirs) {
			changed = append(changed, name)
		}
	})

	var d Difference
	for _, name := range sortedSet(changed) {
		entry, _ := then.repo.Find(then.root, name)
		was := isFile(entry)
		switch _, is := slices.BinarySearch(t.Files(), name); {
		case was && !is:
			d.Gone = append(d.Gone, name)
		case is && !was:
			d.Added = append(d.Added, name)
		}
	}
	return d, nil
}

// uncommittedNames lists the paths that only one of HEAD and the work tree may have.
func (t *Tree) uncommittedNames() []string {
	names, _ := t.uncommitted.Get(func() ([]string, error) {
		all := t.list()
		names := t.Repo().Staged()
		for _, pair := range [][2][]string{{all.files, all.tracked}, {all.tracked, all.files}} {
			for _, name := range pair[0] {
				if _, both := slices.BinarySearch(pair[1], name); !both {
					names = append(names, name)
				}
			}
		}
		return names, nil
	})
	return names
}

// differing visits the entries in which the snapshot differs from another root.
func (s *snapshot) differing(other git.Entry, visit func(name string, ours, theirs git.Entry)) {
	seen := 0
	var compare func(dir string, ours, theirs git.Entry, depth int)
	compare = func(dir string, ours, theirs git.Entry, depth int) {
		if ours == theirs || seen > maxCommitEntries || depth > maxCommitDepth {
			return
		}
		left, _ := s.repo.List(ours) // Read says why a folder is lacking
		right, _ := s.repo.List(theirs)
		seen += len(left) + len(right)
		for len(left)+len(right) > 0 {
			var a, b git.Entry
			a, b, left, right = nextPair(left, right)
			if a == b {
				continue
			}
			name := cmp.Or(a.Name, b.Name)
			if isNeverListed(name) {
				continue
			}
			visit(join(dir, name), a, b)
			if a.Kind == git.Folder || b.Kind == git.Folder {
				compare(join(dir, name), a, b, depth+1)
			}
		}
	}
	compare(".", s.root, other, 0)
}

// nextPair takes the first name off two sorted lists. A list that lacks it gives an absent entry.
func nextPair(left, right []git.Entry) (a, b git.Entry, _, _ []git.Entry) {
	switch {
	case len(right) == 0 || len(left) > 0 && left[0].Name < right[0].Name:
		return left[0], b, left[1:], right
	case len(left) == 0 || right[0].Name < left[0].Name:
		return a, right[0], left, right[1:]
	}
	return left[0], right[0], left[1:], right[1:]
}

func isFile(entry git.Entry) bool { return entry.Kind == git.File || entry.Kind == git.Symlink }
