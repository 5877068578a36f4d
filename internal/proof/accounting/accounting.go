// Package accounting reads and writes the files in which a project accounts for its proofs.
//
// The ratio file and the assumptions file belong to the project, and may hold
// whatever else it keeps there. The manifest and the baseline file are assay's
// own formats: they carry a version, and refuse unknown keys.
package accounting

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/assay-dev/assay/internal/read/tree"
)

// Where the files lie, from the project's folder.
const (
	RatioPath       = "docs/verification-ratio.toml"
	AssumptionsPath = "docs/assumptions.md"
	ManifestPath    = "docs/verification-manifest.toml"
	BaselinePath    = "docs/verification-baseline.toml"
)

// Files is a project's accounting.
type Files struct {
	Ratio       Ratio
	Assumptions []Assumption
	Reviews     []Review
	Baseline    *Baseline // nil without the baseline file
}

// Load reads the accounting of the project in dir. The error names every file
// and line that is wrong, and matches fs.ErrNotExist only if there is no ratio file.
func Load(source tree.Source, dir string) (*Files, error) {
	ratio, err := source.Read(path.Join(dir, RatioPath))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path.Join(dir, RatioPath), err)
	}
	var files Files
	var errs [4]error
	files.Ratio, errs[0] = ParseRatio(ratio)
	files.Assumptions, errs[1] = optional(source, path.Join(dir, AssumptionsPath), ParseAssumptions)
	files.Reviews, errs[2] = optional(source, path.Join(dir, ManifestPath), ParseManifest)
	files.Baseline, errs[3] = optional(source, path.Join(dir, BaselinePath), ParseBaseline)
	if source.Stat(path.Join(dir, AssumptionsPath)) == tree.Missing {
		errs[1] = fmt.Errorf("%s is missing: it declares what the proofs rely on, and may be empty", path.Join(dir, AssumptionsPath))
	}
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	return &files, nil
}

func optional[T any](source tree.Source, name string, parse func(*tree.File) (T, error)) (none T, err error) {
	file, err := source.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return none, nil
	}
	if err != nil {
		return none, fmt.Errorf("%s: %w", name, err)
	}
	return parse(file)
}
