package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A claim is what a document says of a citation.
type claim struct {
	sentence string
	passage  string    // the sentence, untrimmed
	at       span.Span // of the citation in the passage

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
	sentence = span.Of(max(sentence.Start, place.at.Start-reach), min(sentence.End, place.at.End+reach))
	c.sentence = strings.TrimSpace(block.Text[sentence.Start:sentence.End])
	c.passage = block.Text[sentence.Start:sentence.End]
	inPassage := func(at int) int { return min(max(0, at-sentence.Start), len(c.passage)) }
	c.at = span.Of(inPassage(place.at.Start), inPassage(place.at.End))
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
	before, after := block.Text[own.Start:max(own.Start, place.at.Start)], block.Text[min(own.End, place.at.End):own.End]
	c.subject = describesSource(after) || locatesInSource(before)
	c.sourced = block != r.block || c.subject || givesSource(before) || signsOff(r, before, after) || linksEvidence(r) || heads(r, before, after)
	c.stance = sentenceStance(p.prose(block, sentence))
	p.readTokens(c, block, own, place.at)
	if block != r.block {
		p.readFootnote(c, r)
	}
	c.addNearby(p, block, span.Of(max(0, sentence.Start-reach/4), min(len(block.Text), sentence.End+reach/4)))
	p.readNeighbours(c, r, place)
	p.readSetting(c, block)
	if s := c.snippet; s != nil && !s.current {
		s.proposed = s.proposed || (c.stance|c.setting)&^denies != 0
		// With no lines, "In config.yaml:" as often introduces what the reader should write there.
		s.verbatim = s.verbatim && r.lines != nil
	}
	return c
}

// prose returns part of a block with its code, quotations and citations blanked out, at the same offsets.
func (p *page) prose(block *markdown.Block, in span.Span) string {
	text := []byte(block.Text[in.Start:in.End])
	blank := func(s span.Span) {
		for i := max(s.Start, in.Start); i < min(s.End, in.End); i++ {
			text[i-in.Start] = ' '
		}
	}
	o := p.outlineOf(block)
	for _, spans := range [][]span.Span{o.code, o.quotations, o.struck} {
		for _, s := range span.StartingIn(spans, in) {
			blank(s)
		}
	}
	for _, r := range p.within(block, in) {
		if r.form != linkForm || strings.ContainsAny(block.Text[r.at.Start:r.at.End], "./#") {
			blank(r.at)
		}
	}
	return strings.ToValidUTF8(string(text), " ")
}

// readTokens collects the key tokens in part of a block, given where the citation stands.
func (p *page) readTokens(c *claim, block *markdown.Block, in, citation span.Span) {
	prose := p.prose(block, in)
	beside := func(s span.Span) bool {
		const mostWords = 3
		from, to := min(s.End, citation.End), max(s.Start, citation.Start)
		return from >= to || len(lowerWords(block.Text[from:to])) <= mostWords
	}
	for _, code := range span.StartingIn(p.outlineOf(block).code, in) {
		text := block.Text[code.Start:code.End]
		if p.namesSource(block, code) || span.Covered(p.outlineOf(block).quotations, code.Start) || span.Covered(p.outlineOf(block).struck, code.Start) {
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
	for _, quoted := range span.StartingIn(p.outlineOf(block).quotations, in) {
		text := strings.Trim(block.Text[quoted.Start:quoted.End], `"“”„«»‘’「」 `)
		if isIllegible(text) || p.covered(block, quoted) || isAttribute(block.Text[:quoted.Start]) {
			continue
		}
		// "Suite > Group > title" is how test runners print a title.
		if i := strings.LastIndex(text, " > "); i >= 0 && !attributed {
			text = text[i+len(" > "):]
		}
		c.quotations = append(c.quotations, quotation{text: p.withUnknownMarks(block, quoted, text), attributed: attributed, adjacent: beside(quoted)})
	}
	for _, name := range token.Identifiers(prose) {
		if token.CodeShaped(name) && !isProductName(name) {
			c.literals = append(c.literals, literal{text: name, keys: []string{name}})
		}
	}
	for _, tok := range token.Extract(prose) {
		at := span.Of(tok.Offset, tok.Offset+1).Shift(in.Start)
		if v, ok := valueInProse(prose, tok); ok && (!p.covered(block, at) || citation.Holds(at.Start) && slices.ContainsFunc(lowerWords(block.Text[citation.Start:citation.End]), isCopula)) {
			c.values = append(c.values, v)
		}
	}
	c.words = append(c.words, claimWords(prose)...)
}

// isAttribute reports whether a text ends where the value of a tag's attribute begins.
func isAttribute(before string) bool {
	return strings.HasSuffix(before, "=") && strings.LastIndexByte(before, '<') > strings.LastIndexByte(before, '>')
}

// namesSource reports whether a code span is a citation, rather than the text of a link to one.
func (p *page) namesSource(block *markdown.Block, code span.Span) bool {
	if !p.covered(block, code) {
		return false
	}
	t, _, _ := parseTarget(block.Text[code.Start:code.End])
	refs := p.within(block, span.Of(0, code.End))
	return refs[len(refs)-1].form != linkForm || t.lines != nil || typeOf(t.path) != unknownType || strings.Contains(t.path, "/")
}

// claimWords returns the stems of a text, without those that any description of code has.
func claimWords(prose string) []string {
	return slices.DeleteFunc(token.ContentWords(prose), func(stem string) bool { return genericStems()[stem] })
}
