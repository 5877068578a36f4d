package phrase

import (
	"slices"
	"strings"
)

// stance is what a heading or an introduction makes of the lines under it.
type stance int

const (
	reported stance = iota
	doubtful        // "Test plan", which holds results as often as intentions
	intended        // "Acceptance criteria", "You should see:"
)

// An outline knows the headings and the introduction that a passage stands under.
type outline struct {
	headings     [7]stance // by level; the last is a line in bold
	intro        stance
	introIndent  int // of an introduction that is itself an item; -1 for any other
	item, inList bool
	filled       bool // the section has had a list or a block
	indent       int
	vouching     vouching
	vouchedFrom  int // the least indent of the items that it covers
}

// place gives a passage its stance, and notes what the passage makes of those after it.
func (o *outline) place(p passage) passage {
	level := len(p.text) - len(strings.TrimLeft(p.text, "#"))
	if !o.item && strings.HasPrefix(p.text, "**") && strings.HasSuffix(p.text, "**") && !strings.HasSuffix(p.text, ":**") {
		level = len(o.headings)
	}
	if level > 0 && level <= len(o.headings) {
		clear(o.headings[level-1:])
		p.stance = slices.Max(o.headings[:])
		o.headings[level-1], o.intro, o.inList, o.filled = stanceOf(p.text), reported, false, false
		o.vouching, o.vouchedFrom = vouchingOf(p.text), 0
		return p
	}
	if !o.item && o.indent == 0 || o.item && o.indent <= o.introIndent {
		o.intro = reported
	}
	p.stance = max(slices.Max(o.headings[:]), o.intro)
	if !o.item {
		p.stance = min(p.stance, doubtful)
		// A closing remark often follows the last section's list or example without a heading of its own.
		if o.filled && o.indent == 0 {
			p.stance = reported
		}
	}
	switch introduces := strings.HasSuffix(strings.TrimRight(p.text, "*_"), ":"); {
	case introduces || !o.item && len(p.text) <= len("Verification"):
		o.vouching, o.vouchedFrom = vouchingOf(p.text), 0
		if o.item {
			o.vouchedFrom = o.indent + 1
		}
	case o.item && o.indent >= o.vouchedFrom:
		p.vouching = o.vouching
	default:
		o.vouching = silent
	}
	o.filled = o.filled || o.item
	if p.boxed {
		p.stance = reported
	}
	o.inList = o.item || o.inList && o.indent > 0
	if strings.HasSuffix(strings.TrimRight(p.text, "*_"), ":") && o.intro == reported {
		o.intro, o.introIndent = stanceOf(p.text), -1
		if o.item {
			o.introIndent = o.indent
		}
	}
	return p
}

const (
	planWords wordList = " criteria goal goals objective objectives todo to-do next expected expectations requirements prerequisites " +
		"example examples sample proposed proposal recommendation recommendations option options remaining "
	doubtWords wordList = " plan checklist benefits before without previously "
	doneWords  wordList = " met satisfied achieved complete completed done verified results implemented "
)

// stanceOf reads a heading, or the last sentence of an introduction.
func stanceOf(text string) stance {
	var last []token
	for s := range sentences(text) {
		last = s.tokens
	}
	return stanceOfLabel(slices.DeleteFunc(last, func(t token) bool { return t.class > code }))
}

func stanceOfLabel(tokens []token) stance {
	if anyWord(tokens, " passed ") && len(tokens) > 0 && wordList(" verification validation checks ").has(tokens[0].word) {
		return reported
	}
	// "Let me summarize:" and "Here is what you need to know:" introduce a report.
	switch {
	case anyWord(tokens, " definition "), conditions.has(wordAt(tokens, len(tokens)-1)) && !anyWord(tokens, " how why "):
		return intended
	case len(tokens) == 0 || anyWord(tokens, doneWords+" summary summarize summarise recap here "):
		return reported
	case anyWord(tokens, modals+reporting), (conditions + " to ").has(tokens[0].word) && !wordList(" how why ").has(tokens[0].word),
		len(tokens) <= 6 && anyWord(tokens, planWords), anyWord(tokens[:1], " verify confirm check "):
		return intended
	case len(tokens) <= 6 && anyWord(tokens, doubtWords), tokens[0].word == "with":
		return doubtful
	}
	return reported
}
