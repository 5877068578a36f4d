package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
)

// A Style is the parameter of an ANSI colour sequence.
type Style string

// The styles.
const (
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "1;31"
	Yellow Style = "1;33"
	Cyan   Style = "1;36"
)

func severityStyle(s finding.Severity) Style {
	return [...]Style{finding.Note: Cyan, finding.Warning: Yellow, finding.Error: Red}[s]
}

// A Writer writes the text report. Its output keeps the first error.
type Writer struct {
	Options
	Report *check.Report
	// Findings are those still to be written. A section that lists some itself takes them out.
	Findings []check.Finding

	out     io.Writer
	started bool
}

// Paint colours a text, if colour is wanted.
func (t *Writer) Paint(s Style, text string) string {
	if !t.Colour {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// Line writes a line. Audited text in it must have been through Safe or Quote.
func (t *Writer) Line(format string, args ...any) {
	fmt.Fprintf(t.out, format+"\n", args...)
}

// Paragraph sets what follows apart from what came before.
func (t *Writer) Paragraph() {
	if t.started {
		t.Line("")
	}
	t.started = true
}

func (t *Writer) report() {
	var before []func(*Writer)
	after := []func(*Writer){(*Writer).notChecked}
	for _, s := range allSections(t.Report.Results) {
		if s.Before != nil {
			before = append(before, s.Before)
		}
		if s.After != nil {
			after = append(after, s.After)
		}
	}
	after = append(after, (*Writer).nextSteps, (*Writer).summary)
	if !t.All {
		t.fitted(before, after)
		return
	}
	for _, write := range slices.Concat(before, []func(*Writer){func(t *Writer) { t.findings(t.layOut()) }}, after) {
		write(t)
	}
}

// List writes a paragraph of some lines under a heading.
func (t *Writer) List(heading string, lines []string) {
	t.Paragraph()
	t.Line("%s", t.Paint(Bold, Safe(heading)))
	for _, line := range lines {
		t.Line("  %s", Safe(line))
	}
}

func (t *Writer) notChecked() {
	if lines := NotChecked(t.Report, t.extent()); len(lines) > 0 {
		t.List("not checked:", lines)
	}
}

// maxBacklog is as many findings as anyone mends by hand.
const maxBacklog = 20

// nextSteps says how to get through a backlog.
func (t *Writer) nextSteps() {
	r, sections, backlog := t.Report, allSections(t.Report.Results), 0
	for _, f := range r.Findings {
		if f.Severity > finding.Note && t.folds(f) == finding.Backlog {
			backlog++
		}
	}
	// A command that leads with its own work, such as the loop, has its own advice.
	if backlog <= maxBacklog || r.Documents == 0 || slices.ContainsFunc(sections, func(s Sections) bool { return s.Leads }) {
		return
	}
	var steps []string
	for _, s := range sections {
		if s.Next != nil {
			steps = append(steps, s.Next(r)...)
		}
	}
	t.List("next:", append(steps, "`assay baseline` accepts today's findings, so that only new ones are reported"))
}

func (t *Writer) summary() {
	r := t.Report
	t.Paragraph()
	for _, s := range allSections(r.Results) {
		if s.Nothing != nil && len(r.Findings)+len(r.NotChecked) == 0 && r.Changed == "" && s.Nothing(r) != "" {
			t.Line("nothing was checked: %s", s.Nothing(r))
		}
	}
	t.Line("%s", t.Paint(Bold, SummaryLine(r)))
}
