package journal

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/kernel"
)

// A Break is the first place where a log cannot be trusted. It is an ErrBroken.
type Break struct { //nolint:errname // it is first of all a part of a Result
	Line   int    // 0 if the log was not read from its start
	Seq    uint64 // the record that belongs there
	Reason string // holds none of the log's text
}

func (b *Break) Error() string {
	if b.Line == 0 {
		return fmt.Sprintf("%v: %s", ErrBroken, b.Reason)
	}
	return fmt.Sprintf("%v at line %d: %s", ErrBroken, b.Line, b.Reason)
}

func (b *Break) Unwrap() error { return ErrBroken }

// A Result is what a Verifier found.
type Result struct {
	Tip      Position // the end of the last whole batch before any break in the links
	Lines    int      // the number of the last line that was not blank
	Erased   int      // texts whose erasure is on record
	Break    *Break
	TornLine int   // where an unfinished append starts, or 0
	Newer    error // an ErrNewer if a record has a later format; nothing from there on was checked
	// Contradicted has a Break for each expected position that the log does not hold.
	Contradicted []Break
}

// Err gives the reason not to build on the log, or nil. A torn tail is none.
func (r Result) Err() error {
	switch {
	case r.Newer != nil:
		return r.Newer
	case r.Break != nil:
		return r.Break
	}
	return nil
}

// A Verifier checks a log that it is fed line by line, without allocating.
// The zero value is ready for the first line.
type Verifier struct {
	tip, settled kernel.Tip // after the last record, and after the last whole batch
	current      layout
	midway       bool // it started after the first record
	batchLine    int  // where the open batch starts
	textless     map[[hexLength]byte]Break
	erasures     []erasure // in the open batch
	expected     []expectation
	result       Result
}

type erasure struct {
	target [hexLength]byte
	line   int
	seq    uint64
}

type expectation struct {
	Position
	line int // where that record was found, with another hash
}

// Expect makes the Verifier demand that the log holds a position, as from a checkpoint.
func (v *Verifier) Expect(position Position) {
	v.expected = append(v.expected, expectation{Position: position})
}

// Line takes the next line, with or without its ending, and its number. Blank lines may be
// left out. It reports whether the line belongs to a batch that is still open: such lines
// do not count until a later call returns false. After a break it always returns false.
func (v *Verifier) Line(number int, line []byte) (open bool) {
	if line = trim(line); len(line) > 0 {
		v.result.Lines = number
		if !v.stopped() {
			v.check(number, line)
		}
	}
	return v.tip.More > 0 && !v.stopped()
}

// LastLine is Line for a final line that has no line ending, which may be torn.
// If it returns true, the line and its batch are not part of the log.
func (v *Verifier) LastLine(number int, line []byte) (open bool) {
	written := trimZeros(line)
	if !v.stopped() && v.isTorn(trim(written)) {
		v.result.Lines, v.result.TornLine = number, number
		return true
	}
	open = v.Line(number, written)
	if len(written) < len(line) && !v.stopped() {
		v.result.TornLine = number
		return open || len(trim(written)) == 0
	}
	return open
}

func (v *Verifier) stopped() bool { return v.result.Break != nil || v.result.Newer != nil }

func (v *Verifier) resume(after kernel.Tip) { v.tip, v.settled, v.midway = after, after, after.Seq > 0 }

func (v *Verifier) check(number int, line []byte) {
	if v.tip.Seq == 0 {
		v.tip.Epoch = FirstEpoch
	}
	l := &v.current
	if !l.cut(line) {
		v.unreadable(number, line)
		return
	}
	l.Computed = sha256.Sum256(l.covered)
	if verdict := kernel.CheckLink(v.tip, l.Link); verdict != kernel.LinkHolds {
		v.fail(number, describeLink(verdict, v.tip, l.Link))
		return
	}
	if problem := l.textProblem(); problem != "" {
		v.fail(number, fmt.Sprintf("record %d %s", l.Seq, problem))
		return
	}
	if v.tip.More == 0 {
		v.batchLine = number
	}
	v.tip = kernel.Advance(l.Link)
	for i := range v.expected {
		if e := &v.expected[i]; e.Seq == l.Seq && e.Hash != positionOf(v.tip).Hash {
			e.line = number
		}
	}
	v.accountForText(number)
	if l.More == 0 && !v.stopped() {
		v.settled = v.tip
	}
}

// accountForText pairs each record that lacks its text with the later record of its erasure.
func (v *Verifier) accountForText(number int) {
	l := &v.current
	if l.erased() {
		if v.textless == nil {
			v.textless = map[[hexLength]byte]Break{}
		}
		v.textless[[hexLength]byte(l.sha)] = Break{Line: number, Seq: l.Seq}
	}
	if target := l.target(); target != nil {
		v.erasures = append(v.erasures, erasure{[hexLength]byte(target), number, l.Seq})
	}
	if l.More > 0 {
		return
	}
	for _, e := range v.erasures {
		if _, ok := v.textless[e.target]; !ok && !v.midway {
			reason := fmt.Sprintf("record %d says that a text was erased, but no earlier record lacks that text", e.seq)
			v.result.Break = &Break{Line: e.line, Seq: e.seq, Reason: reason}
			return
		}
		delete(v.textless, e.target)
		v.result.Erased++
	}
	v.erasures = v.erasures[:0]
}

func (v *Verifier) fail(number int, reason string) {
	v.result.Break = &Break{Line: number, Seq: v.tip.Seq + 1, Reason: reason}
}

// unreadable tells a later format from damage, even damage to the version itself.
func (v *Verifier) unreadable(number int, line []byte) {
	c := cursor{rest: line}
	c.skip(versionKey)
	version := c.number()
	if c.failed || version <= Version || !hasPrefix(c.rest, ",") {
		v.fail(number, fmt.Sprintf("record %d belongs here, but the line is not laid out as a journal record", v.tip.Seq+1))
		return
	}
	var l layout
	if l.cut(append([]byte(versionKey+"1"), c.rest...)) && sha256.Sum256(l.covered) == l.Hash {
		v.fail(number, fmt.Sprintf("record %d was changed: it was written with version %d", l.Seq, Version))
		return
	}
	v.result.Newer = fmt.Errorf("%w: it has format %d, and this assay reads format %d; upgrade assay", ErrNewer, version, Version)
}

func describeLink(verdict kernel.LinkVerdict, tip kernel.Tip, link kernel.Link) string {
	want := tip.Seq + 1
	switch verdict {
	case kernel.LinkAltered:
		return fmt.Sprintf("record %d was changed: its bytes do not match its hash", want)
	case kernel.LinkOutOfOrder:
		if link.Seq < want {
			return fmt.Sprintf("record %d is repeated or out of order: record %d belongs here", link.Seq, want)
		}
		return fmt.Sprintf("record %d is missing or out of order: record %d stands in its place", want, link.Seq)
	case kernel.LinkForked:
		return fmt.Sprintf("record %d does not follow from the record before it: one of the two was replaced", want)
	case kernel.LinkWrongEpoch:
		return fmt.Sprintf("record %d has epoch %d, which may not follow epoch %d here", want, link.Epoch, tip.Epoch)
	default:
		return fmt.Sprintf("record %d interrupts a batch that lacks %d of its records", want, tip.More)
	}
}

// isTorn reports whether line can be the start, but not the whole, of the next record.
func (v *Verifier) isTorn(line []byte) bool {
	start := fmt.Appendf(nil, `%s%d,"epoch":`, lineStart, v.tip.Seq+1)
	if len(line) == 0 || !bytes.HasPrefix(line, start) && !bytes.HasPrefix(start, line) {
		return false
	}
	_, err := jsontext.NewDecoder(bytes.NewReader(line)).ReadValue()
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		return false
	}
	var l layout
	if _, ok := l.cutHeader(line); ok && l.Prev != v.tip.Hash {
		return false
	}
	if at := indexHash(line); at >= 0 && len(line) >= at+len(hashKey)+hexLength {
		return hashesTo(line[:at], line[at+len(hashKey):])
	}
	return true
}

// Finish gives the result after the last line.
func (v *Verifier) Finish() Result {
	r := v.result
	r.Tip = positionOf(v.settled)
	for _, e := range v.expected {
		switch {
		case e.line > 0:
			reason := fmt.Sprintf("record %d is not the one that the checkpoint signed: the log was rewritten here or earlier", e.Seq)
			r.Contradicted = append(r.Contradicted, Break{Line: e.line, Seq: e.Seq, Reason: reason})
		case e.Seq > r.Tip.Seq && !v.stopped():
			reason := fmt.Sprintf("the checkpoint signed %d records, but the log has %d: its end was cut off", e.Seq, r.Tip.Seq)
			r.Contradicted = append(r.Contradicted, Break{Line: max(r.Lines+1, 1), Seq: e.Seq, Reason: reason})
		}
	}
	// Past a break, the record of an erasure may be what was lost, so missing texts prove nothing.
	if v.stopped() {
		return r
	}
	if v.tip.More > 0 {
		r.TornLine = v.batchLine
	}
	for _, missing := range v.textless {
		if r.Break == nil || missing.Seq < r.Break.Seq {
			missing.Reason = fmt.Sprintf("the text of record %d is gone, and no record says that it was erased", missing.Seq)
			r.Break = &missing
		}
	}
	return r
}

// Verify feeds the Verifier a whole log. The error is for a log that could not be read.
func (v *Verifier) Verify(log io.Reader) (Result, error) {
	err := eachLine(log, func(number int, line []byte, ended bool) error {
		v.feed(number, line, ended)
		return nil
	})
	return v.Finish(), err
}

func (v *Verifier) feed(number int, line []byte, ended bool) (open bool) {
	if ended {
		return v.Line(number, line)
	}
	return v.LastLine(number, line)
}
