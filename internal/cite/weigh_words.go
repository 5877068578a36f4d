package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/token"
)

// sharedWords counts the claim's words and names that one line has.
func (w weighing) sharedWords(line int) int {
	if line == 0 {
		return 0
	}
	stems := token.ContentWords(w.Line(line))
	shared := countShared(w.words, stems)
	for _, l := range w.literals {
		if len(l.keys) > 0 && len(token.CodeIndex(w.Line(line), l.keys[0])) > 0 {
			shared += 2
		}
	}
	return shared
}

// countShared counts the distinct words that have a match among the stems.
func countShared(words, stems []string) (shared int) {
	for i, word := range words {
		if !slices.Contains(words[:i], word) && slices.ContainsFunc(stems, func(stem string) bool { return related(word, stem) }) {
			shared++
		}
	}
	return shared
}

func countFunc(words []string, counts func(string) bool) (n int) {
	for _, word := range words {
		if counts(word) {
			n++
		}
	}
	return n
}

// related allows for the short forms of code: param for parameter, config for configuration.
func related(a, b string) bool {
	const shortest = 4
	n := min(len(a), len(b))
	return n >= shortest && a[:n] == b[:n] || token.SameWord(a, b)
}

// citedStems returns the stems of the cited lines and of the lines that name them.
func (p place) citedStems() (stems []string) {
	for _, r := range p.lines {
		stems = append(stems, token.ContentWords(p.Lines(r.from, r.to))...)
	}
	for _, n := range p.surroundings() {
		stems = append(stems, token.ContentWords(p.Line(n))...)
	}
	return stems
}

// fitsWell reports whether the cited lines have half of the claim's words.
func (w weighing) fitsWell() bool {
	shared := countShared(w.words, w.citedStems())
	return shared >= 2 && 2*shared >= countShared(w.words, w.words)
}

// restsOnTokens reports whether a citation is given as evidence for a number, date or quotation. That the file exists does not bear it out.
func (c *claim) restsOnTokens() bool {
	return c.sourced && (len(c.quotations) > 0 || slices.ContainsFunc(c.values, func(v value) bool { return v.Kind != token.Name }))
}

// weighWords judges a claim that only describes its source. That can confirm a citation, and at most cast doubt on one.
func (w weighing) weighWords() outcome {
	if w.lines == nil {
		if w.restsOnTokens() && w.stance|w.setting == 0 {
			return unchecked(reasonUnconfirmed)
		}
		return outcome{verdict: Found, footing: onFile, reason: "the file exists"}
	}
	stems := w.citedStems()
	total, shared := countShared(w.words, w.words), countShared(w.words, stems)
	nearby := countShared(w.nearbyWords, stems)
	fits := outcome{verdict: Found, footing: onWords, matched: 2*shared + nearby, reason: "the cited lines share the claim's words"}
	for _, l := range w.nearbyLiterals {
		if (shared > 0 || total <= 2 || !w.sourced) && l.distinctive() && !w.isOwnName(l.keys[0]) && w.holdsLiteral(l) {
			fits.reason, fits.matched = "found "+backticked(l.text)+", named nearby", fits.matched+4
			return fits
		}
	}
	if shared > 0 && 4*shared >= total {
		return fits
	}
	if line := w.describedLine(total); line != 0 {
		o := w.movedTo("the text most like the claim", lineRange{line, line}, false)
		o.footing, o.severity = onWords, finding.Note
		return o
	}
	if shared >= 2 || nearby > 0 && (shared > 0 || total <= 2) || nearby >= 2 && !w.sourced {
		return fits
	}
	return unchecked(reasonNoToken)
}

// describedLine returns the one line of the file that has most of the claim's words, or 0.
func (w weighing) describedLine(total int) (line int) {
	most, ties := max(2, (2*total+2)/3)-1, 0
	if total <= most {
		return 0
	}
	n := 0
	for text := range strings.Lines(w.lower()) {
		// Stemming every line is dear, and a line without the words' first letters cannot have them.
		if n++; countFunc(w.words, func(word string) bool { return strings.Contains(text, word[:min(len(word), 3)]) }) < most {
			continue
		}
		switch shared := countShared(w.words, token.ContentWords(w.Line(n))); {
		case shared > most:
			line, most, ties = n, shared, 0
		case shared == most:
			ties++
		}
	}
	if ties > 0 {
		return 0
	}
	return line
}
