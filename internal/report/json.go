package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// Scripts are written against every member here, and those that results add: add more, but never rename or remove one.

// A Document is the JSON report, while results add to it.
type Document struct {
	Options
	extra, notChecked members
}

// Add adds a member at the top level.
func (d *Document) Add(name string, value any) { d.extra.set(name, value) }

// AddNotChecked adds a member to "not_checked".
func (d *Document) AddNotChecked(name string, value any) { d.notChecked.set(name, value) }

// A JSONReason is a count of things that were not checked.
type JSONReason struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
}

// JSONReasons gives counts as JSON has them.
func JSONReasons(counts check.Counts) []JSONReason {
	reasons := []JSONReason{}
	for _, c := range counts {
		reasons = append(reasons, JSONReason{c.Label, c.N})
	}
	return reasons
}

// OrEmpty makes a nil list one that JSON writes as [], not as null.
func OrEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

type jsonFinding struct {
	Rule      string           `json:"rule"`
	Severity  string           `json:"severity"`
	Path      string           `json:"path"`
	Line      int              `json:"line"`
	Column    int              `json:"column,omitzero"`
	EndColumn int              `json:"end_column,omitzero"`
	Message   string           `json:"message"`
	Claim     string           `json:"claim,omitzero"`
	Evidence  *finding.Excerpt `json:"evidence,omitzero"`
	Advice    string           `json:"advice,omitzero"`
	Identity  string           `json:"identity"`
	Data      any              `json:"data"`
}

func writeJSONReport(out *bufio.Writer, r *check.Report, opts Options) error {
	none := []struct{}{}
	d := Document{Options: opts, notChecked: members{{"files", OrEmpty(r.NotChecked)}, {"citations", none}}}
	for _, s := range allSections(r.Results) {
		if s.JSON != nil {
			s.JSON(&d)
		}
	}
	var one jsonFinding
	all := members{
		{"version", 1},
		{"findings", stream{r.Findings, func(f check.Finding) any {
			one = jsonFinding{f.Rule, f.Severity.String(), f.Path, f.Line, f.Column, f.EndColumn, f.Message, f.Claim, f.Evidence, f.Advice, f.Identity(), f.Data}
			if one.Data == nil {
				one.Data = struct{}{}
			}
			return &one
		}}},
		{"summary", summaries(r)}, {"documents", r.Documents}, {"not_checked", d.notChecked}, {"suppressed", r.Suppressed}, {"baselined", r.Baselined},
	}
	if r.Changed != "" {
		all.set("changed_since", r.Changed)
	}
	for _, name := range opts.Promised {
		if d.extra.index(name) < 0 {
			all.set(name, none)
		}
	}
	return writeJSON(out, append(all, d.extra...))
}

func summaries(r *check.Report) (all members) {
	for _, result := range r.Results {
		all.set(result.Name, result.Summary())
	}
	return all
}

// members is an object whose members keep their order.
type members []member

type member struct {
	name  string
	value any
}

func (m *members) index(name string) int {
	return slices.IndexFunc(*m, func(one member) bool { return one.name == name })
}

func (m *members) set(name string, value any) {
	if at := m.index(name); at >= 0 {
		(*m)[at].value = value
	} else {
		*m = append(*m, member{name, value})
	}
}

func (m *members) MarshalJSONTo(out *jsontext.Encoder) error {
	err := out.WriteToken(jsontext.BeginObject)
	for _, one := range *m {
		err = cmp.Or(err, out.WriteToken(jsontext.String(one.name)), json.MarshalEncode(out, one.value))
	}
	return cmp.Or(err, out.WriteToken(jsontext.EndObject))
}

// A stream is a list with a value for each finding, of which only one is ever held.
type stream struct {
	findings []check.Finding
	value    func(check.Finding) any
}

func (s *stream) MarshalJSONTo(out *jsontext.Encoder) error {
	err := out.WriteToken(jsontext.BeginArray)
	for i := 0; i < len(s.findings) && err == nil; i++ {
		err = json.MarshalEncode(out, s.value(s.findings[i]))
	}
	return cmp.Or(err, out.WriteToken(jsontext.EndArray))
}

func writeJSON(out *bufio.Writer, value any) error {
	return json.MarshalEncode(jsontext.NewEncoder(safeJSON{out}, jsonopt.Report, jsontext.WithIndent("  ")), value)
}

// safeJSON escapes the unsafe characters that JSON allows raw, so that the text is safe
// to print and still decodes to the original. An encoder writes only whole tokens to it.
type safeJSON struct{ out *bufio.Writer }

func (s safeJSON) Write(text []byte) (int, error) {
	size := len(text)
	if bytes.Contains(text, []byte("##[")) {
		text = bytes.ReplaceAll(text, []byte("##["), []byte(`##\u005b`))
	}
	written := 0
	for at := 0; at < len(text); at++ {
		// Eight bytes at a time, while none is 0x7f or more.
		for ; at+8 < len(text); at += 8 {
			if word := binary.LittleEndian.Uint64(text[at:]); (word|(word+0x0101010101010101))&0x8080808080808080 != 0 {
				break
			}
		}
		if text[at] < 0x7f {
			continue
		}
		r, width := utf8.DecodeRune(text[at:])
		if isUnsafe(r) {
			fmt.Fprintf(s.out, `%s\u%04x`, text[written:at], r)
			written = at + width
		}
		at += width - 1
	}
	_, err := s.out.Write(text[written:])
	return size, err
}
