package txn

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
)

// A disk is a folder that no path or link leads out of, with a seam before each operation that writes.
type disk struct {
	root  *os.Root
	fault func(step string) error
}

func (d disk) do(step string, operation func() error) error {
	if d.fault != nil {
		if err := d.fault(step); err != nil {
			return err
		}
	}
	return operation()
}

func (d disk) mkdir(name string, mode fs.FileMode) error {
	return d.do("mkdir", func() error { return d.root.Mkdir(name, mode) })
}

func (d disk) chmod(name string, mode fs.FileMode) error {
	return d.do("chmod", func() error { return d.root.Chmod(name, mode) })
}

func (d disk) rename(from, to string) error {
	return d.do("rename", func() error { return d.root.Rename(from, to) })
}

func (d disk) remove(name string) error {
	return d.do("remove", func() error { return d.root.Remove(name) })
}

func (d disk) removeAll(name string) error {
	return d.do("remove all", func() error { return d.root.RemoveAll(name) })
}

func (d disk) sync(name string) error {
	return d.do("sync", func() error { return syncPath(d.root, name) })
}

// create writes a file that must not exist, and gives the digest of what it wrote.
func (d disk) create(name string, content io.Reader) (digest string, size int64, err error) {
	var file *os.File
	err = d.do("create", func() (err error) {
		file, err = d.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		return err
	})
	if err != nil {
		return "", 0, err
	}
	err = d.do("write", func() (err error) { digest, size, err = copyAndHash(file, content); return err })
	if err = errors.Join(err, file.Close()); err != nil {
		_ = d.root.Remove(name)
	}
	return digest, size, err
}

func (d disk) list(name string) ([]fs.DirEntry, error) {
	dir, err := d.root.OpenFile(name, readFlags, 0)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	return dir.ReadDir(-1)
}

func (d disk) openFile(name string) (*os.File, error) {
	file, err := d.root.OpenFile(name, readFlags, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, fmt.Errorf("%q is not a regular file", name)
	}
	return file, nil
}

func (d disk) hash(name string) (digest string, size int64, err error) {
	file, err := d.openFile(name)
	if err != nil {
		return "", 0, err
	}
	defer file.Close()
	return copyAndHash(io.Discard, file)
}

// blocker gives the first path above a path that is missing or is no folder, such as a link.
func (d disk) blocker(name string) (string, error) {
	for end, c := range name {
		if c != '/' {
			continue
		}
		info, err := d.root.Lstat(name[:end])
		if errors.Is(err, fs.ErrNotExist) || err == nil && kindOf(info.Mode()) != Folder {
			return name[:end], nil
		}
		if err != nil {
			return "", err
		}
	}
	return "", nil
}

// observe reads what is at a path now. It follows no link: nothing is under one.
func (d disk) observe(name string) (entry Entry, err error) {
	entry.Path = name
	err = d.do("read", func() error {
		if blocker, err := d.blocker(name); blocker != "" || err != nil {
			return err
		}
		info, err := d.root.Lstat(name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil {
			return err
		}
		entry.Kind, entry.Mode = kindOf(info.Mode()), info.Mode()&modeBits
		if entry.Kind == File {
			entry.Digest, entry.Size, err = d.hash(name)
		}
		return err
	})
	return entry, err
}

func kindOf(mode fs.FileMode) Kind {
	switch mode.Type() {
	case 0:
		return File
	case fs.ModeDir:
		return Folder
	case fs.ModeSymlink:
		return Link
	default:
		return special
	}
}

var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

func copyAndHash(to io.Writer, from io.Reader) (digest string, size int64, err error) {
	buffer, _ := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	sum := sha256.New()
	// The wrapper hides WriteTo, which would allocate a buffer of its own.
	size, err = io.CopyBuffer(io.MultiWriter(to, sum), struct{ io.Reader }{from}, buffer[:])
	return hex.EncodeToString(sum.Sum(nil)), size, err
}

func isDigest(text string) bool {
	return len(text) == 2*sha256.Size && strings.Trim(text, "0123456789abcdef") == ""
}
