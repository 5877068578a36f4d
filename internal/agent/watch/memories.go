package watch

import (
	"context"
	"slices"
	"time"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/memory/verify"
	"github.com/assay-dev/assay/internal/read/tree"
)

// staleMemories gives the stored memories that the turn's edits have made stale.
func (c *call) staleMemories(ctx context.Context) []finding.Finding {
	if c.project.Tree.Stat(store.Folder) != tree.Directory || len(c.before())+len(c.Turn.Written) == 0 {
		return nil
	}
	checker := verify.Stale(func(path string) bool {
		_, isReplaced := c.before()[path]
		return isReplaced || slices.Contains(c.Turn.Written, path)
	})
	find := func(root *check.Root, err error) []finding.Finding {
		var r *check.Report
		if err == nil {
			r, err = audit.RunIn(ctx, root, audit.Request{Records: true}, checker)
		}
		if err != nil {
			c.unchecked("the memories that rest on what the turn changed: " + err.Error())
			return nil
		}
		return atRoot(r)
	}
	now := find(c.project, nil)
	if len(now) == 0 {
		return nil
	}
	// One that was recorded in this turn was true then, whatever the files held before.
	older := slices.DeleteFunc(find(c.rootBefore()), func(f finding.Finding) bool {
		data, _ := f.Data.(verify.StaleData)
		noted, err := time.Parse(time.RFC3339, data.Noted)
		return err == nil && c.Mark.Kind != guessed && noted.After(c.Mark.Time)
	})
	return without(now, older, placeOf)
}
