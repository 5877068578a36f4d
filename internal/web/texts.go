package web

import (
	"os"
	"path"
	"slices"
	"sync"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/web/page"
	"github.com/assay-dev/assay/internal/web/refs"
)

// A text is something that may cite the web.
type text struct {
	file  *tree.File
	given []*refs.Source // its list, if a tool keeps that apart
	own   *page.Library  // the pages that came with it
}

// textsOf gives the documents of a pass, and the articles of STORM in its folders, whose ending is not a document's.
func textsOf(p *check.Pass) (texts []text) {
	// A saved page is no report, whatever it cites.
	pages := SourcesIn(p.Root, check.Option[Options](p).Sources)
	files := slices.DeleteFunc(p.Documents(), func(doc *tree.File) bool {
		return IsEvidence(doc.Path, pages) && !slices.ContainsFunc(p.Targets, func(t check.Target) bool { return t.Path == doc.Path })
	})
	for _, file := range append(files, stormArticles(p)...) {
		texts = append(texts, textOf(p, file))
	}
	return texts
}

// SourcesIn gives the paths that a user named with --sources as paths from a root.
func SourcesIn(root *check.Root, named []string) (paths []string) {
	for _, osPath := range named {
		if t, err := check.Resolve(osPath); err == nil {
			paths = append(paths, root.PathOf(t.OSPath))
		}
	}
	return paths
}

// IsEvidence reports whether pages are read from a file, given the result of SourcesIn.
func IsEvidence(file string, sources []string) bool {
	return path.Base(file) == stormIndex || tree.Within(page.Folder, file) || slices.ContainsFunc(sources, func(source string) bool { return source == file || source != "." && tree.Within(source, file) })
}

// MayBeReport reports whether a path is that of a text which seems to cite the web.
func MayBeReport(osPath string) bool {
	if !fspath.IsFile(osPath) {
		return false
	}
	file, err := os.Open(osPath)
	if err != nil {
		return false
	}
	defer file.Close()
	doc, err := check.ReadAll(osPath, file)
	return err == nil && refs.MayCite(doc.Text)
}

// glanced has the reports of the documents that cite has parsed.
type glanced struct{ byFile sync.Map }

func glance(p *check.Pass) func(*markdown.Document) {
	reports := check.Memo[glanced](p)
	return func(doc *markdown.Document) {
		if refs.MayCite(doc.File.Text) {
			reports.byFile.Store(doc.File, reportOf(doc, nil))
		}
	}
}

// take is read, but spares the parsing if it can. Checking changes a report, so each is given once.
func (g *glanced) take(t text) *refs.Report {
	known, _ := g.byFile.LoadAndDelete(t.file)
	if r, ok := known.(*refs.Report); ok && t.given == nil {
		return r
	}
	return t.read()
}

// read gives nil for a text that cites no web page.
func (t text) read() *refs.Report {
	if t.given == nil && !refs.MayCite(t.file.Text) {
		return nil
	}
	doc, err := markdown.Parse(t.file)
	if err != nil {
		return nil // too large, which the driver has said
	}
	return reportOf(doc, t.given)
}

func reportOf(doc *markdown.Document, given []*refs.Source) *refs.Report {
	if r := refs.Read(doc, given); len(r.Claims)+len(r.Sources) > 0 {
		return r
	}
	return nil
}
