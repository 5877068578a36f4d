package report

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// Scripts are written against these types: add fields, but never rename or remove one.
type jsonReport struct {
	Version    int             `json:"version"`
	Findings   [0]struct{}     `json:"findings"` // writeJSONReport fills it
	Summary    any             `json:"summary"`
	Documents  int             `json:"documents"`
	NotChecked jsonNotChecked  `json:"not_checked"`
	Suppressed int             `json:"suppressed"`
	Baselined  int             `json:"baselined"`
	Changed    string          `json:"changed_since,omitempty"`
	Fixed      []jsonFixed     `json:"fixed,omitzero"`
	Citations  []cite.Citation `json:"citations,omitzero"`
	Claims     []claim.Judged  `json:"claims,omitzero"`

	Runs []*audit.ScoredRun `json:"runs,omitempty"`
}

type jsonNotChecked struct {
	Files     []finding.Skip `json:"files"`
	Citations []jsonReason   `json:"citations"`

	Calls  []detrule.Unresolved `json:"calls,omitempty"`
	Claims []jsonReason         `json:"claims,omitempty"`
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
		Summary:    jsonSummary(r),
		Documents:  r.Documents,
		NotChecked: jsonNotChecked{Files: orEmpty(r.NotChecked), Citations: []jsonReason{}, Calls: r.Unresolved},
		Suppressed: r.Suppressed,
		Baselined:  r.Baselined,
		Changed:    r.Changed,
		Runs:       r.Runs,
	}
	for _, count := range r.Unchecked {
		out.NotChecked.Citations = append(out.NotChecked.Citations, jsonReason{count.Label, count.N})
	}
	for _, count := range r.UncheckedClaims {
		out.NotChecked.Claims = append(out.NotChecked.Claims, jsonReason{count.Label, count.N})
	}
	if opts.All && r.Summary.Claim != nil {
		out.Claims = orEmpty(r.Claims)
	}
	if r.Fixed != nil {
		out.Fixed = []jsonFixed{}
	}
	for _, count := range r.Fixed {
		out.Fixed = append(out.Fixed, jsonFixed{count.Label, count.N})
	}
	if opts.All && (r.Summary.Cite != nil || r.Summary.Run == nil && r.Summary.Det == nil && r.Summary.Proof == nil) {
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

func writeJSONReport(out *bufio.Writer, r *audit.Report, opts Options) error {
	var encoder findingEncoder
	return streamJSON(out, newJSONReport(r, opts), "\n  ", "findings", r.Findings, encoder.encode)
}

// streamJSON writes frame, and fills its empty list called name with one finding at a time.
// margin is the line end and the indentation before that name.
func streamJSON(out *bufio.Writer, frame any, margin, name string, findings []audit.Finding, encode func(audit.Finding) ([]byte, error)) error {
	whole, err := encodeJSON(frame, "")
	if err != nil {
		return err
	}
	opening := margin + `"` + name + `": [`
	split := bytes.Index(whole, []byte(opening)) + len(opening)
	if err := writeSafeJSON(out, whole[:split]); err != nil {
		return err
	}
	for i, f := range findings {
		text, err := encode(f)
		if err != nil {
			return err
		}
		if i < len(findings)-1 {
			text = append(text, ',')
		} else {
			text = append(text, margin...)
		}
		if err := writeSafeJSON(out, text); err != nil {
			return err
		}
	}
	return writeSafeJSON(out, whole[split:])
}

func encodeJSON(value any, prefix string) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	err := encoder.Encode(value)
	return encoded.Bytes(), err
}

// writeSafeJSON escapes the unsafe characters that JSON allows raw, so that
// the text is safe to print and still decodes to the original.
func writeSafeJSON(out *bufio.Writer, text []byte) error {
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
		r, size := utf8.DecodeRune(text[at:])
		if isUnsafe(r) {
			fmt.Fprintf(out, `%s\u%04x`, text[written:at], r)
			written = at + size
		}
		at += size - 1
	}
	_, err := out.Write(text[written:])
	return err
}
