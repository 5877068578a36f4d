package report

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

// maxNotes keeps notes from pushing errors off the screen, unless everything is asked for.
const maxNotes = 10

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

// A Writer writes the text report. A bufio.Writer keeps its first error for Flush.
type Writer struct {
	Options
	Report *check.Report
	// Findings are those still to be written. A section that lists some itself takes them out.
	Findings []check.Finding

	out     *bufio.Writer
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
	r, sections := t.Report, allSections(t.Report.Results)
	for _, s := range sections {
		if s.Before != nil {
			s.Before(t)
		}
	}
	t.findings()
	if lines := NotChecked(r, t.extent()); len(lines) > 0 {
		t.List("not checked:", lines)
	}
	for _, s := range sections {
		if s.After != nil {
			s.After(t)
		}
	}
	t.nextSteps(sections)
	t.Paragraph()
	for _, s := range sections {
		if s.Nothing != nil && len(r.Findings)+len(r.NotChecked) == 0 && r.Changed == "" && s.Nothing(r) != "" {
			t.Line("nothing was checked: %s", s.Nothing(r))
		}
	}
	t.Line("%s", t.Paint(Bold, SummaryLine(r)))
}

// List writes a paragraph of some lines under a heading.
func (t *Writer) List(heading string, lines []string) {
	t.Paragraph()
	t.Line("%s", t.Paint(Bold, Safe(heading)))
	for _, line := range lines {
		t.Line("  %s", Safe(line))
	}
}

func (t *Writer) findings() {
	r := t.Report
	var full, notes, added []check.Finding
	for _, f := range t.Findings {
		switch {
		case isAdded(f):
			added = append(added, f)
		case f.Severity == finding.Note && !t.All && !r.FailOn.Fails(finding.Note):
			notes = append(notes, f)
		default:
			full = append(full, f)
		}
	}
	// Errors come last, where a terminal still shows them after hundreds of warnings.
	slices.SortStableFunc(full, func(a, b check.Finding) int { return int(a.Severity - b.Severity) })
	t.foldRepeats(t.foldBacklog(full))
	t.notes(notes)
	if len(added) > 0 {
		t.List("added since "+r.Changed+":", nil)
		for _, f := range added {
			t.headline(f)
		}
	}
}

func isAdded(f check.Finding) bool { return finding.Family(f.Rule) == finding.AddedFamily }

func (t *Writer) headline(f check.Finding) {
	place := SafePath(f.Path) + ":" + strconv.Itoa(f.Line)
	if f.Column > 0 {
		place += ":" + strconv.Itoa(f.Column)
	}
	t.Line("%s %s %s %s", t.Paint(Bold, place+":"), t.Paint(severityStyle(f.Severity), f.Severity.String()+":"),
		Safe(f.Message), t.Paint(Dim, "["+f.Rule+"]"))
}

func (t *Writer) finding(f check.Finding) {
	t.Paragraph()
	t.headline(f)
	for _, d := range Details(f.Finding) {
		t.detail(d)
	}
}

func (t *Writer) detail(d Detail) {
	t.Line("  %s %s", t.Paint(Dim, fmt.Sprintf("%9s", d.Label+":")), d.Text)
}

func (t *Writer) notes(notes []check.Finding) {
	if len(notes) == 0 {
		return
	}
	t.Paragraph()
	if len(notes) <= maxNotes {
		for _, f := range notes {
			t.headline(f)
		}
		return
	}
	var byRule check.Counts
	for _, f := range notes {
		byRule.Add(f.Rule, 1)
	}
	byRule.Sort()
	parts := make([]string, len(byRule))
	for i, rule := range byRule {
		parts[i] = fmt.Sprintf("%d %s", rule.N, rule.Label)
	}
	t.Line("%s %s (--all shows them)", t.Paint(Cyan, wording.Plural(len(notes), "note")+":"), strings.Join(parts, ", "))
}
