package transcript

import (
	"bytes"
	"errors"
	"io"
)

// A file is given up on after this many records of no dialect, or this many bytes.
const (
	detectRecords = 100
	detectBytes   = 32 << 20
)

// A Format is what the first records of a file say that it is.
type Format struct {
	Agent Agent  // empty unless it is a transcript that this package reads
	Other string // whose transcript it is, if it is one that this package only recognises
	JSON  bool   // it opens with a JSON object, and holds more of them than other lines
}

// Identify says what r holds. The reader that it returns gives all of r again.
func Identify(r io.Reader) (Format, io.Reader, error) {
	var head bytes.Buffer
	records := NewReader(io.TeeReader(io.LimitReader(r, detectBytes), &head))
	var format Format
	objects, seen := 0, 0
	for ; format.Agent == "" && seen < detectRecords; seen++ {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Format{}, nil, err
		}
		if format.Agent = record.Agent; records.object == nil {
			continue
		}
		if seen == 0 || objects > 0 {
			objects++
		}
	}
	format.JSON = 2*objects > seen
	if start := head.Bytes(); bytes.HasPrefix(start, []byte("user:")) && bytes.HasPrefix(bytes.TrimSpace(start[len("user:"):]), []byte("<user_query>")) {
		format.Other = "a transcript of Cursor in its older form, as plain text"
	}
	return format, io.MultiReader(&head, r), nil
}
