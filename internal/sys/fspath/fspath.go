// Package fspath asks the file system where a path leads and what lies above it.
//
// A Windows junction counts as a link throughout assay, by the winsymlink setting in go.mod.
package fspath

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Real gives the absolute path of what the system opens under a name: with no link in it, and in the case that it has on disk.
func Real(path string) (string, error) {
	// Links first, because Abs would fold "link/.." without following the link.
	path, err := filepath.EvalSymlinks(path)
	if err == nil && !filepath.IsAbs(path) {
		var dir string
		if dir, err = os.Getwd(); err == nil {
			dir, err = filepath.EvalSymlinks(dir)
		}
		path = filepath.Join(dir, path)
	}
	if err != nil {
		return "", err
	}
	return spelledAsStored(path), nil
}

// RealPrefix is Real for as much of a path as exists.
func RealPrefix(path string) string {
	if resolved, err := Real(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPrefix(parent), filepath.Base(path))
	}
	return path
}

// Abs is filepath.Abs, which keeps the names of links, but a ".." leads where the system takes it.
func Abs(path string) (string, error) {
	if slices.Contains(strings.Split(filepath.ToSlash(path), "/"), "..") {
		if resolved, err := Real(path); err == nil {
			return resolved, nil
		}
	}
	return filepath.Abs(path)
}

// Under gives the way from dir to path with forward slashes, and whether path is dir or lies under it.
// It follows no link, but knows dir when path spells it in another case.
func Under(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	if err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel), true
	}
	for above := range Upward(filepath.Clean(path)) {
		if strings.EqualFold(above, dir) && above != dir && spelledAsStored(above) == spelledAsStored(dir) {
			return Under(above, path)
		}
	}
	return filepath.ToSlash(rel), false
}

// Upward yields dir and then each folder above it.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && at != filepath.Dir(at); {
			at = filepath.Dir(at)
		}
	}
}

// Enclosing yields dir and the folders above it whose files speak for it. It passes over a folder such as /tmp,
// where anyone may put files, and like git it ends below any folder in GIT_CEILING_DIRECTORIES.
func Enclosing(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		ceilings := ceilings()
		for at := range Upward(dir) {
			if info, err := os.Stat(at); err == nil && at != dir {
				if slices.ContainsFunc(ceilings, func(ceiling os.FileInfo) bool { return os.SameFile(ceiling, info) }) {
					return
				}
				if info.Mode()&os.ModeSticky != 0 && info.Mode()&0o002 != 0 {
					continue
				}
			}
			if !yield(at) {
				return
			}
		}
	}
}

func ceilings() (folders []os.FileInfo) {
	for _, dir := range filepath.SplitList(os.Getenv("GIT_CEILING_DIRECTORIES")) {
		if info, err := os.Stat(dir); err == nil && filepath.IsAbs(dir) {
			folders = append(folders, info)
		}
	}
	return folders
}

// Nearest gives the first of the enclosing folders in which the name passes a test, or "".
func Nearest(dir, name string, passes func(path string) bool) string {
	for at := range Enclosing(dir) {
		if passes(filepath.Join(at, name)) {
			return at
		}
	}
	return ""
}

// Exists reports whether anything has the name, even a link that leads nowhere.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsFile reports whether the path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
