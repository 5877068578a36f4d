// Package text is the one place where bytes become text.
//
// The byte order mark alone says how: a file is UTF-16 if it has that mark, and UTF-8 otherwise.
// No other encoding is guessed. A byte that is not valid text becomes U+FFFD, which package
// token compares as any one character and which a rewrite leaves as the byte that it was. So a
// file in Windows-1252 can be checked and repaired although its encoding is never known.
package text

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// NewReader decodes UTF-8 or UTF-16 as the byte order mark says. Without one, the bytes pass as they are.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

// Decode is NewReader for bytes that are held whole.
func Decode(raw []byte) []byte {
	decoded, _, _ := transform.Bytes(decoder(), raw) // it replaces what it cannot read
	return decoded
}

// The byte order marks.
const (
	Mark       = "\ufeff" // of UTF-8; joining files leaves it in the middle of a text
	markLittle = "\xff\xfe"
	markBig    = "\xfe\xff"
)

// Recoded reports whether decoding moves the bytes of a file that starts so. An offset in its text is then none in the file.
func Recoded(start []byte) bool {
	return bytes.HasPrefix(start, []byte(markLittle)) || bytes.HasPrefix(start, []byte(markBig))
}
