package transcript

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/assay-dev/assay/internal/read/text"
)

// nesting follows the brackets of a JSON value, line by line.
type nesting struct {
	depth  int
	last   byte // the last that is no space
	broken bool // a line ended inside a string, which JSON does not allow
}

// add stops where the value ends.
func (n *nesting) add(line []byte) {
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch c {
		case '"':
			if i = endOfString(line, i); i < 0 {
				n.broken = true
				return
			}
		case '{', '[':
			n.depth++
		case '}', ']':
			if n.depth--; n.depth == 0 {
				return
			}
		}
		if c > ' ' {
			n.last = c
		}
	}
	n.broken = false
}

// endOfString finds the quote that closes the one at start, or gives -1.
func endOfString(line []byte, start int) int {
	for at := start; ; {
		next := bytes.IndexByte(line[at+1:], '"')
		if next < 0 {
			return -1
		}
		at += 1 + next
		escapes := 0
		for line[at-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return at
		}
	}
}

// gather extends r.rest over the further lines of a pretty-printed object, and reports whether there
// were any. A line that was cut short is followed by another record instead, which it must not swallow.
func (r *Reader) gather() (gathered bool, err error) {
	var n nesting
	r.buffer = append(r.buffer[:0], r.rest...) // reading on overwrites the line
	r.rest = r.buffer
	for n.add(r.rest); n.depth > 0 && !n.broken && r.ended && len(r.rest) < MaxLine; gathered = true {
		next, err := r.peek()
		if errors.Is(err, io.EOF) {
			r.ended = !gathered // a line end does not finish a record of several lines
			break
		}
		if err != nil {
			return false, err
		}
		if next == '{' && (!gathered && !opensSteps(r.rest) || n.last != '[' && n.last != ',' && n.last != ':') {
			break
		}
		line, skipped, err := r.nextLine()
		if err != nil {
			return false, err
		}
		if len(r.buffer)+len(line) > cap(r.buffer) { // append would grow it by a quarter, and copy it five times over
			r.buffer = slices.Grow(r.buffer, max(len(r.buffer), len(line), 64<<10))
		}
		r.buffer = append(r.buffer, line...)
		r.rest, r.at.Offset, n.broken = r.buffer, r.at.Offset+skipped, skipped > 0
		n.add(line)
	}
	return gathered, nil
}

// opensSteps reports whether a line ends where the list of a whole session's steps begins.
func opensSteps(line []byte) bool {
	name := bytes.TrimRight(line, " \t\r\n[:")
	return bytes.HasSuffix(name, []byte(`"steps"`)) || bytes.HasSuffix(name, []byte(`"messages"`))
}

// peek gives the next byte that is no space, or a space if that is far off.
func (r *Reader) peek() (byte, error) {
	const far = 256
	ahead := r.lines.Peek(far)
	if rest := bytes.TrimLeft(ahead, " \t\r\n"+text.Mark); len(rest) > 0 {
		return rest[0], nil
	}
	if len(ahead) < far {
		return ' ', r.end()
	}
	return ' ', nil
}
