package memlog

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/text"
)

// A form says how to read a Value's bytes.
type form uint8

const (
	absent  form = iota // also null
	literal             // a string that stands for itself
	escaped             // a string in ASCII with escapes
	encoded             // a string with bytes beyond ASCII, and perhaps escapes
	nonText             // any other JSON value
)

// A Value is a member of a record, decoded only when asked. The zero Value is absent.
type Value struct {
	raw  []byte // a string is without its quotes
	form form
}

// Literal makes a string Value of text that needs no decoding.
func Literal(text []byte) Value { return Value{text, literal} }

// Present is false for a member that is missing or null.
func (v Value) Present() bool { return v.form != absent }

// IsString reports whether the value is a string.
func (v Value) IsString() bool { return v.form != absent && v.form != nonText }

// Raw gives the bytes as they stand in the line, a string's without its quotes.
func (v Value) Raw() []byte { return v.raw }

// Offset says where Raw starts in the line that was parsed.
func (v Value) Offset(line []byte) int { return cap(line) - cap(v.raw) }

// String decodes a string. It gives "" for any other value.
func (v Value) String() string {
	var buffer []byte
	return string(v.Decode(&buffer))
}

// Int reads a whole number.
func (v Value) Int() (n int64, ok bool) {
	if v.form != nonText {
		return 0, false
	}
	n, err := strconv.ParseInt(string(v.raw), 10, 64)
	return n, err == nil
}

// Decode gives a string's bytes, and nil for any other value. If it must
// rewrite them, it does so at the end of *buffer.
func (v Value) Decode(buffer *[]byte) []byte {
	if v.form == literal {
		return v.raw
	}
	return v.rewrite(buffer)
}

func (v Value) rewrite(buffer *[]byte) []byte {
	if !v.IsString() {
		return nil
	}
	start := len(*buffer)
	*buffer = appendUnescaped(*buffer, v.raw, v.form == escaped || utf8.Valid(v.raw))
	return (*buffer)[start:]
}

// AppendUnescaped decodes the Raw bytes of a string that Parse has accepted.
func AppendUnescaped(out, raw []byte) []byte { return appendUnescaped(out, raw, utf8.Valid(raw)) }

func appendUnescaped(out, raw []byte, isUTF8 bool) []byte {
	for {
		plain := bytes.IndexByte(raw, '\\')
		if plain < 0 {
			plain = len(raw)
		}
		if isUTF8 {
			out = append(out, raw[:plain]...)
		} else {
			out = append(out, text.Valid(string(raw[:plain]))...)
		}
		if plain == len(raw) {
			return out
		}
		r, size := unescape(raw[plain:])
		out, raw = utf8.AppendRune(out, r), raw[plain+size:]
	}
}

// unescape reads the escape at the start of raw. Half a surrogate pair, which
// JavaScript leaves when it cuts a string, comes out as U+FFFD.
func unescape(raw []byte) (r rune, size int) {
	switch raw[1] {
	case 'b':
		return '\b', 2
	case 'f':
		return '\f', 2
	case 'n':
		return '\n', 2
	case 'r':
		return '\r', 2
	case 't':
		return '\t', 2
	case 'u':
		r = hex4(raw[2:])
		if utf16.IsSurrogate(r) && bytes.HasPrefix(raw[6:], []byte(`\u`)) {
			if pair := utf16.DecodeRune(r, hex4(raw[8:])); pair != utf8.RuneError {
				return pair, 12
			}
		}
		return r, 6
	}
	return rune(raw[1]), 2
}

// hex4 reads four hexadecimal digits, or gives -1.
func hex4(raw []byte) (r rune) {
	if len(raw) < 4 {
		return -1
	}
	for _, c := range raw[:4] {
		switch lower := c | 0x20; {
		case isDigit(c):
			r = r<<4 | rune(c-'0')
		case lower >= 'a' && lower <= 'f':
			r = r<<4 | rune(lower-'a'+10)
		default:
			return -1
		}
	}
	return r
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
