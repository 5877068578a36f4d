package cite

import (
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
)

// An evidence is a cited file, with what hides its secrets.
type evidence struct {
	*match.File
	mask *mask.FileMask
}

func newEvidence(file *tree.File) *evidence {
	return &evidence{match.NewFile(file), mask.ForFile(file)}
}

func (e *evidence) at(lines []match.Range) match.Place {
	return match.Place{File: e.File, Cited: lines}
}
