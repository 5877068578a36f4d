package token

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/span"
)

// unknown stands for a byte that was not valid text, and so for any character.
const unknown = text.Unknown

const asciiLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// What an unknown character may be in each form of a text. It is never a digit, so figures are compared as strictly as ever.
var (
	inLetters  = text.Wildcard{ASCII: asciiLetters, Spelt: []string{"ss", "ae", "oe"}, Optional: true}
	inPlain    = text.Wildcard{ASCII: asciiLetters + `"'- `, Spelt: []string{"ss", "ae", "oe", " - ", "..."}}
	inFlat     = text.Wildcard{ASCII: `"- `}
	inSqueezed = text.Wildcard{ASCII: `"-`, Padded: true}
	asWritten  text.Wildcard
)

// SameWord reports whether two words in lower case, or their stems, may be the same.
func SameWord(a, b string) bool {
	if a != "" && b != "" && a[0] != b[0] && a[0]|b[0] < utf8.RuneSelf {
		return false // as nearly all are, of the many pairs that are tried
	}
	return inLetters.Equal(a, b)
}

// trimUnknown drops the unknown characters at the end of s.
func trimUnknown(s string) string {
	for strings.HasSuffix(s, unknown) {
		s = s[:len(s)-len(unknown)]
	}
	return s
}

// insideWord reports whether unknown characters start s and a small letter follows them. After a
// letter they are then letters too. At a word's edge, or before a last "s", they are as likely
// punctuation, so they stay out of the word. They do stay in view.letters, where a search may take them for either.
func insideWord(s string) bool {
	rest := strings.TrimLeft(s[:min(len(s), 4*len(unknown))], unknown)
	return strings.HasPrefix(s, unknown) && unicode.IsLower(firstRune(rest)) && leadingWord(rest) != "s"
}

// withEdges gives a spelling of word i with the unknown characters that touch the word.
func (v *view) withEdges(i int, spelling string) string {
	if !v.hasUnknown {
		return spelling
	}
	if strings.HasSuffix(v.gap(i), unknown) {
		spelling = unknown + spelling
	}
	if strings.HasPrefix(v.gap(i+1), unknown) {
		spelling += unknown
	}
	return spelling
}

// widenOverUnknown adds to a span of s the unknown characters that touch it.
func widenOverUnknown(s string, at span.Span) span.Span {
	return span.Span{Start: len(trimUnknown(s[:at.Start])), End: len(s) - len(strings.TrimLeft(s[at.End:], unknown))}
}

// findLoosely is findPhrase where either side has unknown characters. Any of them may end a word.
func (v *view) findLoosely(letters string) (found []wordRange) {
	isEdge := func(at int) bool {
		_, starts := v.wordStarting(at)
		return starts || strings.HasPrefix(v.letters[at:], unknown) || strings.HasSuffix(v.letters[:at], unknown)
	}
	for start, end := range inLetters.Search(v.letters, letters, isEdge) {
		start = end - len(strings.TrimLeft(v.letters[start:end], unknown))
		first := sort.Search(len(v.words), func(i int) bool { return int(v.words[i].letter) > start }) - 1
		if last, _ := v.wordStarting(end); first >= 0 && first < last {
			found = append(found, wordRange{first, last})
		}
	}
	return slices.Compact(found)
}
