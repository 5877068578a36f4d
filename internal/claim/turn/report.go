package turn

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/report"
)

// Details implements report.Detailed.
func (d Deed) Details() (lines []report.Detail) {
	add := func(label, text string) { lines = append(lines, report.Detail{Label: label, Text: text}) }
	quote := func(label string, run *Run) {
		if run != nil {
			add(label, fmt.Sprintf("%s (line %d)", report.Quote(run.Command), run.Line))
			for line := range strings.Lines(run.Printed) {
				add("printed", report.Quote(line))
			}
		}
	}
	quote(d.runLabel(), d.Run)
	if d.Edit != nil {
		add("edited", report.Safe(d.Edit.place()))
		for line := range strings.Lines(d.Edit.Diff) {
			add("diff", report.Safe(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")))
		}
	}
	quote("passed", d.Passing)
	return lines
}

func (d Deed) runLabel() string {
	if d.Passing != nil {
		return "failed"
	}
	return "run"
}

func (e *Edit) place() string {
	switch {
	case e.Path == "":
		return fmt.Sprintf("the command (transcript line %d)", e.Line)
	case e.Line == 0:
		return e.Path
	}
	return fmt.Sprintf("%s (transcript line %d)", e.Path, e.Line)
}

// Draw implements report.Drawn.
func (d Deed) Draw(c *report.Card) {
	pane := func(label string, run *Run) report.Markup {
		if run == nil {
			return ""
		}
		return report.Pane(label, report.Tagf(`<span class="place">line %s</span>`, run.Line),
			report.Tagf("<pre><kbd>%s</kbd>%s</pre>", report.Verbatim(run.Command), report.UnlessEmpty("&#10;%s", report.Verbatim(run.Printed))))
	}
	var edit report.Markup
	if d.Edit != nil {
		edit = report.Pane("Edited", report.Tagf(`<span class="place">%s</span>`, d.Edit.place()), report.Tagf("<pre>%s</pre>", report.Verbatim(d.Edit.Diff)))
	}
	label := d.runLabel()
	c.Pane, c.Facts = pane(strings.ToUpper(label[:1])+label[1:], d.Run)+edit+pane("Passed", d.Passing), ""
}
