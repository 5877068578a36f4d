package memlog

import (
	"bytes"
	"io"

	"github.com/assay-dev/assay/internal/read/text"
)

// MaxLineSize is the longest line that is read, in bytes.
const MaxLineSize = 64 << 20

// firstBlock is how much of a log decides what ends its lines.
const firstBlock = 256 << 10

// NewLines reads a log with any kind of line end. Input that is no text gives the error of text.Check.
func NewLines(input io.Reader) (*text.Lines, error) {
	lines := text.NewLines(input, MaxLineSize)
	first := lines.Peek(firstBlock)
	// A crash may leave any number of zeros in a log.
	if head := first[:min(len(first), text.HeadSize)]; bytes.IndexByte(head, 0) >= 0 && !bytes.Contains(head, []byte(`"kind"`)) {
		if err := text.Check(head); err != nil {
			return nil, err
		}
	}
	if bytes.IndexByte(first, '\n') < 0 && bytes.Contains(first, []byte("}\r{")) {
		lines.Separator = '\r'
	}
	return lines, nil
}
