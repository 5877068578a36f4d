package token

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/span"
)

// Punctuate puts marks for the unknown characters of a claim that stand where marks do: a pair
// around words quotes them, one between blanks is a dash, and so on. Without that, a misquotation
// would not be seen to be a quotation, nor a denial a denial. Code and quoted words are left
// alone, since they are compared. Each mark is as long as what it replaces, so offsets hold.
func Punctuate(claim string, code []span.Span) string {
	if !text.HasUnknown(claim) {
		return claim
	}
	masked := []byte(claim)
	for _, at := range code {
		copy(masked[at.Start:at.End], strings.Repeat("`", at.End-at.Start))
	}
	out := []byte(claim)
	for _, at := range quotedSpans(string(masked)) {
		blank(masked, at.Start, at.End)
	}
	for _, pair := range unknownQuotes(string(masked)) {
		copy(out[pair.Start:], "“")
		copy(out[pair.End:], "”")
		blank(masked, pair.Start, pair.End+len(unknown))
	}
	s := string(masked)
	for i, r := range s {
		if r != utf8.RuneError || !strings.HasPrefix(s[i:], unknown) {
			continue
		}
		before, after := s[:i], s[i+len(unknown):]
		previous, next := lastRune(before), firstRune(after)
		switch {
		case unicode.IsSpace(previous) && unicode.IsSpace(next),
			unicode.IsLetter(previous) && len(leadingWord(after)) > 2 && StopWord(leadingWord(after)):
			copy(out[i:], "—")
		case isContraction(before, leadingWord(after)):
			copy(out[i:], "’")
		}
	}
	return string(out)
}

// isContraction reports whether an apostrophe makes "doesn't" or "we're" of a text and an ending.
func isContraction(before, ending string) bool {
	switch word := before[len(strings.TrimRight(before, asciiLetters)):]; ending {
	case "t":
		return strings.HasSuffix(word, "n")
	case "s", "d", "m", "re", "ve", "ll":
		return StopWord(strings.ToLower(word))
	}
	return false
}

// firstRune and lastRune give a blank for an empty text.
func firstRune(s string) rune {
	if r, size := utf8.DecodeRuneInString(s); size > 0 {
		return r
	}
	return ' '
}

func lastRune(s string) rune {
	if r, size := utf8.DecodeLastRuneInString(s); size > 0 {
		return r
	}
	return ' '
}

// unknownQuotes gives the offsets of the opening and the closing mark of each quotation.
//
// A mark that closes looks like the last letter of "café". So a quotation runs on to the last
// such character before the next one opens, unless one is sure: it follows punctuation, or a citation follows it.
func unknownQuotes(s string) (pairs []span.Span) {
	open, shut, sure := -1, -1, false
	finish := func() {
		if shut >= 0 && (sure || opensQuotation(s[:open], s[open+len(unknown):shut], s[shut+len(unknown):])) {
			pairs = append(pairs, span.Span{Start: open, End: shut})
		}
		open, shut, sure = -1, -1, false
	}
	for i, r := range s {
		if r != utf8.RuneError || !strings.HasPrefix(s[i:], unknown) {
			continue
		}
		after := s[i+len(unknown):]
		previous, next := lastRune(s[:i]), firstRune(after)
		switch {
		case unicode.IsSpace(previous) || previous == '(' || previous == '[':
			if !unicode.IsSpace(next) && (open < 0 || !goesOn(s, open, shut, i)) {
				finish()
				open = i
			}
		case open >= 0 && i > open+len(unknown) && endsWord(after):
			shut, sure = i, strings.ContainsRune(".,!?`", previous)
			if sure || beforeCitation(after) {
				finish()
			}
		}
	}
	finish()
	return pairs
}

// goesOn reports whether the unknown character that starts a word at i is a letter inside the
// quotation that opened before it. It is if nothing has closed that, or if its words have accents anyway.
func goesOn(s string, open, shut, i int) bool {
	word := leadingWord(s[i+len(unknown):])
	if shut < 0 || !unicode.IsLower(firstRune(word)) {
		return shut < 0 && !unicode.IsUpper(firstRune(word))
	}
	return !StopWord(word) && (i-shut <= len(unknown+" ") || strings.Count(s[open:i], unknown) > 2)
}

func leadingWord(s string) string { return s[:len(s)-len(strings.TrimLeft(s, asciiLetters))] }

// endsWord reports whether no more of a word, or of a file's name, starts a text.
func endsWord(rest string) bool {
	next := firstRune(strings.TrimPrefix(rest, "."))
	return !LetterOrDigit(next) && next != utf8.RuneError && next != '/' && next != '-'
}

func beforeCitation(rest string) bool {
	return rest == "" || strings.ContainsRune("([`|", firstRune(strings.TrimLeft(rest, " \n")))
}

// opensQuotation tells quoted words from those between a currency sign or an accented capital and a later accent.
func opensQuotation(before, words, after string) bool {
	first := firstRune(words)
	if unicode.IsDigit(first) { // a price is followed as in "£5 a month" or "£5, or"
		amount, rest, _ := strings.Cut(words, " ")
		next := leadingWord(rest)
		return !unicode.IsLetter(lastRune(words)) || !strings.HasSuffix(amount, ",") && !StopWord(next) && scaleNamed(next) == 0
	}
	if !unicode.IsLower(first) {
		return true
	}
	if word := leadingWord(words); StopWord(word) && len(word) > 1 {
		return true
	}
	startsSentence := strings.ContainsRune(" .!?", lastRune(strings.TrimRight(before, " \n")))
	return !strings.Contains(words, ". ") && (!startsSentence || beforeCitation(after) && !text.HasUnknown(words))
}
