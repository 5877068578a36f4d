package memory

import (
	"errors"
	"fmt"
	"io"

	"github.com/assay-dev/assay/internal/read/memlog"
)

// Input with no record at all is never a pass.
var (
	ErrEmpty  = errors.New("it holds no records")
	ErrNotLog = errors.New("it is not a memory log")
)

// CheckLog checks a log from any program. The input may be a pipe. An error
// means that nothing could be checked, and does not name the path.
func CheckLog(input io.Reader, options Options) (Result, error) {
	lines, err := memlog.NewLines(input)
	if err != nil {
		return Result{}, fmt.Errorf("%w: %w", ErrNotLog, err)
	}
	g := NewGraph(options)
	var record memlog.Record
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		for rest := memlog.TrimSpace(line.Bytes); len(rest) > 0; {
			if rest, err = record.Parse(rest); err != nil {
				g.Bad(line.Number, &record, err)
			} else {
				g.Add(line.Number, &record)
			}
		}
	}
	if g.records.Total() == 0 {
		return Result{}, ErrEmpty
	}
	return g.Finish(), lines.Err()
}
