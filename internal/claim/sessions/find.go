package sessions

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
)

// AddPaths adds the files that are named, and the JSON and JSON Lines files under the folders. It follows no link inside a folder.
func (o *Options) AddPaths(paths []string) error {
	var errs []error
	at := map[string]int{}
	add := func(file string, info fs.FileInfo, named bool) {
		if i, known := at[file]; known {
			o.Sources[i].Named = o.Sources[i].Named || named
			return
		}
		at[file] = len(o.Sources)
		o.Sources = append(o.Sources, Source{File: file, Size: info.Size(), Modified: info.ModTime(), Named: named})
	}
	for _, path := range paths {
		target, err := check.Resolve(path)
		var info fs.FileInfo
		if err == nil {
			info, err = os.Stat(target.OSPath)
		}
		switch {
		case err != nil:
			errs = append(errs, err)
		case target.IsDir:
			o.walk(target.OSPath, add)
		case info.Mode().IsRegular():
			add(target.OSPath, info, true)
		default:
			errs = append(errs, &check.FileError{Name: path, Err: errors.New("not a regular file")})
		}
	}
	return errors.Join(errs...)
}

func (o *Options) walk(folder string, add func(string, fs.FileInfo, bool)) {
	_ = filepath.WalkDir(folder, func(file string, entry fs.DirEntry, err error) error { // it returns no error but to skip
		var info fs.FileInfo
		switch {
		case err != nil:
		case entry.IsDir() && file != folder && slices.Contains([]string{".git", "node_modules", "subagents"}, entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular() && slices.Contains([]string{".json", ".jsonl", ".ndjson"}, filepath.Ext(file)):
			if info, err = entry.Info(); err == nil {
				add(file, info, false)
			}
		}
		if err != nil {
			o.Unread = append(o.Unread, finding.Skip{Path: filepath.ToSlash(file), Reason: check.Cause(err)})
		}
		return nil
	})
}
