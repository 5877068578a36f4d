// Package text is the one place where bytes become text.
//
// The byte order mark alone says how: a file is UTF-16 if it has that mark, and UTF-8 otherwise.
// No other encoding is guessed. A byte that is not valid text becomes Unknown, which a
// Wildcard compares as any one character and which a rewrite leaves as the byte that it was. So a
// file in Windows-1252 can be checked and repaired although its encoding is never known.
package text

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// NewReader decodes UTF-8 or UTF-16 as the byte order mark says. Without one, the bytes pass as they are.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

// Decode gives the text of bytes that are held whole. It is valid UTF-8, with Unknown for each byte that is not.
func Decode(raw []byte) string {
	decoded, _, _ := transform.Bytes(decoder(), raw)                     // it replaces what it cannot read
	return Valid(unsafe.String(unsafe.SliceData(decoded), len(decoded))) // nothing else holds the bytes
}

// Adopt is Decode for bytes that nobody will change again. Most need no decoding, and are then not copied.
func Adopt(raw []byte) string {
	if EncodingOf(raw).Mark != "" {
		return Decode(raw)
	}
	return Valid(unsafe.String(unsafe.SliceData(raw), len(raw)))
}

// Valid puts Unknown for each byte that is no UTF-8. strings.ToValidUTF8 would put one for a run of them.
func Valid(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return strings.Map(func(r rune) rune { return r }, s)
}

// The byte order marks.
const (
	Mark       = "\ufeff" // of UTF-8; joining files leaves it in the middle of a text
	markLittle = "\xff\xfe"
	markBig    = "\xfe\xff"
)

// Recoded reports whether decoding moves the bytes of a file that starts so. An offset in its text is then none in the file.
func Recoded(start []byte) bool { return EncodingOf(start).wide != nil }

// An Encoding is how a file was saved, as its byte order mark says.
type Encoding struct {
	Mark string // empty if it has none
	wide encoding.Encoding
}

// EncodingOf is for writing more text into a file that starts so.
func EncodingOf(start []byte) Encoding {
	switch {
	case bytes.HasPrefix(start, []byte(Mark)):
		return Encoding{Mark: Mark}
	case bytes.HasPrefix(start, []byte(markLittle)):
		return Encoding{markLittle, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	case bytes.HasPrefix(start, []byte(markBig)):
		return Encoding{markBig, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	}
	return Encoding{}
}

// Encode gives the bytes of a text, without a mark.
func (e Encoding) Encode(s string) string {
	if e.wide != nil {
		s, _ = e.wide.NewEncoder().String(s) // UTF-16 has every character
	}
	return s
}

// Size says how many bytes at the start of raw were decoded as r.
func (e Encoding) Size(r rune, raw []byte) int {
	if e.wide != nil {
		return min(2*utf16.RuneLen(r), len(raw))
	}
	_, size := utf8.DecodeRune(raw)
	return size
}
