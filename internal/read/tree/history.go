package tree

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/read/git"
)

// OpenAsOf is Open for what a checkout of a commit would hold, with its submodules as far as they are here.
// Only Root still sees the disk.
func OpenAsOf(dir, commit string) (*Tree, error) {
	t, err := Open(dir)
	if err != nil {
		return nil, err
	}
	at, err := t.snapshotAt(commit)
	if err != nil {
		return nil, errors.Join(err, t.Close())
	}
	then := &Tree{dir: t.dir, real: t.real, root: t.root, past: at.withSubmodules()}
	_, _ = then.repo.Get(t.openRepo)
	return then, nil
}

// Head names the commit that the files rest on.
func (t *Tree) Head() string {
	if t.past != nil {
		return t.past.id
	}
	return "HEAD"
}

// Versions gives the committed versions of each path, newest first. There are none outside a repository.
func (t *Tree) Versions(paths []string) map[string][]git.Version {
	if t.Repo() == nil {
		return nil
	}
	spelt := make([]string, len(paths))
	for i, name := range paths {
		spelt[i] = t.inGit(name)
	}
	versions := t.Repo().Versions(t.Head(), spelt)
	for i, name := range paths {
		if name != spelt[i] {
			versions[name] = versions[spelt[i]]
		}
	}
	return versions
}

// History gives what the last commits did to every path. There must be a repository.
func (t *Tree) History() *git.History { return t.Repo().History(t.Head()) }

// Changed lists the paths that differ between a commit and the work tree, sorted, in git's spelling and the disk's.
func (t *Tree) Changed(commit string) ([]string, error) {
	repo, err := t.openRepo()
	if err != nil {
		return nil, err
	}
	paths, err := repo.Changed(commit)
	var others []string
	for onDisk, tracked := range t.list().inGit {
		if _, changed := slices.BinarySearch(paths, tracked); changed {
			others = append(others, onDisk)
		}
	}
	return sortedSet(append(paths, others...)), err
}

// Lacked says what the reading so far has needed of git and did not get, as in a shallow or partial clone.
func (t *Tree) Lacked() []string {
	if t.past != nil {
		return t.past.repo.Lacked()
	}
	if !t.usedGit.Load() {
		return nil
	}
	repo, err := t.openRepo()
	if err != nil {
		return []string{gitUnread + err.Error()}
	}
	return repo.Lacked()
}

const gitUnread = "history and the index were not read: "

// submodule opens the repository that is checked out in a folder, or gives nil.
func (t *Tree) submodule(dir string) *git.Repo {
	if t.restored != nil {
		return t.restored.submodule(dir) // whose tree will close it
	}
	return t.submodules.Of(dir, func() *git.Repo {
		if found, err := t.resolve(disk{t}, dir); err != nil || found.path != dir || t.Stat(dir+"/.git") == Missing {
			return nil
		}
		repo, err := git.Open(filepath.Join(t.real, filepath.FromSlash(dir)))
		if err != nil || repo.Prefix() != "" {
			return nil
		}
		t.closing.Lock()
		defer t.closing.Unlock()
		t.toClose = append(t.toClose, repo)
		return repo
	})
}

// AtWithSubmodules is At, where paths also lead into the submodules that are checked out.
func (t *Tree) AtWithSubmodules(commit string) (Source, error) {
	at, err := t.snapshotAt(commit)
	if err != nil {
		return nil, err
	}
	return at.withSubmodules(), nil
}

func (s *snapshot) withSubmodules() *snapshot {
	return &snapshot{tree: s.tree, repo: s.repo, id: s.id, root: s.root, nested: true}
}
