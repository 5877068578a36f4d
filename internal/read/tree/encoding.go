package tree

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// sniffSize is how much of a file decides whether it is text, as in git.
const sniffSize = 8000

type encoding int

const (
	inUTF8 encoding = iota
	inWindows1252
	inUTF16LE
	inUTF16BE
)

// A format is how a file was saved.
type format struct {
	encoding encoding
	start    int // the size of the byte order mark
}

// sniff tells UTF-16, eight-bit text and binary data apart by a file's start.
func sniff(raw []byte) (f format, isText bool) {
	head := raw[:min(len(raw), sniffSize)]
	switch {
	case bytes.HasPrefix(head, []byte("\xef\xbb\xbf")):
		f = format{inUTF8, 3}
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return format{inUTF16LE, 2}, !inUTF16LE.census(head).hasNUL
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		return format{inUTF16BE, 2}, !inUTF16BE.census(head).hasNUL
	}
	if bytes.IndexByte(head, 0) < 0 || zerosAreStray(head) {
		// A PDF may go on for long without a zero byte.
		return f, !bytes.HasPrefix(head, []byte("%PDF-"))
	}
	little, big := inUTF16LE.census(head), inUTF16BE.census(head)
	if big.ascii > little.ascii {
		return format{encoding: inUTF16BE}, big.looksLikeText()
	}
	return format{encoding: inUTF16LE}, little.looksLikeText()
}

// zerosAreStray tells text in which a paste or a crash left zero bytes from binary data:
// it has no other odd control character, and at least half of its lines are clean.
func zerosAreStray(head []byte) bool {
	const tarMagicAt = 257
	odd := func(c byte) bool { return c != 0 && c < ' ' && (c < '\a' || c > '\r') && c != '\x1b' }
	if slices.ContainsFunc(head, odd) || bytes.HasPrefix(head[min(len(head), tarMagicAt):], []byte("ustar")) {
		return false
	}
	balance := 0
	for line := range bytes.Lines(head) {
		if balance++; bytes.IndexByte(line, 0) >= 0 {
			balance -= 2
		}
	}
	return balance >= 0
}

// A census counts what bytes hold when they are read as UTF-16.
type census struct {
	all, ascii, spaces, odd int
	asciiPairs              int // characters that are also two bytes of ASCII text
	hasNUL                  bool
}

func (e encoding) census(head []byte) (c census) {
	for len(head) >= 2 {
		r, size := e.next(head)
		head = head[size:]
		c.all++
		switch {
		case r == 0:
			c.hasNUL = true
		case r == ' ' || r >= '\t' && r <= '\r':
			c.spaces++
			c.ascii++
		case r < ' ' && r != '\x1b' || r == utf8.RuneError && len(head) > 1:
			c.odd++
		case r < utf8.RuneSelf:
			c.ascii++
		case isASCIIText(r>>8) && isASCIIText(r&0xff):
			c.asciiPairs++
		}
	}
	return c
}

func isASCIIText(r rune) bool { return r >= ' ' && r < utf8.RuneSelf || r >= '\t' && r <= '\r' }

// looksLikeText accepts mostly ASCII, or any script with a likely share of
// spaces and line ends. Eight-bit text with a stray zero byte is neither: it
// reads as almost nothing but pairs of ASCII.
func (c census) looksLikeText() bool {
	if c.hasNUL || c.odd > 0 || c.ascii == 0 {
		return false
	}
	return 2*c.ascii >= c.all || 200*c.spaces >= c.all && 10*c.asciiPairs < 9*(c.all-c.ascii)
}

// mostlyUTF8 tells UTF-8 with a few stray bytes from Windows-1252, in which
// hardly any run of bytes is valid UTF-8.
func mostlyUTF8(raw []byte) bool {
	balance := 0
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
		raw = raw[size:]
	}
	return balance >= 0
}

func (e encoding) unit(raw []byte) rune {
	if e == inUTF16BE {
		return rune(binary.BigEndian.Uint16(raw))
	}
	return rune(binary.LittleEndian.Uint16(raw))
}

// next decodes the first character. A stray byte in UTF-8 is read as
// Windows-1252, from which it was most likely pasted.
func (e encoding) next(raw []byte) (r rune, size int) {
	if e == inUTF16LE || e == inUTF16BE {
		if len(raw) < 2 {
			return utf8.RuneError, 1
		}
		if r = e.unit(raw); !utf16.IsSurrogate(r) {
			return r, 2
		}
		if len(raw) >= 4 {
			if r = utf16.DecodeRune(r, e.unit(raw[2:])); r != utf8.RuneError {
				return r, 4
			}
		}
		return utf8.RuneError, 2
	}
	if raw[0] < utf8.RuneSelf {
		return rune(raw[0]), 1
	}
	if r, size = utf8.DecodeRune(raw); e == inUTF8 && size > 1 {
		return r, size
	}
	return charmap.Windows1252.DecodeByte(raw[0]), 1
}

// encode appends text to raw.
func (e encoding) encode(raw []byte, text string) ([]byte, error) {
	switch e {
	case inUTF8:
		return append(raw, text...), nil
	case inWindows1252:
		for _, r := range text {
			b, ok := charmap.Windows1252.EncodeRune(r)
			if !ok {
				return nil, fmt.Errorf("the file is in Windows-1252, which has no %q", r)
			}
			raw = append(raw, b)
		}
		return raw, nil
	case inUTF16BE:
		return appendUTF16(raw, text, binary.BigEndian), nil
	default:
		return appendUTF16(raw, text, binary.LittleEndian), nil
	}
}

func appendUTF16(raw []byte, text string, order binary.AppendByteOrder) []byte {
	for _, unit := range utf16.Encode([]rune(text)) {
		raw = order.AppendUint16(raw, unit)
	}
	return raw
}
