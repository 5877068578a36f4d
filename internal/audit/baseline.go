package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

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
	if errors.Is(err, fs.ErrNotExist) && (optional || r.req.Baseline == "") || errors.Is(err, check.ErrEmptyBaseline) && optional {
		return nil
	}
	return err
}

// asAccepted gives a function that names a finding as the baseline would: as it is or, if only
// that is accepted, under the rule of an earlier release. Having grown worse, it is another finding.
func (r *run) asAccepted(accepted map[string]int) func(*finding.Finding) (rule, identity string) {
	former := map[string]*finding.Rule{}
	for _, c := range r.checkers {
		for _, rule := range c.Rules {
			if rule.Formerly != nil {
				former[rule.ID] = rule.Formerly
			}
		}
	}
	return func(f *finding.Finding) (rule, identity string) {
		identity = f.Identity()
		if was := former[f.Rule]; was != nil && accepted[identity] == 0 && f.Severity <= was.Severity {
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
	if len(r.baseline.entries) == 0 {
		return
	}
	left := r.baseline.entries.Counts()
	name := r.asAccepted(left)
	r.sortFindings() // of several like findings, the last ones in the file count as new
	r.Findings = slices.DeleteFunc(r.Findings, func(f *finding.Finding) bool {
		_, identity := name(f)
		if left[identity] == 0 {
			return false
		}
		left[identity]--
		r.baselined++
		return true
	})
	if r.Written {
		return
	}
	for _, entry := range r.baseline.entries {
		if gone := left[entry.Identity]; gone > 0 && r.settled(entry) {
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

func (r *run) rebaseline() (entries config.Baseline) {
	const longestAbout = 120
	index, name := map[string]int{}, r.asAccepted(r.baseline.entries.Counts())
	r.sortFindings()
	for _, f := range r.Findings {
		rule, identity := name(f)
		if at, ok := index[identity]; ok {
			entries[at].Count++
			continue
		}
		index[identity] = len(entries)
		// The claim comes before the message, whose line numbers would churn the file.
		about := wording.Clip(wording.OneLine(mask.RedactWithNames(cmp.Or(f.Claim, f.Message))), longestAbout)
		entries = append(entries, config.BaselineEntry{Path: mask.RedactWithNames(f.Path), Rule: rule, Identity: identity, Count: 1, About: about})
	}
	for _, entry := range r.baseline.entries {
		if _, ok := index[entry.Identity]; !ok && !r.settled(entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}
