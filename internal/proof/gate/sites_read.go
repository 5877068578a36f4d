package gate

import (
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"sync"
	"syscall"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A passingReader reads source files past the tree's cache, which would keep them all in memory.
// Only a file's Text may be used: its raw bytes are overwritten.
type passingReader struct {
	root  *check.Root
	mutex sync.Mutex
	idle  []*folderCursor
}

// A folderCursor keeps the last folder open, since a confined open walks the whole path for each file.
type folderCursor struct {
	dir    string
	root   *os.Root
	buffer []byte
}

func (r *passingReader) Read(name string) (*tree.File, error) {
	cursor := r.take()
	defer r.give(cursor)
	if raw, ok := cursor.read(r.root.Tree.Root(), name); ok {
		return tree.Decode(name, raw)
	}
	// The tree knows where a link may lead, and why a file has no text.
	file, err := r.root.Read(name)
	if err != nil {
		return nil, errors.New(check.Cause(err))
	}
	return file, nil
}

func (r *passingReader) take() *folderCursor {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.idle) == 0 {
		return &folderCursor{}
	}
	cursor := r.idle[len(r.idle)-1]
	r.idle = r.idle[:len(r.idle)-1]
	return cursor
}

func (r *passingReader) give(cursor *folderCursor) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.idle = append(r.idle, cursor)
}

func (r *passingReader) close() {
	for _, cursor := range r.idle {
		cursor.close()
	}
}

func (c *folderCursor) close() {
	if c.root != nil {
		_ = c.root.Close() // it was only read
	}
}

// read handles an ordinary file alone.
func (c *folderCursor) read(top *os.Root, name string) ([]byte, bool) {
	if dir := path.Dir(name); dir != c.dir {
		root, err := top.OpenRoot(dir)
		if err != nil {
			return nil, false
		}
		c.close()
		c.dir, c.root = dir, root
	}
	file, err := c.root.OpenFile(path.Base(name), os.O_RDONLY|syscall.O_NONBLOCK, 0) // or a pipe would block
	if err != nil {
		return nil, false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() > tree.MaxFileSize {
		return nil, false
	}
	c.buffer = slices.Grow(c.buffer[:0], int(info.Size()))[:info.Size()]
	_, err = io.ReadFull(file, c.buffer)
	return c.buffer, err == nil
}
