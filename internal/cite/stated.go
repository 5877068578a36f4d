package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/wording"
)

func stated(r *reference, c *claim, o outcome, masker *mask.Mask) *Stated {
	s := &Stated{
		File: o.path, Section: r.fragment != "", Commit: o.commit, Hedged: c.stance|c.setting != 0 || c.snippet != nil && c.snippet.proposed,
		Vague: o.cause == reasonNoToken || o.cause == reasonUnconfirmed,
	}
	for _, lines := range r.lines {
		s.Lines += lines.size()
	}
	sentence := c.sentence
	for _, cited := range append([]*reference{r}, c.siblings...) {
		if cited.text != "" {
			sentence = strings.Replace(sentence, cited.text, " ", 1)
		}
	}
	s.Sentence = masker.Apply(wording.OneLine(sentence))
	keys := slices.Clone(c.truths)
	for _, l := range c.literals {
		keys = append(keys, l.text)
	}
	for _, q := range c.quotations {
		keys = append(keys, q.text)
	}
	for _, v := range c.values {
		keys = append(keys, v.Text)
	}
	if c.snippet != nil {
		for _, line := range c.snippet.lines {
			keys = append(keys, line.Text)
		}
	}
	for _, key := range keys {
		s.Keys = append(s.Keys, masker.Apply(key))
	}
	return s
}
