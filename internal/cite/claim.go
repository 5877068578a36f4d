package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A claim is what a document says of a citation.
type claim struct {
	sentence string
	passage  string    // the sentence, untrimmed
	at       span.Span // of the citation in the passage

	keys       []*key
	words      []string // stems
	titleWords []string // those of its heading
	nearWords  []string // those of the text around it, which can confirm a citation and never fail one

	role      role
	isApposed bool         // it has a cell or the end of an item to itself
	isPure    bool         // it is given as the source with no other word
	mood      prose.Mood   // at the citation, with that of the text above
	ownMood   prose.Mood   // by its sentence alone
	siblings  []*reference // the other citations in the sentence
}

// A key is a mention as one citation answers for it.
type key struct {
	match.Key // the mention's, with its tie to this citation
	from      *mention
}

// reach bounds how much text on each side of a citation is read as its claim.
const reach = 1500

func (c *claim) add(m *mention, tie match.Tie) *key {
	k := &key{m.Key, m}
	k.Tie, k.Excused = tie, m.mood&prose.Unreal != 0
	if k.Excused && m.attributed {
		k.Excused = m.mood&(prose.Illustrates|prose.Proposes) != 0
	}
	c.keys = append(c.keys, k)
	return k
}

// own returns the keys of some kinds that the claim's own text has.
func (c *claim) own(kinds match.Kind) (keys []*match.Key) {
	for _, k := range c.keys {
		if k.Kind&kinds != 0 && k.Tie > match.Near {
			keys = append(keys, &k.Key)
		}
	}
	return keys
}

const (
	anyKind  = ^match.Kind(0)
	codeKind = match.Named | match.Code
)

// claimOf reads the claim that a citation makes at one place.
func (p *page) claimOf(r *reference, place use) *claim {
	block := place.block
	s := p.sentenceAt(block, place.at.Start)
	text, supported := s.Span, p.supportedSentence(r, s)
	if supported != nil {
		text.Start = supported.Start
	}
	text = span.Of(max(text.Start, place.at.Start-reach), min(text.End, place.at.End+reach))
	c := &claim{passage: block.Text[text.Start:text.End], mood: p.moodAt(s, place.at.Start), ownMood: p.readingOf(s).MoodAt(place.at.Start)}
	c.sentence = strings.TrimSpace(c.passage)
	inPassage := func(at int) int { return min(max(0, at-text.Start), len(c.passage)) }
	c.at = span.Of(inPassage(place.at.Start), inPassage(place.at.End))
	if r.fenced() {
		c.mood, c.ownMood, c.words = p.framings[block.Index].mood|c.mood&prose.Disowns, 0, p.stems(s, text)
		if r.form == captionForm {
			c.role = sourced
			p.addFence(c, r, block, p.previous(block))
		}
		return c
	}

	c.siblings = slices.DeleteFunc(slices.Clone(p.within(block, text)), func(other *reference) bool { return other == r })
	share, group := p.shareOf(place, text)
	pos := p.positionOf(r, s, group)
	c.role, c.isPure, c.words = pos.role, pos.isPure, p.stems(s, share)
	c.isApposed = pos.isApposed
	for _, m := range p.keysIn(s, share) {
		if r.form != treeForm || m.Kind == match.Name {
			c.add(m, pos.tie(m))
		}
	}
	if supported != nil {
		c.role, c.words = sourced, append(c.words, p.stems(supported, text)...)
		for _, m := range p.keysIn(supported, text) {
			if k := c.add(m, match.Bound); len(prose.Words(block.Text[min(m.at.End, supported.End):supported.End])) <= 2 {
				k.Tie = match.Direct
			}
		}
	}
	if symbol := token.Identifiers(r.ownersSymbol()); len(symbol) > 0 {
		name := symbol[len(symbol)-1]
		c.add(&mention{Key: match.Key{Kind: match.Name, Text: name, Name: name}, in: s, at: r.owner.at, mood: c.mood}, match.Bound)
	}
	if block != r.block {
		p.readFootnote(c, r)
	}
	if r.form == treeForm {
		for _, w := range pos.Words { // a remark on an entry is all about it
			if c.mood |= w.Mood & (prose.Proposes | prose.Recalls | prose.Yields); block.Text[w.Start:w.End] == "NEW" {
				c.mood |= prose.Proposes
			}
		}
	} else {
		p.readNeighbours(c, r, place)
	}
	for _, k := range c.keys {
		p.discount(k, c, r)
	}
	return c
}

// discount allows for the ways in which a key may be meant less than it seems.
func (p *page) discount(k *key, c *claim, r *reference) {
	m := k.from
	switch k.Kind {
	case match.Number, match.Date, match.Proper:
		discountValue(k, c, r)
	case match.Name:
		if !k.Distinctive() && k.Tie < match.Direct || m.inner && k.Name != strings.ToUpper(k.Name) {
			k.Doubt++
		}
	case match.Code:
		k.Excused = k.Excused || m.mood&(prose.Likens|prose.Advises) != 0
	default:
	}
	if m.mood&prose.Advises != 0 && (k.Kind != match.Name || k.Tie < match.Direct || !p.genre.instructs) {
		k.Doubt++
	}
	if p.genre.plan && m.mood&prose.Attests == 0 && (r.lines == nil && k.Tie < match.Direct || k.Kind == match.Block || m.mood&prose.Advises != 0) {
		k.Excused = true
	}
	// A title does not unsay what is given with its lines, though it leaves doubt.
	if own := p.readingOf(m.in).MoodAt(m.at.Start); k.Excused && own&prose.Unreal == 0 && r.lines != nil && k.Tie >= match.Bound && !p.genre.plan &&
		k.Kind&(match.Name|match.Code) != 0 && m.mood&(prose.Disowns|prose.Likens|prose.Advises) == 0 {
		k.Excused, k.Doubt = false, k.Doubt+2
	}
	// Examples that are placed in a real file are taken from it.
	if k.Excused && m.mood&prose.Unreal == prose.Illustrates && k.Kind == match.Name && k.Tie >= match.Bound && c.role == located && p.genre.doubt() == 0 {
		k.Excused, k.Doubt = false, k.Doubt+2
	}
	isAttested := k.Tie == match.Direct && m.mood == prose.Attests && c.role == topic
	if !isAttested && (p.genre.plan || r.lines == nil && (k.Tie < match.Direct || !p.genre.forward)) {
		k.Doubt += p.genre.doubt()
	}
}

func discountValue(k *key, c *claim, r *reference) {
	mood := k.from.mood
	if r.lines == nil && strings.Count(k.Text, ".") > 1 && k.Tie < match.Direct && match.TypeOf(r.path) != match.Prose {
		k.Tie = match.Near // a release is its product's, which the manifests answer for
	}
	if r.lines == nil && k.from.in.block.Kind == markdown.Row && cellOpenedBy(k.from) >= 0 && strings.HasSuffix(k.Text, "B") {
		k.Tie = match.Near // the file's own size
	}
	// A source answers for the figures of its whole sentence.
	if k.Tie == match.Loose && c.isPure && r.form != lineForm {
		k.Tie, k.Doubt = match.Bound, k.Doubt+1
	}
	k.Excused = mood&(prose.Unreal&^prose.Recalls|prose.Advises) != 0 // whether the past is excused depends on the file
	// "Never more than 7" and "will retry 7 times" describe as often as they deny or propose.
	if k.Excused && mood&(prose.Unreal|prose.Advises)&^(prose.Denies|prose.Predicts) == 0 && c.role == sourced && r.lines != nil {
		k.Excused, k.Doubt = false, k.Doubt+1
	}
	if mood&prose.Conditions != 0 {
		k.Doubt++
	}
}
