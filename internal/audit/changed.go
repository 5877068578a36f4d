package audit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// changes is what differs between a revision and the working tree.
type changes struct {
	commit string
	paths  []string // sorted
	before tree.Source
}

func (s *scope) loadChanges() error {
	rev := s.opts.Changed
	if rev == "" {
		return nil
	}
	repo := s.tree.Repo()
	if repo == nil {
		return fmt.Errorf("--changed needs git and a repository: %w", s.tree.WhyNoRepo())
	}
	commit, err := repo.Resolve(rev)
	if err != nil {
		return fmt.Errorf("--changed %s: %w (in a shallow clone, fetch it first)", rev, err)
	}
	c := changes{commit: commit}
	if c.before, err = s.tree.At(commit); err == nil {
		c.paths, err = s.tree.Changed(commit)
	}
	if errors.Is(err, git.ErrNoObject) {
		return fmt.Errorf("--changed %s: this partial clone lacks the folders of that commit, which assay never fetches (`git diff --stat %[1]s` does)", rev)
	}
	if err != nil {
		return fmt.Errorf("--changed %s: %w", rev, err)
	}
	s.changes = &c
	return nil
}

func (c *changes) has(path string) bool {
	_, ok := slices.BinarySearch(c.paths, path)
	return ok
}

func (c *changes) hasUnder(dir string) bool {
	at, _ := slices.BinarySearch(c.paths, dir+"/")
	return at < len(c.paths) && strings.HasPrefix(c.paths[at], dir+"/")
}

// textBefore returns what a file held at the revision, or "" if it cannot tell.
func (c *changes) textBefore(path string) string {
	file, err := c.before.Read(path)
	if err != nil {
		return ""
	}
	return file.Text
}

// affected reports whether the changes touch a document or something that it cites.
func (s *scope) affected(path string, cited []string) bool {
	if s.changes == nil || s.changed(path) {
		return true
	}
	// Git says nothing about a document that it ignores, so it may have changed.
	if _, seen := slices.BinarySearch(s.tree.Files(), path); !seen && s.tree.Stat(path) != tree.Missing {
		return true
	}
	return slices.ContainsFunc(cited, func(path string) bool {
		return s.changed(path) || s.changes.hasUnder(path) && s.tree.Stat(path) == tree.Missing
	})
}

// changed reports whether a path has changed, or the file that it leads to.
func (s *scope) changed(path string) bool {
	target, err := s.tree.Real(path)
	return s.changes.has(path) || err == nil && s.changes.has(target)
}

// listAdded makes a finding of each suppression, baseline entry and setting that the revision lacks.
func (s *scope) listAdded(baseline baselineFile) {
	if s.changes == nil {
		return
	}
	for _, doc := range s.documents {
		s.listAddedInlines(doc.Document)
	}
	s.listAddedSourceIgnores()
	// A file that did not parse at the revision had no effect, so all of it is new.
	was, _ := config.Parse(config.FileName, s.changes.textBefore(config.FileName), s.rules, Tables()...)
	s.listAddedSettings(was)
	if !leavesRoot(baseline.path) {
		s.listAddedEntries(baseline)
	}
}

func (s *scope) added(rule finding.Rule, path string, line int, message string) {
	s.add(rule.At(path, line, message))
}

func (s *scope) listAddedInlines(doc *markdown.Document) {
	now, _ := s.inlines(doc)
	if len(now) == 0 {
		return
	}
	had := map[string]int{}
	if file, err := s.changes.before.Read(doc.File.Path); err == nil {
		if old, err := markdown.Parse(file); err == nil {
			was, _ := s.inlines(old)
			for _, in := range was {
				had[describeDirective(in.Directive)]++
			}
		}
	}
	hide := lazyMask(doc.File.Text)
	for _, in := range now {
		text := describeDirective(in.Directive)
		if had[text]--; had[text] < 0 {
			s.added(addedIgnore, doc.File.Path, in.Line, "new suppression of "+hide(text))
		}
	}
}

func (s *scope) listAddedSettings(was config.Config) {
	for _, ignore := range s.config.Ignores {
		same := func(old config.Ignore) bool { return describeIgnore(old) == describeIgnore(ignore) }
		if !slices.ContainsFunc(was.Ignores, same) {
			s.added(addedIgnore, config.FileName, ignore.Line, "new suppression of "+s.maskSettings(describeIgnore(ignore)+": "+ignore.Reason))
		}
	}
	for _, setting := range s.config.Settings {
		if !slices.ContainsFunc(was.Settings, func(old config.Setting) bool { return old.Text == setting.Text }) {
			s.added(addedSetting, config.FileName, setting.Line, "new setting: "+s.maskSettings(setting.Text))
		}
	}
	// Dropping a setting can silence too, as when fail-on falls back to its default.
	for _, old := range was.Settings {
		kept := slices.ContainsFunc(s.config.Settings, func(now config.Setting) bool { return now.Key == old.Key })
		if !kept && !strings.HasPrefix(old.Key, "exclude") {
			s.added(addedSetting, config.FileName, 1, "setting removed: "+mask.Redact(old.Text))
		}
	}
}

func (s *scope) listAddedEntries(baseline baselineFile) {
	if len(baseline.entries) == 0 {
		return
	}
	had := map[string]int{}
	was, _ := config.ParseBaseline(baseline.path, s.changes.textBefore(baseline.path))
	for _, entry := range was {
		had[entry.Identity] = entry.Count
	}
	for _, entry := range baseline.entries {
		if more := entry.Count - had[entry.Identity]; more > 0 {
			message := fmt.Sprintf("the baseline accepts %d more of %s", more, describeEntry(entry))
			if entry.About != "" {
				message += ": " + mask.Redact(entry.About)
			}
			s.added(addedBaseline, baseline.path, entry.Line, message)
		}
	}
}
