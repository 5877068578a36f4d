package cite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// count says how many signs are there.
func count(signs ...bool) (n int) {
	for _, there := range signs {
		if there {
			n++
		}
	}
	return n
}

func hasAny(words []string, among string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return wordlist.In(word, among) })
}

func hasOneOf(text, words string) bool {
	return hasAny(prose.Words(strings.ReplaceAll(text, "_", " ")), words)
}

// lastWord gives it in lower case, articles aside.
func lastWord(text string) string {
	for _, word := range slices.Backward(prose.Words(text)) {
		if !wordlist.In(word, "a an the") {
			return word
		}
	}
	return ""
}

func skipDigits(s string, at int) int {
	for at < len(s) && '0' <= s[at] && s[at] <= '9' {
		at++
	}
	return at
}

// skipAny skips the first of the options that stands at s[at:].
func skipAny(s string, at int, options ...string) int {
	for _, option := range options {
		if strings.HasPrefix(s[at:], option) {
			return at + len(option)
		}
	}
	return at
}

// startsWithLetter leaves out the scripts that are written without spaces, whose words touch a citation.
func startsWithLetter(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return r == '_' || unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= 0x80 })
}
