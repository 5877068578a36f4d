package mcp

import (
	"cmp"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/report"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// A selection says which of a report's findings to list.
type selection struct {
	MinSeverity severity `json:"min_severity,omitempty" jsonschema:"List only findings this bad or worse. The totals still count all."`
	paging
}

// Clients are written against these types: add fields, but never rename or remove one.
type (
	checked struct {
		Summary    string      `json:"summary" jsonschema:"How much was checked, and how much of it held, failed or could not be checked."`
		Failed     bool        `json:"failed" jsonschema:"Whether a finding is bad enough to fail the project's check. False is no pass if nothing was checked."`
		Totals     totals      `json:"totals" jsonschema:"Of all findings, on every page."`
		ByRule     []ruleCount `json:"by_rule,omitempty" jsonschema:"The commonest rules among all findings."`
		Findings   []found     `json:"findings" jsonschema:"Errors first, then warnings, then notes; each by path and line."`
		NotChecked []string    `json:"not_checked,omitempty" jsonschema:"What could not be checked, and why."`
		more
	}
	totals struct {
		Errors     int `json:"errors"`
		Warnings   int `json:"warnings"`
		Notes      int `json:"notes"`
		Suppressed int `json:"suppressed"`
		Baselined  int `json:"baselined"`
	}
	ruleCount struct {
		Rule  string `json:"rule"`
		Count int    `json:"count"`
	}
	found struct {
		Rule     string           `json:"rule"`
		Severity string           `json:"severity" jsonschema:"error is almost surely wrong; warning and note are doubt."`
		Path     string           `json:"path"`
		Line     int              `json:"line"`
		Column   int              `json:"column,omitempty"`
		Message  string           `json:"message"`
		Claim    string           `json:"claim,omitempty" jsonschema:"The words that were checked."`
		Evidence *finding.Excerpt `json:"evidence,omitempty" jsonschema:"What the evidence holds instead."`
		Advice   string           `json:"advice,omitempty" jsonschema:"What to do."`
		Details  []string         `json:"details,omitempty" jsonschema:"More that the rule knows, such as the chain of calls."`
		Identity string           `json:"identity" jsonschema:"Stays the same while the fault does, even if its line moves."`
	}
)

func (sel selection) of(r *check.Report) checked {
	out := checked{
		Summary:    clip(report.SummaryLine(r), maxText),
		Failed:     r.Failed(),
		Totals:     totals{Suppressed: r.Suppressed, Baselined: r.Baselined},
		NotChecked: lines(report.NotChecked(r, report.ShortOnly)),
	}
	var least finding.Severity
	_ = least.UnmarshalText([]byte(sel.MinSeverity)) // the schema allows only names; without one, all are listed
	var listed []check.Finding
	var byRule check.Counts
	for _, f := range r.Findings {
		out.Totals.count(f.Severity)
		if byRule.Add(f.Rule, 1); f.Severity >= least {
			listed = append(listed, f)
		}
	}
	byRule.Sort()
	for _, rule := range byRule[:min(len(byRule), maxLines)] {
		out.ByRule = append(out.ByRule, ruleCount{rule.Label, rule.N})
	}
	slices.SortStableFunc(listed, func(a, b check.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	out.Findings, out.more = page(sel.paging, listed, foundOf)
	return out
}

func (t *totals) count(s finding.Severity) {
	switch s {
	case finding.Error:
		t.Errors++
	case finding.Warning:
		t.Warnings++
	case finding.Note:
		t.Notes++
	}
}

func foundOf(f check.Finding) found {
	var details []string
	for _, d := range report.DataDetails(f.Finding) {
		details = append(details, d.Label+": "+d.Text)
	}
	out := found{
		Rule: f.Rule, Severity: f.Severity.String(), Path: clip(f.Path, maxPath), Line: f.Line, Column: f.Column,
		Message: clip(f.Message, maxError), Claim: line(f.Claim), Advice: clip(f.Advice, maxError),
		Details: lines(details), Identity: f.Identity(),
	}
	if e := f.Evidence; e != nil {
		out.Evidence = &finding.Excerpt{Path: clip(e.Path, maxPath), Line: e.Line, Text: line(e.Text)}
	}
	return out
}

// answer is a success whatever was found. If part of the audit could not run, it
// is an error that still shows the rest, as the command prints its report and exits with 2.
func answer[Out any](r *check.Report, out Out) (*sdk.CallToolResult, Out, error) {
	if r.Trouble == nil {
		return nil, out, nil
	}
	rest, err := json.Marshal(out, jsonopt.Classic)
	result := failure(r.Trouble.Error())
	result.Content = append(result.Content, &sdk.TextContent{Text: string(rest)})
	return result, out, err
}
