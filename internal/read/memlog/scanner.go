package memlog

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// maxDepth bounds the nesting of an unknown member, and with it the recursion.
const maxDepth = 1000

// fewMembers is how many names are compared pair by pair; more are sorted.
const fewMembers = 24

type member struct {
	name  []byte
	value Value
}

// A scanner checks the syntax of one JSON object and notes where its members
// are. A general decoder takes several times as long, which would be most of a run.
//
// Its methods take the offset of a value and return the one after it, or
// broken once they have set problem.
type scanner struct {
	data      []byte
	members   []member // the top object's, then those of the objects that are open
	parents   []Value  // the elements of the top object's "parents"
	names     []byte   // the names that had escapes
	duplicate []byte   // the first name found twice in one object, or nil
	problem   string
	problemAt int
}

const broken = -1

func (s *scanner) reset(data []byte) {
	s.data, s.members, s.parents, s.names, s.duplicate = data, s.members[:0], s.parents[:0], s.names[:0], nil
}

func (s *scanner) fail(at int, problem string) int {
	s.problem, s.problemAt = problem, at
	return broken
}

// peek passes white space and gives the next byte, or 0 at the end.
func (s *scanner) peek(i int) (int, byte) {
	for ; i < len(s.data); i++ {
		if c := s.data[i]; c > ' ' || !isSpace(c) {
			return i, c
		}
	}
	return i, 0
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// object appends an object's members to s.members.
func (s *scanner) object(i, depth int) int {
	first := len(s.members)
	i, c := s.peek(i + 1)
	if c == '}' {
		return i + 1
	}
	for {
		if c != '"' {
			return s.fail(i, "a name in double quotes")
		}
		var name, value Value
		if i = s.text(i, &name); i == broken {
			return broken
		}
		if name.form == encoded {
			name.raw = name.Decode(&s.names)
		}
		if i, c = s.peek(i); c != ':' {
			return s.fail(i, "a colon")
		}
		switch i, c = s.peek(i + 1); {
		case c == '"':
			i = s.text(i, &value)
		case c == '[' && depth == 0 && string(name.raw) == "parents":
			start := i
			if i = s.array(i, 1, true); i != broken {
				value = Value{s.data[start:i], nonText}
			}
		default:
			i = s.value(i, depth+1, &value)
		}
		if i == broken {
			return broken
		}
		s.members = append(s.members, member{name.raw, value})
		if i, c = s.peek(i); c == '}' {
			s.noteDuplicate(s.members[first:])
			return i + 1
		}
		if c != ',' {
			return s.fail(i, "a comma or }")
		}
		i, c = s.peek(i + 1)
	}
}

func (s *scanner) noteDuplicate(members []member) {
	if s.duplicate != nil {
		return
	}
	if len(members) > fewMembers {
		slices.SortStableFunc(members, func(a, b member) int { return bytes.Compare(a.name, b.name) })
		for i := 1; i < len(members) && s.duplicate == nil; i++ {
			if bytes.Equal(members[i-1].name, members[i].name) {
				s.duplicate = members[i].name
			}
		}
		return
	}
	var seen [4]uint64 // a filter that spares nearly all comparisons
	for i := range members {
		name := members[i].name
		slot := byte(len(name))
		if len(name) > 0 {
			slot += name[0]*8 + name[len(name)-1]*37
		}
		if seen[slot>>6]&(1<<(slot&63)) != 0 && slices.ContainsFunc(members[:i], func(m member) bool { return bytes.Equal(m.name, name) }) {
			s.duplicate = name
			return
		}
		seen[slot>>6] |= 1 << (slot & 63)
	}
}

func (s *scanner) array(i, depth int, isParents bool) int {
	i, c := s.peek(i + 1)
	if c == ']' {
		return i + 1
	}
	for {
		var element Value
		if i = s.value(i, depth+1, &element); i == broken {
			return broken
		}
		if isParents {
			s.parents = append(s.parents, element)
		}
		if i, c = s.peek(i); c == ']' {
			return i + 1
		}
		if c != ',' {
			return s.fail(i, "a comma or ]")
		}
		i, _ = s.peek(i + 1)
	}
}

func (s *scanner) value(start, depth int, v *Value) (end int) {
	if depth > maxDepth {
		return s.fail(start, "less nesting")
	}
	switch _, c := s.peek(start); c {
	case '"':
		return s.text(start, v)
	case '{':
		outer := len(s.members)
		end = s.object(start, depth)
		s.members = s.members[:outer]
	case '[':
		end = s.array(start, depth, false)
	case 't':
		end = s.word(start, "true")
	case 'f':
		end = s.word(start, "false")
	case 'n':
		return s.word(start, "null")
	default:
		end = s.number(start)
	}
	if end != broken {
		*v = Value{s.data[start:end], nonText}
	}
	return end
}

func (s *scanner) word(i int, word string) int {
	if end := i + len(word); end <= len(s.data) && string(s.data[i:end]) == word {
		return end
	}
	return s.fail(i, "a value")
}

func (s *scanner) number(i int) int {
	if s.at(i) == '-' {
		i++
	}
	if s.at(i) == '0' {
		i++
	} else if i = s.digits(i, "a value"); i == broken {
		return broken
	}
	if s.at(i) == '.' {
		if i = s.digits(i+1, "a digit"); i == broken {
			return broken
		}
	}
	if s.at(i)|0x20 != 'e' {
		return i
	}
	if i++; s.at(i) == '+' || s.at(i) == '-' {
		i++
	}
	return s.digits(i, "a digit")
}

func (s *scanner) digits(start int, expected string) int {
	i := start
	for isDigit(s.at(i)) {
		i++
	}
	if i == start {
		return s.fail(i, expected)
	}
	return i
}

func (s *scanner) at(i int) byte {
	if i < len(s.data) {
		return s.data[i]
	}
	return 0
}

// Each byte of a word, and each byte's top bit.
const (
	eachByte = 0x0101010101010101
	topBits  = 0x8080808080808080
)

// text scans a string, eight bytes at a time.
func (s *scanner) text(quote int, v *Value) int {
	data, i, form := s.data, quote+1, literal
	beyondASCII := uint64(topBits) // stops the scan only once
	for {
		for ; i+8 <= len(data); i += 8 {
			w := binary.LittleEndian.Uint64(data[i : i+8])
			// Flipping bit 1 puts the quote next to the control characters, so one subtraction finds both.
			quoteOrControl, backslash := (w^eachByte*2)-eachByte*0x21, (w^eachByte*'\\')-eachByte
			stops := (quoteOrControl|backslash)&^w&topBits | w&beyondASCII
			if stops != 0 {
				i += bits.TrailingZeros64(stops) / 8
				break
			}
		}
		if i >= len(data) {
			return s.fail(len(data), "a closing quote")
		}
		switch c := data[i]; {
		case c == '"':
			*v = Value{data[quote+1 : i], form}
			return i + 1
		case c == '\\':
			size := escapeSize(data[i:])
			if size == 0 {
				return s.fail(i, "a valid escape")
			}
			i, form = i+size, encoded
		case c < ' ':
			return s.fail(i, "an escape in place of the control character")
		case c >= 0x80:
			i, form, beyondASCII = i+1, encoded, 0
		default:
			i++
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
