// Package proposal writes a run's measurement into its proposal, and keeps what others wrote there.
package proposal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/cite/act/fix"
	"github.com/assay-dev/assay/internal/loop/account"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/research/scoring"
)

// Write brings the proposal up to date, and says whether it was created, updated or unchanged.
func Write(scored *scoring.Run, today time.Time) (string, error) {
	file := scored.ProposalFile
	edits, err := plan(scored, nil, today)
	if err == nil && len(edits) == 0 {
		return "unchanged", nil
	}
	if err == nil {
		_, err = fix.Save(file, edits)
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("%s was not written: %w", file.Path, err)
	case file.File == nil:
		return "created", nil
	}
	return "updated", nil
}

// plan takes the ledger of the loop that has just ended, or nil.
func plan(scored *scoring.Run, l *account.Ledger, today time.Time) ([]tree.Edit, error) {
	text, own := scored.ProposalFile.Text(), scored.Model.Proposal
	if err := scored.ProposalFile.Err; err != nil {
		return nil, err
	}
	if own == nil && strings.TrimSpace(text) != "" {
		return nil, errors.New("it cannot be read as Markdown")
	}
	var doc *run.Doc
	if own != nil {
		doc = own.Doc
	}
	edits := frontmatterEdits(doc, fields(scored, l, today))
	if doc == nil {
		edits = append(edits, tree.Edit{New: "\n# " + escape(scored.Target) + " — Self-Correction (Mode 5)\n"})
	} else if rows, err := harnessRows(scored); err == nil {
		edits = append(edits, reopenEdits(doc, own.Changes, rows)...)
	}
	more, err := sectionEdits(doc, text, sections(scored, l))
	if at := lineStarting(text, 0, noFixesYet); at >= 0 && l != nil {
		more = append(more, tree.Edit{Start: at, End: at + len(noFixesYet)})
	}
	return merge(text, append(edits, more...)), err
}

// merge orders edits, joins those that meet, and drops those that change nothing.
func merge(text string, edits []tree.Edit) (merged []tree.Edit) {
	slices.SortStableFunc(edits, func(a, b tree.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	for _, edit := range edits {
		switch last := len(merged) - 1; {
		case text[edit.Start:edit.End] == edit.New:
		case last >= 0 && merged[last].End == edit.Start:
			merged[last].End, merged[last].New = edit.End, merged[last].New+edit.New
		default:
			merged = append(merged, edit)
		}
	}
	return merged
}
