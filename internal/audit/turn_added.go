package audit

import (
	"io/fs"
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Added lists the suppressions, baseline entries and settings in a file that none of its earlier versions has.
func (t *Turn) Added(path string, earlier Earlier) []finding.Finding {
	added := t.addedSince(path, nil)
	// Settings can also be removed, so they are compared even when none is left.
	if len(added) == 0 && path != config.FileName {
		return nil
	}
	for i, old := range earlier(path) {
		if since := t.addedSince(path, old); i == 0 || len(since) < len(added) {
			added = since
		}
	}
	return added
}

func (t *Turn) addedSince(path string, old *tree.File) []finding.Finding {
	s := t.blank()
	s.changes = &changes{paths: []string{path}, before: oneFile{old}}
	switch {
	case path == config.FileName:
		// A file that did not parse had no effect, so all of it is new.
		was, _ := config.Parse(config.FileName, s.changes.textBefore(path), s.rules, Tables()...)
		s.listAddedSettings(was)
	case path == t.baseline.path:
		s.listAddedEntries(t.baseline)
	case markdown.IsDocument(path):
		if file := t.withSuppression(path); file != nil {
			if doc, err := markdown.Parse(file); err == nil {
				s.listAddedInlines(doc)
			}
		}
	case isSourceCode(path):
		if file := t.withSuppression(path); file != nil {
			s.sourceIgnores = ignoresByLine(file)
			s.listAddedSourceIgnores()
		}
	}
	return s.found()
}

// withSuppression reads a file if it may hold a suppression.
func (t *Turn) withSuppression(path string) *tree.File {
	if file, err := t.Tree().Read(path); err == nil && strings.Contains(file.Text, finding.DirectivePrefix) {
		return file
	}
	return nil
}

// ignoresByLine finds suppressions without parsing the code, so it also takes one inside a string.
func ignoresByLine(file *tree.File) (ignores []finding.Suppression) {
	for n := 1; n <= file.LineCount(); n++ {
		line := file.Line(n)
		if at := strings.Index(line, finding.DirectivePrefix); at >= 0 {
			if ignore, ok := detrule.ParseIgnore(strings.TrimSpace(line[at:])); ok {
				ignore.Path, ignore.Line = file.Path, n
				ignores = append(ignores, ignore)
			}
		}
	}
	return ignores
}

// oneFile is a source that answers every path with one file, or with none if that is nil.
type oneFile struct{ file *tree.File }

func (oneFile) Files() []string { return nil }

func (o oneFile) Stat(string) tree.Kind {
	if o.file == nil {
		return tree.Missing
	}
	return tree.Regular
}

func (o oneFile) Read(string) (*tree.File, error) {
	if o.file == nil {
		return nil, fs.ErrNotExist
	}
	return o.file, nil
}
