package audit

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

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
	Destination
	Old, New config.Baseline
}

// Baselines checks the paths as Run does, and returns an update for each root. If some
// path could not be checked, it returns the updates for the rest together with the error.
func Baselines(opts Options) ([]BaselineUpdate, error) {
	var updates []BaselineUpdate
	report := &Report{}
	err := eachScope(opts, report, func(s *scope) error {
		old, err := s.readBaseline(true)
		if err != nil {
			return err
		}
		if err := s.check(); err != nil {
			return err
		}
		s.regrade()
		s.suppress()
		if len(s.findings) > 0 || report.Trouble == nil {
			updates = append(updates, BaselineUpdate{s.destination(old.path), old.entries, s.rebaseline(old.entries)})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return updates, report.Trouble
}

func (s *scope) loadBaseline() (baselineFile, error) {
	if s.opts.NoBaseline {
		return baselineFile{}, nil
	}
	return s.readBaseline(false)
}

// readBaseline reads the baseline. One that the user named must exist, unless it is about to be written.
func (s *scope) readBaseline(writing bool) (baselineFile, error) {
	b := baselineFile{path: cmp.Or(s.config.Baseline, config.DefaultBaseline)}
	if named := s.opts.Baseline; named != "" {
		if !filepath.IsAbs(named) {
			named = filepath.Join(s.here.dir, named)
		}
		// The tree follows its own links, and none of them out of the root.
		if _, inRoot := fspath.Under(s.root, named); !inRoot || !writing {
			named = fspath.RealPrefix(named)
		}
		b.path = relative(s.root, named)
	}
	file, err := s.read(b.path)
	if errors.Is(err, fs.ErrNotExist) && (writing || s.opts.Baseline == "") {
		return b, nil
	}
	if err != nil {
		return b, fmt.Errorf("baseline %s: %s", s.shown(b.path), cause(err))
	}
	if writing && strings.TrimSpace(file.Text) == "" {
		return b, nil
	}
	b.entries, err = config.ParseBaseline(s.shown(b.path), file.Text)
	return b, masked(err, file.Text)
}

// applyBaseline drops the accepted findings and reports the entries left over.
func (s *scope) applyBaseline(b baselineFile) {
	if len(b.entries) == 0 {
		return
	}
	left := make(map[string]int, len(b.entries))
	for _, entry := range b.entries {
		left[entry.Identity] = entry.Count
	}
	// Of several like findings, the last ones in the file count as new.
	s.sortFindings()
	s.findings = slices.DeleteFunc(s.findings, func(f *finding.Finding) bool {
		identity := f.Identity()
		if left[identity] == 0 {
			return false
		}
		left[identity]--
		s.report.Baselined++
		return true
	})
	for _, entry := range b.entries {
		if gone := left[entry.Identity]; gone > 0 && s.settled(entry) {
			message := fmt.Sprintf("the baseline accepts %d of %s, and %d remain", entry.Count, describeEntry(entry), entry.Count-gone)
			if gone == entry.Count {
				message = "the baseline accepts " + describeEntry(entry) + ", which is gone"
			}
			f := staleBaseline.At(b.path, entry.Line, message)
			f.Subject, f.Advice = entry.Identity, "run `assay baseline --prune`"
			s.add(f)
		}
	}
}

func describeEntry(entry config.BaselineEntry) string {
	return mask.RedactWithNames(entry.Rule + " in " + entry.Path)
}

func (s *scope) rebaseline(old config.Baseline) config.Baseline {
	var entries config.Baseline
	index := map[string]int{}
	s.sortFindings()
	for _, f := range s.findings {
		identity := f.Identity()
		if at, ok := index[identity]; ok {
			entries[at].Count++
			continue
		}
		index[identity] = len(entries)
		entries = append(entries, config.BaselineEntry{Path: mask.RedactWithNames(f.Path), Rule: f.Rule, Identity: identity, Count: 1, About: about(f)})
	}
	for _, entry := range old {
		if _, ok := index[entry.Identity]; !ok && !s.settled(entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// about prefers the claim to the message, whose line numbers would churn the file.
func about(f *finding.Finding) string {
	const maxRunes = 120
	return wording.Clip(wording.OneLine(mask.RedactWithNames(cmp.Or(f.Claim, f.Message))), maxRunes)
}
