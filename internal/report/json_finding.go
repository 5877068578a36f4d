package report

import (
	"bytes"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/memory"
)

const memberIndent = "      "

// A findingEncoder writes findings as indented JSON in buffers that it reuses.
// Reflecting on each one would take longer than verifying the log that gave it.
type findingEncoder struct {
	text   []byte
	indent string
	nested bytes.Buffer
	values *jsontext.Encoder // writes to nested
}

// encode returns a finding's JSON, which is valid until the next call.
// Scripts are written against these members: add more, but never rename or remove one.
func (e *findingEncoder) encode(f audit.Finding) ([]byte, error) {
	e.text, e.indent = append(e.text[:0], "\n    {"...), memberIndent
	e.string("rule", f.Rule)
	e.string("severity", f.Severity.String())
	e.string("path", f.Path)
	e.number("line", f.Line)
	if f.Column != 0 {
		e.number("column", f.Column)
	}
	if f.EndColumn != 0 {
		e.number("end_column", f.EndColumn)
	}
	e.string("message", f.Message)
	if f.Claim != "" {
		e.string("claim", f.Claim)
	}
	if f.Evidence != nil {
		if err := e.value("evidence", f.Evidence); err != nil {
			return nil, err
		}
	}
	if f.Advice != "" {
		e.string("advice", f.Advice)
	}
	e.string("identity", f.Identity())
	err := e.data(f.Data)
	e.text = append(e.text, "\n    }"...)
	return e.text, err
}

// data spells out the two types that come in bulk. A test holds them to their JSON tags.
func (e *findingEncoder) data(value any) error {
	edge, isEdge := value.(memory.EdgeData)
	data, isNode := value.(memory.Data)
	switch {
	case value == nil:
		return e.value("data", struct{}{})
	case isEdge:
		data = edge.Data
	case !isNode:
		return e.value("data", value)
	}
	e.name("data")
	e.text, e.indent = append(e.text, '{'), memberIndent+"  "
	e.number("invariant", data.Invariant)
	e.string("level", data.Level)
	e.string("sha", data.SHA)
	e.string("run", data.Run)
	e.string("source", string(data.Source))
	if isEdge {
		e.string("parent", edge.Parent)
	}
	e.text = append(e.text, "\n"+memberIndent+"}"...)
	return nil
}

func (e *findingEncoder) name(name string) {
	if e.text[len(e.text)-1] != '{' {
		e.text = append(e.text, ',')
	}
	e.text = append(append(append(e.text, '\n'), e.indent...), '"')
	e.text = append(append(e.text, name...), `": `...)
}

func (e *findingEncoder) string(name, value string) {
	e.name(name)
	e.text, _ = jsontext.AppendQuote(e.text, value) // the error only says that invalid UTF-8 was replaced
}

func (e *findingEncoder) number(name string, value int) {
	e.name(name)
	e.text = strconv.AppendInt(e.text, int64(value), 10)
}

func (e *findingEncoder) value(name string, value any) error {
	if e.values == nil {
		e.values = jsontext.NewEncoder(&e.nested, jsontext.WithIndentPrefix(memberIndent), jsontext.WithIndent("  "),
			jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), json.Deterministic(true),
			jsonv1.OmitEmptyWithLegacySemantics(true), json.FormatNilSliceAsNull(true))
	}
	e.nested.Reset()
	err := json.MarshalEncode(e.values, value)
	e.name(name)
	e.text = append(e.text, bytes.TrimSpace(e.nested.Bytes())...)
	return err
}
