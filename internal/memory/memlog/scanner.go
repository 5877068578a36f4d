package memlog

import (
	"bytes"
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
	for data := s.data; uint(i) < uint(len(data)); i++ {
		if c := data[i]; c > ' ' || !isSpace(c) {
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
		if end := plainName(s.data, i+1); end != broken {
			i, name.raw = end+1, s.data[i+1:end]
		} else if i, name = s.text(i); i == broken {
			return broken
		} else {
			name.raw = name.Decode(&s.names)
		}
		if i, c = s.peek(i); c != ':' {
			return s.fail(i, "a colon")
		}
		switch i, c = s.peek(i + 1); {
		case c == '"':
			i, value = s.text(i)
		case c == '[' && depth == 0 && string(name.raw) == "parents":
			start := i
			if i = s.array(i, 1, true); i != broken {
				value = Value{s.data[start:i], nonText}
			}
		default:
			i, value = s.value(i, depth+1)
		}
		if i == broken {
			return broken
		}
		s.members = append(s.members, member{})
		added := &s.members[len(s.members)-1] // filled in place, as copying it there stalls the processor
		added.name, added.value = name.raw, value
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
		if i, element = s.value(i, depth+1); i == broken {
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

func (s *scanner) value(start, depth int) (end int, v Value) {
	if depth > maxDepth {
		return s.fail(start, "less nesting"), v
	}
	switch _, c := s.peek(start); c {
	case '"':
		return s.text(start)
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
		return s.word(start, "null"), v
	default:
		end = s.number(start)
	}
	if end != broken {
		v = Value{s.data[start:end], nonText}
	}
	return end, v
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
