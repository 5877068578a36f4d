// Package web checks what a document or an agent says on the strength of web pages. It opens no connection.
//
// Package refs reads the citations, package page has the pages that are at hand, and each claim is weighed
// as a row of --pairs is. The citations are counted with those of files. What is this package's own is the
// doubt that comes of having only a part of a page, the faults of a source, and a report's score.
package web

import (
	"context"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/cite/pairs"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
	"github.com/assay-dev/assay/internal/web/page"
	"github.com/assay-dev/assay/internal/web/refs"
)

// Checker checks the web citations of documents, and of the transcripts that it was shown. It takes Options and a pairs.Judge.
var Checker = &check.Checker{
	Name: family, Rules: finding.Catalogue{RuleTokenAbsent, RuleUnsupported, RuleUnlisted, RuleNotRetrieved, RuleFetchFailed, RuleGone},
	Needs: []*check.Checker{cite.Checker}, Documents: true, Run: checkDocuments, Glance: glance,
	Applies: func(p *check.Pass, selector string) bool {
		return selector != RuleUnsupported.ID || check.Option[pairs.Judge](p) != nil
	},
}

// Options say where pages are, beside the root's saved ones.
type Options struct {
	Sources []string // as the user named them
	// Session gives what an agent has retrieved, or nil. It is called only if something cites the web.
	Session func() *page.Library
}

// changed is what the first pass of --changed tells the second, which looks for new findings in the other documents.
type changed struct{ onlyCode bool }

// changesOnlyCode reports whether no page can have changed, but for those that one document names as its own. Git may ignore pages.
func changesOnlyCode(p *check.Pass) bool {
	return check.Option[Options](p).Sources == nil && p.Tree.Stat(page.Folder) == tree.Missing &&
		!slices.ContainsFunc(p.Changes.Paths, func(name string) bool {
			return match.TypeOf(name) != match.Source
		})
}

func checkDocuments(ctx context.Context, p *check.Pass) (check.Result, error) {
	texts, passedOver := textsOf(p), map[string]bool{}
	if memo := check.Memo[changed](p); p.Changes != nil {
		memo.onlyCode = changesOnlyCode(p)
	} else if memo.onlyCode {
		texts = slices.DeleteFunc(texts, func(t text) bool {
			passedOver[t.file.Path] = t.own == nil && !refs.MayNameCopy(t.file.Text)
			return passedOver[t.file.Path]
		})
	}
	docs, err := checkTexts(ctx, p, texts)
	a := &Audit{}
	partial := map[string]bool{}
	for _, d := range docs {
		a.add(p, d.file.Path, d.outcome)
		partial[d.file.Path] = d.partial
	}
	for path, file := range p.Admitted {
		if file != nil && !partial[path] && !passedOver[path] {
			p.Cover(family, path)
		}
	}
	for _, s := range check.Memo[watched](p).sessions {
		p.Cover(family, s.path)
		a.add(p, s.path, s.outcome)
	}
	check.Memo[watched](p).sessions = nil
	return a, err
}

// checkTexts gives those of the texts that cite the web, with what came of them.
func checkTexts(ctx context.Context, p *check.Pass, texts []text) ([]*document, error) {
	opts := check.Option[Options](p)
	known := check.Memo[glanced](p)
	var shared shelf
	var err error
	docs := make([]*document, len(texts))
	// The pages are listed while the texts are read.
	parallel.Each(len(texts)+1, func(i int) {
		if i--; i < 0 {
			shared, err = openShelf(p, opts)
		} else if r := known.take(texts[i]); r != nil {
			docs[i] = newDocument(texts[i].file, r, shelf{})
		}
	})
	if err != nil {
		return nil, err
	}
	for i, d := range docs {
		if d != nil {
			d.shelf = shared.with(texts[i].own).with(d.savedCopies(p.Tree))
		}
	}
	docs = slices.DeleteFunc(docs, func(d *document) bool { return d == nil })
	if numbered := slices.DeleteFunc(slices.Clone(docs), func(d *document) bool { return !d.isReport || len(d.Sources) == 0 }); len(numbered) > 1 {
		for _, d := range docs {
			d.numbered = nil
		}
	}
	if opts.Session != nil && slices.ContainsFunc(docs, (*document).restsOnPages) {
		session := opts.Session()
		for _, d := range docs {
			d.shelf = d.with(session)
		}
	}
	weighAll(docs)
	if judge := check.Option[pairs.Judge](p); judge != nil {
		consult(ctx, judge, docs)
	}
	parallel.Each(len(docs), func(i int) { docs[i].conclude(check.Option[cite.Options](p).Claims) })
	return docs, nil
}

func newDocument(file *tree.File, r *refs.Report, pages shelf) *document {
	return &document{Report: r, shelf: pages, file: file, outcome: outcome{isReport: r.IsReport()}, all: r.All(),
		weighed: make([]*weighed, len(r.Claims)), holders: make([]*refs.Source, len(r.Claims))}
}

// restsOnPages reports whether it matters what the agent has retrieved.
func (d *document) restsOnPages() bool {
	return slices.ContainsFunc(d.Claims, func(c *refs.Claim) bool { return c.Tie > refs.Passing }) ||
		slices.ContainsFunc(d.Sources, func(s *refs.Source) bool { return s.Consulted })
}

// weighAll shares the work out by claim, since one report is often all that there is.
func weighAll(docs []*document) {
	type job struct {
		*document
		claim int
	}
	var jobs []job
	for _, d := range docs {
		for i := range d.Claims {
			jobs = append(jobs, job{d, i})
		}
	}
	parallel.Each(len(jobs), func(i int) { jobs[i].weighClaim(jobs[i].claim) })
}

func consult(ctx context.Context, judge pairs.Judge, docs []*document) {
	var asked []*weighed
	var questions []pairs.Question
	for _, d := range docs {
		for _, w := range d.weighed {
			if w.isOpen() {
				asked, questions = append(asked, w), append(questions, w.Question())
			}
		}
	}
	for i, answer := range judge(ctx, questions) {
		asked[i].hear(answer)
	}
}

// Addresses gives a checker that reports nothing, and tells found of every page that the documents link to.
func Addresses(found func(root, url string)) *check.Checker {
	c := *Checker
	c.Run = func(_ context.Context, p *check.Pass) (check.Result, error) {
		for _, t := range textsOf(p) {
			if r := t.read(); r != nil {
				for _, source := range r.All() {
					if source.URL != "" {
						found(p.Tree.Dir(), source.URL)
					}
				}
			}
		}
		return &Audit{}, nil
	}
	return &c
}
