package research

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/report"
)

// String words what a fix needs.
func (n Needs) String() string {
	var parts []string
	for i, needed := range [...]bool{n.Money, n.Credentials, n.StateChange} {
		if needed {
			parts = append(parts, [...]string{"money", "credentials", "a state change"}[i])
		}
	}
	return strings.Join(parts, " and ")
}

func (d Data) classify() report.Detail {
	text := fmt.Sprintf("%s, %s, route %s", d.Mode, d.Severity, d.Route)
	if d.Needs.Any() {
		text += ", needs " + d.Needs.String()
	}
	return report.Detail{Label: "defect", Text: text, Footnote: true}
}

// Details implements report.Detailed.
func (d AnchorData) Details() []report.Detail { return []report.Detail{d.classify()} }

// Draw marks the tokens as the citation checker would.
func (d AnchorData) Draw(c *report.Card) {
	if citation, ok := d.Citation.(report.Drawn); ok {
		citation.Draw(c)
	}
}

// Details gives the defect's class, and the question that is open or the answer that decided it.
func (d DefectData) Details() []report.Detail {
	lines := []report.Detail{d.classify()}
	if d.Question != "" {
		return append(lines, report.Detail{Label: "question", Text: d.Question + " (id " + d.ID + ")"})
	}
	if d.Decided != "code" {
		answer := fmt.Sprintf("by a %s (id %s): %s", d.Decided, d.ID, report.Quote(d.Reason))
		return append(lines, report.Detail{Label: "answer", Text: strings.TrimSuffix(answer, ": ")})
	}
	return lines
}
