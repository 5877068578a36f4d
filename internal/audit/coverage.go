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

// ignoreWasTried reports whether an ignore's rules ran on all the files where
// it could matter, or the whole root was checked and it matches no file at all.
func (r *run) ignoreWasTried(ignore config.Ignore) bool {
	if r.req.Records || r.Written || len(r.Targets) == 0 || slices.ContainsFunc(ignore.Rules, func(selector string) bool { return !r.enabled(selector) }) {
		return false
	}
	matched, tried := false, false
	for _, path := range slices.AppendSeq(slices.Clip(r.Tree.Files()), maps.Keys(r.Seen)) {
		if !ignore.Paths.Match(path) {
			continue
		}
		matched = true
		for _, selector := range ignore.Rules {
			if r.ran(selector, path) {
				tried = true
			} else if r.mayReport(r.checkers.For(selector), path) {
				return false
			}
		}
	}
	if matched {
		return tried
	}
	return r.WholeRoot() && !r.matchesIgnoredFile(ignore.Paths)
}

func (r *run) mayReport(c *check.Checker, path string) bool {
	if c.MayReport == nil {
		return markdown.IsDocument(path)
	}
	return c.MayReport(r.Pass, path)
}

// matchesIgnoredFile looks where git does not, since such a file is checked when it is named.
func (r *run) matchesIgnoredFile(globs config.Globs) bool {
	return slices.ContainsFunc(globs.Bases(), func(base string) bool {
		kind := r.Tree.Stat(base)
		return kind == tree.Regular || kind == tree.Directory && slices.ContainsFunc(r.Tree.Walk(base), globs.Match)
	})
}

// settled reports whether this run has the last word on a baseline entry: its
// rule ran on its file, or the file is gone from a folder that was checked.
func (r *run) settled(entry config.BaselineEntry) bool {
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
