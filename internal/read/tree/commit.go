package tree

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"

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
		return &snapshot{tree: t, repo: repo, id: id, root: root}, err
	})
}

// Blob gives the text of the git object id, under the name path.
func (t *Tree) Blob(path, id string) (*File, error) {
	repo, err := t.openRepo()
	if err != nil {
		return nil, err
	}
	return t.storedText(repo, path, path, id)
}

func storedBytes(repo *git.Repo, id string) ([]byte, error) {
	raw, err := repo.Blob(id, MaxFileSize)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, ErrTooLarge
	}
	return raw, err
}

func (t *Tree) storedText(repo *git.Repo, path, target, id string) (*File, error) {
	file, err := t.blobs.Get(id, func() (*File, int, error) {
		raw, err := storedBytes(repo, id)
		if err != nil {
			return nil, 0, err
		}
		file, err := t.decode(path, raw)
		return file, len(raw), err
	})
	if err != nil {
		return nil, err
	}
	return t.named(path, target, file), nil
}

// A snapshot is the tree at one commit.
type snapshot struct {
	tree   *Tree
	repo   *git.Repo
	id     string
	root   git.Entry
	nested bool // paths lead on into submodules
	all    memo.Value[index]
	listed atomic.Int64 // entries, by readDir
}

func (s *snapshot) Stat(path string) Kind { return kindAt(s.tree.resolve(s, path)) }

func (s *snapshot) Read(name string) (*File, error) {
	found, err := s.tree.resolveFile(s, name)
	if err != nil {
		return nil, err
	}
	return s.tree.storedText(found.repo, path.Clean(name), found.path, found.entry.ID())
}

func (s *snapshot) Files() []string { return s.index().files }

func (s *snapshot) index() index {
	all, _ := s.all.Get(func() (all index, _ error) {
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
				case entry.Kind == git.Submodule:
					all.submodules = append(all.submodules, join(dir, entry.Name))
				default:
					all.files = append(all.files, join(dir, entry.Name))
				}
			}
		}
		list(".", s.root, 0)
		slices.Sort(all.files)
		slices.Sort(all.submodules)
		return all, nil
	})
	return all
}

func (s *snapshot) top() node { return node{path: ".", mode: fs.ModeDir, repo: s.repo, entry: s.root} }

func (s *snapshot) child(folder node, name string) (node, error) {
	entry, err := folder.repo.Find(folder.entry, name)
	if err != nil {
		return node{}, err
	}
	if entry.Kind == git.Absent {
		entry = s.spelledOnDisk(folder, name)
	}
	found, err := s.tree.storedNode(folder.repo, folder, entry)
	if entry.Kind == git.Submodule && s.nested {
		if inner := s.tree.submodule(found.path); inner != nil {
			found.repo = inner
			found.entry, _ = inner.Root(entry.ID()) // without that commit the folder is empty
		}
	}
	return found, err
}

// spelledOnDisk gives the entry that today's disk knows by a name in another case, if git takes them for the same.
func (s *snapshot) spelledOnDisk(folder node, name string) git.Entry {
	if !s.tree.ignoresCase() || s.tree.Stat(join(folder.path, name)) == Missing {
		return git.Entry{}
	}
	entries, _ := folder.repo.List(folder.entry) // child has just read it
	for _, entry := range entries {
		if sameButForCase(entry.Name, name) {
			onDisk, err := s.tree.resolve(disk{s.tree}, join(folder.path, entry.Name))
			if err == nil && path.Base(onDisk.path) == name {
				return entry
			}
		}
	}
	return git.Entry{}
}

// storedNode makes a node of an entry that git holds.
func (t *Tree) storedNode(repo *git.Repo, folder node, entry git.Entry) (node, error) {
	found := node{path: join(folder.path, entry.Name), mode: storedEntry{entry}.Type(), repo: repo, entry: entry}
	switch entry.Kind {
	case git.Absent:
		return node{}, errMissing
	case git.Symlink:
		link, err := t.storedText(repo, entry.Name, found.path, entry.ID())
		if err != nil {
			return node{}, err
		}
		found.target = link.Text
	case git.File, git.Folder, git.Submodule:
	}
	return found, nil
}

func (s *snapshot) childNames(folder node) (names []string) {
	entries, _ := folder.repo.List(folder.entry) // child has just read it
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	return names
}

func (s *snapshot) readDir(dir string) ([]fs.DirEntry, error) {
	if strings.Count(dir, "/") > maxCommitDepth || s.listed.Load() > maxCommitEntries {
		return nil, errors.New("the commit holds too many folders")
	}
	folder, err := s.tree.resolve(s, dir)
	if err != nil {
		return nil, err
	}
	entries, err := folder.repo.List(folder.entry)
	s.listed.Add(int64(len(entries)))
	// git refuses to check out a name such as "..", but a commit can hold one.
	return slices.DeleteFunc(dirEntries(entries), func(e fs.DirEntry) bool { return e.Name() == "." || !fs.ValidPath(e.Name()) }), err
}

// A storedEntry is an entry of git's in a folder's listing.
type storedEntry struct{ entry git.Entry }

func dirEntries(stored []git.Entry) []fs.DirEntry {
	entries := make([]fs.DirEntry, len(stored))
	for i, entry := range stored {
		entries[i] = storedEntry{entry}
	}
	return entries
}

func (e storedEntry) Name() string               { return e.entry.Name }
func (e storedEntry) IsDir() bool                { return e.Type().IsDir() }
func (e storedEntry) Info() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

func (e storedEntry) Type() fs.FileMode {
	switch e.entry.Kind {
	case git.Folder, git.Submodule:
		return fs.ModeDir
	case git.Symlink:
		return fs.ModeSymlink
	default:
		return 0
	}
}
