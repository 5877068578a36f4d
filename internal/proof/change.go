package proof

import (
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/report"
)

// A Difference is the data of a finding about a statement, a definition or a site that changed.
type Difference struct {
	Was  string   `json:"was"`
	Now  string   `json:"now"`
	Diff []string `json:"diff"` // lines that start with "-", "+" or a space
}

// Details implements report.Detailed.
func (d Difference) Details() (lines []report.Detail) {
	for _, line := range d.Diff {
		lines = append(lines, report.Detail{Label: "diff", Text: strings.ReplaceAll(line, "\t", "  ")})
	}
	return lines
}

// Draw implements report.Drawn.
func (d Difference) Draw(c *report.Card) { c.ShowChange(d.Was, d.Now) }

// Diff shows what changed, if its text did.
func (l Loosening) Diff() []string {
	if l.Change == nil {
		return nil
	}
	return l.Change.Diff()
}

func (l Loosening) describe(f *finding.Finding) {
	if diff := l.Diff(); diff != nil {
		f.Data = Difference{l.Change.Was.Text, l.Change.Now.Text, diff}
	}
}

// Edited gives the findings for what some edits weakened, from the source before and after them.
// Putting a declaration back as the baseline has it is no weakening.
func Edited(dir string, before, after, baseline accounting.Snapshot) []finding.Finding {
	pinned := map[[2]string]bool{}
	for _, pins := range []meaning.Pins{baseline.Written, baseline.Verified} {
		for _, theorem := range pins.Theorems {
			pinned[[2]string{theorem.Name, theorem.Text}] = true
		}
		for _, routine := range pins.Routines {
			pinned[[2]string{routine.Name, routine.Text}] = true
		}
		for _, definition := range pins.Definitions {
			pinned[[2]string{definition.Name, definition.Text}] = true
		}
	}
	g := newGate(Input{Dir: dir, State: State{Files: &accounting.Files{}}})
	for _, l := range Loosenings(accounting.Reference{Named: &before}, after) {
		if l.Diff() == nil || !pinned[[2]string{l.Change.Now.Name, l.Change.Now.Text}] {
			g.reportLoosening(l, "", "")
			g.findings[len(g.findings)-1].Advice = "" // the rule's own is for a maintainer
		}
	}
	finding.Sort(g.findings)
	return g.findings
}
