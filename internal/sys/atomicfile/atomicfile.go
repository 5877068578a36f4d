// Package atomicfile is the one way in which assay replaces a file.
//
// A reader, or a crash, finds the file wholly old or wholly new. Writers of one
// file take turns. The new file has the old one's owner, mode, ACL and attributes.
// No link leads a write out of its root.
//
// There is no plain "write". Each method says why the old content may go: there is
// none (Create), the user asked for an edit of what was read (Edit, Update), or
// assay made it (Replace, Store).
package atomicfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/assay-dev/assay/internal/sys/interrupt"
	"github.com/assay-dev/assay/internal/sys/temp"
)

// Why a file was left as it was.
var (
	ErrChanged = errors.New("it changed after assay read it; run the command again")
	ErrForeign = errors.New("it holds something that assay did not write there; remove it, or name another file")
	ErrOutside = errors.New("a link leads out of the root")
)

// A File is a place to write. A link to it stays a link, and its target is written.
type File struct {
	// Perm is the mode of a file that did not exist, less the umask. The default is 0o666.
	Perm fs.FileMode
	// Unsynced is for one of many files that can be made again: a power cut may empty it.
	Unsynced bool
	// Fault, if set, is asked before each step, and its error stands for the step's.
	Fault func(step string) error

	dir, name string // from In
	path      string // from At
	roots     []string
}

// In is a file that must lie under dir. The folders above it are made if need be.
func In(dir, name string) File { return File{dir: dir, name: filepath.FromSlash(name)} }

// At is a file that the user named, anywhere. A link that lies in one of the roots, where
// someone else may have committed it, is followed only if it stays in that root.
func At(path string, roots ...string) File { return File{path: path, roots: roots} }

// Create writes a file that does not exist. If one does, the error matches fs.ErrExist.
func (f File) Create(data []byte) error {
	return f.write(func(old *os.File, linked bool) ([]byte, error) {
		if old != nil || linked {
			return nil, fs.ErrExist
		}
		return data, nil
	})
}

// Edit writes now if the file still holds was. A missing file holds nothing.
func (f File) Edit(was, now []byte) error {
	return f.Update(func(old []byte) ([]byte, error) {
		if !bytes.Equal(old, was) {
			return nil, ErrChanged
		}
		return now, nil
	})
}

// Update writes what change makes of the file's content, while other writers wait.
func (f File) Update(change func(old []byte) ([]byte, error)) error {
	return f.write(func(old *os.File, _ bool) (content []byte, err error) {
		if old != nil {
			if content, err = io.ReadAll(old); err != nil {
				return nil, err
			}
		}
		return change(content)
	})
}

// Replace writes an output over nothing, or over an earlier one. Of a large file, isOwn sees only the two ends.
func (f File) Replace(data []byte, isOwn func(text string) bool) error {
	return f.write(func(old *os.File, _ bool) ([]byte, error) { return data, checkOwn(old, isOwn) })
}

// CanReplace gives the error that Replace would give for what is there now, ahead of a long run.
func (f File) CanReplace(isOwn func(text string) bool) error {
	return f.describe(f.open(func(root *os.Root, name string, _ bool) error {
		old, _, err := openOld(root, name)
		if old != nil {
			defer old.Close()
		}
		return cmp.Or(err, checkOwn(old, isOwn))
	}))
}

// Store writes a file of assay's own state, whatever it holds. A link in its place would make it someone else's.
func (f File) Store(data []byte) error {
	return f.write(func(_ *os.File, linked bool) ([]byte, error) {
		if linked {
			return nil, errors.New("it is a link, and assay keeps its own files in their own place")
		}
		return data, nil
	})
}

func checkOwn(old *os.File, isOwn func(string) bool) error {
	if old == nil {
		return nil
	}
	const endSize = 1 << 20
	size, err := old.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	ends, err := io.ReadAll(io.MultiReader(
		io.NewSectionReader(old, 0, endSize), io.NewSectionReader(old, max(size-endSize, endSize), endSize)))
	if err == nil && len(bytes.TrimSpace(ends)) > 0 && !isOwn(string(ends)) {
		return ErrForeign
	}
	return err
}

// A decision gives the new content, or refuses. The old file is nil if there is none.
type decision func(old *os.File, linked bool) ([]byte, error)

func (f File) write(decide decision) error {
	defer interrupt.Hold()()
	return f.describe(f.do("open folder", func() error {
		return f.open(func(root *os.Root, name string, linked bool) error { return f.replace(root, name, linked, decide) })
	}))
}

func (f File) replace(root *os.Root, name string, linked bool, decide decision) (err error) {
	perm := cmp.Or(f.Perm, 0o666)
	if _, err := root.Lstat(name); err == nil {
		perm = 0o600 // until it has the old file's rights
	}
	var file *os.File
	var temporary string
	if err := f.do("create", func() (err error) { file, temporary, err = temp.Beside(root, name, perm); return err }); err != nil {
		return err
	}
	// Closing ends this writer's turn, so it comes last. Sync has reported any error of the write by then.
	defer file.Close()

	var old *os.File
	var was fs.FileInfo
	var data []byte
	for _, step := range []struct {
		name string
		call func() error
	}{
		{"read", func() (err error) {
			if old, was, err = openOld(root, name); err == nil {
				data, err = decide(old, linked)
			}
			return err
		}},
		{"keep mode", func() error { return Inherit(file, old) }},
		{"write", func() error { _, err := file.Write(data); return err }},
		{"sync", func() error { return f.sync(file.Sync) }},
		{"rename", func() error {
			_ = old.Close() // Windows replaces no open file
			// An editor takes no turn, and the sync may have been slow.
			if now, _ := root.Lstat(name); !unchanged(was, now) {
				return ErrChanged
			}
			return root.Rename(temporary, name)
		}},
	} {
		if err := f.do(step.name, step.call); err != nil {
			_ = old.Close()
			_ = root.Remove(temporary)
			return err
		}
	}
	if err := f.do("sync folder", func() error { return f.sync(func() error { return syncFolder(root, filepath.Dir(name)) }) }); err != nil {
		return fmt.Errorf("the new content is in place but may not survive a crash: %w", err)
	}
	return nil
}

// openOld gives nil if there is no such file.
func openOld(root *os.Root, name string) (*os.File, fs.FileInfo, error) {
	info, err := root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, nil
	case err != nil:
		return nil, nil, err
	case !info.Mode().IsRegular():
		return nil, nil, errors.New("it is not a regular file")
	}
	file, err := root.Open(name)
	return file, info, err
}

func unchanged(was, now fs.FileInfo) bool {
	if was == nil || now == nil {
		return was == now
	}
	return os.SameFile(was, now) && was.Size() == now.Size() && was.ModTime().Equal(now.ModTime())
}

func (f File) sync(call func() error) error {
	if f.Unsynced {
		return nil
	}
	return call()
}

func (f File) do(step string, call func() error) error {
	if f.Fault != nil {
		if err := f.Fault(step); err != nil {
			return err
		}
	}
	return call()
}

// describe names the user's file instead of the temporary one.
func (f File) describe(err error) error {
	switch cause := err.(type) { //nolint:errorlint // an error with added words must keep them
	case nil:
		return nil
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", cmp.Or(f.path, filepath.ToSlash(f.name)), err)
}

func syncFolder(root *os.Root, dir string) error {
	if runtime.GOOS == "windows" {
		return nil // folders cannot be synced there
	}
	folder, err := root.Open(dir)
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	if err := folder.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil // nor on some network file systems
}
