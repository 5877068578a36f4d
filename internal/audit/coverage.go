package audit

import (
	"maps"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A suppression or baseline entry is stale only if this run would have met the
// finding. These functions say whether it would.

// enabled reports whether the rules of a selector took part in this run.
func (r *run) enabled(selector string) bool {
	if c := r.checkers.For(selector); c != nil {
		return c.Applies == nil || c.Applies(r.Pass, selector)
	}
	// The driver's own rules speak of every checker's.
	return r.Known.For(selector) == nil && slices.Equal(r.checkers, r.Known)
}

// ran reports whether the rules of a selector ran on a file.
func (r *run) ran(selector, path string) bool {
	return r.Covered[check.Coverage{Rules: selector, Path: path}] ||
		r.Covered[check.Coverage{Rules: finding.Family(selector), Path: path}] && r.enabled(selector)
}

// triedIgnores keeps each ignore whose rules ran on all the files where it
// could matter or, if the whole root was checked, that matches no file at all.
func (r *run) triedIgnores(ignores []config.Ignore) (tried []config.Ignore) {
	ignores = slices.DeleteFunc(ignores, func(ignore config.Ignore) bool {
		return slices.ContainsFunc(ignore.Rules, func(selector string) bool { return !r.enabled(selector) })
	})
	if r.req.Records || r.Written || len(r.Targets) == 0 || len(ignores) == 0 {
		return nil
	}
	index, trials := pathIndex(ignores), make([]struct{ matched, ran, passedOver bool }, len(ignores))
	for _, path := range slices.AppendSeq(slices.Clip(r.Tree.Files()), maps.Keys(r.Seen)) {
		for _, i := range index.Matches(path) {
			trials[i].matched = true
			for _, selector := range ignores[i].Rules {
				if r.ran(selector, path) {
					trials[i].ran = true
				} else if !trials[i].passedOver {
					trials[i].passedOver = r.mayReport(r.checkers.For(selector), path)
				}
			}
		}
	}
	var unmatched []config.Ignore
	for i, trial := range trials {
		if trial.ran && !trial.passedOver {
			tried = append(tried, ignores[i])
		} else if !trial.matched && r.WholeRoot() {
			unmatched = append(unmatched, ignores[i])
		}
	}
	return append(tried, r.withoutIgnoredFiles(unmatched)...)
}

func (r *run) mayReport(c *check.Checker, path string) bool {
	if c.MayReport == nil {
		return markdown.IsDocument(path)
	}
	return c.MayReport(r.Pass, path)
}

// withoutIgnoredFiles keeps the ignores that match no file where git does not look either, since such a file is checked when it is named.
func (r *run) withoutIgnoredFiles(ignores []config.Ignore) (left []config.Ignore) {
	index, matched, walked := pathIndex(ignores), make([]bool, len(ignores)), map[string]bool{}
	for i, ignore := range ignores {
		for _, base := range ignore.Paths.Bases() {
			if kind := r.Tree.Stat(base); kind == tree.Regular {
				matched[i] = true
			} else if kind == tree.Directory && !walked[base] {
				walked[base] = true
				for _, file := range r.Tree.Walk(base) {
					for _, at := range index.Matches(file) {
						matched[at] = true
					}
				}
			}
		}
		if !matched[i] {
			left = append(left, ignore)
		}
	}
	return left
}

// settled reports whether this run has the last word on a baseline entry: its
// rule ran on its file, or the file is gone from a folder that was checked.
func (r *run) settled(entry config.BaselineEntry) bool {
	if entry.Path == privatePath {
		return false // it may be another user's
	}
	if finding.Family(entry.Rule) == finding.Family(staleIgnore.ID) && r.enabled(entry.Rule) {
		if r.Admitted[entry.Path] != nil || entry.Path == config.FileName && r.WholeRoot() {
			return true
		}
	}
	if r.ran(entry.Rule, entry.Path) {
		return true
	}
	return check.IsFile(entry.Path) && !tree.LeavesRoot(entry.Path) && r.InFolders(entry.Path) && r.enabled(entry.Rule) &&
		r.Tree.Stat(entry.Path) == tree.Missing && r.Affected(entry.Path)
}
