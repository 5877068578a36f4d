package audit

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// A vault is the values in some projects' files of credentials.
type vault []*mask.Settings

// vault reads those of the root, and of the other projects that the report may quote.
func (r *run) vault() vault {
	roots := slices.Compact(slices.Sorted(slices.Values(r.Elsewhere))) // many sessions share a folder
	for i, dir := range roots {
		roots[i] = tree.FindRoot(dir)
	}
	slices.Sort(roots)
	roots = slices.DeleteFunc(slices.Compact(roots), func(dir string) bool { return dir == r.Tree.Dir() })
	others := make(vault, len(roots))
	parallel.Each(len(roots), func(i int) {
		t, err := tree.Open(roots[i])
		if err != nil {
			return // it is gone, and its values with it
		}
		defer t.Close()
		if fspath.Exists(filepath.Join(roots[i], ".git")) {
			others[i] = mask.SettingsOf(t)
		} else { // it may be a whole home folder
			others[i] = mask.ReadSettings(t, t.TopCredentialFiles())
		}
	})
	return append(vault{check.OfTree(r.Root, mask.SettingsOf)}, others...)
}

func (v vault) hider(reach mask.Reach) func(string, pathTag) string {
	return func(text string, tag pathTag) string {
		if tag != noPath {
			return text
		}
		for _, settings := range v {
			text = settings.HideWithin(text, reach)
		}
		return text
	}
}

func (v vault) hasSecrets() bool { return slices.ContainsFunc(v, (*mask.Settings).HasSecrets) }

// hideCredentials takes the values of files of credentials out of the report, since nothing in a text may show that one is
// a secret. Those that are none, such as a port, stay in a document's own words. They go from the lines around evidence,
// a session's commands and an agent's own notes.
func (r *run) hideCredentials() {
	known := sync.OnceValue(r.vault)
	quoting := slices.DeleteFunc(slices.Clone(r.checkers), func(c *check.Checker) bool { return !c.QuotesSessions })
	for _, f := range r.Findings {
		if f.Passages != nil {
			f.Passages = rewrite(f.Passages, everyText, known().hider(mask.AsAssigned))
		}
		if f.Private || quoting.For(f.Rule) != nil {
			hideIn(f, known().hider(mask.AsAssigned))
		} else if known().hasSecrets() {
			hideIn(f, known().hider(mask.Nowhere))
		}
	}
	for i, named := range r.Results {
		switch {
		case named.Summary() == nil:
		case slices.ContainsFunc(quoting, func(c *check.Checker) bool { return c.Name == named.Name }):
			r.Results[i].Result = rewrite(named.Result, everyText, known().hider(mask.AsAssigned))
		case !r.Written && known().hasSecrets(): // the hook shows no results
			r.Results[i].Result = rewrite(named.Result, everyText, known().hider(mask.Nowhere))
		}
	}
}

func hideIn(f *finding.Finding, hide func(string, pathTag) string) {
	for _, text := range [...]*string{&f.Message, &f.Claim, &f.Advice, &f.Cause} {
		*text = hide(*text, noPath)
	}
	if f.Data = rewrite(f.Data, everyText, hide); f.Evidence != nil {
		f.Evidence.Text = hide(f.Evidence.Text, noPath)
	}
}

// repeatsSecret reports whether a finding's words hold a secret from a file of credentials.
func (v vault) repeatsSecret(f *finding.Finding) bool {
	text := f.Claim + "\n" + f.Message
	return v.hider(mask.Nowhere)(text, noPath) != text
}
