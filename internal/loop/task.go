package loop

import (
	"cmp"

	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/loop/measure"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// Task gives what a fixer would be told of a folder as it stands. It runs nothing and writes nothing.
func Task(opts Options) (string, error) {
	m, err := measure.Version(cmp.Or(opts.Audit.Root, tree.FindRoot(opts.Dir)), opts.Dir, "", measure.Knowledge{}, opts.Sources...)
	if err == nil {
		err = scorable(opts.Dir, m)
	}
	if err != nil {
		return "", err
	}
	dir, err := fspath.Real(opts.Dir)
	l := &loop{Options: opts, versions: []*version{{Measurement: m}}}
	return l.task(dir, 1), err
}

func (l *loop) task(dir string, round int) string {
	v := l.current()
	work := fixer.Work{Dir: dir, Root: v.Audit.Root, Pages: v.Audit.Pages, Round: round, Run: v.scored(), Feedback: l.feedback}
	for _, f := range v.Findings {
		if l.ready(f) {
			work.Defects = append(work.Defects, fixer.Defect{Finding: f.Finding, Route: f.Route, Needs: f.Needs, Confirmed: l.confirmed[f.ID]})
		}
	}
	return fixer.Task(work)
}
