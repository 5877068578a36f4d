package store

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/wording"
)

// What this file computes is stored in every search index: a change here needs a new schemaVersion.
// That is why it does not share the stemmer of package token, which is tuned freely.

// maxWord is the length in bytes at which a word is cut.
const maxWord = 64

// words returns the search keys of a text in order, with repeats. Case, accents and English
// endings are dropped, and camelCase gives its parts as well as the whole.
func words(text string) []string {
	var keys []string
	for run := range strings.FieldsFuncSeq(unaccent(text), func(r rune) bool { return !inWord(r) }) {
		for run != "" {
			first, _ := utf8.DecodeRuneInString(run)
			end := strings.IndexFunc(run, func(r rune) bool { return unspaced(r) != unspaced(first) })
			if end < 0 {
				end = len(run)
			}
			if unspaced(first) {
				keys = appendPairs(keys, run[:end])
			} else {
				keys = appendParts(keys, run[:end])
			}
			run = run[end:]
		}
	}
	return keys
}

// distinctWords is words, sorted and without repeats.
func distinctWords(text string) []string {
	keys := words(text)
	slices.Sort(keys)
	return slices.Compact(keys)
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// unspaced holds for the scripts whose words are not told apart by spaces.
func unspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

func unaccent(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36f {
			return -1
		}
		return r
	}, norm.NFKD.String(text)))
}

// appendPairs adds each character and each pair of neighbours.
func appendPairs(keys []string, run string) []string {
	previous := -1
	for i, r := range run {
		end := i + utf8.RuneLen(r)
		keys = append(keys, run[i:end])
		if previous >= 0 {
			keys = append(keys, run[previous:end])
		}
		previous = i
	}
	return keys
}

// appendParts adds a word and, if it is in camelCase, its parts.
func appendParts(keys []string, word string) []string {
	keys = append(keys, key(word))
	start, previous := 0, rune(0)
	for i, r := range word {
		if unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsUpper(previous) && startsLowerWord(word[i+utf8.RuneLen(r):])) {
			keys = append(keys, key(word[start:i]))
			start = i
		}
		previous = r
	}
	if start > 0 {
		keys = append(keys, key(word[start:]))
	}
	return keys
}

// startsLowerWord tells the "erver" of HTTPServer from the "s" of URLs.
func startsLowerWord(rest string) bool {
	r, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsLower(r) && rest != "s"
}

func key(word string) string {
	word = strings.ToLower(word)
	if len(word) > maxWord {
		return wording.Head(word, maxWord)
	}
	return stem(word)
}

// stem gives "retries", "retried" and "retry" one key.
func stem(word string) string {
	if len(word) < 4 || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	if n := len(word); word[n-1] == 's' && !strings.ContainsRune("sui", rune(word[n-2])) {
		word = word[:n-1]
	}
	for _, ending := range [...]string{"ing", "ed"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) > 2 && strings.ContainsAny(rest, "aeiouy") && !strings.HasSuffix(word, "eed") {
			word = rest
			break
		}
	}
	if len(word) > 3 {
		word = strings.TrimSuffix(word, "e")
	}
	switch n := len(word); {
	case word[n-1] == 'i':
		return word[:n-1] + "y"
	case n > 3 && word[n-1] == word[n-2]:
		return word[:n-1]
	}
	return word
}
