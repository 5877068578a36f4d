package memlog

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineSize is the longest line that is read, in bytes.
const MaxLineSize = 64 << 20

const (
	blockSize = 256 << 10
	readSize  = 64 << 10 // stays in the processor's cache until it is parsed, and pushes little else out
	sniffSize = 8000
	utf8Mark  = "\xef\xbb\xbf"
)

// ErrBinary is for input that is no text.
var ErrBinary = errors.New("it is a binary file")

// A Line is one line of a log.
type Line struct {
	Bytes   []byte // without the separator; valid until the next line is read, or until BeforeReuse
	Number  int    // from 1
	Offset  int64  // in the input, unless that was Recoded
	Ended   bool   // by a separator, not by the end of the input
	TooLong bool   // Bytes is then empty
}

// Lines cuts a stream of any size into lines.
type Lines struct {
	// Recoded says that the input is UTF-16, so that a Line is not its own bytes.
	Recoded bool
	// BeforeReuse, if set, is called before the lines that were handed out are overwritten.
	BeforeReuse func()

	input      io.Reader
	separator  byte
	buffer     []byte
	start, end int   // what is read but not handed out
	offset     int64 // of buffer[start]
	number     int
	err        error
}

// NewLines reads UTF-8 or UTF-16, with any kind of line end.
func NewLines(input io.Reader) (*Lines, error) {
	buffered := bufio.NewReaderSize(input, sniffSize)
	head, err := buffered.Peek(sniffSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	l := &Lines{input: buffered, separator: '\n', buffer: make([]byte, blockSize)}
	if order, isUTF16 := byteOrder(head); isUTF16 {
		l.input, l.Recoded = transform.NewReader(buffered, unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder()), true
	} else if bytes.IndexByte(head, 0) >= 0 && !bytes.Contains(head, []byte(`"kind"`)) {
		return nil, ErrBinary // a crash may leave zeros in a log, too
	}
	for l.err == nil && l.end < len(l.buffer) {
		l.fill()
	}
	if first := l.buffer[:l.end]; bytes.IndexByte(first, '\n') < 0 && bytes.Contains(first, []byte("}\r{")) {
		l.separator = '\r'
	}
	return l, nil
}

// byteOrder knows UTF-16 by its mark or, as a log starts in ASCII, by its zeros.
func byteOrder(head []byte) (order unicode.Endianness, isUTF16 bool) {
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		return unicode.BigEndian, true
	case len(head) < 4:
		return order, false
	case head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0:
		return unicode.LittleEndian, true
	}
	return unicode.BigEndian, head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0
}

// Next gives the next line, or false at the end of the input or at an error.
func (l *Lines) Next() (Line, bool) {
	unread := l.buffer[l.start:l.end]
	size := bytes.IndexByte(unread, l.separator)
	if size < 0 {
		return l.readLine()
	}
	offset := l.offset
	l.pass(size + 1)
	l.number++
	return Line{Bytes: unread[:size], Number: l.number, Offset: offset, Ended: true}, true
}

// readLine gives a line whose end is not yet in the buffer.
func (l *Lines) readLine() (Line, bool) {
	line := Line{Number: l.number + 1, Offset: l.offset}
	for searched := 0; ; l.fill() {
		unread := l.buffer[l.start:l.end]
		size := bytes.IndexByte(unread[searched:], l.separator)
		if line.Ended = size >= 0; line.Ended {
			line.Bytes = unread[:searched+size]
			l.pass(searched + size + 1)
			break
		}
		if l.err != nil {
			if l.Err() != nil || len(unread) == 0 && !line.TooLong {
				return Line{}, false
			}
			line.Bytes = unread
			l.pass(len(unread))
			break
		}
		if searched = len(unread); searched > MaxLineSize {
			l.pass(searched)
			line.TooLong, searched = true, 0
		}
	}
	if l.number++; line.TooLong {
		line.Bytes = nil
	}
	return line, true
}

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
		grown := make([]byte, min(4*len(l.buffer), MaxLineSize+1))
		copy(grown, l.buffer)
		l.buffer = grown
	}
	size, err := l.input.Read(l.buffer[l.end:min(len(l.buffer), l.end+readSize)])
	l.end, l.err = l.end+size, err
}
