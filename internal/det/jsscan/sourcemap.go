package jsscan

import (
	"bytes"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/tree"
)

// A mapping ties an offset in esbuild's output to a line and a UTF-16 column of the source, both from 0.
type mapping struct{ offset, line, column int32 }

// A sourceMap leads from esbuild's output back to the file. It decodes only as far as it is asked.
type sourceMap struct {
	file     *tree.File
	code     string
	rest     []byte
	mappings []mapping
	last     mapping
	cursor   mapping // the last answer, as an offset in the file, so that one long line is not walked again and again
}

func newSourceMap(file *tree.File, code string, encoded []byte) *sourceMap {
	_, rest, _ := bytes.Cut(encoded, []byte(`"mappings": "`))
	rest, _, _ = bytes.Cut(rest, []byte(`"`))
	return &sourceMap{file: file, code: code, rest: rest}
}

// source gives the offset in the file of what was printed at an offset of the output.
func (s *sourceMap) source(offset int32) int {
	for len(s.rest) > 0 && s.last.offset <= offset {
		s.decodeNext()
	}
	i := sort.Search(len(s.mappings), func(i int) bool { return s.mappings[i].offset > offset })
	if i == 0 {
		return 0
	}
	m := s.mappings[i-1]
	if m.line != s.cursor.line {
		s.cursor = mapping{offset: int32(s.file.LineStart(int(m.line) + 1)), line: m.line}
	}
	m.offset = int32(advance(s.file.Text, int(s.cursor.offset), int(m.column-s.cursor.column)))
	s.cursor = m
	return int(m.offset)
}

func (s *sourceMap) decodeNext() {
	switch s.rest[0] {
	case ';':
		s.last.offset += int32(strings.IndexByte(s.code[s.last.offset:], '\n') + 1)
		s.rest = s.rest[1:]
	case ',':
		s.rest = s.rest[1:]
	default:
		s.last.offset = int32(advance(s.code, int(s.last.offset), int(s.number())))
		s.number() // the source, of which there is one
		s.last.line += s.number()
		s.last.column += s.number()
		s.number() // the name, if any
		s.mappings = append(s.mappings, s.last)
	}
}

// number reads a base-64 variable-length quantity, or gives 0 at the end of a segment.
func (s *sourceMap) number() int32 {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	var value int32
	for shift := 0; len(s.rest) > 0 && s.rest[0] != ',' && s.rest[0] != ';'; shift += 5 {
		digit := int32(strings.IndexByte(digits, s.rest[0]))
		s.rest = s.rest[1:]
		value |= digit & 31 << shift
		if digit&32 == 0 {
			break
		}
	}
	if value&1 == 1 {
		return -(value >> 1)
	}
	return value >> 1
}

// advance moves an offset by some UTF-16 units, in either direction.
func advance(text string, offset, units int) int {
	for units > 0 && offset < len(text) {
		r, size := utf8.DecodeRuneInString(text[offset:])
		offset += size
		units -= utf16.RuneLen(r)
	}
	for units < 0 && offset > 0 {
		r, size := utf8.DecodeLastRuneInString(text[:offset])
		offset -= size
		units += utf16.RuneLen(r)
	}
	return offset
}
