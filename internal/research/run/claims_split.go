package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A claimReader cuts one document into claims.
type claimReader struct {
	*Rollup
	terms        *anchorTerms
	anchoredOnly bool

	drafts   []*draft
	table    claimTable
	previous []Anchor // the last that were written out, for "same anchor"
	scope    anchorScope
	lead     *draft // the last sentence, if it introduces what follows
}

// A draft is a row, item or sentence, before it is known to be a claim.
type draft struct {
	Claim
	block   *markdown.Block
	names   string // its prose, where plain names are sought if it has no other key
	dropped bool   // it only gives anchors to others
}

// A claimTable is the table being read.
type claimTable struct {
	columns []claimColumn
	lanes   bool
	first   int      // its first row among the drafts
	anchors []Anchor // for all its rows
	loose   bool     // they come from the sentence that introduces it
}

// An anchorScope gives anchors to the rest of a section.
type anchorScope struct {
	heading *markdown.Block
	anchors []Anchor
}

func (c *claimReader) read() {
	passages := passagesOf(c.Doc)
	for i, p := range passages {
		switch p.Kind {
		case markdown.Heading:
			c.heading(p)
		case markdown.HeaderRow:
			c.header(p)
		case markdown.Row:
			c.row(p)
		default:
			c.paragraph(p, passages[:i], passages[i+1:])
		}
	}
	for _, d := range c.drafts {
		if d.dropped || d.Anchors == nil && (c.anchoredOnly || !d.Grade.Stated() && !d.Checkable() && !d.hasLiteral()) {
			continue
		}
		if d.Anchors != nil && !d.Checkable() {
			d.Keys = withPlainNames(d.Keys, d.names, c.terms)
		}
		c.Claims = append(c.Claims, &d.Claim)
	}
}

func (d *draft) hasLiteral() bool {
	return slices.ContainsFunc(d.Keys, func(key match.Key) bool { return key.Kind == match.Code })
}

func (c *claimReader) heading(p *passage) {
	if c.scope.heading == nil || p.Level <= c.scope.heading.Level {
		c.scope = anchorScope{}
	}
	c.lead = nil
	if d := c.draft(p, span.Span{End: len(p.text)}, SentenceClaim); slices.ContainsFunc(d.Anchors, Anchor.NamesFile) {
		c.scope = anchorScope{p.Block, d.Anchors}
	}
}

// lend gives anchors to the drafts that cite no file, and reports whether there was one.
func (c *claimReader) lend(anchors []Anchor, to []*draft, loose bool) (lent bool) {
	for _, d := range to {
		if anchors == nil || slices.ContainsFunc(d.Anchors, func(a Anchor) bool { return a.NamesFile() && !a.Loose }) {
			continue
		}
		lent = true
		d.Anchors = slices.DeleteFunc(d.Anchors, func(a Anchor) bool { return a.Loose })
		for _, a := range anchors[:min(len(anchors), mostAnchors)] {
			a.Inherited, a.Loose = true, a.Loose || loose
			d.Anchors = append(d.Anchors, a)
		}
	}
	return lent
}

func (c *claimReader) keep(d *draft) {
	c.lend(c.scope.anchors, []*draft{d}, d.Form == SentenceClaim)
	if d.Form == SentenceClaim && d.Anchors != nil && d.Anchors[0].Loose && !d.Checkable() {
		d.Anchors = nil // a section's anchor does not make a claim of every sentence in it
	}
	c.drafts = append(c.drafts, d)
}

func (c *claimReader) paragraph(p *passage, before, after []*passage) {
	c.table.anchors = nil
	if p.Item {
		d := c.draft(p, span.Span{End: len(p.text)}, ItemClaim)
		if c.lead != nil && c.lead.block == p.Lead && d.Anchors == nil {
			c.lend(c.lead.Anchors, []*draft{d}, true)
		}
		c.keep(d)
		return
	}
	var last *draft
	var lastSpan span.Span
	for _, where := range p.sentences() {
		d := c.draft(p, where, SentenceClaim)
		c.Lanes = c.Lanes.withSentence(d, c.terms)
		if c.spreads(d, p, before, after) {
			continue
		}
		// An anchor or grade that stands after the full stop belongs to the sentence before it.
		if last != nil && (d.Anchors != nil || d.Grade.Stated()) && !d.Checkable() && len(claimWords(d.Statement)) <= 2 && where.End-lastSpan.Start < 4096 {
			lastSpan.End = where.End
			c.drafts = c.drafts[:len(c.drafts)-1]
			d, where = c.draft(p, lastSpan, SentenceClaim), lastSpan
		}
		c.keep(d)
		last, lastSpan = d, where
	}
	if c.lead = nil; last != nil && strings.HasSuffix(last.Text, ":") {
		c.lead = last
	}
}

// spreads handles a sentence that gives the anchor of a whole table or section, and reports whether it was one.
func (c *claimReader) spreads(d *draft, p *passage, before, after []*passage) bool {
	if d.Anchors == nil {
		return false
	}
	opening := strings.ToLower(strings.TrimLeft(d.Text[:min(len(d.Text), 48)], "( "))
	opening, _, _ = strings.Cut(opening, "raw/")
	named := strutil.ContainsAny(opening, "all rows", "every row", "each row", "all claims", "all items", "all of the", "all entries", "whole table",
		"this table", "this section", "whole section", "all above", "all below", "all anchored") || strings.HasPrefix(opening, "all:")
	alone := d.Text == claimLine(p.text) && !d.Checkable() && len(claimWords(d.Statement)) <= 1 && slices.ContainsFunc(d.Anchors, Anchor.NamesFile)
	if !alone && (!named || !strings.HasPrefix(d.Text, "(") && d.Checkable()) {
		return false
	}
	tableBefore := len(before) > 0 && before[len(before)-1].Kind == markdown.Row
	tableAfter := len(after) > 0 && after[0].Kind == markdown.HeaderRow
	switch {
	case tableBefore && !strings.Contains(opening, "below") && c.lend(d.Anchors, c.drafts[c.table.first:], false):
	case tableAfter:
		c.table.anchors = d.Anchors
	case len(before) > 0 && before[len(before)-1].Item && !strings.Contains(opening, "below"):
		first := len(c.drafts)
		for first > 0 && c.drafts[first-1].Form == ItemClaim && c.drafts[first-1].block.Section == p.Section {
			first--
		}
		if !c.lend(d.Anchors, c.drafts[first:], !named) {
			return false
		}
	case named && len(after) > 0 && after[0].Kind != markdown.Heading:
		c.scope = anchorScope{p.Section, d.Anchors}
	default:
		return false
	}
	c.previous = d.Anchors
	return true
}

// draft reads a stretch of a passage: its anchors first, then its grade, and its keys in what is left.
func (c *claimReader) draft(p *passage, where span.Span, form ClaimForm) *draft {
	d := &draft{block: p.Block}
	d.Place, d.Form, d.Text = p.place(c.Doc, where.Start, where.End), form, claimLine(p.text[where.Start:where.End])
	w := wording{passage: p, where: where, terms: c.terms, rest: []byte(p.text[where.Start:where.End])}
	if form == RowClaim {
		w.cells, w.columns = p.cells(), c.table.columns
	}
	same := c.takeAnchors(d, &w)
	if c.anchoredOnly && d.Anchors == nil && !same {
		return d
	}
	if slices.ContainsFunc(d.Anchors, Anchor.NamesFile) && !same {
		c.previous = d.Anchors
	}
	d.Grade = w.takeGrade()
	if len(w.cells) > 0 && len(w.columns) > 0 && w.columns[0] == numberColumn {
		w.blank(w.cells[0].Start, w.cells[0].End) // renumbering the rows must not rename a claim
	}
	d.Statement = tidyStatement(string(w.rest))
	d.Keys, d.names = w.keys()
	return d
}

// mostAnchors bounds the work for one claim. Real ones have up to about ten.
const mostAnchors = 64

// takeAnchors moves the anchors from the wording to the draft, and reports whether one repeats those above.
func (c *claimReader) takeAnchors(d *draft, w *wording) (same bool) {
	var lanes []Anchor
	for _, found := range scanAnchors(w.text[w.where.Start:w.where.End], c.terms) {
		at, a := w.where.Start, found.Anchor
		a.Place = w.place(c.Doc, at+found.artifact.Start, at+found.artifact.End)
		switch {
		case len(d.Anchors) >= mostAnchors || found.apparatus:
		case found.same:
			for _, repeated := range c.previous {
				repeated.Inherited = true
				d.Anchors = append(d.Anchors, repeated)
			}
			same = true
		case a.Kind == LaneAnchor:
			lanes = append(lanes, a)
		default:
			d.Anchors, w.anchoredTo = append(d.Anchors, a), at+found.whole.End
		}
		w.take(found)
	}
	for _, mark := range w.marksIn(w.where) {
		if a, ok := linkAnchor(mark.Target, c.terms); ok && len(d.Anchors) < mostAnchors &&
			!slices.ContainsFunc(d.Anchors, func(other Anchor) bool { return strings.HasSuffix(a.Artifact, other.Artifact) && other.NamesFile() }) {
			a.Place = w.place(c.Doc, mark.Start, mark.End)
			d.Anchors = append(d.Anchors, a)
			blankOut(w.rest, mark.Start-w.where.Start, mark.End-w.where.Start)
		}
	}
	// Beside other anchors, a letter with no band is only the writer's count of them.
	cited := d.Anchors != nil
	for _, a := range lanes[:min(len(lanes), mostAnchors)] {
		if !cited || a.Band != NoBand {
			d.Anchors = append(d.Anchors, a)
		}
	}
	return same
}

// tidyStatement drops the punctuation that anchors leave behind.
func tidyStatement(text string) string {
	words := strings.Fields(text)
	words = slices.DeleteFunc(words, func(word string) bool { return strings.Trim(word, "()×+;,/·.|—:") == "" })
	return strings.Join(words, " ")
}
