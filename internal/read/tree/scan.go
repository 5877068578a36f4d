package tree

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// A Scanner reads one file after another into the same buffer, and keeps none. It is for one goroutine.
type Scanner struct {
	Withheld bool // a file that was asked for has content which this clone or this user lacks

	tree   *Tree
	limit  int64
	buffer bytes.Buffer
	top    *os.Root     // of the tree, or of a mount
	open   []openFolder // from there down to the last file's, which spares its neighbours the walk
}

type openFolder struct {
	handle
	path string // from top, with a final separator; "" for top itself
}

// Scanner returns one that gives at most the first limit bytes of a file. The caller must close it.
func (t *Tree) Scanner(limit int64) *Scanner { return &Scanner{tree: t, limit: limit} }

// ScanAll shares some files out among a few goroutines, in runs that mostly share a folder. Each calls start once,
// and then what that gave for each of its files, in order. It reports whether the content of one was withheld.
func (t *Tree) ScanAll(files int, limit int64, start func() (visit func(s *Scanner, i int))) (withheld bool) {
	const mostWorkers, batch = 4, 128
	var next atomic.Int64
	var anyWithheld atomic.Bool
	parallel.Each(min(runtime.GOMAXPROCS(0), mostWorkers), func(int) {
		visit, scanner := start(), t.Scanner(limit)
		defer scanner.Close()
		for first := int(next.Add(batch)) - batch; first < files; first = int(next.Add(batch)) - batch {
			for i := first; i < min(first+batch, files); i++ {
				visit(scanner, i)
			}
		}
		if scanner.Withheld {
			anyWithheld.Store(true)
		}
	})
	return anyWithheld.Load()
}

// Read gives the bytes of one of Files, until the next call. It gives none for a link, or for what cannot be read.
func (s *Scanner) Read(name string) []byte {
	file, err := s.openFile(name)
	if err != nil {
		s.Withheld = s.Withheld || errors.Is(err, git.ErrNoObject) || errors.Is(err, fs.ErrPermission)
		return nil
	}
	defer func() { _ = file.Close() }()
	s.buffer.Reset()
	_, _ = s.buffer.ReadFrom(io.LimitReader(file, s.limit)) // what was read still counts
	return s.buffer.Bytes()
}

func (s *Scanner) openFile(name string) (io.ReadCloser, error) {
	if !fs.ValidPath(name) {
		return nil, ErrOutside
	}
	if _, isRestored := s.tree.restored.bytesOf(name); isRestored || s.tree.past != nil || s.tree.LeftOut(name) {
		if target, err := s.tree.Real(name); err != nil || compose(target) != compose(name) {
			return nil, errSpecial
		}
		return s.tree.Open(name)
	}
	at := s.tree.locate(name)
	dir, base := filepath.Split(at.name)
	if err := s.enter(at.root, dir); err != nil {
		return nil, err
	}
	return s.last().file(base)
}

func (s *Scanner) last() openFolder { return s.open[len(s.open)-1] }

// enter makes a folder the last of the open ones.
func (s *Scanner) enter(top *os.Root, dir string) error {
	for len(s.open) > 0 && (top != s.top || !strings.HasPrefix(dir, s.last().path)) {
		s.leave()
	}
	if len(s.open) == 0 {
		folder, err := openHandle(top)
		if err != nil {
			return err
		}
		s.top, s.open = top, append(s.open, openFolder{handle: folder})
	}
	for done := len(s.last().path); done < len(dir); {
		name, _, _ := strings.Cut(dir[done:], string(filepath.Separator))
		folder, err := s.last().folder(name)
		if err != nil {
			return err
		}
		done += len(name) + 1
		s.open = append(s.open, openFolder{folder, dir[:done]})
	}
	return nil
}

func (s *Scanner) leave() {
	_ = s.last().Close() // it was only read
	s.open = s.open[:len(s.open)-1]
}

// Close releases the open folders.
func (s *Scanner) Close() {
	for len(s.open) > 0 {
		s.leave()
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
	if id, _ := then.repo.Resolve(t.Head()); id == then.id && t.past == nil {
		changed, _ := then.repo.Touched(id)
		for _, name := range changed {
			entry, _ := then.repo.Find(then.root, name)
			add(name, entry)
		}
		return files
	}
	head, _ := then.repo.Root(t.Head()) // absent on an unborn branch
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
