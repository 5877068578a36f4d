package cite

import (
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Check judges documents without the driver.
func Check(t *tree.Tree, docs []*markdown.Document, opts Options) []Result {
	return newTreeFacts(t).checkAll(docs, opts)
}
