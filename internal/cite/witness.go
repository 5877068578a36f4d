package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/token"
)

// hasWitness reports whether anything but its absence speaks against a token.
// No list of cues knows every innocent wording, so absence alone is only a warning.
func (j *judge) hasWitness(w weighing, o outcome, sought string) bool {
	m, ok := w.mentionOf(sought)
	if !ok {
		return true // a fence, a block quotation or a symbol, which its form ties to the file
	}
	if v, isValue := w.valueNamed(sought); isValue {
		return v.Kind != token.Number || w.kind != sourceType || o.contradicted || w.hasRivalNumber()
	}
	if w.quotes(sought) {
		return w.sourced || w.lines != nil || m.isReported()
	}
	i := slices.IndexFunc(w.literals, func(l literal) bool { return l.text == sought })
	topic := w.lines != nil && len(lowerWords(m.lead)) == 0
	if i < 0 || (w.literals[i].adjacent || topic) && !m.isLabel() || w.subject || isStringLiteral(sought) {
		return true
	}
	// A name that the code nearby lacks is made up. A real one may belong to another part of the sentence.
	o.sought = []string{sought}
	there := j.findElsewhere(o).file
	return there == nil || there.kind == proseType
}

func (c *claim) quotes(text string) bool {
	return slices.ContainsFunc(c.quotations, func(q quotation) bool { return q.text == text })
}

// hasRivalNumber reports whether the file has a number that the claim could have got wrong: at the cited lines, or on its topic.
func (w weighing) hasRivalNumber() bool {
	for n := 1; n <= w.LineCount(); n++ {
		line := w.Line(n)
		if len(line) <= reach && strings.ContainsAny(line, "0123456789") && hasOwnNumber(line) && (w.covers(n) || w.sharedWords(n) > 0) {
			return true
		}
	}
	return false
}

// isReported reports whether a verb of saying joins a quotation to the citation. One elsewhere in the sentence is often a noun.
func (m mention) isReported() bool {
	if m.follows {
		return slices.ContainsFunc(lowerWords(m.gap), isSaying)
	}
	endsInSaying := func(text string) bool {
		words := slices.DeleteFunc(lowerWords(text), func(word string) bool { return word == "that" || word == "the" })
		return len(words) > 0 && isSaying(words[len(words)-1])
	}
	return endsInSaying(m.lead) || endsInSaying(m.gap) || hasPhrase(m.gap, "according to")
}
