package tree

import (
	"bytes"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/assay-dev/assay/internal/read/git"
)

// A Scanner reads one file after another into the same buffer, and keeps none. It is for one goroutine.
type Scanner struct {
	tree   *Tree
	limit  int64
	buffer bytes.Buffer
	at     location // of the open folder
	folder *os.Root
}

// Scanner returns one that gives at most the first limit bytes of a file. The caller must close it.
func (t *Tree) Scanner(limit int64) *Scanner { return &Scanner{tree: t, limit: limit} }

// Read gives the bytes of one of Files, until the next call. It gives none for a link, or for what cannot be read.
func (s *Scanner) Read(name string) []byte {
	if _, isLink := slices.BinarySearch(s.tree.Links(), name); isLink {
		return nil
	}
	file, err := s.open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	s.buffer.Reset()
	_, _ = s.buffer.ReadFrom(io.LimitReader(file, s.limit)) // what was read still counts
	return s.buffer.Bytes()
}

// open keeps the folder of the last file open, which spares a walk from the root for its neighbours.
func (s *Scanner) open(name string) (io.ReadCloser, error) {
	if s.tree.past != nil || s.tree.LeftOut(name) {
		return s.tree.Open(name)
	}
	at := s.tree.locate(name)
	if at.name = filepath.Dir(at.name); s.folder == nil || at != s.at {
		s.Close()
		folder, err := at.root.OpenRoot(at.name)
		if err != nil {
			return nil, err
		}
		s.at, s.folder = at, folder
	}
	file, err := s.folder.OpenFile(path.Base(name), os.O_RDONLY|syscall.O_NONBLOCK, 0) // or a pipe would block
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, errSpecial
	}
	return file, nil
}

// Close releases the open folder.
func (s *Scanner) Close() {
	if s.folder != nil {
		_ = s.folder.Close() // it was only read
		s.folder = nil
	}
}

// A Stored is one version of a file in git.
type Stored struct{ Path, Blob string }

// Replaced lists the files of a commit that HEAD lacks or has otherwise. For HEAD itself it lists those that the work tree has changed.
func (t *Tree) Replaced(commit string) (files []Stored) {
	then, err := t.snapshotAt(commit)
	if err != nil {
		return nil
	}
	add := func(name string, entry git.Entry) {
		if entry.Kind == git.File {
			files = append(files, Stored{name, entry.ID()})
		}
	}
	if id, _ := then.repo.Resolve(t.head()); id == then.id && t.past == nil {
		changed, _ := then.repo.Touched(id)
		for _, name := range changed {
			entry, _ := then.repo.Find(then.root, name)
			add(name, entry)
		}
		return files
	}
	head, _ := then.repo.Root(t.head()) // absent on an unborn branch
	then.differing(head, func(name string, ours, _ git.Entry) { add(name, ours) })
	return files
}

// StoredBytes gives the content of a version, and keeps none of it.
func (t *Tree) StoredBytes(blob string) ([]byte, error) {
	repo, err := t.openRepo()
	if err != nil {
		return nil, err
	}
	return storedBytes(repo, blob)
}
