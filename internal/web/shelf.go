package web

import (
	"errors"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/web/page"
	"github.com/assay-dev/assay/internal/web/refs"
)

// A shelf is the pages that are at hand for one document.
type shelf struct {
	libraries []*page.Library
	store     *page.Store // may be nil
	// numbered is the library whose files may be named by their numbers in the list, as they can be for one report alone.
	numbered *page.Library
}

// with gives the shelf with one more library, which may be nil.
func (s shelf) with(l *page.Library) shelf {
	if l != nil {
		s.libraries = append(slices.Clip(s.libraries), l)
	}
	return s
}

// openSources reads what a user named with --sources. Skip hears of each file in a folder that cannot be read.
func openSources(paths []string, skip func(osPath string, err error)) (*page.Library, error) {
	l := page.NewLibrary()
	var errs []error
	for _, path := range paths {
		if err := l.Add(path, skip); err != nil {
			errs = append(errs, fmt.Errorf("--sources %s: %s", path, check.Cause(err)))
		}
	}
	return l, errors.Join(errs...)
}

func openShelf(p *check.Pass, opts Options) (s shelf, err error) {
	skip := func(osPath string, err error) { p.Skip(p.PathOf(osPath), "not read as a source: "+check.Cause(err)) }
	if s.store = page.OpenStore(p.Tree.Dir(), skip); s.store != nil {
		s = s.with(s.store.Library)
	}
	if len(opts.Sources) == 0 {
		return s, nil
	}
	s.numbered, err = openSources(opts.Sources, skip)
	return s.with(s.numbered), err
}

// copies are the readings of one source.
type copies struct {
	readable []page.Reading
	extent   page.Extent  // the greatest
	problem  page.Content // why there is none, if a copy says
}

func (s shelf) pagesOf(source *refs.Source) (pages []*page.Page) {
	if source.URL != "" {
		for _, l := range s.libraries {
			pages = append(pages, l.Pages(source.URL)...)
		}
		if s.store != nil {
			pages = append(pages, s.store.Fetched(source.URL)...)
		}
	}
	// A file's name is weaker proof than an address, but its text is more than a snippet.
	if !slices.ContainsFunc(pages, func(p *page.Page) bool { return p.Extent == page.Whole && p.Read().Problem == "" }) {
		for _, l := range s.libraries {
			label := ""
			if l == s.numbered {
				label = source.Label
			}
			pages = append(pages, l.Named(source.URL, label, source.Title)...)
		}
	}
	return pages
}

// copiesOf keeps every text of a source. A page changes, and what an agent was shown of it may be what today's copy lacks.
func (s shelf) copiesOf(source *refs.Source, refuse func(page.Reading) bool) (c copies) {
	for _, p := range s.pagesOf(source) {
		switch reading := p.Read(); {
		case refuse(reading):
		case reading.Problem == "":
			c.readable, c.extent = append(c.readable, reading), max(c.extent, p.Extent)
		case c.problem.Problem == "" || reading.Problem == page.Failed || reading.Problem == page.Gone && c.problem.Problem != page.Failed:
			c.problem = reading.Content
		}
	}
	return c
}

func (s shelf) heard() bool { return slices.ContainsFunc(s.libraries, (*page.Library).Heard) }

// neverRetrieved needs the word of every transcript.
func (s shelf) neverRetrieved(url string) bool {
	return s.heard() && !slices.ContainsFunc(s.libraries, func(l *page.Library) bool { return l.Heard() && !l.NeverRetrieved(url) })
}
