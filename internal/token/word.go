package token

import (
	"strings"
	"unicode"
)

// ContentWords returns the stems of the words of s in order, without stop
// words and numerals. It splits camelCase and snake_case.
func ContentWords(s string) []string {
	v := newView(s, 0)
	stems := make([]string, 0, len(v.words))
	for i := range v.words {
		if v.content(i) {
			stems = append(stems, v.withEdges(i, stemLower(v.word(i))))
		}
	}
	return stems
}

func (v *view) content(i int) bool {
	word := v.word(i)
	return len(word) > 1 && !asciiDigit(word[0]) && !StopWord(word)
}

// Stem reduces an English word to a lower-case key that its other forms
// share: "retries", "retried" and "retry" have one stem. It need not be a word.
func Stem(word string) string { return stemLower(strings.ToLower(word)) }

// stemLower only cuts, so that it never allocates.
func stemLower(word string) string {
	word = regularForm(word)
	if len(word) < 3 {
		return word
	}
	if n := len(word); word[n-1] == 's' && word[n-2] != 's' && word[n-2] != 'u' && word[n-2] != 'i' {
		word = word[:n-1]
	}
	if !strings.HasSuffix(word, "eed") {
		word = cutEnding(word, 2, "ing", "ed")
	}
	word = cutEnding(word, 4, "ly")
	word = cutEnding(word, 4, "ation", "ator", "ate", "at", "ment", "ness", "ship", "ion", "ity", "ive", "er", "or", "al", "ic")
	word = cutEnding(word, 4, "ism", "ist", "ize", "ise", "iz", "is")
	word = cutEnding(word, 2, "e")
	if strings.IndexByte("aeou", word[len(word)-2]) < 0 {
		word = cutEnding(word, 2, "y", "i")
	}
	if n := len(word); n > 3 && word[n-1] == word[n-2] && asciiLower(word[n-1]) {
		word = word[:n-1]
	}
	return word
}

// cutEnding cuts the first ending that leaves at least keep letters.
func cutEnding(word string, keep int, endings ...string) string {
	for _, ending := range endings {
		if word[len(word)-1] != ending[len(ending)-1] {
			continue
		}
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) >= keep && (len(ending) == 1 || len(stem) > 3 || strings.ContainsAny(stem, "aeiouy")) {
			return stem
		}
	}
	return word
}

// LetterOrDigit reports whether a character is a letter or a digit, in any script.
func LetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// LowerWords gives the runs of letters and digits in a text, in lower case and in order.
func LowerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !LetterOrDigit(r) })
}
