package text

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Unknown stands in a text for a byte that was not valid in its file.
const Unknown = string(utf8.RuneError)

// HasUnknown reports whether a text holds an unknown character.
func HasUnknown(s string) bool { return strings.Contains(s, Unknown) }

// A Wildcard compares texts of which either may hold unknown characters. Each stands for any one
// character beyond ASCII, since a byte of ASCII is always valid. Where the texts were folded,
// the fields say what else such a character may have become. The zero Wildcard is for text as written.
type Wildcard struct {
	ASCII    string   // single characters
	Spelt    []string // longer spellings, such as "ss"
	Optional bool     // nothing at all
	Padded   bool     // the character with a blank on either side, which folding dropped beside the unknown one
}

// Equal reports whether two texts may be the same.
func (w Wildcard) Equal(a, b string) bool {
	return a == b || (HasUnknown(a) || HasUnknown(b)) && w.spells(a, b)
}

func (w Wildcard) spells(a, b string) bool {
	m := matcher{Wildcard: w, s: a, needle: b, whole: true, isEdge: func(at int) bool { return at == len(a) }}
	return m.startAt(0) >= 0
}

// Search yields the start and end of each place where s may spell needle. Both are offsets that isEdge accepts.
func (w Wildcard) Search(s, needle string, isEdge func(at int) bool) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		if needle == "" {
			return
		}
		m := matcher{Wildcard: w, s: s, needle: needle, isEdge: isEdge}
		known, open := !HasUnknown(needle), strings.HasPrefix(needle, Unknown)
		exact, unknown := -1, -1 // the next of each in s
		for at := 0; at < len(s); at++ {
			if known { // then it stands as written, or near an unknown character, and the library finds both faster
				exact, unknown = next(s, needle, at, exact), next(s, Unknown, at, unknown)
				if unknown == len(s) {
					at = exact
				} else {
					at = max(at, min(exact, unknown-len(needle)))
				}
			}
			end := -1
			switch {
			case at == len(s):
			case at == exact && isEdge(at+len(needle)):
				end = at + len(needle)
			case unknown < len(s) && (s[at] == needle[0] || s[at] == Unknown[0] || open && utf8.RuneStart(s[at])):
				end = m.startAt(at)
			}
			if end > at && isEdge(at) && !yield(at, end) {
				return
			}
		}
	}
}

// next gives the first offset of part in s from at on, or len(s). last is the previous answer.
func next(s, part string, at, last int) int {
	if last >= at {
		return last
	}
	if i := Index(s[at:], part); i >= 0 {
		return at + i
	}
	return len(s)
}

// A matcher walks two texts in step, and backtracks over the readings of an unknown character.
//
// A text in a script of which no byte is valid would spell anything. So a match must have a known
// character, and at no point many more guesses than known ones. That also ends most tries early;
// steps bounds the rest, which runs of optional characters would make exponential.
type matcher struct {
	Wildcard
	s, needle string
	isEdge    func(at int) bool
	whole     bool // it must start where s does
	steps     int
}

const spareGuesses = 3

func (m *matcher) startAt(at int) (end int) {
	m.steps = 64 + 2*len(m.needle)
	return m.match(at, 0, 0, 0)
}

// match gives where needle[j:] ends if it starts at s[i:], or -1.
func (m *matcher) match(i, j, known, guesses int) int {
	for i < len(m.s) && j < len(m.needle) && m.s[i] == m.needle[j] && m.s[i] != Unknown[0] {
		i, j, known = i+1, j+1, known+1
	}
	here, wanted := m.s[i:], m.needle[j:]
	if m.steps--; m.steps < 0 || guesses > known+spareGuesses {
		return -1
	}
	if wanted == "" && known > 0 && guesses <= 2*known && m.isEdge(i) {
		return i
	}
	inText, inNeedle := strings.HasPrefix(here, Unknown), strings.HasPrefix(wanted, Unknown)
	if here != "" && wanted != "" && here[0] == wanted[0] && inText == inNeedle {
		size := 1 // of another character that starts with the same byte as Unknown
		if inText {
			size = len(Unknown)
		}
		if end := m.match(i+size, j+size, known, guesses); end >= 0 {
			return end
		}
	}
	var sizes [8]int
	if inNeedle {
		for _, size := range m.readings(sizes[:0], here) {
			if end := m.match(i+size, j+len(Unknown), known, guesses+1); end >= 0 {
				return end
			}
		}
	}
	if inText {
		for _, size := range m.readings(sizes[:0], wanted) {
			if size == 0 && j == 0 && !m.whole {
				continue // the match starts after it, and is found there
			}
			if end := m.match(i+len(Unknown), j+size, known, guesses+1); end >= 0 {
				return end
			}
		}
	}
	return -1
}

// readings appends the sizes of the starts of s that an unknown character may stand for.
func (w Wildcard) readings(sizes []int, s string) []int {
	if w.Optional {
		sizes = append(sizes, 0)
	}
	rest := s
	if w.Padded {
		rest = strings.TrimPrefix(s, " ")
	}
	if len(rest) < len(s) {
		sizes = append(sizes, 1)
	}
	if r, size := utf8.DecodeRuneInString(rest); r != utf8.RuneError && (r >= utf8.RuneSelf || strings.ContainsRune(w.ASCII, r)) {
		sizes = append(sizes, len(s)-len(rest)+size)
		if w.Padded && strings.HasPrefix(rest[size:], " ") {
			sizes = append(sizes, len(s)-len(rest)+size+1)
		}
	}
	for _, spelling := range w.Spelt {
		if strings.HasPrefix(s, spelling) {
			sizes = append(sizes, len(spelling))
		}
	}
	return sizes
}
