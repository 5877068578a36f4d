package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check/cite"
	"github.com/assay-dev/assay/internal/finding"
)

// Scripts are written against these types: add fields, but never rename or remove one.
type jsonReport struct {
	Version    int             `json:"version"`
	Findings   []jsonFinding   `json:"findings"`
	Summary    audit.Summary   `json:"summary"`
	Documents  int             `json:"documents"`
	NotChecked jsonNotChecked  `json:"not_checked"`
	Suppressed int             `json:"suppressed"`
	Baselined  int             `json:"baselined"`
	Changed    string          `json:"changed_since,omitempty"`
	Fixed      []jsonFixed     `json:"fixed,omitzero"`
	Citations  []cite.Citation `json:"citations,omitzero"`
}

type jsonFinding struct {
	Rule      string           `json:"rule"`
	Severity  finding.Severity `json:"severity"`
	Path      string           `json:"path"`
	Line      int              `json:"line"`
	Column    int              `json:"column,omitempty"`
	EndColumn int              `json:"end_column,omitempty"`
	Message   string           `json:"message"`
	Claim     string           `json:"claim,omitempty"`
	Evidence  *finding.Excerpt `json:"evidence,omitempty"`
	Advice    string           `json:"advice,omitempty"`
	Identity  string           `json:"identity"`
	Data      any              `json:"data"`
}

type jsonNotChecked struct {
	Files     []finding.Skip `json:"files"`
	Citations []jsonReason   `json:"citations"`
}

type jsonReason struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
}

type jsonFixed struct {
	Path  string `json:"path"`
	Edits int    `json:"edits"`
}

func newJSONReport(r *audit.Report, opts Options) jsonReport {
	out := jsonReport{
		Version:    1,
		Findings:   make([]jsonFinding, len(r.Findings)),
		Summary:    r.Summary,
		Documents:  r.Documents,
		NotChecked: jsonNotChecked{Files: orEmpty(r.NotChecked), Citations: []jsonReason{}},
		Suppressed: r.Suppressed,
		Baselined:  r.Baselined,
		Changed:    r.Changed,
	}
	for i, f := range r.Findings {
		if f.Data == nil {
			f.Data = struct{}{}
		}
		out.Findings[i] = jsonFinding{
			Rule: f.Rule, Severity: f.Severity, Path: f.Path, Line: f.Line, Column: f.Column, EndColumn: f.EndColumn,
			Message: f.Message, Claim: f.Claim, Evidence: f.Evidence, Advice: f.Advice, Identity: f.Identity, Data: f.Data,
		}
	}
	for _, count := range r.Unchecked {
		out.NotChecked.Citations = append(out.NotChecked.Citations, jsonReason{count.Label, count.N})
	}
	if r.Fixed != nil {
		out.Fixed = []jsonFixed{}
	}
	for _, count := range r.Fixed {
		out.Fixed = append(out.Fixed, jsonFixed{count.Label, count.N})
	}
	if opts.All {
		out.Citations = orEmpty(r.Citations)
	}
	return out
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// writeJSON also escapes the unsafe characters that JSON allows raw, so that
// the text is safe to print and still decodes to the original.
func writeJSON(out *bufio.Writer, value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	text := bytes.ReplaceAll(encoded.Bytes(), []byte("##["), []byte(`##\u005b`))
	for {
		at := bytes.IndexFunc(text, func(r rune) bool { return r >= 0x7f && isUnsafe(r) })
		if at < 0 {
			_, err := out.Write(text)
			return err
		}
		r, size := utf8.DecodeRune(text[at:])
		fmt.Fprintf(out, `%s\u%04x`, text[:at], r)
		text = text[at+size:]
	}
}
