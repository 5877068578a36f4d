package cite

import (
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Texts judges documents that the driver does not list, such as a memory's notes. They must have passed markdown.CheckSize.
// Fresh says that they have no history in the tree.
func Texts(root *check.Root, docs []*tree.File, fresh, passages bool) []Result {
	settings := settingsTable.Of(root.Config)
	results := check.OfTree(root, newTreeFacts).checkAll(docs, Options{settings: settings, Worktree: settings.worktree, Fresh: fresh, Passages: passages})
	if !fresh || !passages {
		return results
	}
	// The texts stand in for others, so their own paths and lines would mean nothing to a reader.
	standsIn := map[string]bool{}
	for _, doc := range docs {
		standsIn[doc.Path] = true
	}
	for _, result := range results {
		for i := range result.Findings {
			f := &result.Findings[i]
			f.Passages = slices.DeleteFunc(f.Passages, func(p finding.Passage) bool { return standsIn[p.Path] })
			for n, p := range f.Passages {
				if p.Versus != nil && standsIn[p.Versus.Path] {
					f.Passages[n].Versus = nil
				}
			}
		}
	}
	return results
}
