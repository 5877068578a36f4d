package audit

import (
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A Turn checks what an agent has just written in one root. Unlike Run it reads
// no history, and lists the tree only if a citation needs it. Its paths are from the root.
type Turn struct {
	scope    *scope
	baseline baselineFile
}

// Earlier gives the versions that a file may have had before the turn; none if it is new.
type Earlier func(path string) []*tree.File

// OpenTurn reads the settings and the baseline of a root, which is absolute.
func OpenTurn(root string) (*Turn, error) {
	s, err := openScope(group{root: root}, workplace{root, root, true}, Options{Checkers: Cite | Secret}, &Report{})
	if err != nil {
		return nil, err
	}
	t := &Turn{scope: s}
	if t.baseline, err = s.loadBaseline(); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Close releases the root.
func (t *Turn) Close() { _ = t.scope.tree.Close() } // it was only read

// Tree is the root's files.
func (t *Turn) Tree() *tree.Tree { return t.scope.tree }

// Config is the root's settings.
func (t *Turn) Config() config.Config { return t.scope.config }

// SettingsFiles names the files that can silence findings. They need not exist.
func (t *Turn) SettingsFiles() []string { return []string{config.FileName, t.baseline.path} }

// IsDocument reports whether a path names a document that the settings do not exclude.
func (t *Turn) IsDocument(path string) bool {
	return markdown.IsDocument(path) && !t.scope.config.Exclude.Match(path)
}

// blank returns a scope on the same tree that has found nothing yet.
func (t *Turn) blank() *scope {
	s := *t.scope
	s.report, s.checked = &Report{}, map[coverage]bool{}
	return &s
}

// Written is what a check made of one document or message.
type Written struct {
	Findings  []finding.Finding
	Citations int
	Unread    []string // the parts that passed a limit
}

// CheckDocument leaves out the findings that one of the document's earlier versions has too.
func (t *Turn) CheckDocument(path string, earlier Earlier) (Written, error) {
	file, err := t.Tree().Read(path)
	if err != nil {
		return Written{}, err
	}
	now, err := t.checkVersion(file)
	if len(now.Findings) == 0 {
		return now, err
	}
	written := now.Findings
	for _, old := range earlier(path) {
		if old.Text == file.Text {
			return Written{Citations: now.Citations}, nil
		}
		was, _ := t.checkVersion(renamed(old, path)) // a version that cannot be parsed excuses nothing
		excused := without(written, newSince(was.Findings, written), occurrence)
		now.Findings = without(now.Findings, excused, occurrence)
	}
	return now, nil
}

func occurrence(f finding.Finding) string {
	return fmt.Sprintf("%d:%d %s", f.Line, f.Column, f.Identity())
}

// newSince leaves out one finding for each old one: the same finding if it is there,
// else the same fault of a citation, since rewording a sentence does not make its error new.
func newSince(old, now []finding.Finding) []finding.Finding {
	identity := func(f finding.Finding) string { return f.Identity() }
	fault := func(f finding.Finding) string {
		if finding.Family(f.Rule) != citeFamily {
			return f.Identity()
		}
		return f.Severity.String() + " " + f.Rule + " " + f.Message
	}
	return without(without(now, old, identity), without(old, now, identity), fault)
}

// without drops from some findings as many of each key as others has.
func without(findings, others []finding.Finding, key func(finding.Finding) string) []finding.Finding {
	counts := map[string]int{}
	for _, f := range others {
		counts[key(f)]++
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		k := key(f)
		counts[k]--
		return counts[k] >= 0
	})
}

func renamed(file *tree.File, path string) *tree.File {
	if file.Path == path {
		return file
	}
	return &tree.File{Path: path, Text: file.Text}
}

func (t *Turn) checkVersion(file *tree.File) (Written, error) {
	doc, err := markdown.Parse(file)
	if err != nil {
		return Written{}, err
	}
	s := t.blank()
	s.documents = []document{{Document: doc}}
	s.checked[coverage{citeFamily, file.Path}], s.checked[coverage{secretFamily, file.Path}] = true, true
	cited := cite.Check(s.tree, []*markdown.Document{doc}, cite.Options{Worktree: s.worktree(), Fresh: true})[0]
	s.add(cited.Findings...)
	s.add(mask.Check(file)...)
	s.regrade()
	s.suppress()
	s.applyBaseline(t.baseline)
	// The suppressions and entries of the settings can be called stale only by a run on all their files.
	found := slices.DeleteFunc(s.found(), func(f finding.Finding) bool { return f.Path != file.Path })
	return Written{found, len(cited.Citations), doc.Unread}, nil
}

// Sift applies the severities and suppressions of the settings to findings that lie in no document.
func (t *Turn) Sift(findings []finding.Finding) []finding.Finding {
	s := t.blank()
	s.add(findings...)
	s.regrade()
	s.suppress()
	return s.found()
}

// found gives the scope's findings in order, with their paths still from the root.
func (s *scope) found() []finding.Finding {
	s.sortFindings()
	found := make([]finding.Finding, len(s.findings))
	for i, f := range s.findings {
		found[i] = *f
	}
	return found
}
