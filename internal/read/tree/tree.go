// Package tree reads the audited files, as they are or as they were at a
// commit. The files that a sparse checkout leaves out exist, and are read from git.
// No path and no link leads outside the root.
//
// Paths are relative to the root, with forward slashes. Every method is safe
// for concurrent use. Answers are cached, so a Tree serves one run; callers
// must not change the slices that they are given.
package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// Kind says what a path leads to.
type Kind int

// A pipe or device counts as Regular: it exists, and Read says why it has no text.
const (
	Missing Kind = iota
	Regular
	Directory
	Outside
)

// A Source is a set of files: the work tree, or the tree at a commit.
type Source interface {
	Files() []string
	Stat(path string) Kind
	Read(path string) (*File, error)
}

// A Tree is the folder under audit.
type Tree struct {
	dir  string
	real string // dir without links
	root *os.Root

	mount *mount    // nil unless another folder stands in
	past  *snapshot // nil unless a commit stands in for the disk

	restored *restored // nil unless some files are put back as they were

	usedGit atomic.Bool
	closing sync.Mutex
	toClose []*git.Repo // those of submodules

	repo        memo.Value[*git.Repo]
	submodules  memo.Map[string, *git.Repo]
	tracked     memo.Value[index]
	sparse      memo.Value[map[string][]git.Entry]
	lowerNames  memo.Map[string, map[string]string]
	spellings   memo.Map[string, string]
	listing     memo.Value[listing]
	nodes       memo.Map[string, node]
	names       memo.Map[string, []string]
	files       memo.Map[string, *File]
	scopes      memo.Map[string, *scope]
	commits     memo.Map[string, *snapshot]
	uncommitted memo.Value[[]string]
	blobs       memo.Recent[string, *File]
	aliases     memo.Recent[alias, *File]
}

// Open makes dir the root. It may be any folder of a repository, or of none.
func Open(dir string) (*Tree, error) {
	abs, err := fspath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(abs); errors.Is(err, fs.ErrNotExist) {
		return nil, missingError(dir + ": no such file or folder")
	} else if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	root, err := os.OpenRoot(abs)
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", dir, plain(err))
	}
	return &Tree{dir: abs, real: fspath.RealPrefix(abs), root: root}, nil
}

// Close releases the root and ends any git process.
func (t *Tree) Close() error {
	if t.restored != nil {
		return nil
	}
	if t.past != nil {
		return t.past.tree.Close()
	}
	if repo, _ := t.repo.Get(func() (*git.Repo, error) { return nil, fs.ErrClosed }); repo != nil {
		repo.Close()
	}
	t.closing.Lock()
	defer t.closing.Unlock()
	for _, repo := range t.toClose {
		repo.Close()
	}
	if t.mount != nil {
		return errors.Join(t.mount.root.Close(), t.root.Close())
	}
	return t.root.Close()
}

// Dir is the root's absolute path.
func (t *Tree) Dir() string { return t.dir }

// Root confines other file operations to the tree. It does not see a mounted folder.
func (t *Tree) Root() *os.Root { return t.root }

var errNoRepository = errors.New("the folder is not in a git repository")

// Repo gives the repository that holds the root; nil with no git or no repository.
func (t *Tree) Repo() *git.Repo {
	repo, _ := t.openRepo()
	return repo
}

// WhyNoRepo says why Repo gives nil.
func (t *Tree) WhyNoRepo() error {
	_, err := t.openRepo()
	return err
}

func (t *Tree) openRepo() (*git.Repo, error) {
	return t.repo.Get(func() (*git.Repo, error) {
		if fspath.Nearest(t.real, ".git", fspath.Exists) == "" {
			return nil, errNoRepository
		}
		t.usedGit.Store(true)
		return git.Open(t.real)
	})
}

func (t *Tree) volume() volume {
	if t.past != nil {
		return t.past
	}
	if t.restored != nil {
		return t.restored
	}
	return disk{t}
}

// Stat says what is at path, ignored or not, after following links.
func (t *Tree) Stat(path string) Kind {
	return kindAt(t.resolve(t.volume(), path))
}

// Real gives the path that a path leads to, with links followed and names
// spelled as on disk.
func (t *Tree) Real(path string) (string, error) {
	found, err := t.resolve(t.volume(), path)
	return found.path, err
}

// Read gives the text at a path. It follows links that stay inside the root,
// and matches names whether their accents are composed or not.
func (t *Tree) Read(name string) (*File, error) {
	found, err := t.resolveFile(t.volume(), name)
	if err != nil {
		return nil, err
	}
	if found.repo != nil {
		return t.storedText(found.repo, path.Clean(name), found.path, found.entry.ID())
	}
	file, err := t.files.Get(found.path, func() (*File, error) {
		if raw, ok := t.restored.bytesOf(found.path); ok {
			return t.decode(found.path, raw)
		}
		raw, err := readRegular(t.openFile, found.path)
		if err != nil {
			return nil, err
		}
		return t.decode(found.path, raw)
	})
	if err != nil {
		return nil, err
	}
	return t.named(path.Clean(name), found.path, file), nil
}

// decode takes over the bytes.
func (t *Tree) decode(path string, raw []byte) (*File, error) {
	file, err := decodeWith(text.Adopt, path, raw)
	if err == nil {
		file.tree, file.real = t, path
	}
	return file, err
}

// Open gives a file's bytes, whatever their kind and number.
func (t *Tree) Open(name string) (io.ReadCloser, error) {
	found, err := t.resolveFile(t.volume(), name)
	if err != nil {
		return nil, err
	}
	if raw, ok := t.restored.bytesOf(found.path); ok {
		return io.NopCloser(bytes.NewReader(raw)), nil
	}
	if found.repo == nil {
		return t.openFile(found.path, os.O_RDONLY, 0)
	}
	raw, err := storedBytes(found.repo, found.entry.ID())
	return io.NopCloser(bytes.NewReader(raw)), err
}

type alias struct {
	path, target string
	file         *File
}

// named gives the same text under the path that was asked for.
func (t *Tree) named(path, target string, file *File) *File {
	if file.Path == path && file.real == target {
		return file
	}
	return t.aliases.Of(alias{path, target, file}, len(file.Text), func() *File {
		return &File{Path: path, Text: file.Text, raw: file.raw, tree: t, real: target}
	})
}

// readRegular refuses a file that is special, too large or binary before it
// reads the bulk of it.
func readRegular(open func(string, int, fs.FileMode) (*os.File, error), name string) ([]byte, error) {
	file, err := open(name, os.O_RDONLY|syscall.O_NONBLOCK, 0) // or a pipe would block
	if err != nil {
		return nil, plain(err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, plain(err)
	case !info.Mode().IsRegular():
		return nil, errSpecial
	case info.Size() > MaxFileSize:
		return nil, ErrTooLarge
	case info.Size() > 8*text.HeadSize:
		head := make([]byte, text.HeadSize)
		if _, err := file.ReadAt(head, 0); err != nil {
			return nil, plain(err)
		}
		if err := text.Check(head); err != nil {
			return nil, err
		}
	}
	raw := make([]byte, info.Size())
	if _, err := io.ReadFull(file, raw); err != nil {
		return nil, plain(err)
	}
	return raw, nil
}
