package memlog

import (
	"encoding/binary"
	"math/bits"
)

// Each byte of a word, and each byte's top bit.
const (
	eachByte = 0x0101010101010101
	topBits  = 0x8080808080808080
)

// delimiters sets the top bit of the first quote, backslash or control character in a word,
// and of no ASCII byte before it.
func delimiters(word uint64) uint64 {
	// Flipping bit 1 puts the quote next to the control characters, so one subtraction finds both.
	return ((word ^ eachByte*2) - eachByte*0x21) | ((word ^ eachByte*'\\') - eachByte)
}

// stopsIn is not 0 if eight bytes hold a delimiter or one beyond ASCII. Its lowest bit is in the first.
func stopsIn(data []byte) uint64 {
	word := binary.LittleEndian.Uint64(data)
	return (delimiters(word) | word) & topBits
}

// passASCII passes the ASCII that stands for itself, but may stop within the last 8 bytes.
func passASCII(data []byte, i int) int {
	rest := data[i:]
	for ; len(rest) > 32; rest = rest[32:] {
		if stops := stopsIn(rest); stops != 0 {
			return len(data) - len(rest) + bits.TrailingZeros64(stops)/8
		}
		if stopsIn(rest[8:])|stopsIn(rest[16:])|stopsIn(rest[24:]) != 0 {
			break
		}
	}
	for ; len(rest) > 8; rest = rest[8:] {
		if stops := stopsIn(rest); stops != 0 {
			return len(data) - len(rest) + bits.TrailingZeros64(stops)/8
		}
	}
	return len(data) - len(rest)
}

// passAny passes whatever stands for itself, but may stop within the last 8 bytes.
func passAny(data []byte, i int) int {
	for ; i+8 <= len(data); i += 8 {
		word := binary.LittleEndian.Uint64(data[i : i+8])
		if stops := delimiters(word) &^ word & topBits; stops != 0 {
			return i + bits.TrailingZeros64(stops)/8
		}
	}
	return i
}

// isPlain reports whether a byte is ASCII that stands for itself in a string.
func isPlain(c byte) bool { return c-' ' < 0x60 && c != '"' && c != '\\' }

// plainName gives the offset of the quote that ends a name in lower case, or broken. Names
// recur in order, so the processor foresees this loop's end, and need not wait for it.
func plainName(data []byte, i int) int {
	for ; i < len(data); i++ {
		if c := data[i]; c < '_' || c > 'z' {
			if c == '"' {
				return i
			}
			break
		}
	}
	return broken
}

// text scans a string.
func (s *scanner) text(quote int) (int, Value) {
	data, i, form := s.data, quote+1, literal
	for {
		if form == encoded {
			i = passAny(data, i)
		} else {
			i = passASCII(data, i)
		}
		for i < len(data) && isPlain(data[i]) {
			i++
		}
		if i >= len(data) {
			return s.fail(len(data), "a closing quote"), Value{}
		}
		switch c := data[i]; {
		case c == '"':
			return i + 1, Value{data[quote+1 : i], form}
		case c == '\\':
			size := escapeSize(data[i:])
			if size == 0 {
				return s.fail(i, "a valid escape"), Value{}
			}
			i, form = i+size, max(form, escaped)
		case c < ' ':
			return s.fail(i, "an escape in place of the control character"), Value{}
		default:
			i, form = i+1, encoded
		}
	}
}

// escapeSize is 0 for an escape that JSON does not have.
func escapeSize(raw []byte) int {
	if len(raw) < 2 {
		return 0
	}
	switch raw[1] {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return 2
	case 'u':
		if hex4(raw[2:]) >= 0 {
			return 6
		}
	}
	return 0
}
