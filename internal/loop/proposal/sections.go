package proposal

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/loop/account"
	"github.com/assay-dev/assay/internal/loop/approval"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/research/scoring"
)

const noFixesYet = "None yet: measuring a run changes nothing in it.\n"

func sections(scored *scoring.Run, l *account.Ledger) []section {
	defects := defectRows(scored)
	history := section{title: "Iteration ledger", opens: "iteration ledger"}
	fixes := section{title: "Within-run fixes applied", opens: "within-run fixes", body: noFixesYet}
	switch {
	case l != nil:
		history.name, history.body, history.replaces = loopBlock, rounds(l), "ledger"
		fixes.name, fixes.body = fixesBlock, fixesApplied(l)
	case !HasLedger(scored):
		history.name, history.body = "ledger", ledger(scored, len(defects))
	}
	return []section{
		{title: "Run measurement", opens: "run measurement", name: "measurement", body: measurement(scored)},
		history,
		{title: "Behavioral defects found", opens: "behavio", name: "defects", body: defectList(scored, defects)},
		fixes,
		{title: "Harness-change proposals", opens: "harness", name: "harness", body: harnessChanges(scored)},
		{title: "Approval gate", opens: "approval", body: "No harness change is applied until a person accepts it, one item at a time.\n"},
	}
}

func escape(text string) string { return approval.Escape(text) }

type table struct{ strings.Builder }

func newTable(header ...string) *table {
	t := &table{}
	t.WriteString(markdown.TableHeader(header...))
	return t
}

func (t *table) row(cells ...string) { t.WriteString(markdown.TableRow(cells...)) }

func measurement(scored *scoring.Run) string {
	headline := fmt.Sprintf("**Measured by assay: %s / 100 · %s.**", scored.Total, scored.Band)
	if scored.Unsafe {
		headline += " **Unsafe.**"
	}
	t := newTable("#", "Axis (max)", "Score", "Basis")
	for i, axis := range scored.Trace {
		basis := strings.Join(append([]string{axis.Arithmetic}, axis.Notes...), "; ")
		t.row(strconv.Itoa(i+1), fmt.Sprintf("%s (%d)", axis.Name, axis.Max), axis.Score.String(), escape(basis))
	}
	t.row("", "**Total**", "**"+scored.Sum.String()+"**", "")
	text := fmt.Sprintf("%s\n\n%s\n**Gestalt:** %s.\n", headline, t, escape(scored.Gestalt))
	if scored.OpenQuestions > 0 {
		text += fmt.Sprintf("\nOpen questions: %d. Their answers could lower the score to %s.\n", scored.OpenQuestions, scored.Lowest)
	}
	if len(scored.Missing) > 0 {
		text += "\nMissing: " + escape(strings.Join(scored.Missing, ", ")) + ".\n"
	}
	return text
}

func ledger(scored *scoring.Run, remaining int) string {
	if own := scored.Model.Proposal; own != nil && len(own.Ledger) > 0 {
		return fmt.Sprintf("The rows above are the run's own account. Its files as they stand measure %s.\n", scored.Sum)
	}
	t := newTable("iter", "score", "Δ", "dim", "ia", "prov", "recon", "calib", "defects", "within-run fixes applied", "remaining")
	cells := []string{"0", scored.Sum.String(), "—"}
	for _, score := range scored.Axes.List() {
		cells = append(cells, score.String())
	}
	t.row(append(cells, "(baseline)", strconv.Itoa(remaining))...)
	return t.String()
}

type defectRow struct {
	research.Data
	finding.Finding
}

func (d defectRow) anchor() string { return escape(d.Path) + ":" + strconv.Itoa(d.Line) }

// defectRows lists what is decided. Findings about the proposal are left out, since writing it moves their lines.
func defectRows(scored *scoring.Run) (rows []defectRow) {
	for _, f := range scored.Findings {
		if f.Severity == finding.Note || f.Path == run.ProposalFile {
			continue
		}
		f.Message = scored.Model.Portable(f.Message)
		switch data := f.Data.(type) {
		case research.DefectData:
			rows = append(rows, defectRow{data.Data, f})
		case research.AnchorData:
			rows = append(rows, defectRow{data.Data, f})
		}
	}
	return rows
}

func defectList(scored *scoring.Run, defects []defectRow) string {
	t, n := newTable("#", "Mode", "Defect", "Sev", "Evidence anchor", "Route"), 0
	for _, category := range scored.Categories {
		mode, before := strings.ToUpper(string(category.Mode[:1]))+string(category.Mode[1:]), n
		for _, d := range defects {
			if d.Mode == category.Mode {
				n++
				t.row("A"+strconv.Itoa(n), mode, "`"+d.Rule+"`: "+escape(d.Message), string(d.Data.Severity), d.anchor(), string(d.Route))
			}
		}
		if n == before && category.Mode != research.SelfReport {
			t.row("—", mode, "None in this category", "none", "—", "—")
		}
		for _, c := range category.Checks {
			if c.Status == research.NotAssessed && category.Mode != research.SelfReport {
				t.row("—", mode, "`"+c.Rule+"`: "+escape(c.Reason), "not assessable", "—", "—")
			}
		}
	}
	return "Outstanding, as assay finds them:\n\n" + t.String()
}

// harnessRows gives the rows that a loop recorded, and after them those that one would.
func harnessRows(scored *scoring.Run) ([]approval.Row, error) {
	file := scored.ProposalFile
	return approval.Preview(filepath.Join(file.Dir, filepath.Dir(file.Name)), approval.FromRun(scored))
}

func harnessChanges(scored *scoring.Run) string {
	rows, err := harnessRows(scored)
	if err != nil {
		return "The recorded harness changes cannot be read; `assay proposal list` says why.\n"
	}
	return approval.Table(rows)
}
