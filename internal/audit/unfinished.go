package audit

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/read/txnlog"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// unfinished gives an error for each folder with an unfinished write-back that holds a target, or
// a document or run that was read. Findings about files that are part old and part new would mislead.
func (s *scope) unfinished() error {
	if s.opts.Checkers == Mem {
		return nil
	}
	dirs := map[string]bool{}
	climb := func(dir string) {
		for dir := range fspath.Enclosing(dir) {
			if dirs[dir] {
				break
			}
			dirs[dir] = true
		}
	}
	for _, t := range s.targets {
		climb(t.path)
	}
	for _, dir := range s.runs {
		climb(s.osPath(dir))
	}
	for _, doc := range s.documents {
		climb(filepath.Dir(s.osPath(doc.File.Path)))
	}
	var errs []error
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		// A damaged journal is for the loop to report, since it says nothing of the files.
		if history, _ := txnlog.Read(dir); history.Unfinished() {
			shown := relative(s.here.dir, dir)
			errs = append(errs, fmt.Errorf("a write-back to %s is unfinished, so its files may be part old and part new: run `%s`",
				shown, txnlog.RecoverCommand(shown)))
		}
	}
	return errors.Join(errs...)
}
