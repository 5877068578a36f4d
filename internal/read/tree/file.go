package tree

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/text"
)

// A File is decoded text. It is shared between its readers and never changes.
type File struct {
	Path string
	Text string // valid UTF-8 in NFC, with no byte order mark and "\n" line ends; an invalid byte is text.Unknown

	raw []byte // nil when it equals Text

	tree *Tree  // that it was read from, if any
	real string // the path that its links lead to

	index  sync.Once
	starts []int
}

// Raw gives the bytes that the file was decoded from. The caller must not change them.
func (f *File) Raw() []byte {
	if f.raw == nil {
		return []byte(f.Text)
	}
	return f.raw
}

// WithText gives the file as it would be with another text, for reading only.
func (f *File) WithText(text string) *File {
	if text == f.Text {
		return f
	}
	return &File{Path: f.Path, Text: text, tree: f.tree, real: f.real}
}

// HasInvalidBytes reports whether a copy of Text would lose bytes of the file, as it would for one in Windows-1252.
func (f *File) HasInvalidBytes() bool { return !text.Recoded(f.raw) && !utf8.Valid(f.raw) }

func (f *File) lineStarts() []int {
	f.index.Do(func() {
		f.starts = make([]int, 0, strings.Count(f.Text, "\n")+1)
		offset := 0
		for line := range strings.Lines(f.Text) {
			f.starts = append(f.starts, offset)
			offset += len(line)
		}
	})
	return f.starts
}

// LineCount counts lines. A final line end does not start another.
func (f *File) LineCount() int { return len(f.lineStarts()) }

// Line gives line n, counted from 1, without its line end; "" if there is none.
func (f *File) Line(n int) string { return f.Lines(n, n) }

// Lines gives those of the lines from..to that exist, without the last line end.
func (f *File) Lines(from, to int) string {
	from, to = max(from, 1), min(to, f.LineCount())
	if from > to {
		return ""
	}
	return strings.TrimSuffix(f.Text[f.LineStart(from):f.LineStart(to+1)], "\n")
}

// LineStart gives the offset of line n in Text, or len(Text) past the last line.
func (f *File) LineStart(n int) int {
	starts := f.lineStarts()
	if n = max(n, 1); n > len(starts) {
		return len(f.Text)
	}
	return starts[n-1]
}

// LineAt gives the line that holds an offset, or the nearest line.
func (f *File) LineAt(offset int) int {
	before, isStart := slices.BinarySearch(f.lineStarts(), offset)
	if isStart {
		return before + 1
	}
	return max(before, 1)
}

// Column gives an offset's place in its line, in code points from 1.
func (f *File) Column(offset int) int {
	offset = min(max(offset, 0), len(f.Text))
	return utf8.RuneCountInString(f.Text[f.LineStart(f.LineAt(offset)):offset]) + 1
}
