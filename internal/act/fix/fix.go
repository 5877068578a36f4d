// Package fix applies the repairs that an audit found, or shows them as a diff.
package fix

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
)

// ErrChanged means that a file is no longer what the audit read.
var ErrChanged = errors.New("it changed while it was being checked; run the command again")

// Apply rewrites each file atomically and counts the edits made, by path. A
// file that fails is left as it was, and does not stop the others.
func Apply(repairs []audit.Repair) ([]audit.Count, error) {
	fixed := []audit.Count{}
	var errs []error
	for _, repair := range repairs {
		if err := apply(repair); err != nil {
			errs = append(errs, fmt.Errorf("%s was not fixed: %w", repair.Path, err))
			continue
		}
		fixed = append(fixed, audit.Count{Label: repair.Path, N: len(repair.Edits)})
	}
	return fixed, errors.Join(errs...)
}

func apply(repair audit.Repair) error {
	rewritten, err := repair.File.Rewrite(repair.Edits)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(repair.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	current, err := root.ReadFile(repair.Name)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, repair.File.Raw()) {
		return ErrChanged
	}
	return atomicfile.WriteIn(root, repair.Name, rewritten, 0o666)
}
