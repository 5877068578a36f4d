package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/finding"
)

func TestRulesPage(t *testing.T) { golden(t, "../../docs/reference/rules.md", rulesPage(rules)) }

// rulesPage returns the Markdown of docs/reference/rules.md.
func rulesPage(rules finding.Catalogue) string {
	var out strings.Builder
	out.WriteString(`<!-- Generated from the rules' declarations: go test ./internal/report -run TestRulesPage -update -->

# Rules

` + "`assay explain RULE`" + ` prints the same text. The severity is the default: a doubtful finding may be milder, and
[settings](configuration.md#settings) can change it.

| Rule | Severity | What is wrong |
|---|---|---|
`)
	for _, rule := range rules {
		fmt.Fprintf(&out, "| [%s](#%s) | %s | %s |\n",
			rule.ID, strings.ReplaceAll(rule.ID, "/", ""), rule.Severity, strings.ReplaceAll(rule.Title, "|", `\|`))
	}
	for _, rule := range rules {
		fmt.Fprintf(&out, "\n## %s\n\n%s (%s).\n\n**Why it matters.** %s\n\n**What to do.** %s\n",
			rule.ID, strings.TrimSuffix(rule.Title, "."), rule.Severity, rule.Why, rule.Fix)
	}
	return out.String()
}
