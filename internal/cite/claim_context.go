package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
)

// readFootnote adds what a footnote quotes beside its citation.
func (p *page) readFootnote(c *claim, r *reference) {
	s := p.sentenceAt(r.block, r.at.Start)
	share, _ := p.shareOf(use{r.block, r.at}, s.Span)
	for _, m := range p.mentionsIn(s) {
		if share.Holds(m.at.Start) {
			c.add(m, match.Bound)
		}
	}
	c.nearWords = append(c.nearWords, p.stems(s, share)...)
	for _, other := range p.refs[r.block.Index] {
		if other != r {
			c.siblings = append(c.siblings, other)
		}
	}
}

// addNear takes the names and words of part of a block as signs of where cited lines should lie.
func (p *page) addNear(c *claim, block *markdown.Block, in span.Span) {
	const mostKeys = 60
	in.End = min(in.End, in.Start+reach)
	for at := in.Start; at < in.End; {
		s := p.sentenceAt(block, at)
		for _, m := range p.mentionsIn(s) {
			if m.Kind&codeKind != 0 && in.Holds(m.at.Start) && len(c.keys) < mostKeys && !slices.ContainsFunc(c.keys, func(k *key) bool { return k.from == m }) {
				c.add(m, match.Near)
			}
		}
		c.nearWords = append(c.nearWords, p.stems(s, in)...)
		for _, quoted := range span.StartingIn(p.outlineOf(block).quotations, span.Of(at, min(s.End, in.End))) {
			c.nearWords = append(c.nearWords, claimWords(block.Text[quoted.Start:quoted.End])...)
		}
		at = max(s.End, at+1)
	}
}

// readNeighbours reads what a citation introduces or is introduced by: a fence, a block quotation, a list, a heading.
func (p *page) readNeighbours(c *claim, r *reference, place use) {
	block := place.block
	refs := p.refs[block.Index]
	if block == r.block && refs[len(refs)-1] == r && len(block.Text)-r.at.End < reach/8 {
		p.readFollowing(c, r)
	}
	p.readBlockQuotation(c, place)
	if r.lines == nil {
		return
	}
	p.addNear(c, block, span.Of(max(0, place.at.Start-reach/4), min(len(block.Text), place.at.End+reach/4)))
	const mostBlocks, mostLeads = 4, 3
	for next, n := p.next(block), 0; next != nil && n < mostBlocks; next, n = p.next(next), n+1 {
		if slices.ContainsFunc(p.refs[next.Index], func(r *reference) bool { return r.lines != nil }) || block.Kind == markdown.Row ||
			block.Item && next.Lead != block && len(c.words) > 1 {
			break
		}
		if next.Kind != markdown.Code {
			p.addNear(c, next, whole(next))
		} else if m := p.fenceAt(next, p.previous(next)); m != nil && len(c.own(match.Block)) == 0 {
			c.add(m, match.Near)
		}
	}
	for lead, n := block.Lead, 0; lead != nil && n < mostLeads; lead, n = lead.Lead, n+1 {
		last := p.sentenceAt(lead, len(lead.Text))
		p.addNear(c, lead, span.Of(max(last.Start, last.End-reach), last.End))
	}
	if previous := p.previous(block); previous != nil && previous.Kind == markdown.Paragraph && len(c.words) == 0 && len(p.refs[previous.Index]) == 0 {
		p.addNear(c, previous, whole(previous))
	}
	if block.Section != nil {
		p.addNear(c, block.Section, whole(block.Section))
		c.titleWords = p.stems(p.sentenceAt(block.Section, 0), whole(block.Section))
	}
}

// readFollowing takes the fence or block quotation after a block as quoted from its citation. One label may stand between.
func (p *page) readFollowing(c *claim, r *reference) {
	const longestLabel = 6
	block := r.block
	label, next := block, p.next(block)
	if next != nil && next.Kind == markdown.Paragraph && !next.Item && !next.Quoted && len(p.refs[next.Index]) == 0 && len(prose.Words(next.Text)) <= longestLabel {
		label, next = next, p.next(next)
	}
	switch {
	case next == nil || block.Kind == markdown.Row:
	case next.Kind == markdown.Code:
		captioned := slices.ContainsFunc(p.refs[next.Index], func(r *reference) bool { return r.form == captionForm })
		if previous := p.previous(block); !captioned && (!block.Item || next.Lead == block || previous == nil || !previous.Item || len(p.refs[previous.Index]) == 0) {
			p.addFence(c, r, next, label)
		}
	case next.Quoted && !block.Quoted && label == block && strings.HasSuffix(block.Text, ":") && len(p.refs[next.Index]) == 0:
		p.addBlockQuotation(c, next, next.Text)
	}
}

func (p *page) addBlockQuotation(c *claim, block *markdown.Block, text string) {
	c.add(&mention{Key: match.Key{Kind: match.Quotation, Text: text}, in: p.sentenceAt(block, 0), attributed: true, mood: c.mood}, match.Direct)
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
	if quoted == before || len(prose.Words(block.Text[place.at.End:])) > 0 {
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
	c.role, c.keys = sourced, nil
	p.addBlockQuotation(c, block, strings.Trim(quoted, "\"“” \n"))
}

// addFence gives a claim the code that a label introduces.
func (p *page) addFence(c *claim, r *reference, fence, label *markdown.Block) {
	m := p.fenceAt(fence, label)
	if m == nil {
		return
	}
	m.settled = true
	introduced := label != nil && strings.HasSuffix(label.Text, ":") && len(p.refs[label.Index]) > 0
	tie := match.Loose
	switch {
	// With no lines, "In config.yaml:" as often introduces what the reader should write there.
	case introduced && r.lines != nil:
		tie = match.Direct
	case introduced && strings.HasPrefix(label.Text, "From "), r.lines != nil && (r.form == captionForm || len(c.own(anyKind)) == 0):
		tie = match.Bound
	}
	if k := c.add(m, tie); m.Elided {
		k.Doubt++
	}
	if r.form == captionForm {
		p.discount(c.keys[len(c.keys)-1], c, r)
	}
}
