package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/sys/fspath"
)

// open finds the file that a write would reach, and calls use with a root that confines the
// write even if a link changes meanwhile. linked says that the file's own name is a link.
func (f File) open(use func(root *os.Root, name string, linked bool) error) error {
	locate := f.locateIn
	if f.dir == "" {
		locate = f.locateAt
	}
	dir, name, linked, err := locate()
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return use(root, name, linked)
}

func (f File) locateIn() (dir, name string, linked bool, err error) {
	if !filepath.IsLocal(f.name) {
		return "", "", false, errors.New("the path leads outside the root")
	}
	if dir, err = fspath.Real(f.dir); err != nil {
		return "", "", false, err
	}
	target, linked, err := follow(dir, f.name, []string{dir})
	name, _ = fspath.Under(dir, target)
	return dir, filepath.FromSlash(name), linked, err
}

func (f File) locateAt() (dir, name string, linked bool, err error) {
	target, linked, err := resolve(f.path, f.roots)
	return filepath.Dir(target), filepath.Base(target), linked, err
}

// Folder gives the place of a folder that the user named for outputs, by the rules of At. It need not exist.
func Folder(path string, roots ...string) (string, error) {
	target, _, err := resolve(path, roots)
	return target, At(path).describe(err)
}

func resolve(path string, roots []string) (target string, linked bool, err error) {
	here, err := fspath.Real(".")
	if err != nil {
		return "", false, err
	}
	confining := make([]string, len(roots))
	for i, root := range roots {
		confining[i] = fspath.RealPrefix(root)
	}
	return follow(here, path, confining)
}

// maxLinks is how many links one path may pass through, as on Linux.
const maxLinks = 40

// follow walks a path from a folder that has no link in its own, name by name, as the system would.
// What it reaches need not exist.
func follow(from, path string, roots []string) (target string, linked bool, err error) {
	links := 0
	var walk func(at, path string) (string, bool, error)
	walk = func(at, path string) (_ string, linked bool, err error) {
		if volume := filepath.VolumeName(path); volume != "" || os.IsPathSeparator((path + " ")[0]) {
			if path = path[len(volume):]; volume == "" {
				volume = filepath.VolumeName(at)
			}
			at = volume + string(filepath.Separator)
		}
		for name := range strings.SplitSeq(filepath.ToSlash(path), "/") {
			folder := at
			at = filepath.Join(folder, name)
			to, notLink := os.Readlink(at)
			if linked = notLink == nil; !linked {
				continue // any real trouble shows when the file is written
			}
			if links++; links > maxLinks {
				return "", false, errors.New("the path is a loop of symbolic links")
			}
			if at, _, err = walk(folder, to); err != nil {
				return "", false, err
			}
			for _, root := range roots {
				_, starts := fspath.Under(root, folder)
				if _, ends := fspath.Under(root, at); starts && !ends {
					return "", false, ErrOutside
				}
			}
		}
		return at, linked, nil
	}
	return walk(from, path)
}
