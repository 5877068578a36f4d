package watch

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// checkWorktrees gives the findings that the turn's subagents added to documents in work trees of their own. Paths are from the session's root.
func (c *call) checkWorktrees(ctx context.Context) (errs, notices []finding.Finding) {
	for _, id := range c.Turn.Apart {
		dir, began := transcript.HelperStart(transcript.Claude, c.transcriptFile(), id)
		if dir == "" {
			continue
		}
		// One in which nothing changed has been removed.
		root := rootOf(dir)
		if root == c.root || root == git.MainCheckout(root) || git.MainCheckout(root) != git.MainCheckout(c.root) {
			continue
		}
		there := newCall(Event{Dir: root})
		there.session, there.rootFolder, there.folder = &session{Mark: mark{Kind: atPrompt, Time: began}}, c.rootFolder, c.folder
		moreErrs, moreNotices, err := there.checkSinceMade(ctx)
		if err != nil {
			c.unchecked("the documents in " + root + ": " + err.Error())
			continue
		}
		from, err := filepath.Rel(c.root, root)
		if err != nil {
			from = root
		}
		for _, list := range [][]finding.Finding{moreErrs, moreNotices} {
			for i := range list {
				list[i].Path = path.Join(filepath.ToSlash(from), list[i].Path)
			}
		}
		errs, notices = append(errs, moreErrs...), append(notices, moreNotices...)
		c.outcome.Checked.Documents += there.outcome.Checked.Documents
		c.outcome.Checked.Citations += there.outcome.Checked.Citations
		for _, what := range there.outcome.Unchecked {
			c.unchecked(what)
		}
	}
	return errs, notices
}

// checkSinceMade checks all that a work tree has gained since the time of the mark, committed or not.
func (c *call) checkSinceMade(ctx context.Context) (errs, notices []finding.Finding, err error) {
	if c.project, err = openProject(c.root); err != nil {
		return nil, nil, err
	}
	defer c.project.Close()
	c.Mark.Commit = slices.Concat(c.bases(), []string{c.head()})[0]
	paths, err := c.changed()
	if err != nil {
		return nil, nil, err
	}
	errs, notices = c.checkFiles(ctx, paths)
	c.outcome.Errors, c.outcome.Notices = errs, notices
	c.shownOutcome() // it hides this tree's credentials, in place
	return errs, notices, nil
}
