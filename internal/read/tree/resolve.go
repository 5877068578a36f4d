package tree

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/assay-dev/assay/internal/read/git"
)

// maxLinks is how many links one path may pass through, as on Linux.
const maxLinks = 40

// maxPathLength is the longest path that is looked for, in bytes, as on Linux.
const maxPathLength = 4096

// A node is a file, folder or link, at a path that passes through no link.
type node struct {
	path   string
	mode   fs.FileMode // the type bits
	target string      // of a link
	repo   *git.Repo   // nil for what is on the disk
	entry  git.Entry   // in repo
}

// A volume is the disk or a commit, seen one folder at a time.
type volume interface {
	top() node
	child(folder node, name string) (node, error)
	childNames(folder node) []string
	readDir(dir string) ([]fs.DirEntry, error)
}

// resolve follows a path name by name. os.Root alone would refuse absolute
// links that stay inside, and cannot look into a commit.
func (t *Tree) resolve(v volume, name string) (node, error) {
	if path.IsAbs(name) || filepath.VolumeName(name) != "" {
		return node{}, ErrOutside
	}
	if len(name) > maxPathLength {
		return node{}, errMissing
	}
	trail := append(make([]node, 0, 16), v.top())
	for rest, links := path.Clean(name), 0; rest != ""; {
		name, rest, _ = strings.Cut(rest, "/")
		here := trail[len(trail)-1]
		switch {
		case !here.mode.IsDir():
			return node{}, errMissing
		case name == "" || name == ".":
			continue
		case name == ".." && len(trail) == 1:
			return node{}, ErrOutside
		case name == "..":
			trail = trail[:len(trail)-1]
			continue
		}
		next, err := childAnySpelling(v, here, name)
		if err != nil {
			return node{}, err
		}
		if next.mode&fs.ModeSymlink == 0 {
			trail = append(trail, next)
			continue
		}
		if links++; links > maxLinks {
			return node{}, errLoop
		}
		target := next.target
		if path.IsAbs(target) || filepath.IsAbs(target) {
			if target, err = t.Rel(target); err != nil {
				return node{}, ErrOutside
			}
			trail = trail[:1]
		}
		rest = target + "/" + rest
	}
	return trail[len(trail)-1], nil
}

func childAnySpelling(v volume, folder node, name string) (node, error) {
	found, err := v.child(folder, name)
	if !errors.Is(err, fs.ErrNotExist) || isASCII(name) {
		return found, err
	}
	name = compose(name)
	for _, other := range v.childNames(folder) {
		if compose(other) == name {
			return v.child(folder, other)
		}
	}
	return node{}, errMissing
}

func (t *Tree) resolveFile(v volume, name string) (node, error) {
	found, err := t.resolve(v, name)
	switch {
	case err != nil:
		return node{}, err
	case found.mode.IsDir():
		return node{}, ErrDirectory
	case found.mode&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0:
		return node{}, errSpecial
	}
	return found, nil
}

// kindAt calls a path Regular when it cannot be examined, as in an unreadable
// folder, so that callers go on to Read and learn why instead of reporting it missing.
func kindAt(found node, err error) Kind {
	switch {
	case errors.Is(err, ErrOutside):
		return Outside
	case errors.Is(err, fs.ErrNotExist):
		return Missing
	case found.mode.IsDir():
		return Directory
	}
	return Regular
}

func join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

// disk is the work tree as a volume.
type disk struct{ *Tree }

func (disk) top() node { return node{path: ".", mode: fs.ModeDir} }

func (d disk) child(folder node, name string) (node, error) {
	// Most names asked for are guesses. One listing refutes them all, and alike on every file system.
	if names, err := d.listed(folder); err == nil {
		if _, there := slices.BinarySearch(names, name); !there {
			if name = d.trackedAs(folder, names, name); name == "" {
				return node{}, errMissing
			}
		}
	}
	full := join(folder.path, name)
	return d.nodes.Get(full, func() (node, error) {
		at := d.locate(full)
		info, err := at.lstat()
		if isImpossibleName(err) || errors.Is(err, fs.ErrNotExist) {
			return d.leftOutChild(folder, name)
		} else if err != nil {
			return node{}, plain(err)
		}
		found := node{path: full, mode: info.Mode().Type()}
		if found.mode&fs.ModeSymlink != 0 {
			found.target, err = at.root.Readlink(at.name)
			found.target = filepath.ToSlash(found.target)
		}
		return found, plain(err)
	})
}

// lstat examines a name in a folder that is known to pass through no link. It
// goes around os.Root, which would open every folder above, except where names can be devices.
func (l location) lstat() (fs.FileInfo, error) {
	if runtime.GOOS == "windows" {
		return l.root.Lstat(l.name)
	}
	return os.Lstat(filepath.Join(l.dir, l.name))
}

// isImpossibleName spots a name that no file can have. Windows has many such
// names, and many errors for them.
func isImpossibleName(err error) bool {
	if runtime.GOOS == "windows" {
		return err != nil && !errors.Is(err, fs.ErrPermission)
	}
	return errors.Is(err, syscall.ENAMETOOLONG) || errors.Is(err, syscall.EINVAL) || errors.Is(err, syscall.EILSEQ)
}

func (d disk) childNames(folder node) []string {
	names, _ := d.listed(folder)
	return names
}

// listed returns the names in a folder, sorted.
func (d disk) listed(folder node) ([]string, error) {
	return d.names.Get(folder.path, func() (names []string, err error) {
		entries, err := d.readDir(folder.path)
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names, err
	})
}

// readDir lists a folder whose path is known to pass through no link. It goes
// around os.Root, which would open every folder above and examine every entry.
func (d disk) readDir(dir string) ([]fs.DirEntry, error) {
	at := d.locate(dir)
	entries, err := os.ReadDir(filepath.Join(at.dir, at.name))
	if err == nil && at.root != d.root {
		entries = d.withUnmounted(dir, entries)
	}
	entries, err = d.withLeftOut(dir, entries, err)
	return entries, plain(err)
}
