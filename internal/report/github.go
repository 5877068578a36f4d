package report

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
)

// writeGitHub writes one Actions annotation for each finding, then the summary as log text.
func writeGitHub(out *bufio.Writer, r *check.Report, opts Options) {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, f := range worstFirst(r.Findings) {
		level := f.Severity.String()
		if f.Severity == finding.Note {
			level = "notice"
		}
		line := max(f.Line, 1)
		fmt.Fprintf(out, "::%s file=%s,line=%d,endLine=%[3]d", level, property.Replace(Safe(f.RepoPath)), line)
		if f.Column > 0 {
			fmt.Fprintf(out, ",col=%d,endColumn=%d", f.Column, max(f.EndColumn, f.Column))
		}
		fmt.Fprintf(out, ",title=%s::%s\n", property.Replace(f.Rule), message.Replace(fullMessage(f)))
	}
	for _, line := range NotChecked(r, opts.extent()) {
		fmt.Fprintln(out, "not checked:", line)
	}
	for _, line := range logLines(r, opts.All) {
		fmt.Fprintln(out, line)
	}
	fmt.Fprintln(out, SummaryLine(r))
}

// worstFirst orders findings for a reader that keeps only the first few of each level.
func worstFirst(findings []check.Finding) []check.Finding {
	rank := func(f check.Finding) int {
		if isAdded(f) {
			return 2*int(f.Severity) + 1
		}
		return 2 * int(f.Severity)
	}
	sorted := slices.Clone(findings)
	slices.SortStableFunc(sorted, func(a, b check.Finding) int { return rank(b) - rank(a) })
	return sorted
}

// fullMessage is a finding's message and details, as safe lines for a code host.
func fullMessage(f check.Finding) string {
	if f.Evidence != nil && f.EvidenceRepoPath != "" {
		own, evidence := *f.Finding, *f.Evidence
		evidence.Path = f.EvidenceRepoPath
		own.Evidence, f.Finding = &evidence, &own
	}
	lines := []string{Safe(f.Message)}
	for _, d := range Details(f.Finding) {
		lines = append(lines, d.Label+": "+d.Text)
	}
	return strings.Join(lines, "\n")
}
