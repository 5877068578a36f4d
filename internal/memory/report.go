package memory

import (
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/token"
)

// Draw shows an unsupported memory beside the nearest passage of its evidence.
func (d UnsupportedData) Draw(c *report.Card) {
	var missing []string
	for _, m := range d.Missing {
		missing = append(missing, m.Text)
	}
	c.Marks = token.Align(c.Finding.Claim, c.Passage(), missing)
}
