package token

import (
	"html"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A folded text is a source without its markup, accents and typography, with
// the way back to the source's offsets.
type folded struct {
	source    string
	plain     string
	edits     []replacement
	hidMarkup bool // whether a tag or a link target was dropped
}

// A replacement says that source[from:to] became plain[start:end].
type replacement struct{ from, to, start, end int32 }

// maxMarkup bounds the search for the end of a tag or link, to stay linear.
const maxMarkup = 2048

func foldText(s string, format syntax) folded {
	f := folded{source: s, plain: s}
	var out []byte
	copied := 0
	for i := 0; i < len(s); {
		with, size := "", 0
		switch c := s[i]; {
		case c >= utf8.RuneSelf:
			var r rune
			r, size = utf8.DecodeRuneInString(s[i:])
			var changed bool
			if with, changed = foldRune(r); !changed {
				i += size
				continue
			}
		case c == '<' && format&hideTags != 0:
			with, size = leadingTag(s[i:])
			f.hidMarkup = f.hidMarkup || size > 0
		case c == ']' && format&hideLinks != 0:
			with, size = " ", leadingLinkTarget(s[i:])
			f.hidMarkup = f.hidMarkup || size > 0
		case c == '[' && format&hideFootnotes != 0:
			if i > 0 && (s[i+1:] != "" && s[i+1] == '^' || strings.IndexByte(`.,;"`, s[i-1]) >= 0 || i == copied) {
				with, size = " ", leadingFootnote(s[i:])
			}
		case c == '&' && format&readEntities != 0:
			with, size = leadingEntity(s[i:])
		case c == '\\' && format&readEscapes != 0:
			with, size = leadingEscape(s[i:])
		}
		if size == 0 {
			i++
			continue
		}
		if out == nil {
			out = make([]byte, 0, len(s))
		}
		out = append(out, s[copied:i]...)
		f.edits = append(f.edits, replacement{int32(i), int32(i + size), int32(len(out)), int32(len(out) + len(with))})
		out = append(out, with...)
		i += size
		copied = i
	}
	if out != nil {
		f.plain = string(append(out, s[copied:]...))
	}
	return f
}

// sourceSpan gives the place in the source of plain[start:end].
func (f *folded) sourceSpan(start, end int) span.Span {
	where := span.Of(start, end)
	if n := sort.Search(len(f.edits), func(i int) bool { return int(f.edits[i].start) > start }); n > 0 {
		if e := f.edits[n-1]; start < int(e.end) {
			where.Start = int(e.from)
		} else {
			where.Start = int(e.to) + start - int(e.end)
		}
	}
	if n := sort.Search(len(f.edits), func(i int) bool { return int(f.edits[i].start) >= end }); n > 0 {
		e := f.edits[n-1]
		where.End = int(e.to) + max(0, end-int(e.end))
	}
	where.End = max(where.Start, where.End)
	for where.End < len(f.source) { // a decomposed accent belongs to its letter
		r, size := utf8.DecodeRuneInString(f.source[where.End:])
		if !isAccent(r) {
			break
		}
		where.End += size
	}
	return where
}

// replaced reports whether the byte at an offset in the source was folded away.
func (f *folded) replaced(offset int) bool {
	n := sort.Search(len(f.edits), func(i int) bool { return int(f.edits[i].to) > offset })
	return n < len(f.edits) && int(f.edits[n].from) <= offset
}

func isAccent(r rune) bool { return r >= 0x300 && r <= 0x36f }

// foldRune gives the plain spelling of r, and whether that differs from r.
func foldRune(r rune) (string, bool) {
	switch r {
	case '‘', '’', '‚', '‛', '′', 'ʼ', 'ʻ', '´':
		return "'", true
	case '“', '”', '„', '‟', '«', '»', '″':
		return `"`, true
	case '‐', '‑', '‒', '–', '−':
		return "-", true
	case '—', '―':
		return " - ", true
	case '\u00ad', '\u200b', '\u200c', '\u200d', '\u2060', '\ufeff':
		return "", true
	case '™', '¹', '²', '³', '⁰', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '½', '¼', '¾':
		return " ", true // decomposed, these would run into the word or number before
	case 'µ', 'μ':
		return "u", true
	case 'ß':
		return "ss", true
	case 'æ':
		return "ae", true
	case 'œ':
		return "oe", true
	case 'ø':
		return "o", true
	case 'Ø':
		return "O", true
	case 'ł':
		return "l", true
	case 'Ł':
		return "L", true
	case 'đ':
		return "d", true
	case 'Đ':
		return "D", true
	case 'ı':
		return "i", true
	}
	if isAccent(r) {
		return "", true
	}
	var buf [utf8.UTFMax]byte
	parts := norm.NFKD.Properties(buf[:utf8.EncodeRune(buf[:], r)]).Decomposition()
	if parts == nil || len(parts) > 9 { // a whole phrase in one sign stays a sign
		return "", false
	}
	return strings.Map(func(r rune) rune {
		if isAccent(r) {
			return -1
		}
		return r
	}, string(parts)), true
}

func foldDecoded(r rune) string {
	if with, changed := foldRune(r); changed {
		return with
	}
	return string(r)
}

// leadingTag measures the HTML tag that starts s and says what it leaves behind.
func leadingTag(s string) (with string, size int) {
	rest := strings.TrimPrefix(s[1:], "/")
	n := 0
	for n < len(rest) && (asciiLetter(rest[n]) || n > 0 && (asciiDigit(rest[n]) || rest[n] == '-')) {
		n++
	}
	if n == 0 || n == len(rest) || strings.IndexByte("> /\n\t", rest[n]) < 0 {
		return "", 0
	}
	end := strings.IndexAny(s[1:min(len(s), maxMarkup)], "<>") + 1
	if s[end] != '>' {
		return "", 0
	}
	switch strings.ToLower(rest[:n]) {
	case "b", "i", "u", "em", "strong", "mark", "wbr":
		return "", end + 1
	case "p", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "title":
		return "\n\n", end + 1
	}
	return " ", end + 1
}

// leadingLinkTarget measures "](target)" or "][label]" at the start of s.
func leadingLinkTarget(s string) int {
	if len(s) < 3 || s[1] != '(' && s[1] != '[' {
		return 0
	}
	depth := 0
	for i := 1; i < min(len(s), maxMarkup); i++ {
		switch s[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		case ']':
			if s[1] == '[' {
				return i + 1
			}
			return 0
		case '\n':
			return 0
		}
	}
	return 0
}

// leadingFootnote measures a mark such as [1], [2, 3] or [^note] at the start of s.
func leadingFootnote(s string) int {
	end := strings.IndexByte(s[:min(len(s), 32)], ']')
	if end < 2 {
		return 0
	}
	if s[1] != '^' {
		for number := range strings.FieldsFuncSeq(s[1:end], func(r rune) bool { return r == ',' || r == '-' || r == '–' || r == ' ' }) {
			if len(number) > 3 || !allDigits(number) {
				return 0
			}
		}
	}
	return end + 1
}

func leadingEntity(s string) (with string, size int) {
	end := strings.IndexByte(s[:min(len(s), 12)], ';')
	if end < 2 {
		return "", 0
	}
	decoded := html.UnescapeString(s[:end+1])
	if r, size := utf8.DecodeRuneInString(decoded); size == len(decoded) {
		return foldDecoded(r), end + 1
	}
	return "", 0
}

func leadingEscape(s string) (with string, size int) {
	if len(s) < 2 {
		return "", 0
	}
	switch s[1] {
	case 'n':
		return "\n", 2
	case 'r', 't':
		return " ", 2
	case '"', '\'', '\\', '/':
		return s[1:2], 2
	case 'u':
		r := escapedUnit(s)
		if r < 0 {
			break
		}
		if pair := utf16.DecodeRune(r, escapedUnit(s[6:])); pair != unicode.ReplacementChar {
			return foldDecoded(pair), 12
		}
		return foldDecoded(r), 6
	}
	return "", 0
}

// escapedUnit reads \uXXXX at the start of s, or gives -1.
func escapedUnit(s string) rune {
	if len(s) >= 6 && strings.HasPrefix(s, `\u`) {
		if unit, err := strconv.ParseUint(s[2:6], 16, 16); err == nil {
			return rune(unit)
		}
	}
	return -1
}
