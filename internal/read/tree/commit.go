package tree

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// Limits on listing a commit, where a few objects that name each other many
// times can stand for billions of paths.
const (
	maxCommitEntries = 5_000_000
	maxCommitDepth   = 512
)

// At gives the tree as it was at a commit, which may be abbreviated. Folders
// are read only as paths lead into them.
func (t *Tree) At(commit string) (Source, error) {
	at, err := t.snapshotAt(commit)
	if err != nil {
		return nil, err
	}
	return at, nil
}

func (t *Tree) snapshotAt(commit string) (*snapshot, error) {
	repo, err := t.openRepo()
	if err != nil {
		return nil, err
	}
	id, err := repo.Resolve(commit)
	if err != nil {
		return nil, err
	}
	return t.commits.Get(id, func() (*snapshot, error) {
		root, err := repo.Root(commit)
		if err == nil {
			_, err = repo.List(root) // a partial clone may hold the commit alone
		}
		return &snapshot{tree: t, repo: repo, root: root}, err
	})
}

// Blob gives the text of the git object id, under the name path.
func (t *Tree) Blob(path, id string) (*File, error) {
	repo, err := t.openRepo()
	if err != nil {
		return nil, err
	}
	file, err := t.blobs.Get(id, func() (*File, error) {
		raw, err := repo.Blob(id, MaxFileSize)
		if errors.Is(err, git.ErrTooLarge) {
			return nil, ErrTooLarge
		} else if err != nil {
			return nil, err
		}
		return Decode(path, raw)
	})
	if err != nil {
		return nil, err
	}
	return t.named(path, file), nil
}

// A snapshot is the tree at one commit.
type snapshot struct {
	tree  *Tree
	repo  *git.Repo
	root  git.Entry
	files memo.Value[[]string]
}

func (s *snapshot) Stat(path string) Kind { return kindAt(s.tree.resolve(s, path)) }

func (s *snapshot) Read(name string) (*File, error) {
	found, err := s.tree.resolveFile(s, name)
	if err != nil {
		return nil, err
	}
	return s.tree.Blob(path.Clean(name), found.entry.ID())
}

func (s *snapshot) Files() []string {
	files, _ := s.files.Get(func() (files []string, _ error) {
		seen := 0
		var list func(dir string, folder git.Entry, depth int)
		list = func(dir string, folder git.Entry, depth int) {
			entries, _ := s.repo.List(folder) // Read says why a folder is lacking
			if seen += len(entries); seen > maxCommitEntries || depth > maxCommitDepth {
				return
			}
			for _, entry := range entries {
				switch {
				case isNeverListed(entry.Name):
				case entry.Kind == git.Folder:
					list(join(dir, entry.Name), entry, depth+1)
				case entry.Kind != git.Submodule:
					files = append(files, join(dir, entry.Name))
				}
			}
		}
		list(".", s.root, 0)
		slices.Sort(files)
		return files, nil
	})
	return files
}

func (s *snapshot) top() node { return node{path: ".", mode: fs.ModeDir, entry: s.root} }

func (s *snapshot) child(folder node, name string) (node, error) {
	entry, err := s.repo.Find(folder.entry, name)
	if err != nil {
		return node{}, err
	}
	found := node{entry: entry}
	switch entry.Kind {
	case git.Absent:
		return node{}, errMissing
	case git.Folder, git.Submodule:
		found.mode = fs.ModeDir
	case git.Symlink:
		link, err := s.tree.Blob(name, entry.ID())
		if err != nil {
			return node{}, err
		}
		found.mode, found.target = fs.ModeSymlink, link.Text
	case git.File:
	}
	return found, nil
}

func (s *snapshot) childNames(folder node) (names []string) {
	entries, _ := s.repo.List(folder.entry) // child has just read it
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	return names
}
