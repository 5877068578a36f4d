// Package pairs checks rows of claim and evidence, as a retrieval pipeline emits them.
package pairs

import (
	"context"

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

// A checked is a row with what became of it.
type checked struct {
	row
	citation cite.Citation
	finding  *finding.Finding
	open     *Weighing // kept only for a judge, since it holds the index of the evidence
}

// checkRows checks every row of a file of JSON Lines, or of one JSON array. The judge may be nil.
func checkRows(ctx context.Context, file *tree.File, judge Judge) (result Result) {
	raw := split(file)
	rows := make([]checked, len(raw))
	parallel.Each(len(rows), func(i int) { rows[i] = checkRow(file.Path, raw[i], judge != nil) })
	if judge != nil {
		consult(ctx, judge, rows)
	}
	result.Citations = make([]cite.Citation, len(rows))
	for i, c := range rows {
		if result.Citations[i] = c.citation; c.finding != nil {
			result.Findings = append(result.Findings, *c.finding)
		}
	}
	return result
}

func checkRow(path string, raw rawRow, forJudge bool) checked {
	r, err := row{}, raw.err
	if err == nil {
		r, err = readRow(raw.json)
	}
	r.path, r.line = path, raw.line
	c := checked{row: r, citation: cite.Citation{Path: r.path, Line: r.line, Text: r.label(), Verdict: cite.Unchecked}}
	if c.evidence = ""; err != nil {
		c.citation.Reason, c.finding = reasonBadRow, r.unreadable(err)
		return c
	}
	w := Weigh(token.ReadClaim(r.claim), match.NewText(r.evidence))
	switch w.Verdict {
	case match.Holds:
		c.hold(w.Basis())
	case match.Absent:
		c.fail(r.unsupported(cite.RuleTokenAbsent, w.Severity, w.Explain("the evidence")))
	default:
		c.citation.Reason = reasonNoToken
	}
	if forJudge && w.Open() {
		c.open = &w
	}
	return c
}

func (c *checked) hold(basis cite.Basis) {
	c.citation.Verdict, c.citation.Basis, c.citation.Reason, c.finding = cite.Found, basis, "", nil
}

func (c *checked) fail(f *finding.Finding) {
	c.citation.Verdict, c.citation.Basis, c.citation.Reason, c.finding = cite.TokenAbsent, "", f.Message, f
}

func consult(ctx context.Context, judge Judge, rows []checked) {
	var asked []*checked
	var questions []Question
	for i, c := range rows {
		if c.open != nil {
			asked, questions = append(asked, &rows[i]), append(questions, c.open.Question())
		}
	}
	for i, answer := range judge(ctx, questions) {
		switch c := asked[i]; {
		case answer == nil:
		case answer.Supported:
			c.hold(cite.BasisJudge)
		default:
			c.fail(c.unsupported(cite.RuleUnsupported, cite.RuleUnsupported.Severity, c.open.Rejected(answer)))
		}
	}
}
