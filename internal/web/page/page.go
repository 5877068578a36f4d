// Package page gathers the web pages that are at hand: in folders, in the files of research tools and browsers,
// in an agent's transcript, and where `assay fetch` has saved them. It opens no connection.
//
// A page is found by its address and read only when a claim cites it.
package page

import (
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/match"
)

// MaxSize is the most bytes of a page that are read, and MaxText the most of its text that is searched.
const (
	MaxSize = 32 << 20
	MaxText = 8 << 20
)

// An Extent is how much of a page is at hand.
type Extent uint8

// The extents, from the least.
const (
	Snippet  Extent = iota + 1 // what a search engine showed
	Digest                     // what a model or a filter made of it
	Abstract                   // the landing page of a paper
	Whole
)

// Of names what is at hand of a page, as in "the snippet of [3]".
func (e Extent) Of(page string) string {
	return [...]string{Snippet: "the snippet of ", Digest: "the digest of ", Abstract: "the abstract of ", Whole: ""}[e] + page
}

// A Problem is why a page gives no text. The phrases are fixed, so that reports can group by them.
type Problem string

// The problems.
const (
	Gone        Problem = "the page is gone"
	Failed      Problem = "the agent's request for the page failed"
	Blocked     Problem = "the page is blocked, or needs a login or a browser"
	Unreachable Problem = "the page could not be reached"
	Private     Problem = "the page is at a private address"
	Disallowed  Problem = "the site's robots.txt disallows the page"
	SentHome    Problem = "the page leads to its site's home page"
	TooLarge    Problem = "the page is too large"
	Damaged     Problem = "the page is damaged"
	Encrypted   Problem = "the page is an encrypted PDF"
	TooSlow     Problem = "the page takes too long to read"
	NoText      Problem = "the page has no text"
	Altered     Problem = "the saved page does not match its digest"
)

// ProblemOf gives the problem that an HTTP status stands for, or "".
func ProblemOf(status int) Problem {
	switch {
	case status == http.StatusNotFound, status == http.StatusGone:
		return Gone
	case status >= 200 && status < 300:
		return ""
	case status >= 400 && status < 500 && status != http.StatusRequestTimeout:
		return Blocked
	}
	return Unreachable
}

// Content is what a page says, or why it says nothing.
type Content struct {
	Text    string
	Problem Problem
	Detail  string // of the problem, such as "HTTP 404"
}

func failure(status int) Content {
	return Content{Problem: ProblemOf(status), Detail: fmt.Sprint("HTTP ", status)}
}

// A Page is one copy of a web page.
type Page struct {
	Extent Extent
	// Read is safe for concurrent use, and does its work once.
	Read func() Reading
}

// A Reading is a page's content, ready to be searched.
type Reading struct {
	Content
	Evidence match.Text
}

// Checked gives the content, or the problem of one that is empty or too long to search.
func (c Content) Checked() Content {
	switch {
	case c.Problem != "":
	case len(c.Text) > MaxText:
		return Content{Problem: TooLarge}
	case strings.TrimSpace(c.Text) == "":
		return Content{Problem: NoText}
	}
	return c
}

func newPage(extent Extent, read func() Content) *Page {
	return &Page{extent, sync.OnceValue(func() Reading {
		c := read().Checked()
		return Reading{c, match.NewText(c.Text)}
	})}
}

func known(extent Extent, c Content) *Page { return newPage(extent, func() Content { return c }) }
