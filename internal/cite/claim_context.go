package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

// readFootnote adds what a footnote quotes beside its citation.
func (p *page) readFootnote(c *claim, r *reference) {
	var note claim
	p.readTokens(&note, r.block, p.clauseOf(use{r.block, r.at}, p.sentenceAt(r.block, r.at.Start)), r.at)
	c.quotations = append(c.quotations, note.quotations...)
	c.literals = append(c.literals, note.literals...)
	c.nearbyWords = append(c.nearbyWords, note.words...)
	for _, other := range p.refs[r.block.Index] {
		if other != r {
			c.siblings = append(c.siblings, other)
		}
	}
}

func (c *claim) addNearby(p *page, block *markdown.Block, in span.Span) {
	in.End = min(in.End, in.Start+reach)
	for _, code := range span.StartingIn(p.outlineOf(block).code, in) {
		if l, ok := newLiteral(block.Text[code.Start:code.End]); ok && !p.namesSource(block, code) {
			c.nearbyLiterals = append(c.nearbyLiterals, l)
		}
	}
	for _, quoted := range span.StartingIn(p.outlineOf(block).quotations, in) {
		c.nearbyWords = append(c.nearbyWords, claimWords(block.Text[quoted.Start:quoted.End])...)
	}
	c.nearbyWords = append(c.nearbyWords, claimWords(p.prose(block, in))...)
}

func whole(block *markdown.Block) span.Span { return span.Of(0, len(block.Text)) }

// readNeighbours reads what a citation introduces or is introduced by: a fence, a block quotation, a list.
func (p *page) readNeighbours(c *claim, r *reference, place use) {
	block := place.block
	refs := p.refs[block.Index]
	if block == r.block && refs[len(refs)-1] == r && len(block.Text)-r.at.End < reach/8 {
		p.readFollowing(c, block)
	}
	p.readBlockQuotation(c, place)
	const mostBlocks = 4
	for next, n := p.next(block), 0; next != nil && n < mostBlocks; next, n = p.next(next), n+1 {
		if next.Kind != markdown.Paragraph || len(p.refs[next.Index]) > 0 || block.Kind == markdown.Row || block.Item && next.Lead != block && len(c.words) > 1 {
			break
		}
		c.addNearby(p, next, whole(next))
	}
}

// readFollowing takes the fence or block quotation after a block as quoted from its citation. One label may stand between.
func (p *page) readFollowing(c *claim, block *markdown.Block) {
	label, next := block, p.next(block)
	if next != nil && next.Kind == markdown.Paragraph && !next.Item && !next.Quoted && len(p.refs[next.Index]) == 0 && len(lowerWords(next.Text)) <= 6 {
		label, next = next, p.next(next)
	}
	switch {
	case next == nil || block.Kind == markdown.Row:
	case next.Kind == markdown.Code:
		captioned := slices.ContainsFunc(p.refs[next.Index], func(r *reference) bool { return r.form == captionForm })
		if !captioned && (!block.Item || next.Lead == block || !p.previousIsItem(block)) {
			c.snippet = p.snippetIn(next, label)
		}
	case next.Quoted && !block.Quoted && label == block && strings.HasSuffix(block.Text, ":") && len(p.refs[next.Index]) == 0:
		c.quotations = append(c.quotations, quotation{text: next.Text, adjacent: true, attributed: true})
	}
}

func (p *page) previousIsItem(block *markdown.Block) bool {
	previous := p.previous(block)
	return previous != nil && previous.Item && len(p.refs[previous.Index]) > 0
}

// readBlockQuotation takes a block quotation that is signed with the citation.
func (p *page) readBlockQuotation(c *claim, place use) {
	block := place.block
	if len(block.Text)-place.at.End > reach {
		return
	}
	before := strings.TrimRight(block.Text[:min(len(block.Text), place.at.Start)], " ")
	quoted := strings.TrimRight(strings.TrimSuffix(before, "Source:"), "—–-― ")
	// In brackets it signs a quotation, unless that is a note with quotation marks or code of its own.
	if bare, ok := strings.CutSuffix(before, "("); ok && !strings.ContainsAny(bare, `"“:`) && len(p.outlineOf(block).code) <= 1 && len(p.refs[block.Index]) == 1 {
		quoted = strings.TrimRight(bare, " ")
	}
	if quoted == before || len(lowerWords(block.Text[place.at.End:])) > 0 {
		return
	}
	previous := p.previous(block)
	switch {
	case quoted == "" && previous != nil && previous.Quoted && previous.Kind == markdown.Paragraph:
		quoted = previous.Text
	case !block.Quoted || quoted == "" || !strings.HasSuffix(quoted, "\n") && !strings.ContainsAny(quoted[len(quoted)-1:], `.!?"`):
		return
	}
	c.sentence = quoted + " " + block.Text[len(before):]
	c.literals, c.values, c.stance, c.sourced = nil, nil, 0, true
	c.quotations = []quotation{{text: strings.Trim(quoted, "\"“” \n"), adjacent: true, attributed: true}}
}

// readSetting reads the labels and headings above a block.
func (p *page) readSetting(c *claim, block *markdown.Block) {
	const mostLeads = 3
	if block.Todo {
		c.stance |= proposes | instructs
	}
	for lead, n := block.Lead, 0; lead != nil && n < mostLeads; lead, n = lead.Lead, n+1 {
		last := p.sentenceAt(lead, len(lead.Text))
		last.Start = max(last.Start, last.End-reach)
		c.addNearby(p, lead, last)
		if lead.Todo {
			c.stance |= proposes | instructs
		}
		c.setting |= titleStance(p.prose(lead, last))
	}
	if previous := p.previous(block); previous != nil && previous.Kind == markdown.Paragraph && len(c.words) == 0 && len(p.refs[previous.Index]) == 0 {
		c.addNearby(p, previous, whole(previous))
	}
	if block.Section != nil {
		c.addNearby(p, block.Section, whole(block.Section))
	}
	if block.Kind == markdown.Heading {
		c.setting |= titleStance(p.prose(block, whole(block)))
	}
	for section := block.Section; section != nil && section.Level > 1; section = section.Section {
		c.setting |= titleStance(section.Text[:min(len(section.Text), reach)])
	}
}
