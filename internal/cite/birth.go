package cite

import (
	"errors"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/token"
)

// A birth says when a line of a document was written.
type birth struct {
	commit   string // "" if it has not been committed
	original bool   // it has been in the document from the start
	// earlier is set if the clone lacks the history that would tell: the versions in which the line may have been written.
	earlier []git.Version
}

// committedLines has the document's lines at HEAD, and is nil if it is not there.
func (j *judge) committedLines() map[string]bool {
	if j.committed == nil && !j.options.Fresh {
		j.committed = map[string]bool{}
		if head := j.sourceAt(j.tree.Head()); head != nil {
			if old, err := head.Source.Read(j.File.Path); err == nil {
				for line := range strings.Lines(old.Text) {
					j.committed[strings.TrimRight(line, "\r\n")] = true
				}
			}
		}
	}
	if len(j.committed) == 0 {
		return nil
	}
	return j.committed
}

// isNew reports whether a line has not been committed, so that its writer is at hand to settle a doubt.
func (j *judge) isNew(line int) bool {
	return !j.committedLines()[j.File.Line(line)]
}

// isNewClaim reports whether a citation or one of its keys stands on a new line.
func (j *judge) isNewClaim(r *reference, c *claim) bool {
	return j.isNew(j.lineOf(r)) || slices.ContainsFunc(c.keys, func(k *key) bool {
		first := j.lineOfMention(k.from)
		return k.Tie > match.Near && (k.Kind != match.Block && j.isNew(first) || slices.ContainsFunc(k.Lines, func(line token.CodeLine) bool { return j.isNew(first + line.Index) }))
	})
}

// birthOf finds the oldest commit since which the citation's line has stood unchanged.
func (j *judge) birthOf(r *reference) birth { return j.birthAt(j.lineOf(r)) }

func (j *judge) birthAt(line int) birth {
	if j.births == nil {
		j.births = j.readBirths()
	}
	return j.births[strings.TrimSpace(j.File.Line(line))]
}

// readBirths goes back through the document's versions, and carries each line as far as it stays in them.
func (j *judge) readBirths() map[string]birth {
	const mostVersions = 50
	births, versions := map[string]birth{}, j.versions()[j.File.Path]
	// Records are shelved by moving them, long after their day.
	if j.standing.Kind == Record && len(versions) > 0 && versions[len(versions)-1].Added {
		if followed := j.history().Followed(j.File.Path); len(followed) > len(versions) {
			versions = followed
		}
	}
	for i, version := range versions[:min(len(versions), mostVersions)] {
		old, err := j.tree.Blob(j.File.Path, version.Blob)
		if errors.Is(err, git.ErrNoObject) && i > 0 {
			for line, born := range births {
				if born.commit == versions[i-1].Commit {
					births[line] = birth{original: true, earlier: versions[i-1:]}
				}
			}
		}
		if err != nil {
			break
		}
		// Where history is cut, a line may be older than it seems.
		born := birth{commit: version.Commit, original: version.Added}
		if version.Cut {
			born = birth{original: true, earlier: versions[i:]}
		} else if i == len(versions)-1 && !version.Added {
			born = birth{original: true}
		}
		for line := range strings.Lines(old.Text) {
			line = strings.TrimSpace(line)
			if i == 0 || births[line].commit == versions[i-1].Commit {
				births[line] = born
			}
		}
	}
	return births
}
