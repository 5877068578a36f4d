package memory

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/read/text"
)

// Input with no record at all is never a pass.
var (
	ErrEmpty  = errors.New("it holds no records")
	ErrNotLog = errors.New("it is not a memory log")
)

// hopelessLines is how many unreadable lines, with no record before them, show a file of some other kind.
const hopelessLines = 10_000

// CheckLog checks a log from any program, and its chain if its records carry one. The input
// may be a pipe. An error means that nothing could be checked, and does not name the path.
func CheckLog(input io.Reader, options Options) (Result, error) {
	r := logReader{graph: NewGraph(options)}
	if file, ok := input.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		if start, err := file.Seek(0, io.SeekCurrent); err == nil { // a pipe fails here
			r.again, r.start = file, start
		}
	}
	if err := r.read(input); err != nil {
		return Result{}, err
	}
	return r.graph.Finish(), nil
}

// A logReader takes each line through the chain and into the graph, in one pass.
type logReader struct {
	graph *Graph
	again io.ReaderAt // the same log, for the check of content; may be nil
	start int64       // of the log in again
	queue queue

	chain       journal.Verifier
	chained     bool // the chain is required, or some record carries it
	unaddressed int  // the first line whose sha the journal did not derive from its content
	// settled says that the input has no unfinished batch at its end, so that no line has to wait.
	settled bool
	batch   []text.Line // those that count only once their batch is whole
	waiting []byte      // their bytes

	recognised bool // some line is a gate, evidence or memory, even a faulty one
	problems   int
	problem    error // the first
}

func (r *logReader) read(input io.Reader) error {
	lines, err := memlog.NewLines(input)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotLog, err)
	}
	if lines.Recoded || r.graph.texts == nil {
		r.again = nil
	} else {
		r.graph.texts.log = r.again
	}
	lines.BeforeReuse = r.flush
	for line, ok := lines.Next(); ok && (r.recognised || r.problems < hopelessLines); line, ok = lines.Next() {
		r.line(line)
	}
	r.flush()
	if err := lines.Err(); err != nil {
		return err
	}
	chain := r.chain.Finish()
	broken := r.chained && chain.Break != nil
	switch {
	case r.chained && chain.Newer != nil:
		return chain.Newer
	case r.recognised, broken:
		r.reportChain(chain)
		return nil
	case r.problem != nil:
		return fmt.Errorf("%w: %w", ErrNotLog, r.problem)
	}
	return ErrEmpty
}

func (r *logReader) line(line text.Line) {
	r.chained = r.chained || bytes.HasPrefix(memlog.TrimSpace(line.Bytes), []byte(`{"v":`)) && journal.Sniff(line.Bytes)
	var open bool
	if line.Ended {
		open = r.chain.Line(line.Number, line.Bytes)
	} else {
		open = r.chain.LastLine(line.Number, line.Bytes)
	}
	if open && r.chained && !r.settled {
		r.flush() // the last batch's bytes are about to be overwritten
		start := len(r.waiting)
		r.waiting = append(r.waiting, line.Bytes...)
		line.Bytes = r.waiting[start:]
		r.batch = append(r.batch, line)
		return
	}
	for _, earlier := range r.batch {
		r.parse(earlier)
	}
	r.batch, r.waiting = r.batch[:0], r.waiting[:0]
	r.parse(line)
}

func (r *logReader) parse(line text.Line) {
	if line.TooLong {
		r.bad(line.Number, nil, fmt.Errorf("the line is longer than %d MiB", memlog.MaxLineSize>>20))
	}
	for rest := memlog.TrimSpace(line.Bytes); len(rest) > 0; {
		start, record := len(line.Bytes)-len(rest), r.next()
		var err error
		if rest, err = record.Parse(rest); err == nil && record.Kind == memlog.Other {
			err = unknownKind(record.Member("kind").String())
		}
		if !r.recognised {
			r.recognised = record.Kind != memlog.Other
			r.chained = r.chained || carriesChain(&record.Record)
		}
		if r.chained && r.unaddressed == 0 && err == nil && len(record.SHA) > 0 && !isAddressed(line.Bytes) {
			r.unaddressed = line.Number
		}
		if err != nil {
			if syntax, ok := errors.AsType[*memlog.SyntaxError](err); ok {
				syntax.Offset += start
			}
			r.bad(line.Number, &record.Record, err)
			continue
		}
		record.line, record.textAt = line.Number, r.start+line.Offset+int64(record.Text.Offset(line.Bytes))
		r.queue.size++
	}
}

func (r *logReader) bad(line int, partial *memlog.Record, cause error) {
	if r.problems++; r.problem == nil {
		r.problem = fmt.Errorf("line %d: %s", line, shorten(safe(cause.Error()), maxMessage))
	}
	r.flush()
	r.graph.Bad(line, partial, cause)
}

// unknownKind refuses to pass over a record, since a misspelt "memory" would go unchecked.
func unknownKind(kind string) error {
	if kind == journal.KindErase || kind == journal.KindFence {
		return nil
	}
	return fmt.Errorf(`"kind" must be "gate", "evidence" or "memory", not %q`, short(kind))
}

// carriesChain knows a journal's record after it was reformatted or lost a member.
// Another program's "seq", "prev" and "hash" are only unknown fields.
func carriesChain(record *memlog.Record) bool {
	missing := 0
	for _, name := range []string{"v", "seq", "epoch", "more", "prev", "hash"} {
		if !record.Member(name).Present() {
			missing++
		}
	}
	return missing <= 1
}

// isAddressed reports whether a journal's line has its sha right after "prev", where the Verifier recomputes it.
func isAddressed(line []byte) bool {
	_, rest, _ := bytes.Cut(line, []byte(`,"prev":"`))
	return bytes.HasPrefix(rest[min(2*sha256.Size, len(rest)):], []byte(`","sha":"`))
}

func (r *logReader) reportChain(chain journal.Result) {
	if !r.chained {
		return
	}
	found := r.graph.found
	found.skip(brokenChain, Held, "")
	if r.unaddressed > 0 && (chain.Break == nil || r.unaddressed < chain.Break.Line) {
		chain.Break = &journal.Break{Line: r.unaddressed, Seq: uint64(r.unaddressed), Reason: "the record's sha is not derived from its content"}
	}
	if chain.Break != nil {
		f := chain.Break.Finding(found.summary.Path)
		f.Data = ChainData{found.complete(brokenChain, Data{}), chain.Break.Seq}
		found.add(brokenChain, f)
	}
	if chain.TornLine > 0 || len(r.batch) > 0 {
		r.noteTorn(cmp.Or(chain.TornLine, chain.Lines))
	}
}

// noteTorn is no finding, or a log could not be verified while others append to it.
func (r *logReader) noteTorn(line int) {
	r.graph.found.note(fmt.Sprintf("an unfinished append from line %d on was left out: a writer is at work, or was stopped", line))
}
