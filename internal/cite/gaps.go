package cite

import (
	"errors"
	"path"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/read/markdown"
)

// A shallow or partial clone lacks part of the history. A token that is not in today's file is absent
// whatever that part holds, but a file that is not there may have been renamed, which is no error.

// allowForGaps lowers the error for a missing file if the history that the clone lacks could show a rename.
func (j *judge) allowForGaps(o outcome, r *reference, c *claim) outcome {
	if o.verdict != MissingFile || o.severity != finding.Error {
		return o
	}
	if j.tree.MayBeIgnored(o.path) {
		o.reason += "; this clone lacks the .gitignore that would show whether it is a generated file"
		return o.atMost(finding.Warning)
	}
	then := j.whenWritten(r, c, "")
	earlier := j.birthOf(r).earlier
	complete := true
	if then.path == "" && earlier != nil {
		then, complete = j.lastSeen(earlier, r, c)
		if then.path != "" {
			o = j.gone(then, r, c)
		}
	}
	var candidates []string
	switch {
	case o.verdict != MissingFile || o.severity != finding.Error:
		return o
	case then.path != "":
		src := j.sourceAt(then.commit)
		if _, err := src.Read(then.path); !errors.Is(err, git.ErrNoObject) {
			return o
		}
		candidates = src.difference().Added
	case !complete:
		candidates = j.work.Files()
	}
	if j.couldBeAmong(candidates, r, c) {
		o.reason += "; this clone lacks the history that would show whether it was renamed"
		return o.atMost(finding.Warning)
	}
	return o
}

// allowForGapsPinned lowers the error for a file that the document's commit lacks, if the commit that brought the line may have had it.
func (j *judge) allowForGapsPinned(o outcome, r *reference, c *claim) outcome {
	if o.verdict != MissingFile || o.severity != finding.Error {
		return o
	}
	if earlier := j.birthOf(r).earlier; earlier != nil {
		if then, complete := j.lastSeen(earlier, r, c); then.path != "" || !complete {
			return o.atMost(finding.Warning)
		}
	}
	return o
}

// lastSeen looks for a cited file where its line may have been written. It is complete if the clone has all those places.
func (j *judge) lastSeen(versions []git.Version, r *reference, c *claim) (then outcome, complete bool) {
	const mostVersions = 50
	complete = len(versions) <= mostVersions && !versions[len(versions)-1].Cut
	for _, version := range versions[:min(len(versions), mostVersions)] {
		for _, revision := range []string{version.Commit, version.Commit + "^"} {
			if src := j.sourceAt(revision); src != nil {
				if then = j.in(src, r, c); then.path != "" {
					return then, complete
				}
			}
		}
	}
	return outcome{}, complete
}

// couldBeAmong reports whether the citation would be no error had its file become one of some others.
func (j *judge) couldBeAmong(files []string, r *reference, c *claim) bool {
	const mostCandidates = 200
	files = slices.DeleteFunc(slices.Clone(files), func(name string) bool {
		// A rename may change the extension, but not make prose of code.
		return name == j.File.Path || path.Ext(name) != path.Ext(r.path) &&
			(match.TypeOf(name) != match.TypeOf(r.path) || markdown.IsDocument(name) != markdown.IsDocument(r.path))
	})
	slices.SortStableFunc(files, func(a, b string) int { return likeness(b, r.path) - likeness(a, r.path) })
	return slices.ContainsFunc(files[:min(len(files), mostCandidates)], func(name string) bool {
		there := j.at(j.work, name, r, c)
		if there.verdict == TokenAbsent {
			return false
		}
		// A file that neither states nor contradicts the tokens is no sign of a rename.
		return there.cause != reasonUnconfirmed
	})
}
