package audit

import (
	"sync"

	"github.com/assay-dev/assay/internal/mask"
)

// hideCredentials takes the values of the root's files of credentials out of what was quoted from a session.
// A command or its output may repeat one where nothing shows it to be a secret.
func (r *run) hideCredentials() {
	settings := sync.OnceValue(func() *mask.Settings { return mask.ReadSettings(r.Tree, r.Tree.CredentialFiles()) })
	hide := func(text string, tag pathTag) string {
		if tag != noPath || text == "" {
			return text
		}
		return settings().Hide(text)
	}
	for _, c := range r.checkers {
		if !c.QuotesSessions {
			continue
		}
		for _, f := range r.Findings {
			if r.checkers.For(f.Rule) != c {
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
			if named.Name == c.Name && named.Summary() != nil {
				r.Results[i].Result = rewrite(named.Result, everyText, hide)
			}
		}
	}
}
