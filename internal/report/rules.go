package report

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
)

// RuleList lists rules for a terminal, one a line.
func RuleList(rules finding.Catalogue) string {
	width := 0
	for _, rule := range rules {
		width = max(width, len(rule.ID))
	}
	var out strings.Builder
	for _, rule := range rules {
		fmt.Fprintf(&out, "%-*s  %-7s  %s\n", width, rule.ID, rule.Severity, rule.Title)
	}
	return out.String()
}

// Explanation describes rules in full for a terminal.
func Explanation(rules finding.Catalogue) string {
	parts := make([]string, len(rules))
	for i, rule := range rules {
		parts[i] = fmt.Sprintf("%s (%s)\n%s\n\nWhy it matters\n%s\n\nWhat to do\n%s\n",
			rule.ID, rule.Severity, wrap(rule.Title), wrap(rule.Why), wrap(rule.Fix))
	}
	return strings.Join(parts, "\n")
}

// wrap indents a paragraph and fills it to the width of a small terminal.
func wrap(text string) string {
	const width = 78
	var lines []string
	line := " "
	for word := range strings.FieldsSeq(text) {
		if line != " " && len(line)+1+len(word) > width {
			lines, line = append(lines, line), " "
		}
		line += " " + word
	}
	return strings.Join(append(lines, line), "\n")
}
