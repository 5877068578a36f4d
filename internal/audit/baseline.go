package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/wording"
)

// A baselineFile is a root's baseline, with its path from that root.
type baselineFile struct {
	path    string
	entries config.Baseline
	inForce bool // it exists, be it without entries
}

// A BaselineUpdate is what one root's baseline holds, and what it would hold
// to accept today's findings. Entries for what was not checked are in both.
type BaselineUpdate struct {
	check.Destination
	Old, New config.Baseline
}

// Baselines checks the paths as Run does, and returns an update for each root. If some
// path could not be checked, it returns the updates for the rest together with the error.
func Baselines(ctx context.Context, req Request) (updates []BaselineUpdate, trouble error) {
	err := eachRoot(req, nil, func(r *run) error {
		if err := r.loadBaseline(true); err != nil {
			return err
		}
		if err := errors.Join(r.check(ctx), r.refuseUnfinished()); err != nil {
			return err
		}
		r.regrade()
		r.suppress()
		if trouble = errors.Join(trouble, r.Trouble); len(r.Findings) > 0 || r.Trouble == nil {
			updates = append(updates, BaselineUpdate{r.Destination(r.baseline.path), r.baseline.entries, r.rebaseline()})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return updates, trouble
}

// loadBaseline reads the baseline. One that the user named must exist, unless it is optional, as one is that is about to be written.
func (r *run) loadBaseline(optional bool) (err error) {
	if r.req.NoBaseline {
		return nil
	}
	r.baseline.path = r.Config.BaselinePath()
	if named := r.req.Baseline; named != "" {
		if !filepath.IsAbs(named) {
			named = filepath.Join(r.Here.Dir, named)
		}
		// The tree follows its own links, and none of them out of the root.
		if _, inRoot := fspath.Under(r.Tree.Dir(), named); !inRoot || !optional {
			named = fspath.RealPrefix(named)
		}
		r.baseline.path = r.PathOf(named)
	}
	r.baseline.entries, err = r.Baseline(r.baseline.path)
	r.baseline.inForce = err == nil
	if errors.Is(err, fs.ErrNotExist) && (optional || r.req.Baseline == "") || errors.Is(err, check.ErrEmptyBaseline) && optional {
		return nil
	}
	return err
}

// asAccepted gives a function that names a finding as the baseline would: as it is or, if only that is
// accepted, as an earlier release named it. That may have given it another rule, though never a milder
// severity, or guessed at a character of its claim that is not valid text.
func (r *run) asAccepted(accepted map[string]int) func(*finding.Finding) (rule, identity string) {
	type described struct{ rule, path, about string }
	guessed := sync.OnceValue(func() map[described]string {
		identities := map[described]string{}
		for _, entry := range r.baseline.entries {
			if !strings.ContainsRune(entry.About, utf8.RuneError) {
				identities[described{entry.Rule, entry.Path, asciiOnly(entry.About)}] = entry.Identity
			}
		}
		return identities
	})
	former := map[string]*finding.Rule{}
	for _, c := range r.checkers {
		for _, rule := range c.Rules {
			if rule.Formerly != nil {
				former[rule.ID] = rule.Formerly
			}
		}
	}
	return func(f *finding.Finding) (rule, identity string) {
		if identity = f.Identity(); accepted[identity] > 0 {
			return f.Rule, identity
		}
		if strings.ContainsRune(f.Claim, utf8.RuneError) {
			return f.Rule, cmp.Or(guessed()[described{f.Rule, f.Path, asciiOnly(about(f))}], identity)
		}
		if was := former[f.Rule]; was != nil && f.Severity <= was.Severity {
			old := *f
			if old.Rule = was.ID; accepted[old.Identity()] > 0 {
				return old.Rule, old.Identity()
			}
		}
		return f.Rule, identity
	}
}

// applyBaseline drops the accepted findings and reports the entries left over.
func (r *run) applyBaseline() {
	if !r.baseline.inForce {
		return
	}
	left, neverNew := r.baseline.entries.Counts(), neverNewRules(r.Known)
	name := r.asAccepted(left)
	r.sortFindings() // of several like findings, the last ones in the file count as new
	r.Findings = slices.DeleteFunc(r.Findings, func(f *finding.Finding) bool {
		if _, identity := name(f); left[identity] > 0 {
			left[identity]--
		} else if !neverNew[f.Rule] {
			return false
		}
		r.baselined++
		return true
	})
	if r.Written {
		return
	}
	for _, entry := range r.baseline.entries {
		if gone := left[entry.Identity]; gone > 0 && !neverNew[entry.Rule] && r.settled(entry) {
			message := fmt.Sprintf("the baseline accepts %d of %s, and %d remain", entry.Count, describeEntry(entry), entry.Count-gone)
			if gone == entry.Count {
				message = "the baseline accepts " + describeEntry(entry) + ", which is gone"
			}
			f := staleBaseline.At(r.baseline.path, entry.Line, message)
			f.Subject, f.Advice = entry.Identity, "run `assay baseline --prune`"
			r.Report(f)
		}
	}
}

func describeEntry(entry config.BaselineEntry) string {
	return mask.RedactWithNames(entry.Rule + " in " + entry.Path)
}

// privatePath stands in a baseline for the file of a private finding.
const privatePath = "(private)"

func (r *run) rebaseline() (entries config.Baseline) {
	index, name := map[string]int{}, r.asAccepted(r.baseline.entries.Counts())
	neverNew, known := neverNewRules(r.Known), r.vault()
	r.sortFindings()
	for _, f := range r.Findings {
		if neverNew[f.Rule] {
			continue
		}
		rule, identity := name(f)
		if at, ok := index[identity]; ok {
			entries[at].Count++
			continue
		}
		index[identity] = len(entries)
		entry := config.BaselineEntry{Path: privatePath, Rule: rule, Identity: identity, Count: 1}
		if !f.Private {
			entry.Path = mask.RedactWithNames(f.Path)
		}
		// With the rest of its sentence known, guesses at a password could be tried against the identity.
		if !f.Private && !known.repeatsSecret(f) {
			entry.About = about(f)
		}
		entries = append(entries, entry)
	}
	for _, entry := range r.baseline.entries {
		if _, ok := index[entry.Identity]; !ok && !neverNew[entry.Rule] && !r.settled(entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// about prefers the claim to the message, whose line numbers would churn the file.
func about(f *finding.Finding) string {
	const longest = 120
	return wording.Clip(wording.OneLine(mask.RedactWithNames(cmp.Or(f.Claim, f.Message))), longest)
}

// asciiOnly makes all characters outside ASCII alike.
func asciiOnly(text string) string {
	return strings.Map(func(r rune) rune { return min(r, utf8.RuneSelf) }, text)
}
