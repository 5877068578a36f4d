package scoring

import (
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
)

func notARun(p *check.Pass, t check.Target) error {
	shown := p.Shown(t.Path)
	switch {
	case !t.IsDir:
		return fmt.Errorf("%s is a file: name the folder of a research run", shown)
	case tree.LeavesRoot(t.Path):
		return fmt.Errorf("%s is outside --root", shown)
	}
	switch found, _ := run.Find(p.Tree, t.Path); {
	case slices.Contains(found, t.Path):
		return nil
	case len(found) > 0:
		return HoldsRuns(shown, p.Shown(found[0]))
	}
	return &run.NotRunError{Dir: shown}
}

// HoldsRuns is the error for a folder that was taken for a run, and only holds some.
func HoldsRuns(dir, example string) error {
	return fmt.Errorf("%w\nit holds runs, such as %s: name one, or score them all with `assay check %s`", &run.NotRunError{Dir: dir}, example, dir)
}

func runsAmongTargets(p *check.Pass) (found []string, err error) {
	for _, t := range p.Targets {
		switch {
		case tree.LeavesRoot(t.Path):
		case t.IsDir:
			files, err := p.List(t.Path)
			if err != nil {
				return nil, err
			}
			found = append(found, runsAmong(p, t.Path, files)...)
		case p.Written:
			if dir, ok := check.OfTree(p.Root, run.NewHolders).Of(t.Path); ok {
				found = append(found, dir)
			}
		}
	}
	return found, nil
}

// runsAmong finds the runs in a named folder, given its files.
func runsAmong(p *check.Pass, folder string, files []string) (found []string) {
	for _, dir := range run.Roots(files) {
		// A copy that a run keeps of itself is one of its files.
		inner := slices.ContainsFunc(found, func(outer string) bool { return tree.Within(outer, dir) })
		included := dir == folder || slices.ContainsFunc(files, func(file string) bool { return tree.Within(dir, file) && !p.Excluded(file) })
		if tree.Within(folder, dir) && !inner && included {
			found = append(found, dir)
		}
	}
	return found
}
