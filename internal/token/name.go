package token

import "strings"

func (v *view) startsSentence(i int) bool {
	if i == 0 {
		return true
	}
	gap := v.gap(i)
	if strings.ContainsAny(gap, "!?:") || strings.Contains(gap, "\n\n") || strings.Contains(gap, "\n-") {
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
		if c.taken[i] || !c.capitalised(i) && (!c.joined(i+1) || !c.capitalised(i+1) || c.numeral(i)) || stopWord(c.word(i)) && !c.acronym(i) && !c.joined(i+1) {
			continue
		}
		end := i + 1
		for end < len(c.words) && !c.taken[end] && c.continuesName(end) {
			end++
		}
		lone := end == i+1
		if !lone || len(c.word(i)) > 1 && (!c.startsSentence(i) || c.acronym(i)) {
			c.add(Token{Kind: Name}, c.span(i, end))
		}
		i = end - 1
	}
}

func (c *claimReader) continuesName(i int) bool {
	if c.joined(i) {
		return true
	}
	if !c.capitalised(i) || c.written(i) == "I" {
		return false
	}
	return c.follows(i, "-'&") || c.abbreviated(i-1) && c.follows(i, ".") && (!stopWord(c.word(i)) || len(c.word(i)) == 1)
}

func (v *view) acronym(i int) bool {
	written := v.written(i)
	return len(written) > 1 && asciiUpper(written[0]) && asciiUpper(written[1])
}

// findName finds a name in full, or else by its initials, or else by its parts:
// a source that has introduced Ada Lovelace goes on to call her Lovelace.
func (t *Text) findName(written string) []Span {
	name := newView(written, 0)
	if spans := t.findLetters(name.letters); len(spans) > 0 {
		return spans
	}
	if spans := t.inViews(func(v *view) []Span { return v.findByInitials(name) }); len(spans) > 0 {
		return spans
	}
	var spans []Span
	for first, end := 0, 1; first < len(name.words); first, end = end, end+1 {
		for name.joined(end) {
			end++
		}
		word := name.word(first)
		switch {
		case end > first+1:
			spans = append(spans, t.findLetters(name.letters[name.letterAt(first):name.letterAt(end)])...)
		case len(word) > 1 && !stopWord(word) && !honorific(word):
			spans = append(spans, t.terms().find(word)...)
		}
	}
	return inOrder(spans)
}

// findByInitials finds "UN" for "United Nations", and the reverse.
func (v *view) findByInitials(name *view) []Span {
	var spans []Span
	if name.source != strings.ToUpper(name.source) {
		var initials []byte
		for i := range name.words {
			initials = append(initials, name.word(i)[0])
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
			} else if matched == 0 || !stopWord(v.word(i)) {
				break
			}
		}
		if matched == len(initials) {
			spans = append(spans, v.span(first, i))
		}
	}
	return spans
}
