package mask

import (
	"html"
	"sort"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A plainText is a text as its reader sees it: without colour codes, and with escapes and entities decoded.
type plainText struct {
	text  string
	edits []escape
	glued bool // a colour code stood between two words, or inside one
}

// An escape is a stretch of the written text, and what it became in the plain one.
type escape struct{ written, plain span.Span }

// unescape puts gap in place of each colour code. Without edits, the text is as it was.
func unescape(text, gap string) plainText {
	var p plainText
	var out []byte
	done := 0
	for i := 0; i < len(text); i++ {
		if c := text[i]; c != '\\' && c != '&' && c != 0x1b && c != '^' {
			continue
		}
		end, meaning := colourCodeEnd(text, i), gap
		isColour := end > i
		if !isColour {
			end, meaning = escapeAt(text, i)
		}
		if end == i {
			i = max(i, forward(text, i, isBackslash)-1)
			continue
		}
		if out == nil {
			out = make([]byte, 0, len(text))
		}
		out = append(out, text[done:i]...)
		p.glued = p.glued || isColour && len(out) > 0 && isName(out[len(out)-1]) && isName(byteAt(text, end))
		p.edits = append(p.edits, escape{span.Of(i, end), span.Of(len(out), len(out)+len(meaning))})
		out = append(out, meaning...)
		done, i = end, end-1
	}
	if p.text = text; p.edits != nil {
		p.text = string(append(out, text[done:]...))
	}
	return p
}

func isBackslash(c byte) bool { return c == '\\' }

// colourCodeEnd returns the end of the terminal control sequence at the offset, or the offset itself.
// Its escape character may be spelt as JSON, a shell, a programming language or "cat -v" spells it.
func colourCodeEnd(text string, at int) int {
	i := forward(text, at, isBackslash)
	spellings := []string{"u001b", "x1b", "033", "u{1b}", "e"}
	if i == at {
		spellings = []string{"\x1b", "^[", "&#27;", "&#x1b;"}
	}
	for _, spelling := range spellings {
		if !hasPrefixFold(text[i:], spelling) {
			continue
		}
		i += len(spelling)
		if strings.HasPrefix(text[i:], "(B") { // "tput sgr0" chooses a character set too
			return i + len("(B")
		}
		last := forwardUpTo(text, i+1, 64, oneOf("0123456789;:?"))
		if byteAt(text, i) == '[' && isLetter(byteAt(text, last)) {
			return last + 1
		}
		break
	}
	return at
}

// escapeAt decodes a Markdown or JSON escape, or an entity, that stands for an ASCII character.
// Backslashes are doubled each time that a text is put into JSON, so any number counts as one.
func escapeAt(text string, at int) (end int, meaning string) {
	if text[at] == '&' {
		semicolon := forwardUpTo(text, at+1, len("DiacriticalGrave"), func(c byte) bool { return isAlnum(c) || c == '#' })
		if byteAt(text, semicolon) == ';' {
			if meaning = html.UnescapeString(text[at : semicolon+1]); len(meaning) == 1 {
				return semicolon + 1, meaning
			}
		}
		return at, ""
	}
	i := forward(text, at, isBackslash)
	switch c := byteAt(text, i); {
	case i == at:
	case oneOf("_-.*+~=:@!#$%&")(c):
		return i + 1, text[i : i+1]
	case c == 'u' && i+5 <= len(text):
		if code, err := strconv.ParseUint(text[i+1:i+5], 16, 7); err == nil && isToken(byte(code)) || code == '=' {
			return i + 5, string(rune(code))
		}
	}
	return at, ""
}

// written gives the stretch of the written text that some of the plain text came from.
func (p plainText) written(plain span.Span) span.Span {
	// Colour codes at either end stay outside.
	shift := func(edits int) int {
		if edits == 0 {
			return 0
		}
		return p.edits[edits-1].written.End - p.edits[edits-1].plain.End
	}
	before := sort.Search(len(p.edits), func(i int) bool { return p.edits[i].plain.End > plain.Start })
	through := sort.Search(len(p.edits), func(i int) bool { return p.edits[i].plain.Start >= plain.End })
	return span.Of(plain.Start+shift(before), plain.End+shift(through))
}

// eachReading visits the ways to read a text, other than as it is written. A colour code
// may part a key from the word before it, or lie inside the key, as grep's does.
func eachReading(text string, visit func(plainText)) {
	p := unescape(text, "")
	if p.edits != nil {
		visit(p)
	}
	if p.glued {
		visit(unescape(text, " "))
	}
}
