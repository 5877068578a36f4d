package check

import (
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A Pass is the run of some checkers over one root. They share it in turn, so only its reading is safe for concurrent use.
type Pass struct {
	*Root
	Detail
	Targets []Target
	Folders []string // the targets of which every file is in view
	Changes *Changes // nil unless only what changed is to be reported
	Past    string   // the commit whose files these are, if they are not those on the disk
	Results []Named  // of the checkers that have run

	// Prose has the documents among the targets, in order of path. Most checkers want Documents.
	// They are not parsed, since that takes five times the memory and changes reach few of them.
	Prose []*tree.File
	// Texts are the other files that are to be searched, whatever they hold.
	Texts []string

	// Glances are those of the checkers that will run. See Parse.
	Glances []func(*markdown.Document)

	Gathered
	listings map[string][]string
	owned    []func(path string) bool
}

// Detail is how a request wants its checking done.
type Detail struct {
	All      bool // list every claim, and not only those that fail
	Figures  bool // gather what only a page shows
	Passages bool // gather the lines around the evidence, which only people read
	// Written says that the targets are files which have just been written. They are checked as a run
	// on the whole root would check them, but without their history, and without listing the tree if that can be.
	Written bool
	// Options has a value of each checker's own type, where the defaults will not do. See Option.
	Options []any
}

// Gathered is what the checkers have handed to the driver.
type Gathered struct {
	Findings []*finding.Finding
	Insisted []*finding.Finding
	Skips    []finding.Skip
	Trouble  error
	Repairs  []Repair
	Admitted map[string]*tree.File
	Covered  map[Coverage]bool
	Seen     map[string]bool // files that are in view although git does not list them

	// A checker that applies the suppressions in source code itself hands them in for review, and counts what they hid.
	InCode     []finding.Suppression
	Suppressed int

	// Elsewhere has the folders of other projects whose sessions are quoted. Their credentials are hidden too.
	Elsewhere []string

	// Compared has the folders that a checker, by its family, has held to the revision of Changes itself.
	Compared []Coverage
	// AfterSift is called with the findings that settings, suppressions and the baseline have left.
	AfterSift []func(kept []*finding.Finding)
	// OnNew is called with a finding that is new since the revision of Changes, in a file that the
	// changes did not seem to touch. A checker that counts files can then count that one.
	OnNew []func(*finding.Finding)
	// Memos outlive the pass, for the second one that --changed makes over the same files. See Memo.
	Memos map[reflect.Type]any
}

// A Coverage says that some rules, by their family or by one selector, ran on a path.
type Coverage struct{ Rules, Path string }

// NewPass starts a pass.
func NewPass(root *Root, targets []Target, detail Detail) *Pass {
	p := &Pass{Root: root, Targets: targets, Detail: detail, listings: map[string][]string{}, Gathered: Gathered{
		Admitted: map[string]*tree.File{}, Covered: map[Coverage]bool{}, Seen: map[string]bool{}, Memos: map[reflect.Type]any{},
	}}
	for _, t := range targets {
		if t.IsDir {
			p.Folders = append(p.Folders, t.Path)
		}
	}
	return p
}

// Option gives the request's options of a type, or their zero value.
func Option[T any](p *Pass) (options T) {
	for _, option := range p.Options {
		if found, ok := option.(T); ok {
			options = found
		}
	}
	return options
}

// Memo gives a place, by its type, to keep dear work in.
func Memo[T any](p *Pass) *T {
	memo, ok := p.Memos[reflect.TypeFor[T]()].(*T)
	if !ok {
		memo = new(T)
		p.Memos[reflect.TypeFor[T]()] = memo
	}
	return memo
}

// Report takes over some findings. It does not copy them, as a log can have very many.
func (p *Pass) Report(findings ...finding.Finding) {
	p.Findings = slices.Grow(p.Findings, len(findings))
	for i := range findings {
		p.Findings = append(p.Findings, &findings[i])
	}
}

// Insist reports a finding over which settings, suppressions and the baseline have no say.
// If it is an error, only the command line can let the run pass.
func (p *Pass) Insist(f finding.Finding) { p.Insisted = append(p.Insisted, &f) }

// Skip says that a file, or a part of it, was not checked.
func (p *Pass) Skip(path, reason string) {
	p.Skips = append(p.Skips, finding.Skip{Path: path, Reason: reason})
}

// Fail is Skip, unless err is nil, for something that the user asked to have checked.
// The run goes on, and ends as one that could not run.
func (p *Pass) Fail(path string, err error) {
	if err == nil {
		return
	}
	p.Trouble = errors.Join(p.Trouble, err)
	if named, ok := err.(*FileError); ok && named.Name == p.Shown(path) { //nolint:errorlint // words that were added must stay
		p.Skip(path, Cause(named.Err))
	} else {
		p.Skip(path, err.Error())
	}
}

// Cover says that every finding of some rules in a file has been reported, so that a
// suppression or a baseline entry which matched none is stale. Rules is a family or a selector.
func (p *Pass) Cover(rules, path string) { p.Covered[Coverage{rules, path}] = true }

// Repair offers all the edits to a file, each with the rule of the finding that it clears. The driver drops one on a line where its rule is suppressed.
func (p *Pass) Repair(file *tree.File, rules map[tree.Edit]string) {
	if len(rules) == 0 || p.Tree.LeftOut(file.Path) {
		return
	}
	// A diff applies to the file that a link leads to, not to the link.
	path := file.Path
	if target, err := p.Tree.Real(path); err == nil {
		path = target
	}
	edits := slices.SortedFunc(maps.Keys(rules), func(a, b tree.Edit) int { return a.Start - b.Start })
	p.Repairs = append(p.Repairs, Repair{p.Destination(path), file, edits, rules})
}

// Documents gives the documents that are reported on: under Changes, those that changed or were admitted.
func (p *Pass) Documents() []*tree.File {
	return slices.DeleteFunc(slices.Clone(p.Prose), func(doc *tree.File) bool { return p.Admitted[doc.Path] == nil })
}

// Parse reads one of Prose, and shows it to the checkers that follow. It is safe for concurrent use.
func (p *Pass) Parse(file *tree.File) *markdown.Document {
	doc, _ := markdown.Parse(file) // the driver has left out those that are too large
	for _, glance := range p.Glances {
		glance(doc)
	}
	return doc
}

// Admit counts a document as checked, and lets its suppressions count. A text that is no file is admitted as nil.
func (p *Pass) Admit(path string, doc *tree.File) {
	if p.Admitted[path] == nil {
		p.Admitted[path] = doc
	}
}

// Own keeps some files from the checkers of documents, since this checker answers for them.
func (p *Pass) Own(owns func(path string) bool) { p.owned = append(p.owned, owns) }

// Owned reports whether a checker owns a file.
func (p *Pass) Owned(path string) bool {
	return slices.ContainsFunc(p.owned, func(owns func(string) bool) bool { return owns(path) })
}

// Search adds a file to Texts, unless the changes pass it over.
func (p *Pass) Search(path string) {
	if p.Affected(path) && !slices.Contains(p.Texts, path) {
		p.Texts = append(p.Texts, path)
	}
}
