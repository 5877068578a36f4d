package token

import (
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A view is one reading of a text, cut into words. A word is a run of letters,
// a part of a camelCase name, a numeral or one character of an unspaced script.
type view struct {
	folded
	format syntax
	words  []wordAt
	// letters holds all words in lower case with nothing between them, so that
	// one search finds a phrase however it is spaced and punctuated. A numeral
	// ends in numeralEnd, which keeps "2 5" apart from "25".
	letters string
	// hasUnknown says that letters holds unknown characters, inside words or after them.
	hasUnknown bool

	amounts func() []amount
	days    func() []day
	cues    func() timeCues
}

// A wordAt places a word in plain and in letters.
type wordAt struct{ start, end, letter int32 }

const numeralEnd = '#'

func asciiDigit(c byte) bool  { return c-'0' < 10 }
func asciiUpper(c byte) bool  { return c-'A' < 26 }
func asciiLower(c byte) bool  { return c-'a' < 26 }
func asciiLetter(c byte) bool { return asciiLower(c | 0x20) }

func allDigits(s string) bool { return s != "" && skipDigits(s, 0) == len(s) }

func skipDigits(s string, i int) int {
	for i < len(s) && asciiDigit(s[i]) {
		i++
	}
	return i
}

func newView(source string, format syntax) *view {
	v := &view{folded: foldText(source, format), format: format}
	s := v.plain
	letters := make([]byte, 0, len(s))
	v.words = make([]wordAt, 0, len(s)/6+1)
	for i := 0; i < len(s); {
		start, letter := i, len(letters)
		switch c := s[i]; {
		case asciiDigit(c):
			i, letters = scanNumeral(s, i, letters)
		case c == unknown[0] && strings.HasPrefix(s[i:], unknown):
			i, letters = i+len(unknown), append(letters, unknown...)
			continue
		case asciiLetter(c) || c >= utf8.RuneSelf:
			i, letters = scanLetters(s, i, letters)
		default:
			i++
		}
		if len(letters) > letter {
			v.words = append(v.words, wordAt{int32(start), int32(i), int32(letter)})
		}
	}
	v.letters = string(letters)
	v.hasUnknown = text.HasUnknown(v.letters)
	v.amounts = sync.OnceValue(v.readAmounts)
	v.days = sync.OnceValue(v.readDays)
	v.cues = sync.OnceValue(func() timeCues { return timeCues{v.holdsRelativeDay(), v.yearOffsets()} })
	return v
}

// scanNumeral takes digits with their points and drops thousands separators.
func scanNumeral(s string, i int, letters []byte) (int, []byte) {
	end := skipDigits(s, i)
	letters = append(letters, s[i:end]...)
	grouping := end-i <= 3 && s[i] != '0'
	for end+1 < len(s) && asciiDigit(s[end+1]) {
		next := skipDigits(s, end+1)
		size := next - end - 1
		lakh := size == 2 && next < len(s) && s[next] == ',' && skipDigits(s, next+1) == next+4 // 1,00,000
		switch {
		case s[end] == '.':
			letters, grouping = append(letters, '.'), false
		case s[end] == '_' && size == 3, s[end] == ',' && grouping && (size == 3 || lakh && s[end+1] == '0'):
		default:
			return end, append(letters, numeralEnd)
		}
		letters = append(letters, s[end+1:next]...)
		end = next
	}
	return end, append(letters, numeralEnd)
}

// scanLetters takes one word, or skips one character that is no letter.
func scanLetters(s string, i int, letters []byte) (int, []byte) {
	for start := i; i < len(s); {
		switch c := s[i]; {
		case asciiLower(c):
			letters = append(letters, c)
			i++
		case asciiUpper(c):
			// A new part starts at the R of maxRetry and the S of HTTPServer, but not in URLs.
			if i > start && (asciiLower(s[i-1]) || i+2 < len(s) && asciiLower(s[i+1]) && asciiLower(s[i+2])) {
				return i, letters
			}
			letters = append(letters, c|0x20)
			i++
		case c < utf8.RuneSelf:
			return i, letters
		default:
			r, size := utf8.DecodeRuneInString(s[i:])
			letter := unicode.IsLetter(r) || unicode.IsDigit(r) || i > start && (unicode.IsMark(r) || r == utf8.RuneError && insideWord(s[i:]))
			alone := !letter || unspaced(r)
			if alone && i > start {
				return i, letters
			}
			if letter {
				letters = utf8.AppendRune(letters, unicode.ToLower(unicode.ToUpper(r)))
			}
			if i += size; alone {
				return i, letters
			}
		}
	}
	return i, letters
}

// unspaced reports whether r is of a script that puts no spaces between words.
func unspaced(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func (v *view) letterAt(i int) int {
	if i >= len(v.words) {
		return len(v.letters)
	}
	return int(v.words[i].letter)
}

// word gives word i in lower case, or "" outside the text.
func (v *view) word(i int) string {
	if i < 0 || i >= len(v.words) {
		return ""
	}
	w := v.letters[v.words[i].letter:v.letterAt(i+1)]
	if v.hasUnknown {
		w = trimUnknown(w)
	}
	if w[len(w)-1] == numeralEnd {
		return w[:len(w)-1]
	}
	return w
}

// written gives word i in its own case.
func (v *view) written(i int) string { return v.plain[v.words[i].start:v.words[i].end] }

func (v *view) numeral(i int) bool {
	return i >= 0 && i < len(v.words) && asciiDigit(v.plain[v.words[i].start])
}

func (v *view) capitalised(i int) bool {
	if i < 0 || i >= len(v.words) {
		return false
	}
	r, _ := utf8.DecodeRuneInString(v.written(i))
	return unicode.IsUpper(r)
}

// gap gives what stands between word i and the word before it.
func (v *view) gap(i int) string {
	start, end := 0, len(v.plain)
	if i > len(v.words) {
		return ""
	}
	if i > 0 {
		start = int(v.words[i-1].end)
	}
	if i < len(v.words) {
		end = int(v.words[i].start)
	}
	return v.plain[start:end]
}

// joined reports whether word i continues the word before it, as in utf8.
func (v *view) joined(i int) bool {
	if i <= 0 || i >= len(v.words) || v.words[i-1].end != v.words[i].start {
		return false
	}
	return v.plain[v.words[i].start] < utf8.RuneSelf && v.plain[v.words[i].start-1] < utf8.RuneSelf
}

// follows reports whether word i comes right after the word before it: across
// spaces, emphasis marks, a wrapped line with its leader, or any of marks.
func (v *view) follows(i int, marks string) bool {
	if i <= 0 || i >= len(v.words) {
		return false
	}
	gap := v.gap(i)
	if gap == " " {
		return true
	}
	if v.hasUnknown && strings.HasPrefix(gap, unknown) { // the last letter of the word before, or a space that does not break
		if gap = gap[len(unknown):]; gap == "" {
			return len(v.word(i)) > 1 // else it may be the µ of µs
		}
	}
	before, after, _ := strings.Cut(gap, "\n")
	return strings.Trim(before, " \t\r*_`"+marks) == "" && strings.Trim(after, " \t*_`/#>;-") == ""
}

// span gives the place in the source of the words from first up to end.
func (v *view) span(first, end int) span.Span {
	return v.sourceSpan(int(v.words[first].start), int(v.words[end-1].end))
}

// A wordRange is the words from first up to end.
type wordRange struct{ first, end int }

// findPhrase finds whole words that spell letters. It is Knuth-Morris-Pratt,
// so that repetitive text costs no more than any other.
func (v *view) findPhrase(letters string) []wordRange {
	if letters == "" {
		return nil
	}
	if v.hasUnknown || text.HasUnknown(letters) {
		return v.findLoosely(letters)
	}
	fallback := make([]int, len(letters)+1)
	for i, k := 1, 0; i < len(letters); i++ {
		for k > 0 && letters[i] != letters[k] {
			k = fallback[k]
		}
		if letters[i] == letters[k] {
			k++
		}
		fallback[i+1] = k
	}
	var found []wordRange
	for at, k := 0, 0; at < len(v.letters); at++ {
		if k == 0 { // nothing is under way, so the library's faster search can skip ahead
			skip := text.Index(v.letters[at:], letters[:min(len(letters), 32)])
			if skip < 0 {
				break
			}
			at += skip
		}
		for k > 0 && v.letters[at] != letters[k] {
			k = fallback[k]
		}
		if v.letters[at] == letters[k] {
			k++
		}
		if k < len(letters) {
			continue
		}
		k = fallback[k]
		if first, ok := v.wordStarting(at + 1 - len(letters)); ok {
			if end, ok := v.wordStarting(at + 1); ok {
				found = append(found, wordRange{first, end})
			}
		}
	}
	return found
}

// wordStarting gives the whole word that starts at an offset in letters.
func (v *view) wordStarting(letter int) (int, bool) {
	i := sort.Search(len(v.words), func(i int) bool { return int(v.words[i].letter) >= letter })
	return i, v.letterAt(i) == letter && !v.joined(i)
}

func (v *view) spans(ranges []wordRange) []span.Span {
	spans := make([]span.Span, len(ranges))
	for i, r := range ranges {
		spans[i] = v.span(r.first, r.end)
	}
	return spans
}
