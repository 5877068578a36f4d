// Package refs reads how a document cites the web: its list of sources, the marks that point there, and the claims that they stand for.
package refs

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/web/address"
)

// A Report is what a document says on the strength of web pages.
type Report struct {
	Sources []*Source // the entries of its lists, in order
	Claims  []*Claim  // in order
	// Uncited counts the sentences that have a key token and no citation, if anything is cited firmly.
	Uncited int
}

// A Source is an entry of a list, or what a link leads to.
type Source struct {
	Label string // its number in the list, if it has one
	URL   string // "" for a book, or a tool's own id
	Title string
	Saved string // the file that its entry names as a copy of the page
	Line  int    // of its entry; 0 if it has none
	// Opaque marks an id that only the tool which wrote it could turn into a page.
	Opaque bool
	// Consulted says that the entry's heading gives it as a source, and not as further reading.
	Consulted bool

	entry string // in lower case
}

// A Citation is one pointer from a claim to a source. "[1, 2]" is two.
type Citation struct {
	Text       string  // such as "[2]", or the URL
	Start, End int     // of its mark, in the file
	Source     *Source // nil if the list lacks it
}

// A Tie is how firmly a claim rests on its citations.
type Tie uint8

// The ties, from the weakest.
const (
	Passing Tie = iota // the sentence only has a link, or tells where to read on
	Shared             // it may be what the citation of a sentence beside it is for
	Figured            // it has a link and a figure or quotation, but does not say that the one is from the other
	Firm
)

// A Claim is a sentence or a cell, with its citations.
type Claim struct {
	Text      string // without the marks
	Tie       Tie
	Citations []Citation
	// Borrowed says that its citations stand in another sentence.
	Borrowed bool
	// Running says that its citations are links in its own words.
	Running bool
	// Disowned says that the sentence admits that its pages were not read.
	Disowned bool

	passage *passage
	start   int // of Text in the passage
}

// Offset converts an offset in Text to one in the file.
func (c *Claim) Offset(at int) int { return c.passage.offset(c.start + at) }

// All gives the entries of the list, and then the other sources that are linked.
func (r *Report) All() []*Source {
	all, seen := slices.Clone(r.Sources), map[*Source]bool{}
	for _, c := range r.Claims {
		for _, citation := range c.Citations {
			if s := citation.Source; s != nil && s.URL != "" && s.Line == 0 && s.Label == "" && !seen[s] {
				all, seen[s] = append(all, s), true
			}
		}
	}
	return all
}

// IsReport reports whether the document rests on the web, and does not just link to it.
func (r *Report) IsReport() bool {
	const enough = 3
	firm := 0
	for _, c := range r.Claims {
		if c.Tie == Firm {
			firm++
		}
	}
	return firm >= enough || firm > 0 && len(r.Sources) > 0
}

// MayCite is false for a text that need not be parsed, as most of a repository's need not.
func MayCite(text string) bool {
	return strings.Contains(text, "://") || address.MayHoldIdentifier(text) ||
		slices.ContainsFunc([]string{"[1]", "[2]", "[3]", "【", "citeturn", "\ue200", "[cite:", "[web:", "[oaicite:", "[^1"}, func(sign string) bool { return strings.Contains(text, sign) })
}

// Read finds the citations of a document. Given are the numbered sources of a tool that keeps its list in another file.
func Read(doc *markdown.Document, given []*Source) *Report {
	r := reader{doc: doc, list: readList(doc, given), links: map[string]*Source{}}
	var passages []*passage
	for _, block := range doc.Blocks {
		if block.Kind != markdown.Code && block.Footnote == 0 {
			passages = append(passages, r.passagesOf(block)...)
		}
	}
	r.dropStrays(passages)
	report := &Report{Sources: r.list.sources}
	if slices.ContainsFunc(passages, func(p *passage) bool { return len(p.marks) > 0 }) {
		report.readClaims(passages)
	}
	return report
}

type reader struct {
	doc   *markdown.Document
	list  *list
	links map[string]*Source // by URL
}

// linked gives one source for all the links to a URL.
func (r *reader) linked(url string) *Source {
	if url = address.Unescape(url); r.links[url] == nil {
		r.links[url] = &Source{URL: url}
	}
	return r.links[url]
}

// dropStrays forgets the marks that lead nowhere, if nothing shows that the document cites in their way.
// Numbers in brackets have other uses, and so have a name and a year.
func (r *reader) dropStrays(passages []*passage) {
	const enough = 3
	resolved, closing := map[form]bool{numbered: r.list.hasNumbers}, map[string]bool{}
	for _, p := range passages {
		for _, m := range p.marks {
			for _, c := range m.citations {
				if c.Source != nil && m.form == authorYear {
					resolved[authorYear] = true
				} else if m.form == numbered && m.closes {
					closing[c.Text] = true
				}
			}
		}
	}
	// A report that was cut off has lost its whole list.
	resolved[numbered] = resolved[numbered] || len(closing) >= enough && !r.list.hasNotes
	for _, p := range passages {
		p.marks = slices.DeleteFunc(p.marks, func(m mark) bool { return (m.form == numbered || m.form == authorYear) && !resolved[m.form] })
	}
}
