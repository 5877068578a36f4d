package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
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

	role     role
	isPure   bool         // it is given as the source with no other word
	mood     prose.Mood   // at the citation, with that of the text above
	ownMood  prose.Mood   // by its sentence alone
	siblings []*reference // the other citations in the sentence
}

// A key is a mention as one citation answers for it.
type key struct {
	match.Key // the mention's, with its tie to this citation
	*mention
}

// reach bounds how much text on each side of a citation is read as its claim.
const reach = 1500

func (c *claim) add(m *mention, tie match.Tie) *key {
	k := &key{m.Key, m}
	k.Key.Tie, k.Key.Excused = tie, m.mood&prose.Unreal != 0
	if k.Key.Excused && m.attributed {
		k.Key.Excused = m.mood&(prose.Illustrates|prose.Proposes) != 0
	}
	c.keys = append(c.keys, k)
	return k
}

// own returns the keys of some kinds that the claim's own text has.
func (c *claim) own(kinds match.Kind) (keys []*match.Key) {
	for _, k := range c.keys {
		if k.Key.Kind&kinds != 0 && k.Key.Tie > match.Near {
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
		c.mood, c.ownMood, c.words = p.settings[block.Index].mood|c.mood&prose.Disowns, 0, p.stems(s, text)
		if r.form == captionForm {
			c.role = sourced
			p.addFence(c, r, block, p.previous(block))
		}
		return c
	}

	c.siblings = slices.DeleteFunc(slices.Clone(p.within(block, text)), func(other *reference) bool { return other == r })
	share, group := p.shareOf(place, text)
	standing := p.standingOf(r, s, group)
	c.role, c.isPure, c.words = standing.role, standing.isPure, p.stems(s, share)
	for _, m := range p.keysIn(s, share) {
		if r.form != treeForm || m.Kind == match.Name {
			c.add(m, standing.tie(m))
		}
	}
	if supported != nil {
		c.role, c.words = sourced, append(c.words, p.stems(supported, text)...)
		for _, m := range p.keysIn(supported, text) {
			if k := c.add(m, match.Bound); len(prose.Words(block.Text[min(m.at.End, supported.End):supported.End])) <= 2 {
				k.Key.Tie = match.Direct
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
		for _, w := range standing.Words { // a remark on an entry is all about it
			c.mood |= w.Mood & (prose.Proposes | prose.Recalls | prose.Yields)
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
	key := &k.Key
	switch key.Kind {
	case match.Number, match.Date, match.Proper:
		// A source answers for the figures of its whole sentence.
		if key.Tie == match.Loose && c.isPure && r.form != lineForm {
			key.Tie, key.Doubt = match.Bound, key.Doubt+1
		}
		key.Excused = k.mood&(prose.Unreal&^prose.Recalls|prose.Advises) != 0 // for the past, see allowFor
		// "Never more than 7" and "will retry 7 times" describe as often as they deny or propose.
		if key.Excused && k.mood&(prose.Unreal|prose.Advises)&^(prose.Denies|prose.Predicts) == 0 && c.role == sourced && r.lines != nil {
			key.Excused, key.Doubt = false, key.Doubt+1
		}
		if k.mood&prose.Conditions != 0 {
			key.Doubt++
		}
	case match.Name:
		if !key.Distinctive() && key.Tie < match.Direct || k.inner && key.Name != strings.ToUpper(key.Name) {
			key.Doubt++
		}
	case match.Code:
		key.Excused = key.Excused || k.mood&(prose.Likens|prose.Advises) != 0
	default:
	}
	if k.mood&prose.Advises != 0 {
		key.Doubt++
	}
	if p.genre.plan && k.mood&prose.Attests == 0 && (r.lines == nil && key.Tie < match.Direct || key.Kind == match.Block || k.mood&prose.Advises != 0) {
		key.Excused = true
	}
	// A title does not unsay what is given with its lines, though it leaves doubt.
	if own := p.readingOf(k.in).MoodAt(k.at.Start); key.Excused && own&prose.Unreal == 0 && r.lines != nil && key.Tie >= match.Bound && !p.genre.plan &&
		key.Kind&(match.Name|match.Code) != 0 && k.mood&(prose.Disowns|prose.Likens|prose.Advises) == 0 {
		key.Excused, key.Doubt = false, key.Doubt+2
	}
	// Examples that are placed in a real file are taken from it.
	if key.Excused && k.mood&prose.Unreal == prose.Illustrates && key.Kind == match.Name && key.Tie >= match.Bound && c.role == located && p.genre.doubt() == 0 {
		key.Excused, key.Doubt = false, key.Doubt+2
	}
	if r.lines == nil && (key.Tie < match.Direct || !p.genre.forward) || p.genre.plan {
		key.Doubt += p.genre.doubt()
	}
}
