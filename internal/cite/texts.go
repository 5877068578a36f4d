package cite

import (
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Texts judges documents that the driver does not list, such as a memory's notes. They must have passed markdown.CheckSize.
// Fresh says that they have no history in the tree.
func Texts(root *check.Root, docs []*tree.File, fresh bool) []Result {
	settings := settingsTable.Of(root.Config)
	return check.OfTree(root, newTreeFacts).checkAll(docs, Options{settings: settings, Worktree: settings.worktree, Fresh: fresh})
}
