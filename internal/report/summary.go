package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

// Unless everything is asked for, these keep lesser news from pushing errors off the screen.
const (
	maxReasons      = 8
	maxSkippedPaths = 3
)

// SummaryLine is a report's last line: what each checker saw, then what came of it.
func SummaryLine(r *check.Report) string {
	var parts []string
	for _, result := range leadersFirst(r) {
		parts = append(parts, Safe(result.Line(r)))
	}
	if outcome := outcome(r); outcome != "" {
		parts = append(parts, outcome)
	}
	return strings.Join(parts, "; ")
}

// NotChecked says what was not checked, one safe line for each reason.
func NotChecked(r *check.Report, extent Extent) (lines []string) {
	for _, s := range allSections(byUnit(r)) {
		if s.NotChecked != nil {
			lines = append(lines, s.NotChecked(extent)...)
		}
	}
	reasons, paths := skipsByReason(r.NotChecked)
	for i, reason := range reasons {
		if i == maxReasons && extent != Whole {
			lines = append(lines, "files for "+wording.Plural(len(reasons)-i, "more reason")+extent.Hint())
			break
		}
		shown := paths[reason.Label]
		if len(shown) > maxSkippedPaths && extent != Whole {
			shown = append(slices.Clip(shown[:maxSkippedPaths]), fmt.Sprintf("%d more", reason.N-maxSkippedPaths))
		}
		lines = append(lines, fmt.Sprintf("%s: %s (%s)", wording.Plural(reason.N, "file"), reason.Label, strings.Join(shown, ", ")))
	}
	return safeLines(lines)
}

func skipsByReason(skips []finding.Skip) (reasons check.Counts, paths map[string][]string) {
	paths = map[string][]string{}
	for _, skip := range skips {
		paths[skip.Reason] = append(paths[skip.Reason], skip.Path)
	}
	for reason, list := range paths {
		reasons = append(reasons, check.Count{Label: reason, N: len(list)})
	}
	reasons.Sort()
	return reasons, paths
}

// Reasons words each count of things that were not checked.
func Reasons(counts check.Counts, noun string) (lines []string) {
	for _, c := range counts {
		lines = append(lines, wording.Plural(c.N, noun)+": "+c.Label)
	}
	return lines
}

// outcome counts findings. It never says "no errors", which would read as a pass.
func outcome(r *check.Report) string {
	parts := severityWords(r.Findings)
	if r.Suppressed > 0 {
		parts = append(parts, fmt.Sprintf("%d suppressed", r.Suppressed))
	}
	if r.Baselined > 0 {
		parts = append(parts, fmt.Sprintf("%d in the baseline", r.Baselined))
	}
	return strings.Join(parts, ", ")
}

func severityWords(findings []check.Finding) (words []string) {
	for _, level := range severityCounts(findings) {
		words = append(words, wording.Plural(level.n, level.severity.String()))
	}
	return words
}
