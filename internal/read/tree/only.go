package tree

import "github.com/assay-dev/assay/internal/read/git"

// Only gives a tree that holds some files and nothing else: none of the disk's, and no history. It lasts as long as t does.
func (t *Tree) Only(files map[string][]byte) *Tree {
	only := t.withFiles(files)
	only.restored.alone = true
	_, _ = only.repo.Get(func() (*git.Repo, error) { return nil, errNoRepository })
	_, _ = only.tracked.Get(func() (index, error) { return index{}, errNoRepository })
	return only
}
