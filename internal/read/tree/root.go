package tree

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

const settingsFile = "assay.toml"

// FindRoot picks the root for a file or folder: the nearest folder above it
// that holds .git, else the nearest that holds assay.toml, else the nearest
// that holds .assay, else the working directory if the path is in it, else the
// path's own folder. The search passes over a shared folder, such as /tmp.
func FindRoot(path string) string {
	dir, err := fspath.Abs(path)
	if err != nil {
		dir = path
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	for _, marker := range []string{".git", settingsFile} {
		if root := fspath.Nearest(dir, marker, fspath.Exists); root != "" {
			return root
		}
	}
	// State kept in the home folder must not make one project of all that is under it.
	home, _ := os.UserHomeDir()
	root := fspath.Nearest(dir, own.Folder, func(state string) bool { return fspath.Exists(state) && !onlyLoopState(state) })
	if root != "" && (home == "" || fspath.RealPrefix(root) != fspath.RealPrefix(home)) {
		return root
	}
	if cwd, err := os.Getwd(); err == nil {
		if _, ok := fspath.Under(fspath.RealPrefix(cwd), fspath.RealPrefix(dir)); ok {
			return cwd
		}
	}
	return dir
}

// onlyLoopState reports whether a state folder was left by a loop and its proposals, which may run on any part of a project.
func onlyLoopState(state string) bool {
	entries, _ := os.ReadDir(state)
	return len(entries) > 0 && !slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return e.Name() != "loop" && !strings.HasPrefix(e.Name(), "proposals.")
	})
}

// Rel turns an absolute path, or one from the working directory, into a path
// of the tree: "." for the root, and ErrOutside if it is not under it.
func (t *Tree) Rel(osPath string) (string, error) {
	abs, err := filepath.Abs(osPath)
	if err != nil {
		return "", err
	}
	if rel, ok := fspath.Under(t.dir, abs); ok {
		return rel, nil
	}
	// The root may go by another name, as /tmp does on macOS.
	for _, other := range []string{filepath.Join(fspath.RealPrefix(filepath.Dir(abs)), filepath.Base(abs)), fspath.RealPrefix(abs)} {
		if rel, ok := fspath.Under(t.real, other); ok {
			return rel, nil
		}
	}
	return "", ErrOutside
}
