package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// With a revision, checkers report on what the changed paths seem to touch. But a change reaches
// findings in more ways than can be listed: through a link, a submodule, a name that now means
// another file, a type in another package, a setting. So what they passed over is checked both
// today and at the revision, and whatever only today has is reported too.

func (r *run) loadChanges() (err error) {
	c := &check.Changes{Rev: r.req.Changed}
	if c.Rev == "" {
		return nil
	}
	repo := r.Tree.Repo()
	if repo == nil {
		return fmt.Errorf("--changed needs git and a repository: %w", r.Tree.WhyNoRepo())
	}
	if c.Commit, err = repo.Resolve(c.Rev); err != nil {
		return fmt.Errorf("--changed %s: %w (in a shallow clone, fetch it first)", c.Rev, err)
	}
	if c.Before, err = r.Tree.At(c.Commit); err == nil {
		c.Paths, err = r.Tree.Changed(c.Commit)
	}
	if errors.Is(err, git.ErrNoObject) {
		return fmt.Errorf("--changed %s: this partial clone lacks the folders of that commit, which assay never fetches (`git diff --stat %[1]s` does)", c.Rev)
	}
	if err != nil {
		return fmt.Errorf("--changed %s: %w", c.Rev, err)
	}
	r.Changes = c
	return nil
}

// addNew reports the findings that a whole check has today and lacked at the revision.
func (r *run) addNew(ctx context.Context) error {
	now := r.again(r.Root, r.checkers)
	now.baseline, now.Memos, now.read = r.baseline, r.Memos, r.Prose
	if err := now.check(ctx); err != nil {
		return err
	}
	unchanged := r.restingOnOldIgnoredFiles(now.Findings)
	now.sift()
	now.Findings = r.withoutOldNews(now.Findings)

	reported := map[string]bool{}
	for _, f := range r.Findings {
		reported[f.Occurrence()] = true
	}
	passedOver := func(f *finding.Finding) bool {
		return !reported[f.Occurrence()] && !slices.ContainsFunc(r.Compared, func(c check.Coverage) bool {
			return c.Rules == finding.Family(f.Rule) && tree.Within(c.Path, f.Path)
		})
	}
	candidates := slices.DeleteFunc(slices.Clone(now.Findings), func(f *finding.Finding) bool { return !passedOver(f) })
	if len(candidates) == 0 {
		return nil
	}
	had := r.findingsThen(ctx, candidates, unchanged)
	now.sortFindings() // of several like findings, the last ones count as new
	for _, f := range now.Findings {
		identity := f.Identity()
		if at := slices.IndexFunc(had[identity], now.weigh(f).atMost); at >= 0 {
			had[identity] = slices.Delete(had[identity], at, at+1)
		} else if passedOver(f) {
			// It is reported alone, so the old findings of its file stay unreported.
			r.Findings = append(r.Findings, f)
			for _, count := range r.OnNew {
				count(f)
			}
		}
	}
	return ctx.Err()
}

// again gives a run over the same targets that has no revision, and reports to nobody.
func (r *run) again(root *check.Root, checkers check.Set) *run {
	req := r.req
	req.Changed, req.Detail = "", check.Detail{Options: req.Options}
	return newRun(root, r.Targets, req, checkers)
}

// restingOnOldIgnoredFiles copies the findings whose evidence git ignores, and has not been written since
// the revision. No commit holds that evidence, so otherwise they would be new at every run.
func (r *run) restingOnOldIgnoredFiles(findings []*finding.Finding) (old []finding.Finding) {
	authored, err := r.Tree.Repo().Authored(r.Changes.Commit)
	for _, f := range findings {
		if err != nil || f.Evidence == nil || !check.IsFile(f.Evidence.Path) || r.Tracked(f.Evidence.Path) || !r.Tree.Ignored(f.Evidence.Path) {
			continue
		}
		if info, err := r.Tree.Root().Stat(f.Evidence.Path); err == nil && info.ModTime().Before(authored) {
			old = append(old, *f)
		}
	}
	return old
}

// A weight is how much a finding counts under the settings of its day.
type weight struct {
	severity finding.Severity
	fails    bool
}

func (r *run) weigh(f *finding.Finding) weight {
	return weight{f.Severity, cmp.Or(r.req.FailOn, r.failOn()).Fails(f.Severity)}
}

func (w weight) atMost(other weight) bool {
	return w.severity <= other.severity && (other.fails || !w.fails)
}

// findingsThen checks the targets at the revision, under its settings and baseline, and gives
// the findings by identity. A revision that cannot be checked had none.
func (r *run) findingsThen(ctx context.Context, wanted []*finding.Finding, unchanged []finding.Finding) map[string][]weight {
	files, err := tree.OpenAsOf(r.Tree.Dir(), r.Changes.Commit)
	if err != nil {
		return nil
	}
	root, err := check.NewRoot(files, r.Here, r.Known)
	if err != nil {
		return nil
	}
	defer root.Close()
	// A slow checker runs only if a finding is its own, or the driver's, which may speak of any checker.
	then := r.again(root, slices.DeleteFunc(slices.Clone(r.checkers), func(c *check.Checker) bool {
		return c.Slow && !slices.ContainsFunc(wanted, func(f *finding.Finding) bool { return cmp.Or(r.checkers.For(f.Rule), c) == c })
	}))
	then.only = documentsOf(wanted)
	if then.Past = r.Changes.Commit; then.loadBaseline(true) != nil || then.check(ctx) != nil {
		return nil
	}
	then.Report(unchanged...)
	then.sift()
	r.noteGaps(files)
	had := map[string][]weight{}
	for _, f := range then.Findings {
		had[f.Identity()] = append(had[f.Identity()], then.weigh(f))
	}
	return had
}

// withoutOldNews drops, under a revision, the findings that are never new, unless their own document has changed.
func (r *run) withoutOldNews(findings []*finding.Finding) []*finding.Finding {
	if r.Changes == nil {
		return findings
	}
	neverNew := neverNewRules(r.Known)
	return slices.DeleteFunc(findings, func(f *finding.Finding) bool { return neverNew[f.Rule] && !r.Affected(f.Path) })
}

// documentsOf gives the paths of some findings, or nil if one is in a file such as the baseline, which speaks of others.
func documentsOf(findings []*finding.Finding) map[string]bool {
	paths := map[string]bool{}
	for _, f := range findings {
		if paths[f.Path] = true; !markdown.IsDocument(f.Path) {
			return nil
		}
	}
	return paths
}
