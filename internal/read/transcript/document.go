package transcript

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"
)

// Some agents keep a whole session in one JSON object. That object is read as a header, and each element of its
// list of steps as a record on the line where it starts, so that a finding can point into the file.

// elements are the places of a list's elements in the object that is being decoded. Any other value has none.
type elements struct {
	spans   []span
	present bool
}

type span struct{ start, end int }

// UnmarshalJSONFrom notes where each element lies, and copies nothing.
func (l *elements) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	if l.spans, l.present = nil, in.PeekKind() == '['; !l.present {
		return in.SkipValue()
	}
	for _, err := in.ReadToken(); ; {
		if err != nil {
			return err
		}
		if in.PeekKind() == ']' {
			_, err = in.ReadToken()
			return err
		}
		var value jsontext.Value
		value, err = in.ReadValue()
		end := int(in.InputOffset())
		l.spans = append(l.spans, span{end - len(value), end})
	}
}

// A stepReader reads the elements of one session in order, and may remember earlier ones.
type stepReader func(*Record, jsontext.Value) error

// unfold queues the steps of a session whose header has just been read from object.
func (r *Reader) unfold(header *Record, object []byte, steps elements, read stepReader) {
	line, counted := header.Line, 0
	lineAt := func(offset int) int {
		line += bytes.Count(object[counted:offset], []byte{'\n'})
		counted = offset
		return line
	}
	for _, at := range steps.spans {
		step := Record{Position: Position{lineAt(at.start), header.Offset + int64(at.start)}, Agent: header.Agent}
		step.End, step.EndLine = header.Offset+int64(at.end), lineAt(at.end)
		if err := read(&step, object[at.start:at.end]); err != nil {
			step.Problem, step.Parts = describeMistype(err), nil
		}
		r.queue = append(r.queue, step)
	}
}
