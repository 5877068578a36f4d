package web

import (
	"fmt"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/web/page"
	"github.com/assay-dev/assay/internal/web/refs"
)

// Counts are the outcomes of claims. A sentence with three citations is one claim.
type Counts struct {
	Held      int `json:"held"`
	Failed    int `json:"failed"`
	Unchecked int `json:"unchecked"`
	Uncited   int `json:"uncited"`
	// OnParts is how many of those that held did so on a snippet, a digest or an abstract.
	OnParts int `json:"held_on_parts"`
}

func (c *Counts) plus(other Counts) {
	*c = Counts{c.Held + other.Held, c.Failed + other.Failed, c.Unchecked + other.Unchecked, c.Uncited + other.Uncited, c.OnParts + other.OnParts}
}

func (c *Counts) add(w *weighed, verdict cite.Verdict, sourceFailed bool) {
	switch {
	case verdict == cite.Found:
		if c.Held++; w.extent != page.Whole {
			c.OnParts++
		}
	case verdict == cite.TokenAbsent:
		c.Failed++
	case w.Tie == refs.Shared:
		c.Uncited++ // nothing shows that the citation beside it is for it
	case sourceFailed:
		c.Failed++
	case w.Tie != refs.Passing:
		c.Unchecked++
	}
}

func (c Counts) cited() int { return c.Held + c.Failed + c.Unchecked }

// percent is the share of the cited claims that hold, rounded down. One that was not checked earns nothing,
// so a lost page cannot raise it. It is nil if no page was read, since 0 would blame the report.
func (o outcome) percent() *float64 {
	if !o.readPages {
		return nil
	}
	share := float64(1000*o.counts.Held/max(o.counts.cited(), 1)) / 10
	return &share
}

func (c Counts) phrase() string {
	held := fmt.Sprint(c.Held, " held")
	if c.OnParts > 0 {
		held += fmt.Sprintf(" (%d on a part of the page)", c.OnParts)
	}
	return fmt.Sprintf("%s, %d failed, %d not checked, %d more uncited", held, c.Failed, c.Unchecked, c.Uncited)
}

// A Score is how well one report's sources bear it out.
type Score struct {
	Path    string   `json:"path" path:"root"`
	Percent *float64 `json:"score"`
	Counts  `json:",inline"`
}
