package journal

import (
	"bytes"
	"fmt"
	"io"

	"github.com/assay-dev/assay/internal/read/text"
)

// ErrLongLine is for a line that cannot be a record.
var ErrLongLine = fmt.Errorf("a line is longer than the %d MiB that a record may take", MaxLine>>20)

// eachLine visits lines without their line feed. ended is false for a last line that has none.
func eachLine(source io.Reader, visit func(number int, line []byte, ended bool) error) error {
	lines := text.NewLines(source, MaxLine)
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if line.TooLong {
			return ErrLongLine
		}
		if err := visit(line.Number, line.Bytes, line.Ended); err != nil {
			return err
		}
	}
	return lines.Err()
}

// A backReader gives a file's lines from the last to the first.
type backReader struct {
	file   io.ReaderAt
	start  int64 // the offset of buffer
	buffer []byte
}

// previous gives the next line that is not blank, with its ending, and its offset.
// At the start of the file the line is nil.
func (r *backReader) previous() (line []byte, offset int64, err error) {
	for len(r.buffer) > 0 || r.start > 0 {
		at := bytes.LastIndexByte(r.buffer[:max(len(r.buffer)-1, 0)], '\n') + 1
		if at == 0 && r.start > 0 {
			if err := r.extend(); err != nil {
				return nil, 0, err
			}
			continue
		}
		if line, r.buffer = r.buffer[at:], r.buffer[:at]; len(trim(line)) > 0 {
			return line, r.start + int64(at), nil
		}
	}
	return nil, 0, nil
}

func (r *backReader) extend() error {
	if len(r.buffer) > MaxLine+len("\r\n") {
		return ErrLongLine
	}
	n := min(r.start, int64(max(8<<10, len(r.buffer))))
	larger := make([]byte, n, n+int64(len(r.buffer)))
	if _, err := r.file.ReadAt(larger, r.start-n); err != nil {
		return err
	}
	r.start, r.buffer = r.start-n, append(larger, r.buffer...)
	return nil
}
