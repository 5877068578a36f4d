package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/token"
)

// A claim is what a document says of a citation.
type claim struct {
	sentence string

	// What the source must hold.
	literals   []literal
	quotations []quotation
	values     []value
	truths     []string // `true` and `false`
	snippet    *snippet
	words      []string // stems

	// What the text nearby says. It can confirm a citation and never fail one.
	nearbyLiterals []literal
	nearbyWords    []string

	stance  stance // of the sentence, and of the label that introduces it
	setting stance // of the headings above it
	// sourced says that the citation is given as the sentence's evidence, and is not just mentioned in it.
	sourced  bool
	subject  bool         // by one clause only: "a.go defines ...", "... is set in a.go"
	siblings []*reference // the other citations in the sentence
}

// A quotation is words in quotation marks, or a block quotation.
type quotation struct {
	text       string
	attributed bool // the text says that the source has these words
	adjacent   bool // it stands right beside the citation
}

// A value is a number, date or proper name.
type value struct {
	token.Token
	stated bool   // given as a setting's value ("capped at 5") and not as a tally ("5 tests")
	tally  bool   // a small count, which a source often only implies
	counts string // the stem of the word after it
}

// reach bounds how much text on each side of a citation is read as its claim.
const reach = 1500

// claimOf reads the claim that a citation makes at one place.
func (p *page) claimOf(r *reference, place use) *claim {
	c := &claim{}
	block := place.block
	sentence := p.supportedSentence(r, place)
	sentence = span{max(sentence.start, place.at.start-reach), min(sentence.end, place.at.end+reach)}
	c.sentence = strings.TrimSpace(block.Text[sentence.start:sentence.end])
	if r.fenced() {
		if r.form == captionForm {
			c.snippet = p.snippetIn(block, p.previous(block))
			c.sourced = true
		}
		c.words = claimWords(p.prose(block, sentence))
		p.readSetting(c, block)
		return c
	}

	for _, other := range p.within(block, sentence) {
		if other != r {
			c.siblings = append(c.siblings, other)
		}
	}
	own := p.clauseOf(place, sentence)
	before, after := block.Text[own.start:max(own.start, place.at.start)], block.Text[min(own.end, place.at.end):own.end]
	c.subject = describesSource(after) || locatesInSource(before)
	c.sourced = block != r.block || c.subject || givesSource(before) || signsOff(r, before, after) || linksEvidence(r) || heads(r, before, after)
	c.stance = sentenceStance(p.prose(block, sentence))
	p.readTokens(c, block, own, place.at)
	if block != r.block {
		p.readFootnote(c, r)
	}
	c.addNearby(p, block, span{max(0, sentence.start-reach/4), min(len(block.Text), sentence.end+reach/4)})
	p.readNeighbours(c, r, place)
	p.readSetting(c, block)
	if s := c.snippet; s != nil && !s.current {
		s.proposed = s.proposed || (c.stance|c.setting)&^denies != 0
		// With no lines, "In config.yaml:" as often introduces what the reader should write there.
		s.verbatim = s.verbatim && r.lines != nil
	}
	return c
}

// clauseOf narrows a sentence with several citations to the part that belongs to one.
func (p *page) clauseOf(place use, sentence span) span {
	text, clause := place.block.Text, sentence
	var others []span
	for _, other := range p.within(place.block, sentence) {
		others = append(others, other.at)
	}
	for _, mark := range place.block.Marks {
		if mark.Kind == markdown.FootnoteRef && sentence.holds(mark.Start-1) {
			others = append(others, span{mark.Start - 1, mark.Start - 1})
		}
	}
	slices.SortFunc(others, func(a, b span) int { return a.start - b.start })
	// Citations with nothing between them share one clause.
	group := place.at
	for _, other := range slices.Backward(others) {
		if other.end <= group.start && other != place.at {
			if !onlyJoins(text[other.end:group.start]) {
				break
			}
			group.start = other.start
		}
	}
	for _, other := range others {
		if other.start >= group.end {
			if !onlyJoins(text[group.end:other.start]) {
				break
			}
			group.end = other.end
		}
	}
	trailing := group.empty() || strings.HasSuffix(strings.TrimSpace(text[sentence.start:max(sentence.start, group.start)]), "(")
	for _, other := range others {
		switch {
		case other.start < group.start:
			clause.start = max(clause.start, other.end)
		case other.start > group.end && trailing:
			clause.end = min(clause.end, group.end+1)
		case other.start > group.end:
			clause.end = min(clause.end, other.start)
		}
	}
	return span{min(clause.start, clause.end), clause.end}
}

func onlyJoins(between string) bool {
	words := lowerWords(between)
	return len(words) == 0 || len(words) == 1 && (words[0] == "and" || words[0] == "or")
}

// prose returns part of a block with its code, quotations and citations blanked out, at the same offsets.
func (p *page) prose(block *markdown.Block, in span) string {
	text := []byte(block.Text[in.start:in.end])
	blank := func(s span) {
		for i := max(s.start, in.start); i < min(s.end, in.end); i++ {
			text[i-in.start] = ' '
		}
	}
	o := p.outlineOf(block)
	for _, spans := range [][]span{o.code, o.quotations, o.struck} {
		for _, s := range spansIn(spans, in) {
			blank(s)
		}
	}
	for _, r := range p.within(block, in) {
		if r.form != linkForm || strings.ContainsAny(block.Text[r.at.start:r.at.end], "./#") {
			blank(r.at)
		}
	}
	return strings.ToValidUTF8(string(text), " ")
}

// readTokens collects the key tokens in part of a block, given where the citation stands.
func (p *page) readTokens(c *claim, block *markdown.Block, in, citation span) {
	prose := p.prose(block, in)
	beside := func(s span) bool {
		const mostWords = 3
		from, to := min(s.end, citation.end), max(s.start, citation.start)
		return from >= to || len(lowerWords(block.Text[from:to])) <= mostWords
	}
	for _, code := range spansIn(p.outlineOf(block).code, in) {
		text := block.Text[code.start:code.end]
		if p.namesSource(block, code) || inAny(p.outlineOf(block).quotations, code.start) || inAny(p.outlineOf(block).struck, code.start) {
			continue
		}
		c.values = append(c.values, valuesInCode(text)...)
		if text == "true" || text == "false" {
			c.truths = append(c.truths, text)
		}
		if l, ok := newLiteral(text); ok {
			l.marked, l.adjacent = true, beside(code)
			c.literals = append(c.literals, l)
		}
	}
	attributed := slices.ContainsFunc(lowerWords(prose), isSaying)
	for _, quoted := range spansIn(p.outlineOf(block).quotations, in) {
		if text := strings.Trim(block.Text[quoted.start:quoted.end], `"“”„«»‘’「」 `); text != "" && !p.covered(block, quoted) {
			// "Suite > Group > title" is how test runners print a title.
			if i := strings.LastIndex(text, " > "); i >= 0 && !attributed {
				text = text[i+len(" > "):]
			}
			c.quotations = append(c.quotations, quotation{text: text, attributed: attributed, adjacent: beside(quoted)})
		}
	}
	for _, name := range token.Identifiers(prose) {
		if token.CodeShaped(name) && !isProductName(name) {
			c.literals = append(c.literals, literal{text: name, keys: []string{name}})
		}
	}
	for _, tok := range token.Extract(prose) {
		at := span{tok.Offset, tok.Offset + 1}.shift(in.start)
		if v, ok := valueInProse(prose, tok); ok && (!p.covered(block, at) || citation.holds(at.start) && slices.ContainsFunc(lowerWords(block.Text[citation.start:citation.end]), isCopula)) {
			c.values = append(c.values, v)
		}
	}
	c.words = append(c.words, claimWords(prose)...)
}

// namesSource reports whether a code span is a citation, rather than the text of a link to one.
func (p *page) namesSource(block *markdown.Block, code span) bool {
	if !p.covered(block, code) {
		return false
	}
	t, _, _ := parseTarget(block.Text[code.start:code.end])
	refs := p.within(block, span{0, code.end})
	return refs[len(refs)-1].form != linkForm || t.lines != nil || typeOf(t.path) != unknownType || strings.Contains(t.path, "/")
}

// readFootnote adds what a footnote quotes beside its citation.
func (p *page) readFootnote(c *claim, r *reference) {
	var note claim
	p.readTokens(&note, r.block, p.clauseOf(use{r.block, r.at}, p.sentenceAt(r.block, r.at.start)), r.at)
	c.quotations = append(c.quotations, note.quotations...)
	c.literals = append(c.literals, note.literals...)
	c.nearbyWords = append(c.nearbyWords, note.words...)
	for _, other := range p.refs[r.block.Index] {
		if other != r {
			c.siblings = append(c.siblings, other)
		}
	}
}

func (c *claim) addNearby(p *page, block *markdown.Block, in span) {
	in.end = min(in.end, in.start+reach)
	for _, code := range spansIn(p.outlineOf(block).code, in) {
		if l, ok := newLiteral(block.Text[code.start:code.end]); ok && !p.namesSource(block, code) {
			c.nearbyLiterals = append(c.nearbyLiterals, l)
		}
	}
	for _, quoted := range spansIn(p.outlineOf(block).quotations, in) {
		c.nearbyWords = append(c.nearbyWords, claimWords(block.Text[quoted.start:quoted.end])...)
	}
	c.nearbyWords = append(c.nearbyWords, claimWords(p.prose(block, in))...)
}

func whole(block *markdown.Block) span { return span{0, len(block.Text)} }

// readNeighbours reads what a citation introduces or is introduced by: a fence, a block quotation, a list.
func (p *page) readNeighbours(c *claim, r *reference, place use) {
	block := place.block
	refs := p.refs[block.Index]
	if block == r.block && refs[len(refs)-1] == r && len(block.Text)-r.at.end < reach/8 {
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
	if len(block.Text)-place.at.end > reach {
		return
	}
	before := strings.TrimRight(block.Text[:min(len(block.Text), place.at.start)], " ")
	quoted := strings.TrimRight(strings.TrimSuffix(before, "Source:"), "—–-― ")
	// In brackets it signs a quotation, unless that is a note with quotation marks or code of its own.
	if bare, ok := strings.CutSuffix(before, "("); ok && !strings.ContainsAny(bare, `"“:`) && len(p.outlineOf(block).code) <= 1 && len(p.refs[block.Index]) == 1 {
		quoted = strings.TrimRight(bare, " ")
	}
	if quoted == before || len(lowerWords(block.Text[place.at.end:])) > 0 {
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
		c.stance |= proposes
	}
	for lead, n := block.Lead, 0; lead != nil && n < mostLeads; lead, n = lead.Lead, n+1 {
		last := p.sentenceAt(lead, len(lead.Text))
		last.start = max(last.start, last.end-reach)
		c.addNearby(p, lead, last)
		if lead.Todo {
			c.stance |= proposes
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

// claimWords returns the stems of a text, without those that any description of code has.
func claimWords(prose string) []string {
	return slices.DeleteFunc(token.ContentWords(prose), func(stem string) bool { return genericStems()[stem] })
}
