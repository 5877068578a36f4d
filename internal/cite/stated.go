package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/wording"
)

func stated(r *reference, c *claim, o outcome, masker *mask.Mask) *Stated {
	s := &Stated{
		File: o.path, Section: r.fragment != "", Commit: o.commit,
		Hedged: c.mood&prose.Unreal != 0 || slices.ContainsFunc(c.own(anyKind), func(k *match.Key) bool { return k.Excused }),
		Vague:  o.cause == reasonNoToken || o.cause == reasonUnconfirmed,
	}
	for _, lines := range r.lines {
		s.Lines += lines.Size()
	}
	sentence := c.sentence
	for _, cited := range append([]*reference{r}, c.siblings...) {
		if cited.text != "" {
			sentence = strings.Replace(sentence, cited.text, " ", 1)
		}
	}
	s.Sentence = masker.Apply(wording.OneLine(sentence))
	for _, key := range c.own(anyKind &^ match.Relation) {
		if key.Kind != match.Block && !slices.Contains(s.Keys, masker.Apply(key.Text)) {
			s.Keys = append(s.Keys, masker.Apply(key.Text))
		}
		for _, line := range key.Lines {
			s.Keys = append(s.Keys, masker.Apply(line.Text))
		}
	}
	return s
}
