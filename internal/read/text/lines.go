package text

import (
	"bytes"
	"errors"
	"io"
)

// readSize stays in the processor's cache until it is parsed, and pushes little else out.
const readSize = 64 << 10

// A Line is one line of a stream.
type Line struct {
	Bytes   []byte // without the separator; valid until the next call of Next or Peek, or until BeforeReuse
	Number  int    // from 1
	Offset  int64  // in the input or, if that was Recoded, in its text
	Ended   bool   // by a separator, not by the end of the input
	TooLong bool   // Bytes is then empty
}

// Whole gives the line with its separator.
func (l Line) Whole() []byte {
	if l.Ended && !l.TooLong {
		return l.Bytes[:len(l.Bytes)+1]
	}
	return l.Bytes
}

// Lines cuts a stream of any size into lines, which it hands out without copying them. Unlike a
// bufio.Scanner it reads on after a line that is too long, so that one bad record hides no other.
// UTF-8 is left as it is, with its mark and any invalid bytes, so that an offset can be sought.
type Lines struct {
	// Recoded says that the input is UTF-16, so that a Line is not its own bytes.
	Recoded bool
	// Separator ends a line. It starts as a line feed.
	Separator byte
	// BeforeReuse, if set, is called before the lines that were handed out are overwritten.
	BeforeReuse func()

	input      io.Reader
	limit      int
	buffer     []byte
	start, end int   // what is read but not handed out
	offset     int64 // of buffer[start]
	number     int
	err        error
}

// NewLines reads lines of at most limit bytes.
func NewLines(input io.Reader, limit int) *Lines {
	l := &Lines{Separator: '\n', input: input, limit: limit, buffer: make([]byte, min(readSize, limit+1))}
	if Recoded(l.Peek(2)) {
		rest := input
		if l.err != nil {
			rest = failed{l.err}
		}
		l.input = NewReader(io.MultiReader(bytes.NewReader(bytes.Clone(l.buffer[:l.end])), rest))
		l.Recoded, l.end, l.err = true, 0, nil
	}
	return l
}

// failed repeats the error that a reader gave once.
type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// Next gives the next line, or false at the end of the input or at an error.
func (l *Lines) Next() (Line, bool) {
	unread := l.buffer[l.start:l.end]
	size := bytes.IndexByte(unread, l.Separator)
	if size < 0 {
		return l.readLine()
	}
	offset := l.offset
	l.pass(size + 1)
	l.number++
	return Line{Bytes: unread[:size], Number: l.number, Offset: offset, Ended: true}, true
}

// readLine gives a line whose end is not yet in the buffer. The buffer holds at most one byte
// more than the limit, so a line that fills it is too long, and is dropped as it comes.
func (l *Lines) readLine() (Line, bool) {
	line := Line{Number: l.number + 1, Offset: l.offset}
	for searched := 0; ; l.fill() {
		unread := l.buffer[l.start:l.end]
		size := bytes.IndexByte(unread[searched:], l.Separator)
		if line.Ended = size >= 0; line.Ended {
			line.Bytes = unread[:searched+size]
			l.pass(searched + size + 1)
			break
		}
		if searched = len(unread); searched > l.limit {
			l.pass(searched)
			line.TooLong, searched = true, 0
		}
		if l.err != nil {
			if l.Err() != nil || searched == 0 && !line.TooLong {
				return Line{}, false
			}
			line.Bytes = unread
			l.pass(searched)
			break
		}
	}
	if l.number++; line.TooLong {
		line.Bytes = nil
	}
	return line, true
}

// Peek gives the next bytes without passing them: n of them, unless the input or the limit ends first.
func (l *Lines) Peek(n int) []byte {
	for n = min(n, l.limit+1); l.end-l.start < n && l.err == nil; {
		l.fill()
	}
	return l.buffer[l.start:min(l.end, l.start+n)]
}

// Skip passes n bytes, and reports whether there were so many. It counts no lines.
func (l *Lines) Skip(n int64) bool {
	for size := 1; n > 0 && size > 0; n -= int64(size) {
		size = len(l.Peek(int(min(n, readSize))))
		l.pass(size)
	}
	return n <= 0
}

// Offset says where the next line starts.
func (l *Lines) Offset() int64 { return l.offset }

// Err is the error that ended the reading early, if any.
func (l *Lines) Err() error {
	if errors.Is(l.err, io.EOF) {
		return nil
	}
	return l.err
}

func (l *Lines) pass(size int) {
	l.start += size
	l.offset += int64(size)
}

func (l *Lines) fill() {
	if l.BeforeReuse != nil {
		l.BeforeReuse()
	}
	if l.start > 0 {
		l.start, l.end = 0, copy(l.buffer, l.buffer[l.start:l.end])
	} else if l.end == len(l.buffer) {
		size := 4 * len(l.buffer)
		if size >= l.limit {
			size = l.limit + 1
		}
		grown := make([]byte, size)
		copy(grown, l.buffer)
		l.buffer = grown
	}
	size, err := l.input.Read(l.buffer[l.end:min(len(l.buffer), l.end+readSize)])
	l.end, l.err = l.end+size, err
}
