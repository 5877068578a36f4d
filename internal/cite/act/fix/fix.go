// Package fix applies the repairs that an audit found, or shows them as a diff.
package fix

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/temp"
)

// Apply rewrites each file atomically and counts the edits made, by path. A
// file that fails is left as it was, and does not stop the others.
func Apply(repairs []check.Repair) (check.Counts, error) {
	fixed := check.Counts{}
	var errs []error
	for _, repair := range repairs {
		if err := apply(repair); err != nil {
			errs = append(errs, fmt.Errorf("%s was not fixed: %w", repair.Path, err))
			continue
		}
		fixed = append(fixed, check.Count{Label: repair.Path, N: len(repair.Edits)})
	}
	return fixed, errors.Join(errs...)
}

func apply(repair check.Repair) error {
	rewritten, err := repair.File.Rewrite(repair.Edits)
	if err != nil {
		return err
	}
	return atomicfile.In(repair.Dir, repair.Name).Edit(repair.File.Raw(), rewritten)
}

// ClearAbandoned removes the temporary files that a killed run left anywhere in a root.
// A write clears only its own folder, and there may be nothing left to write there.
func ClearAbandoned(dir string) {
	files, err := tree.Open(dir)
	if err != nil {
		return
	}
	defer files.Close()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return
	}
	defer root.Close()
	for _, name := range files.Files() {
		if temp.IsName(path.Base(name)) {
			temp.Clear(root, filepath.FromSlash(name))
		}
	}
}
