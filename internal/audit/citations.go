package audit

import (
	"slices"
	"sync/atomic"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

const citeFamily = "cite"

// CiteSummary counts citations by verdict, suppressed or not.
type CiteSummary struct {
	Found       int `json:"found"`
	Moved       int `json:"moved"`
	TokenAbsent int `json:"token-absent"`
	MissingFile int `json:"missing-file"`
	Unchecked   int `json:"unchecked"`
}

// A Repair is the edits that point one document's moved citations at the right place.
type Repair struct {
	Destination
	File  *tree.File // as it was read
	Edits []tree.Edit
}

// checkCitations also picks the documents to report on, because under
// --changed that depends on what each one cites.
func (s *scope) checkCitations(docs []*markdown.Document) {
	opts := cite.Options{Worktree: s.worktree()}
	if s.opts.Progress != nil {
		var done atomic.Int64
		opts.Progress = func() { s.opts.Progress(int(done.Add(1)), len(docs)) }
	}
	s.countCitations(nil)
	if s.cited == nil {
		s.cited = map[string]cite.Result{}
	}
	unchecked := slices.DeleteFunc(slices.Clone(docs), func(doc *markdown.Document) bool {
		_, known := s.cited[doc.File.Path]
		return known
	})
	for i, result := range cite.Check(s.tree, unchecked, opts) {
		s.cited[unchecked[i].File.Path] = result
	}
	for _, doc := range docs {
		path := doc.File.Path
		result := s.cited[path]
		if !s.affected(path, result.Cited) {
			continue
		}
		s.documents = append(s.documents, document{doc, result.Cited, result.Edits})
		s.checked[coverage{citeFamily, path}] = true
		s.add(result.Findings...)
		s.countCitations(result.Citations)
		for _, problem := range doc.Problems {
			s.skip(path, problem)
		}
		for _, skip := range result.Skips {
			s.skip(skip.Path, skip.Reason)
		}
	}
	s.report.Documents += len(s.documents)
}

func (s *scope) countCitations(citations []cite.Citation) {
	r := s.report
	if r.Summary.Cite == nil {
		r.Summary.Cite = &CiteSummary{}
	}
	for _, c := range citations {
		switch c.Verdict {
		case cite.Found:
			r.Summary.Cite.Found++
		case cite.Moved:
			r.Summary.Cite.Moved++
		case cite.TokenAbsent:
			r.Summary.Cite.TokenAbsent++
		case cite.MissingFile:
			r.Summary.Cite.MissingFile++
		case cite.Unchecked:
			r.Summary.Cite.Unchecked++
			r.Unchecked = Tally(r.Unchecked, c.Reason)
		}
		if s.opts.Citations {
			c.Path = s.shown(c.Path)
			r.Citations = append(r.Citations, c)
		}
	}
}
