package mask

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	windowSize = 1 << 20
	// windowMargin is scanned on both sides of a window, so that a secret on its edge is seen whole and with its name.
	windowMargin = 2 * maxTokenLength
)

// LocateStream is Locate for a file of any size.
func LocateStream(path string, input io.Reader) ([]Sighting, error) {
	c := newCollector(path)
	buffer := make([]byte, windowSize+2*windowMargin)
	var header string // the first line, which may name the columns of all the others
	for kept, from := 0, 0; ; {
		n, err := io.ReadFull(input, buffer[kept:])
		last := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !last {
			return nil, err
		}
		text := header + string(buffer[:kept+n])
		start, end := len(header)+from, len(text)
		if !last {
			end = forwardUpTo(text, end-windowMargin, utf8.UTFMax-1, isContinuation)
		}
		matches := slices.DeleteFunc(scan(text), func(m Match) bool { return m.Start < start || m.Start >= end })
		c.advance(text[c.add(text, start, matches):end])
		if last {
			return c.counted(), nil
		}
		if kept == 0 {
			header = strings.Clone(text[:strings.IndexByte(text[:maxCSVHeader], '\n')+1])
		}
		kept, from = copy(buffer, text[end-windowMargin:]), windowMargin
	}
}
