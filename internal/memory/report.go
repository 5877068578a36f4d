package memory

import (
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/token"
)

// Draw shows an unsupported memory beside the nearest passage of its evidence.
func (d UnsupportedData) Draw(c *report.Card) {
	if c.Evidence = nil; d.Nearest != nil {
		c.Evidence = &finding.Excerpt{Path: c.Finding.Path, Line: d.Nearest.Line, Text: d.Nearest.Text}
	}
	var missing []string
	for _, m := range d.Missing {
		missing = append(missing, m.Text)
	}
	c.Marks = token.Align(c.Finding.Claim, c.Passage(), missing)
}
