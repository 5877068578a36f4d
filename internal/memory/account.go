package memory

import (
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
)

// The rules that go beyond a graph of evidence.
var (
	RuleStale = finding.Rule{
		ID: "mem/stale", Severity: finding.Warning,
		Title: "The source of a memory has changed or gone",
		Why:   "The memory was true of lines that are no longer there, and an agent will go on believing it.",
		Fix:   "Read the source again. Record what it says with `assay mem add --replaces SHA`, or retract the memory.",
	}
	RuleDuplicate = finding.Rule{
		ID: "mem/duplicate", Severity: finding.Warning,
		Title: "A memory or a note repeats another",
		Why:   "Each copy takes an agent's context, and a correction to one leaves the other standing.",
		Fix:   "Keep one, and point at it from the other's place.",
	}
)

// An Account gathers what was checked of another system's memory.
type Account struct {
	source   SourceSummary
	findings []finding.Finding
}

// NewAccount says once that the system keeps no evidence, instead of calling each memory an orphan.
func NewAccount(system, path string, memories int) *Account {
	a := &Account{source: SourceSummary{Path: path, Source: SourceLog, System: system, Records: Records{Memory: memories}}}
	a.Skip(&RuleOrphan, NotChecked, system+" keeps no evidence, so its memories cannot be traced to any")
	return a
}

// Checked records a rule that was applied.
func (a *Account) Checked(rule *finding.Rule, findings []finding.Finding) {
	a.source.Checks, a.findings = append(a.source.Checks, OutcomeOf(rule.ID, len(findings))), append(a.findings, findings...)
}

// Skip records a rule that was not.
func (a *Account) Skip(rule *finding.Rule, status Status, reason string) {
	a.source.Checks = append(a.source.Checks, Outcome{Rule: rule.ID, Status: status, Reason: reason})
}

// Result ends the account.
func (a *Account) Result() Result {
	finding.Sort(a.findings)
	return Result{a.findings, summarise([]SourceSummary{a.source})}
}

// OutcomeOf is that of a rule which was applied.
func OutcomeOf(rule string, findings int) Outcome {
	if findings > 0 {
		return Outcome{Rule: rule, Status: Failed, Findings: findings}
	}
	return Outcome{Rule: rule, Status: Held}
}

// Extend adds a further check to the result's first source.
func (r *Result) Extend(outcome Outcome, findings []finding.Finding) {
	r.Summary.Sources[0].Checks, r.Findings = append(r.Summary.Sources[0].Checks, outcome), append(r.Findings, findings...)
	r.Summary = summarise(r.Summary.Sources)
}

// Quoted gives a memory's text as a finding shows it.
func Quoted(text string) string { return shorten(strings.TrimSpace(mask.Redact(text)), maxClaim) }
