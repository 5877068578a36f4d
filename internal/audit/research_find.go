package audit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	runs "github.com/assay-dev/assay/internal/research/run"
)

// namedRuns gives the targets' folders, each of which must be a run.
func (s *scope) namedRuns() (dirs []string, err error) {
	for _, t := range s.targets {
		dir := relative(s.root, t.path)
		if fault := s.notARun(t, dir); fault != nil {
			err = errors.Join(err, fault)
		}
		dirs = append(dirs, dir)
	}
	return dirs, err
}

func (s *scope) notARun(t target, dir string) error {
	switch {
	case !t.isDir:
		return fmt.Errorf("%s is a file: name the folder of a research run", s.shown(dir))
	case leavesRoot(dir):
		return fmt.Errorf("%s is outside --root", s.shown(dir))
	}
	found, _ := runs.Find(s.tree, dir)
	if slices.Contains(found, dir) {
		return nil
	}
	if len(found) > 0 {
		return holdsRuns(s.shown(dir), s.shown(found[0]))
	}
	return &runs.NotRunError{Dir: s.shown(dir)}
}

func holdsRuns(dir, example string) error {
	return fmt.Errorf("%w\nit holds runs, such as %s: name one, or score them all with `assay check %s`", &runs.NotRunError{Dir: dir}, example, dir)
}

// runsAmong finds the runs in a folder that was named, given its files.
func (s *scope) runsAmong(folder string, files []string, despiteExclusion bool) []string {
	if leavesRoot(folder) {
		return nil
	}
	var found []string
	for _, dir := range runs.Roots(files) {
		// A copy that a run keeps of itself is one of its files.
		inner := slices.ContainsFunc(found, func(outer string) bool { return within(outer, dir) })
		if within(folder, dir) && !inner && (despiteExclusion || dir == folder || !s.excludesAll(dir, files)) {
			found = append(found, dir)
		}
	}
	return found
}

func (s *scope) excludesAll(dir string, files []string) bool {
	return !slices.ContainsFunc(files, func(file string) bool { return within(dir, file) && !s.config.Exclude.Match(file) })
}

func (s *scope) runAffected(dir string) bool {
	if s.changes == nil {
		return true
	}
	if dir == "." {
		return len(s.changes.paths) > 0
	}
	return s.changes.hasUnder(dir) || s.tree.Ignored(dir+"/")
}

// leftToRun reports whether a run's own checks stand in for the citation checker on a file.
// They read its anchors, and a capture's paths are those of the product that was studied.
func (s *scope) leftToRun(file string) bool {
	return slices.ContainsFunc(s.runs, func(dir string) bool {
		name := strings.TrimPrefix(file, dir+"/")
		return within(dir, file) && (within(runs.DimensionsDir, name) || name == runs.ProposalFile || slices.Contains(runs.RollupFiles(), name))
	})
}
