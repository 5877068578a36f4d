package transcript

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// MaxLine is the longest line that is read, in bytes. A longer one is an unreadable record.
const MaxLine = 256 << 20

// A Reader reads records in the order of the file.
type Reader struct {
	lines   *text.Lines
	decoder jsontext.Decoder
	source  bytes.Buffer
	tools   map[string]string // by call ID
	seen    map[partKey]bool  // in a dialect that writes a record again

	at     Position // of rest
	rest   []byte   // what is left of the current line
	ended  bool     // the current line has its line end
	buffer []byte   // holds a record of several lines
	queue  []Record // the steps of a session that is one object
	object []byte   // the last record as written, if it is a JSON object
}

// NewReader reads a transcript from its start. It may be UTF-8, or UTF-16 with a byte order mark.
// Its records may stand one on a line, be pretty-printed, or be the elements of an array.
func NewReader(r io.Reader) *Reader {
	return &Reader{lines: text.NewLines(r, MaxLine), tools: map[string]string{}}
}

// Resume reads on from the EndLine and End of a record that was read before; the zero
// Position is the start. A result whose call came earlier has no Tool.
func Resume(file io.ReadSeeker, after Position) (*Reader, error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	var head [2]byte
	_, _ = io.ReadFull(file, head[:]) // an error comes back at the next read
	// Offsets count UTF-8, so UTF-16 has to be decoded from its start.
	seek, discard := max(after.Offset-1, 0), int64(0)
	if text.Recoded(head[:]) {
		seek, discard = 0, seek
	}
	if _, err := file.Seek(seek, io.SeekStart); err != nil {
		return nil, err
	}
	r := NewReader(file)
	if after.Offset == 0 {
		return r, nil
	}
	if !r.lines.Skip(discard) || len(r.lines.Peek(1)) == 0 {
		return nil, r.end()
	}
	// An unreadable record takes its line end with it. After any other, the line goes on.
	if r.at = after; r.lines.Peek(1)[0] != '\n' {
		r.at.Line--
	}
	r.lines.Skip(1)
	return r, nil
}

// Next returns the next record, or io.EOF. Any other error is the underlying reader's.
func (r *Reader) Next() (record Record, err error) {
	if len(r.queue) > 0 {
		record, r.queue[0], r.queue = r.queue[0], Record{}, r.queue[1:]
	} else if record, err = r.nextObject(); err != nil {
		return Record{}, err
	}
	if record.Agent.Rewrites() {
		r.dropRepeats(&record)
	}
	r.joinCalls(record.Parts)
	return record, nil
}

func (r *Reader) nextObject() (Record, error) {
	r.object = nil
	for r.skipSpace(); len(r.rest) == 0; r.skipSpace() {
		line, skipped, err := r.nextLine()
		if err != nil {
			return Record{}, err
		}
		if r.rest = line; skipped > 0 {
			record := Record{Position: r.at, End: r.at.Offset + skipped, EndLine: r.at.Line}
			record.Problem = fmt.Sprintf("the line is longer than %d MiB", MaxLine>>20)
			r.at.Offset = record.End
			return record, nil
		}
	}
	record := Record{Position: r.at}
	size := r.decode(&record)
	if record.Problem != "" && r.rest[0] == '{' && r.object == nil {
		gathered, err := r.gather()
		if err != nil {
			return Record{}, err
		}
		if gathered {
			record = Record{Position: record.Position}
			size = r.decode(&record)
		}
	}
	r.advance(size)
	record.End, record.EndLine = r.at.Offset, r.at.Line
	if n := len(r.queue); n > 0 { // reading can resume only after the whole object
		r.queue[n-1].End, r.queue[n-1].EndLine = record.End, record.EndLine
		record.End, record.EndLine = r.queue[0].Offset, r.queue[0].Line
	}
	return record, nil
}

// nextLine gives a line with its end, or the size of one that is too long.
func (r *Reader) nextLine() (whole []byte, skipped int64, err error) {
	line, ok := r.lines.Next()
	if !ok {
		return nil, 0, r.end()
	}
	r.at.Line++
	if r.ended = line.Ended; line.TooLong {
		skipped = r.lines.Offset() - line.Offset
	}
	return line.Whole(), skipped, nil
}

// end says why there is no more to read.
func (r *Reader) end() error { return cmp.Or(r.lines.Err(), io.EOF) }

// skipSpace also skips byte order marks, which joined files have in their middle,
// and the punctuation of an array of records.
func (r *Reader) skipSpace() {
	for before := -1; before != len(r.rest); {
		before = len(r.rest)
		r.advance(before - len(bytes.TrimPrefix(bytes.TrimLeft(r.rest, " \t\r\n[,]"), []byte(text.Mark))))
	}
}

func (r *Reader) advance(n int) {
	r.rest = r.rest[n:]
	r.at.Offset += int64(n)
}

// decode reads the value at the start of r.rest and returns its size.
func (r *Reader) decode(record *Record) int {
	if r.rest[0] != '{' {
		record.Problem = "it is not a JSON object"
		return len(r.rest)
	}
	var e envelope
	err := json.UnmarshalDecode(r.restart(), &e)
	if _, mistyped := errors.AsType[*json.SemanticError](err); mistyped {
		return r.decodeMistyped(record, err)
	}
	record.Type, record.ID, record.Parent = e.Type, e.UUID, e.ParentUUID.value
	if err != nil {
		record.Problem = "it is not valid JSON"
		if errors.Is(err, io.ErrUnexpectedEOF) {
			record.Problem, record.Unfinished = "it is cut short", !r.ended
		}
		return len(r.rest)
	}
	r.object = r.rest[:r.decoder.InputOffset()]
	record.Time, _ = e.Timestamp.(string)
	if err := r.read(record, &e); err != nil {
		record.Problem, record.Parts = describeMistype(err), nil
	}
	return len(r.object)
}

// decodeMistyped keeps a record's place in the tree, so that its children are not blamed.
// A record of an unknown type may use a known name as it likes.
func (r *Reader) decodeMistyped(record *Record, cause error) int {
	var links struct {
		Type   any `json:"type"`
		UUID   any `json:"uuid"`
		Parent any `json:"parentUuid"`
	}
	if json.UnmarshalDecode(r.restart(), &links) != nil {
		record.Problem = "it is not valid JSON"
		return len(r.rest)
	}
	r.object = r.rest[:r.decoder.InputOffset()]
	record.Type, _ = links.Type.(string)
	record.ID, _ = links.UUID.(string)
	record.Parent, _ = links.Parent.(string)
	if record.Type == "" || isClaudeNode(record.Type) {
		record.Problem = describeMistype(cause)
	}
	return len(r.object)
}

// restart points the decoder at r.rest. It reads a bytes.Buffer in place.
func (r *Reader) restart() *jsontext.Decoder {
	r.source = *bytes.NewBuffer(bytes.TrimRight(r.rest, "\r\n"))
	r.decoder.Reset(&r.source, jsonopt.Tolerant)
	return &r.decoder
}

func describeMistype(err error) string {
	if e, ok := errors.AsType[*json.SemanticError](err); ok && e.JSONPointer != "" {
		return fmt.Sprintf("its member %s has the wrong type", e.JSONPointer[1:])
	}
	return "a member has the wrong type"
}

// A partKey tells a part from all others of its session. A record keeps its time when it is written again.
type partKey struct {
	kind           Kind
	call, at, text string
}

// dropRepeats leaves what is new in a record.
func (r *Reader) dropRepeats(record *Record) {
	if r.seen == nil {
		r.seen = map[partKey]bool{}
	}
	record.Parts = slices.DeleteFunc(record.Parts, func(p Part) bool {
		key := partKey{kind: p.Kind, call: p.CallID, at: record.Time}
		if p.CallID == "" {
			key.text = p.Text
		}
		seen := r.seen[key]
		r.seen[key] = true
		return seen
	})
}

// joinCalls gives each result the name of its tool, which says whose words it holds.
func (r *Reader) joinCalls(parts []Part) {
	for i := range parts {
		switch part := &parts[i]; part.Kind {
		case ToolCall:
			r.tools[part.CallID] = part.Tool
		case ToolResult:
			part.attribute(r.tools[part.CallID])
		default:
		}
	}
}
