package watch

import (
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// earlier gives what a file may have held before the turn. Beside the mark's version
// there are those that a checkout, pull or rebase brought in, which others wrote.
func (c *call) earlier(path string) []*tree.File {
	const mostRenamed = 20
	versions := c.versionsOf(path, path)
	if len(versions) == 0 && markdown.IsDocument(path) {
		// It may be a document that was renamed, and then most likely kept its name.
		gone := slices.DeleteFunc(slices.Clone(c.gone), func(old string) bool {
			return len(c.gone) > mostRenamed && filepath.Base(old) != filepath.Base(path)
		})
		for _, old := range gone[:min(len(gone), mostRenamed)] {
			versions = append(versions, c.versionsOf(old, path)...)
		}
	}
	return versions
}

// versionsOf gives the earlier texts at path of the file that is now at another, or the same.
func (c *call) versionsOf(path, now string) (versions []*tree.File) {
	add := func(text string) {
		if !slices.ContainsFunc(versions, func(f *tree.File) bool { return f.Text == text }) {
			versions = append(versions, &tree.File{Path: path, Text: text})
		}
	}
	addKept := func(text string) {
		var later string
		if file, err := c.project.Tree.Read(now); err == nil {
			later = file.Text
		}
		add(mask.Unlabel(c.values().Unlabel(text), later))
	}
	addAt := func(commit string) {
		if files := c.source(commit); files != nil {
			if file, err := files.Read(path); err == nil {
				add(file.Text)
			}
		}
	}
	if text, ok := c.Turn.Originals[path]; ok {
		addKept(text)
	}
	if was, wasDirty := c.Mark.Dirty[path]; !wasDirty {
		addAt(c.Mark.Commit)
	} else if was != (stamp{}) {
		if text, ok := c.copies()[path]; ok {
			addKept(text)
		}
	}
	for _, base := range c.bases() {
		if base != c.Mark.Commit {
			addAt(base)
		}
	}
	return versions
}

// unknownBefore reports whether a file had a text before the turn of which there is no copy.
func (c *call) unknownBefore(path string) bool {
	if c.Mark.Dirty[path] == (stamp{}) {
		return false
	}
	_, kept := c.copies()[path]
	return !kept
}

// findBases gives the commits, written before the turn, on which HEAD now rests.
func (c *call) findBases() []string {
	const mostCommits = 200
	repo := c.project.Tree.Repo()
	if repo == nil {
		return nil
	}
	since := c.Mark.Time
	if !c.Turn.Began.IsZero() && (c.Mark.Kind == guessed || c.Mark.Kind == atStop && c.Turn.Began.After(since)) {
		since = c.Turn.Began
	}
	return repo.Bases(since, c.Mark.Commit, mostCommits)
}
