package token

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/text"
)

// An Index finds phrases in texts at a cost that does not grow with them, for evidence that is asked many
// questions. Case, wrapping, typography and Markdown's marks do not matter; other punctuation does.
type Index struct {
	flat    string
	ends    []int    // of each text in flat
	buckets []uint32 // by hash: where its words begin in places
	places  []uint32 // the offset of every word, by bucket and then in order
	unknown []int    // the offset of every unknown character
}

// NewIndex indexes texts, which together must be shorter than 4 GiB.
func NewIndex(texts ...string) *Index {
	size := len(texts)
	for _, text := range texts {
		size += len(text)
	}
	x, flat := &Index{}, make([]byte, 0, size)
	for _, text := range texts {
		flat = append(flatten(flat, text), '\n')
		x.ends = append(x.ends, len(flat))
	}
	x.flat = string(flat)
	for at := 0; ; at += len(unknown) {
		i := strings.Index(x.flat[at:], unknown)
		if i < 0 {
			break
		}
		at += i
		x.unknown = append(x.unknown, at)
	}

	count := 16
	for count < len(flat)/16 {
		count *= 2
	}
	x.buckets = make([]uint32, count+1)
	type word struct{ at, bucket uint32 }
	words := make([]word, 0, len(flat)/6)
	for start, end, hash := nextWord(x.flat, 0); start < end; start, end, hash = nextWord(x.flat, end) {
		words = append(words, word{uint32(start), x.bucket(hash)})
		x.buckets[x.bucket(hash)]++
	}
	for i := range count {
		x.buckets[i+1] += x.buckets[i]
	}
	x.places = make([]uint32, len(words))
	for _, w := range slices.Backward(words) {
		x.buckets[w.bucket]--
		x.places[x.buckets[w.bucket]] = w.at
	}
	return x
}

func (x *Index) bucket(hash uint32) uint32 { return (hash ^ hash>>15) & uint32(len(x.buckets)-2) }

// flatten appends s in lower case, with single blanks, and without markup and thousands separators.
func flatten(out []byte, s string) []byte {
	blank, lineStart := true, false
	for i := 0; i < len(s); i++ {
		c := s[i]
		switch {
		case asciiLower(c) || asciiDigit(c):
		case asciiUpper(c):
			c |= 0x20
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(s[i:])
			i += size - 1
			if r = plainRune(r); r != ' ' {
				out, blank, lineStart = utf8.AppendRune(out, r), false, false
				continue
			}
			c = ' '
		case c == '\\' && i+1 < len(s) && s[i+1] == 'n' && i > 0 && s[i-1] != '\\':
			c, i = ' ', i+1
		case c == '`', c == '\\', c == '>' && lineStart:
			continue
		case c == '*' && i+1 < len(s) && s[i+1] == '*':
			i++
			continue
		case c == ',' && i > 0 && asciiDigit(s[i-1]) && skipDigits(s[:min(len(s), i+5)], i+1) == i+4:
			continue
		case c == '\'':
			c = '"'
		}
		if c > ' ' {
			out, blank, lineStart = append(out, c), false, false
			continue
		}
		if lineStart = lineStart || c == '\n'; !blank {
			out, blank = append(out, ' '), true
		}
	}
	return out
}

func plainRune(r rune) rune {
	switch {
	case strings.ContainsRune("‘’“”", r):
		return '"'
	case strings.ContainsRune("‐‑–—−", r):
		return '-'
	case unicode.IsSpace(r):
		return ' '
	}
	return unicode.ToLower(r)
}

// inWord reports whether a byte of flattened text is an ASCII letter, a digit or the point of a decimal.
func inWord(s string, i int) bool {
	c := s[i]
	return asciiLower(c) || asciiDigit(c) || c == '.' && i > 0 && i+1 < len(s) && asciiDigit(s[i-1]) && asciiDigit(s[i+1])
}

// nextWord finds the first word from an offset on. Start equals end when there is none.
func nextWord(s string, from int) (start, end int, hash uint32) {
	for start = from; start < len(s) && !inWord(s, start); {
		start++
	}
	hash = 2166136261
	for end = start; end < len(s) && inWord(s, end); end++ {
		hash = (hash ^ uint32(s[end])) * 16777619
	}
	return start, end, hash
}

// Open says at which ends a phrase may be part of a longer name.
type Open uint8

// The ends of a phrase.
const (
	OpenStart Open = 1 << iota
	OpenEnd
)

// Holds reports whether the phrase stands in a text, and not inside a longer name or number.
func (x *Index) Holds(phrase string) bool { return x.Find(phrase, 0) >= 0 }

// Find gives the number of the first text that holds the phrase, or -1.
func (x *Index) Find(phrase string, open Open) int {
	text := -1
	x.each(phrase, open, func(start, _ int) bool {
		text, _ = slices.BinarySearch(x.ends, start+1)
		return false
	})
	return text
}

// Counted reports whether a numeral stands right before a word, as in "12 pages".
func (x *Index) Counted(word string) (counted bool) {
	const mostLooks = 256
	looks := 0
	x.each(word, 0, func(start, _ int) bool {
		counted = start >= 2 && asciiDigit(x.flat[start-2]) && (x.flat[start-1] == ' ' || x.flat[start-1] == '-')
		looks++
		return !counted && looks < mostLooks
	})
	return counted
}

// each visits the places of a phrase, those as written in order. It tries only those of the phrase's rarest whole word.
func (x *Index) each(phrase string, open Open, visit func(start, end int) bool) {
	var buffer [96]byte
	needle := strings.TrimSuffix(string(flatten(buffer[:0], phrase)), " ")
	if needle == "" {
		return
	}
	if !x.eachLoosely(needle, open, visit) {
		return
	}
	try := func(start int) bool {
		end := start + len(needle)
		return start < 0 || !strings.HasPrefix(x.flat[start:], needle) || !x.fits(start, end, open) || visit(start, end)
	}
	var rarest []uint32
	offset := -1
	for start, end, hash := nextWord(needle, 0); start < end; start, end, hash = nextWord(needle, end) {
		if start == 0 && open&OpenStart != 0 || end == len(needle) && open&OpenEnd != 0 {
			continue
		}
		if b := x.bucket(hash); offset < 0 || int(x.buckets[b+1]-x.buckets[b]) < len(rarest) {
			rarest, offset = x.places[x.buckets[b]:x.buckets[b+1]], start
		}
	}
	for _, at := range rarest {
		if !try(int(at) - offset) {
			return
		}
	}
	for from := 0; offset < 0; { // part of a word, or another script
		i := strings.Index(x.flat[from:], needle)
		if i < 0 || !try(from+i) {
			return
		}
		from += i + 1
	}
}

// eachLoosely visits the places that only unknown characters make, and reports whether more are wanted.
// No word leads to them, so it reads all the text for a needle that has one, and else the text around each.
func (x *Index) eachLoosely(needle string, open Open, visit func(start, end int) bool) bool {
	search := func(from, to int) bool {
		for start, end := range inFlat.Search(x.flat[from:to], needle, func(int) bool { return true }) {
			start, end = from+start, from+end
			if x.flat[start:end] != needle && x.fits(start, end, open) && !visit(start, end) {
				return false
			}
		}
		return true
	}
	if text.HasUnknown(needle) {
		return search(0, len(x.flat))
	}
	reach := len(unknown) * len(needle)
	for last := 0; last < len(x.unknown); last++ {
		first := last
		for last+1 < len(x.unknown) && x.unknown[last+1]-x.unknown[last] <= reach {
			last++
		}
		if !search(max(0, x.unknown[first]-len(needle)), min(len(x.flat), x.unknown[last]+reach)) {
			return false
		}
	}
	return true
}

func (x *Index) fits(start, end int, open Open) bool {
	return (open&OpenStart != 0 || !x.insideName(start)) && (open&OpenEnd != 0 || !x.insideName(end))
}

func (x *Index) insideName(at int) bool {
	named := func(i int) bool { return inWord(x.flat, i) || x.flat[i] == '_' }
	return at > 0 && at < len(x.flat) && named(at-1) && named(at)
}
