// Package scoring is the checker of research runs. It finds the runs that a request covers,
// has package research measure each, and reports the measurement.
package scoring

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/harness"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

const family = "run"

// Checker scores the runs in the named folders.
var Checker = &check.Checker{
	Name: family, Rules: slices.Concat(research.Rules(), research.AnswerRules()), Settings: []config.Section{harness.Table},
	Run: func(_ context.Context, p *check.Pass) (check.Result, error) {
		dirs, err := runsAmongTargets(p)
		if a := score(p, dirs, false); len(a.Runs) > 0 {
			return a, err
		}
		return nil, err
	},
}

// Named is the checker for targets that must each be a run, and that no other checker reads. It takes Options.
var Named = Checker.With(func(_ context.Context, p *check.Pass) (check.Result, error) {
	var errs []error
	for _, t := range p.Targets {
		errs = append(errs, notARun(p, t))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return score(p, p.Folders, true), nil
})

// Options say how much the text report shows of a run.
type Options struct {
	Checklist bool // every check and axis, and the best fixes
	Explain   bool // where each point was lost
}

// An Audit is the research runs that were scored.
type Audit struct {
	Runs []*Run // by path

	options Options
	alone   bool
}

// RunsOf gives the runs that a report scored.
func RunsOf(r *check.Report) []*Run {
	if a := check.ResultOf[*Audit](r.Results); a != nil {
		return a.Runs
	}
	return nil
}

// Merge implements check.Result.
func (a *Audit) Merge(earlier check.Result) {
	if e, ok := earlier.(*Audit); ok {
		a.Runs = append(e.Runs, a.Runs...)
	}
	slices.SortFunc(a.Runs, func(a, b *Run) int { return strings.Compare(a.Path, b.Path) })
}

// score measures the runs that the changes touch, and owns the files of all.
func score(p *check.Pass, dirs []string, alone bool) *Audit {
	dirs = slices.Compact(slices.Sorted(slices.Values(dirs)))
	scored, errs := make([]*Run, len(dirs)), make([]error, len(dirs))
	parallel.Each(len(dirs), func(i int) {
		if p.FolderAffected(dirs[i]) {
			scored[i], errs[i] = measure(p, dirs[i])
		}
	})
	a := &Audit{options: check.Option[Options](p), alone: alone}
	for i, dir := range dirs {
		if errs[i] != nil {
			p.Skip(dir, "not scored: "+errs[i].Error())
			continue
		}
		p.Own(func(file string) bool {
			// A file that was just written must not pass because the run's reader does not list it.
			return standsInFor(dir, file) && (!p.Written || scored[i].Model.File(strings.TrimPrefix(file, dir+"/")) != nil)
		})
		if scored[i] != nil {
			a.add(p, scored[i])
		}
	}
	return a
}

// standsInFor reports whether a run's own checks stand in for the checkers of documents on a file.
// They read its anchors, and a capture's paths are those of the product that was studied.
func standsInFor(dir, file string) bool {
	name := strings.TrimPrefix(file, dir+"/")
	return tree.Within(dir, file) && (tree.Within(run.DimensionsDir, name) || name == run.ProposalFile || slices.Contains(run.RollupFiles(), name))
}

// isAboutItsText tells a false anchor or a secret from a defect that may only mean that the run is not finished.
// An agent that is sent back for those would be asked to report on what it has not yet collected.
func isAboutItsText(f finding.Finding) bool {
	_, isAnchor := f.Data.(research.AnchorData)
	return isAnchor || f.Rule == research.RedactionMiss
}

func (a *Audit) add(p *check.Pass, r *Run) {
	dir := r.Model.Dir
	// Of a run that is being written, only the files in hand are anyone's news.
	wanted := func(file string) bool {
		return !p.Written || slices.ContainsFunc(p.Targets, func(t check.Target) bool { return t.Path == file })
	}
	// These are copies, so that hiding one cannot touch the score.
	for _, f := range r.Findings {
		if f.Path = path.Join(dir, f.Path); f.Evidence != nil && f.Evidence.Path != "" {
			f.Evidence = &finding.Excerpt{Path: path.Join(dir, f.Evidence.Path), Line: f.Evidence.Line, Text: f.Evidence.Text}
		}
		if wanted(f.Path) && (!p.Written || len(r.Missing) == 0 || isAboutItsText(f)) {
			f.Passages = r.passages(p, f)
			p.Report(f)
		}
	}
	for _, file := range r.Model.Files {
		p.Seen[file.Path] = true
		p.Cover(family, file.Path)
		own := standsInFor(dir, file.Path)
		if file.Text == nil || !markdown.IsDocument(file.Path) || !own && !a.alone || !wanted(file.Path) {
			continue
		}
		p.Admit(file.Path, file.Text)
		// Under dimensions, a secret is a redaction miss.
		if own && !tree.Within(run.DimensionsDir, file.Name) {
			p.Texts = append(p.Texts, file.Path)
		}
	}
	for _, rollup := range r.Model.Rollups {
		p.Cover(finding.Family(cite.RuleMoved.ID), rollup.Path)
	}
	a.Runs = append(a.Runs, r)
}
