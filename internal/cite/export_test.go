package cite

import (
	"github.com/assay-dev/assay/internal/read/tree"
)

// Check judges documents without the driver.
func Check(t *tree.Tree, docs []*tree.File, opts Options) []Result {
	return newTreeFacts(t).checkAll(docs, opts)
}
