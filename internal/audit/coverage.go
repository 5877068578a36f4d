package audit

import (
	"slices"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A suppression or baseline entry is stale only if this run would have met the
// finding. These functions say whether it would.

// enabled reports whether the rules of a selector took part in this run.
func (s *scope) enabled(selector string) bool {
	if selector == cite.RuleDrift.ID && s.worktree() {
		return false
	}
	switch {
	case IsMemRule(selector):
		return s.opts.Checkers&Mem != 0
	case finding.Family(selector) == secretFamily:
		return s.opts.Checkers&Secret != 0
	case finding.Family(selector) == detrule.Family:
		return s.opts.Checkers&Det != 0 && (s.strict() || !detrule.IsStrict(selector))
	case finding.Family(selector) == proofFamily:
		return s.opts.Checkers&Proof != 0
	case finding.Family(selector) == claim.Family:
		return s.opts.Checkers&Claim != 0
	case finding.Family(selector) == runFamily:
		return s.opts.Checkers&Research != 0
	}
	return s.opts.Checkers&Cite != 0
}

func (s *scope) ran(selector, path string) bool {
	if IsMemRule(selector) {
		return s.checked[coverage{selector, path}]
	}
	return s.enabled(selector) && s.checked[coverage{finding.Family(selector), path}]
}

func (s *scope) allRan(selectors finding.Selectors, path string) bool {
	return !slices.ContainsFunc(selectors, func(selector string) bool { return !s.ran(selector, path) })
}

func (s *scope) wholeRoot() bool { return s.changes == nil && slices.Contains(s.folders, ".") }

// ignoreWasTried reports whether an ignore's rules ran on all the files where
// it could matter, or the whole root was checked and it matches no file at all.
func (s *scope) ignoreWasTried(ignore config.Ignore) bool {
	if slices.ContainsFunc(ignore.Rules, func(selector string) bool { return !s.enabled(selector) }) {
		return false
	}
	matched, tried := false, false
	for path := range s.listed {
		if !ignore.Paths.Match(path) {
			continue
		}
		matched = true
		for _, selector := range ignore.Rules {
			switch {
			case s.ran(selector, path):
				tried = true
			case IsMemRule(selector):
				// A log is checked only when it is named, but a project whenever the root is.
				if !within(store.Folder, path) || !s.wholeRoot() {
					return false
				}
			case finding.Family(selector) == claim.Family:
				return false // a transcript is checked only when it is named
			case finding.Family(selector) == detrule.Family:
				if isSourceCode(path) && !s.wholeRoot() {
					return false
				}
			case markdown.IsDocument(path):
				return false
			case finding.Family(selector) == secretFamily && isData(path) && !s.wholeRoot():
				return false // a document that was not checked may cite it
			}
		}
	}
	if matched {
		return tried
	}
	return s.wholeRoot() && !s.matchesIgnoredFile(ignore.Paths)
}

// matchesIgnoredFile looks where git does not, since such a file is checked when it is named.
func (s *scope) matchesIgnoredFile(globs config.Globs) bool {
	return slices.ContainsFunc(globs.Bases(), func(base string) bool {
		kind := s.tree.Stat(base)
		return kind == tree.Regular || kind == tree.Directory && slices.ContainsFunc(s.tree.Walk(base), globs.Match)
	})
}

// settled reports whether this run has the last word on a baseline entry: its
// rule ran on its file, or the file is gone from a folder that was checked.
func (s *scope) settled(entry config.BaselineEntry) bool {
	if finding.Family(entry.Rule) == finding.Family(staleIgnore.ID) && s.opts.Checkers == Every {
		if s.ran(citeFamily, entry.Path) || entry.Path == config.FileName && s.wholeRoot() {
			return true
		}
	}
	if s.ran(entry.Rule, entry.Path) {
		return true
	}
	gone := !isPlaceless(entry.Path) && !leavesRoot(entry.Path) && s.tree.Stat(entry.Path) == tree.Missing
	return gone && s.enabled(entry.Rule) && s.inFolders(entry.Path) && s.affected(entry.Path, nil)
}
