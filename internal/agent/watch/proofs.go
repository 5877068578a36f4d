package watch

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/read/tree"
)

// weakenedProofs gives the trust sites that the turn added, and the pinned statements that it changed,
// in the projects that hold some of the paths.
func (c *call) weakenedProofs(ctx context.Context, paths []string) (found []finding.Finding) {
	projects := map[string]bool{}
	for _, name := range paths {
		if dir, guarded := gate.Guards(c.project, name); guarded && c.mayBeTurnsWork(name) {
			projects[dir] = true
		}
	}
	if len(projects) == 0 || c.before() == nil {
		return nil
	}
	// A file that the turn made has no earlier text, and so is not among those that it replaced.
	before := tree.Overlay(maps.Clone(c.before()))
	for _, name := range c.mayHaveChanged() {
		if _, guarded := gate.Guards(c.project, name); guarded && c.mayBeTurnsWork(name) {
			if _, existed, _ := c.textBefore(name); !existed {
				before[name] = nil
			}
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(projects)) {
		more, err := gate.Edited(c.project, dir, before)
		if err != nil {
			c.unchecked("the proofs in " + path.Clean(dir) + ": " + mask.Redact(err.Error()))
		}
		found = append(found, more...)
	}
	return slices.DeleteFunc(siftFor(ctx, c.project, gate.Checker, found), func(f finding.Finding) bool { return f.Severity == finding.Note })
}

// mayHaveChanged lists the files that differ from the mark's commit, or did at the mark.
func (c *call) mayHaveChanged() []string {
	if c.Mark.Commit == "" {
		return nil
	}
	touched, _ := c.touched(c.Mark.Commit) // a stop fails on it in changed
	return slices.Concat(touched, c.project.Tree.Untracked(), slices.Collect(maps.Keys(c.Mark.Code)))
}
