// Package pairs checks rows of claim and evidence, as a retrieval pipeline emits them.
package pairs

import (
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
	"github.com/assay-dev/assay/internal/token"
)

// Why a row is unchecked. The phrases are fixed, so that reports can group by them.
const (
	reasonBadRow  = "the row cannot be read"
	reasonNoToken = "no key token or content word to look for"
)

// Result holds one citation for each row and one finding for each that fails, in file order.
type Result struct {
	Findings  []finding.Finding
	Citations []cite.Citation
}

// Check checks every row of a file of JSON Lines, or of one JSON array.
func Check(file *tree.File) Result {
	rows := split(file)
	result := Result{Citations: make([]cite.Citation, len(rows))}
	findings := make([]*finding.Finding, len(rows))
	parallel.Each(len(rows), func(i int) {
		result.Citations[i], findings[i] = checkRow(file.Path, rows[i])
	})
	for _, f := range findings {
		if f != nil {
			result.Findings = append(result.Findings, *f)
		}
	}
	return result
}

func checkRow(path string, raw rawRow) (cite.Citation, *finding.Finding) {
	r, err := row{}, raw.err
	if err == nil {
		r, err = readRow(raw.json)
	}
	r.path, r.line = path, raw.line
	citation := cite.Citation{Path: r.path, Line: r.line, Text: r.label(), Verdict: cite.Found}
	if err != nil {
		citation.Verdict, citation.Reason = cite.Unchecked, reasonBadRow
		return citation, r.unreadable(err)
	}
	evidence := match.NewText(r.evidence)
	sightings := evidence.FindAll(token.ReadClaim(r.claim))
	switch ruling, _ := policy.Decide(sightings); ruling.Verdict {
	case match.Holds:
		if citation.Basis = cite.BasisTokens; sightings[0].Kind == match.Wording {
			citation.Basis = cite.BasisWords
		}
	case match.Absent:
		f := r.unsupported(evidence, sightings, ruling.Severity)
		citation.Verdict, citation.Reason = cite.TokenAbsent, f.Message
		return citation, f
	default:
		citation.Verdict, citation.Reason = cite.Unchecked, reasonNoToken
	}
	return citation, nil
}
