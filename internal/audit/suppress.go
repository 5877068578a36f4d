package audit

import (
	"fmt"
	"slices"
	"sync"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// An inline is a valid suppression in a document.
type inline struct {
	finding.Directive
	markdown.Comment
	used bool
}

// inlines parses a document's suppressions, and makes a finding of each invalid one.
func (s *scope) inlines(doc *markdown.Document) (valid []inline, invalid []finding.Finding) {
	hide := lazyMask(doc.File.Text)
	for _, comment := range doc.Comments {
		if !finding.IsDirective(comment.Text) {
			continue
		}
		directive, err := s.rules.ParseDirective(comment.Text)
		if err == nil {
			valid = append(valid, inline{Directive: directive, Comment: comment})
			continue
		}
		f := invalidIgnore.At(doc.File.Path, comment.Line, "this suppression has no effect: "+hide(err.Error()))
		f.Advice = "write it as <!-- assay:ignore RULE reason -->"
		invalid = append(invalid, f)
	}
	return valid, invalid
}

// lazyMask hides the secrets of text in other strings. It searches text only if it is used.
func lazyMask(text string) func(string) string {
	hide := sync.OnceValue(func() *mask.Mask { return mask.New(text) })
	return func(quoted string) string { return mask.Redact(hide().Apply(quoted)) }
}

// suppress drops the findings that a suppression covers, with their edits, and
// reports the suppressions that are invalid or stale.
func (s *scope) suppress() {
	var problems []finding.Finding
	inlines := map[string][]inline{}
	for _, doc := range s.documents {
		valid, invalid := s.inlines(doc.Document)
		inlines[doc.File.Path], problems = valid, append(problems, invalid...)
	}

	usedIgnores := make([]bool, len(s.config.Ignores))
	covered := func(rule, path string, line int) (hit bool) {
		for i := range inlines[path] {
			if in := &inlines[path][i]; in.From <= line && line <= in.To && in.Rules.Match(rule) {
				in.used, hit = true, true
			}
		}
		for i, ignore := range s.config.Ignores {
			if ignore.Rules.Match(rule) && ignore.Paths.Match(path) {
				usedIgnores[i], hit = true, true
			}
		}
		return hit
	}
	before := len(s.findings)
	s.findings = slices.DeleteFunc(s.findings, func(f *finding.Finding) bool { return covered(f.Rule, f.Path, f.Line) })
	s.report.Suppressed += before - len(s.findings)

	for _, doc := range s.documents {
		problems = append(problems, s.staleInlines(doc.File, inlines[doc.File.Path])...)
	}
	for i, ignore := range s.config.Ignores {
		if !usedIgnores[i] && s.ignoreWasTried(ignore) {
			problems = append(problems, s.staleIgnore(ignore))
		}
	}
	s.add(problems...)
	s.reviewSourceIgnores()

	for i := range s.documents {
		doc := &s.documents[i]
		doc.edits = slices.DeleteFunc(doc.edits, func(edit tree.Edit) bool {
			return covered(cite.RuleMoved.ID, doc.File.Path, doc.File.LineAt(edit.Start))
		})
	}
}

func (s *scope) staleInlines(file *tree.File, inlines []inline) []finding.Finding {
	var stale []finding.Finding
	hide := lazyMask(file.Text)
	for _, in := range inlines {
		if in.used || !s.allRan(in.Rules, file.Path) {
			continue
		}
		f := staleIgnore.At(file.Path, in.Line, fmt.Sprintf("nothing is left for this suppression of %s to hide", in.Rules))
		f.Subject = hide(describeDirective(in.Directive))
		f.Advice = "delete it, or move it to the line or above the block that it is meant for"
		stale = append(stale, f)
	}
	return stale
}

func (s *scope) staleIgnore(ignore config.Ignore) finding.Finding {
	what := s.maskSettings(describeIgnore(ignore))
	f := staleIgnore.At(config.FileName, ignore.Line, "nothing is left for this suppression of "+what+" to hide")
	f.Advice = "delete this [[ignore]], or correct its paths"
	return f
}

func describeDirective(d finding.Directive) string { return fmt.Sprintf("%s: %s", d.Rules, d.Reason) }

func describeIgnore(i config.Ignore) string { return fmt.Sprintf("%s in %s", i.Rules, i.Paths) }
