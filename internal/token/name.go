package token

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

func (v *view) startsSentence(i int) bool {
	if i == 0 {
		return true
	}
	gap := v.gap(i)
	if strings.ContainsAny(gap, "!?:|") || strings.Contains(gap, "\n\n") || strings.Contains(gap, "\n-") {
		return true
	}
	return strings.Contains(gap, ".") && len(gap) > 1 && !v.abbreviated(i-1)
}

// abbreviated reports whether a point after word i ends the word, not a sentence.
func (v *view) abbreviated(i int) bool {
	word := v.word(i)
	return len(word) == 1 && !v.numeral(i) && !v.joined(i) || v.capitalised(i) && (honorific(word) || len(word) == 3 && word != "may" && monthNamed(word) > 0)
}

func honorific(word string) bool {
	switch word {
	case "mr", "mrs", "ms", "dr", "prof", "st", "jr", "sr", "sir", "inc", "ltd", "co":
		return true
	}
	return false
}

// takeNames takes runs of capitalised words. A lone word that starts a
// sentence is no name, unless it has more capitals than that explains.
func (c *claimReader) takeNames() {
	for i := 0; i < len(c.words); i++ {
		if c.taken[i] || !c.startsName(i) {
			continue
		}
		end := c.nameEnd(i)
		lone := end == i+1
		if !lone || len(c.word(i)) > 1 && (!c.startsSentence(i) || c.acronym(i)) {
			c.add(Token{Kind: Name}, widenOverUnknown(c.claim, c.span(i, end)))
		}
		i = end - 1
	}
}

func (c *claimReader) startsName(i int) bool {
	if c.joined(i + 1) { // iPhone, H2O, 3DS
		return c.capitalised(i) || c.capitalised(i+1)
	}
	switch word := c.word(i); word {
	case "us", "it", "who": // other stop words are in capitals for emphasis
		return c.acronym(i)
	case "may", "will":
		return c.capitalised(i) && !c.acronym(i) && !c.startsSentence(i)
	default:
		return c.capitalised(i) && !StopWord(word)
	}
}

// nameEnd gives the word after the name that starts at word first.
func (c *claimReader) nameEnd(first int) int {
	end := first + 1
	for {
		next := end
		if c.word(next) == "of" && c.follows(next, "") && (end > first+1 || !c.startsSentence(first)) {
			if next++; c.word(next) == "the" { // Order of the Garter
				next++
			}
		}
		if next >= len(c.words) || c.taken[next] || !c.continuesName(next) {
			return end
		}
		end = next + 1
	}
}

func (c *claimReader) continuesName(i int) bool {
	if c.joined(i) {
		return true
	}
	if !c.capitalised(i) || c.written(i) == "I" {
		return false
	}
	return c.follows(i, "-'&") || c.abbreviated(i-1) && c.follows(i, ".") && (!StopWord(c.word(i)) || len(c.word(i)) == 1)
}

func (v *view) acronym(i int) bool {
	written := v.written(i)
	return len(written) > 1 && asciiUpper(written[0]) && asciiUpper(written[1])
}

// findName finds a name in full, or else by its initials, or else by its parts:
// a source that has introduced Ada Lovelace goes on to call her Lovelace.
func (t *Text) findName(written string) []span.Span {
	name := newView(written, 0)
	if spans := t.findWholeName(name); len(spans) > 0 {
		return spans
	}
	var spans []span.Span
	for _, part := range name.nameParts() {
		spans = append(spans, t.findNamePart(name, part)...)
	}
	return span.Merge(spans)
}

// HoldsName is stricter than findName: it wants the last part, because Ada
// Byron is not Ada Lovelace. In "Duke of York" any part will do.
func (t *Text) HoldsName(written string) bool {
	name := newView(written, 0)
	parts := name.nameParts()
	if len(parts) > 1 && !name.holds("of") {
		parts = parts[len(parts)-1:]
	}
	return slices.ContainsFunc(parts, func(part wordRange) bool { return len(t.findNamePart(name, part)) > 0 }) ||
		len(t.findWholeName(name)) > 0
}

func (t *Text) findWholeName(name *view) []span.Span {
	if spans := t.findLetters(name.letters); len(spans) > 0 {
		return spans
	}
	return t.inViews(func(v *view) []span.Span { return v.findByInitials(name) })
}

// nameParts lists the words of a name that can stand for it.
func (v *view) nameParts() []wordRange {
	var parts []wordRange
	for first, end := 0, 1; first < len(v.words); first, end = end, end+1 {
		for v.joined(end) {
			end++
		}
		if end > first+1 || v.content(first) && !honorific(v.word(first)) {
			parts = append(parts, wordRange{first, end})
		}
	}
	return parts
}

func (t *Text) findNamePart(name *view, part wordRange) []span.Span {
	if part.end == part.first+1 {
		if spans := t.terms().find(name.word(part.first)); len(spans) > 0 {
			return spans
		}
	}
	return t.findLetters(name.letters[name.letterAt(part.first):name.letterAt(part.end)])
}

// ReplacedSubject finds the name that a capital at the start of a claim hides:
// "Ada wrote it", where the text has no Ada but does have "Grace wrote".
func (t *Text) ReplacedSubject(c *Claim) (Token, bool) {
	claim, tokens := c.words, c.Tokens
	verb := claim.word(1)
	past := strings.HasSuffix(verb, "ed") || regularForm(verb) != verb
	if !past || !claim.capitalised(0) || !claim.content(0) || claim.gap(1) != " " || len(t.terms().find(claim.word(0))) > 0 {
		return Token{}, false
	}
	where, v := claim.span(0, 1), t.views()[0]
	if len(tokens) > 0 && tokens[0].Offset <= where.Start {
		return Token{}, false
	}
	return Token{Kind: Name, Text: claim.source[where.Start:where.End], Offset: where.Start},
		slices.ContainsFunc(v.findPhrase(verb), func(r wordRange) bool {
			return v.capitalised(r.first-1) && v.content(r.first-1) && v.follows(r.first, "")
		})
}

// findByInitials finds "UN" for "United Nations", and the reverse.
func (v *view) findByInitials(name *view) []span.Span {
	var spans []span.Span
	if name.source != strings.ToUpper(name.source) {
		var initials []byte
		for i := range name.words {
			if name.capitalised(i) {
				initials = append(initials, name.word(i)[0])
			}
		}
		for _, r := range v.findPhrase(string(initials)) {
			if written := v.plain[v.words[r.first].start:v.words[r.end-1].end]; len(initials) > 1 && written == strings.ToUpper(written) {
				spans = append(spans, v.span(r.first, r.end))
			}
		}
		return spans
	}
	initials := name.letters
	if len(initials) < 2 || len(initials) > 8 {
		return nil
	}
	for first := range v.words {
		matched, i := 0, first
		for ; matched < len(initials) && i < len(v.words) && (i == first || v.follows(i, "-&")); i++ {
			if v.letters[v.words[i].letter] == initials[matched] && v.capitalised(i) {
				matched++
			} else if matched == 0 || !StopWord(v.word(i)) {
				break
			}
		}
		if matched == len(initials) {
			spans = append(spans, v.span(first, i))
		}
	}
	return spans
}
