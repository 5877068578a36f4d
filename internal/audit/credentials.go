package audit

import (
	"slices"
	"sync"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/mask"
)

// hideCredentials takes the values of the root's files of credentials out of the texts that may repeat one
// with nothing to show that it is a secret: the lines around evidence, a session's commands, an agent's own notes.
func (r *run) hideCredentials() {
	settings := sync.OnceValue(func() *mask.Settings { return mask.ReadSettings(r.Tree, r.Tree.CredentialFiles()) })
	hide := func(text string, tag pathTag) string {
		if tag != noPath || text == "" {
			return text
		}
		return settings().Hide(text)
	}
	quoting := slices.DeleteFunc(slices.Clone(r.checkers), func(c *check.Checker) bool { return !c.QuotesSessions })
	for _, f := range r.Findings {
		if f.Passages != nil {
			f.Passages = rewrite(f.Passages, everyText, hide)
		}
		if !f.Private && quoting.For(f.Rule) == nil {
			continue
		}
		for _, text := range [...]*string{&f.Message, &f.Claim, &f.Advice, &f.Cause} {
			*text = hide(*text, noPath)
		}
		if f.Data = rewrite(f.Data, everyText, hide); f.Evidence != nil {
			f.Evidence.Text = hide(f.Evidence.Text, noPath)
		}
	}
	for i, named := range r.Results {
		if named.Summary() != nil && slices.ContainsFunc(quoting, func(c *check.Checker) bool { return c.Name == named.Name }) {
			r.Results[i].Result = rewrite(named.Result, everyText, hide)
		}
	}
}
