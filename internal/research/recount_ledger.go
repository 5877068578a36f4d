package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

// ledgerAudit collects the sums of a proposal that do not hold. Figures are in hundredths, as written.
type ledgerAudit struct {
	proposal *run.Proposal
	limited  bool // the run is at best thin
	hits     []Hit
}

func assessLedger(in *Input) Assessment {
	p := in.Run.Proposal
	switch {
	case p == nil && slices.ContainsFunc(in.Run.Files, func(f *run.File) bool { return f.Name == run.ProposalFile }):
		return notAssessed(run.ProposalFile + " cannot be read")
	case p == nil:
		return notApplicable("the run has no " + run.ProposalFile)
	case len(p.Ledger) == 0 && len(p.Measurements) == 0:
		return notAssessed(run.ProposalFile + " has no ledger and no measurement table")
	}
	audit := &ledgerAudit{proposal: p, limited: bandLimit(in.Run, in.Provenance().Counts()) != ""}
	for i, row := range p.Ledger {
		name := "iteration " + wording.ClipLine(row.Iteration.Text, 12)
		audit.sum(name, row.Axes, row.Score)
		if i > 0 {
			audit.delta(name, p.Ledger[i-1], row)
		}
	}
	for _, column := range p.Measurements {
		audit.sum(fmt.Sprintf("the measurement %q", wording.ClipLine(column.Label, 30)), column.Axes, column.Total)
	}
	audit.shipped()
	audit.history()
	return assessed(audit.hits, "the totals, the changes and the frontmatter follow from the axes")
}

func (a *ledgerAudit) wrong(at run.Value, subject, format string, args ...any) {
	a.hits = append(a.hits, hitAt(at.Place, subject, fmt.Sprintf(format, args...), "Add up the axes again, and restate what differs."))
}

func ledgerFigure(hundredths int) string {
	if hundredths < 0 {
		return "-" + ledgerFigure(-hundredths)
	}
	return strings.TrimSuffix(fmt.Sprintf("%d.%02d", hundredths/100, hundredths%100), "0")
}

// ledgerAgrees reports whether a figure is a value, to the precision at which it was written.
func ledgerAgrees(written run.Number, value int) bool {
	slack := 5
	if written.Hundredths%100 == 0 && !strings.Contains(written.Text, fmt.Sprintf("%d.0", max(written.Int(), -written.Int()))) {
		slack = 50
	}
	return written.Hundredths-value <= slack && value-written.Hundredths <= slack
}

func (a *ledgerAudit) sum(name string, axes run.Axes, total run.Number) {
	names, maxima := [...]string{"dim", "ia", "prov", "recon", "calib", "defects"}, [...]int{1500, 2000, 1500, 2000, 1500, 1500}
	sum, whole := 0, total.Valid
	for i, axis := range axes {
		sum, whole = sum+axis.Hundredths, whole && axis.Valid
		if axis.Valid && (axis.Hundredths < 0 || axis.Hundredths > maxima[i]) {
			a.wrong(axis.Value, name+" "+names[i], "%s gives %s on the axis %s, which runs from 0 to %d", name, ledgerFigure(axis.Hundredths), names[i], maxima[i]/100)
		}
	}
	if whole && !ledgerAgrees(total, sum) {
		a.wrong(total.Value, name, "%s scores %s, but its axes add up to %s", name, ledgerFigure(total.Hundredths), ledgerFigure(sum))
	}
}

// ledgerSum is the sum of a row's axes, where all six are given, and else its score.
func ledgerSum(row *run.LedgerRow) (sum int) {
	for _, axis := range row.Axes {
		if !axis.Valid {
			return row.Score.Hundredths
		}
		sum += axis.Hundredths
	}
	return sum
}

func (a *ledgerAudit) delta(name string, before, row *run.LedgerRow) {
	if !row.Delta.Valid || !row.Score.Valid || !before.Score.Valid {
		return
	}
	// A change that follows from the axes is right even where a total is wrong or rounded.
	if change := row.Score.Hundredths - before.Score.Hundredths; !ledgerAgrees(row.Delta, change) && !ledgerAgrees(row.Delta, ledgerSum(row)-ledgerSum(before)) {
		a.wrong(row.Delta.Value, name+" change", "%s gives its change as %s, but the score moved by %s", name, ledgerFigure(row.Delta.Hundredths), ledgerFigure(change))
	}
}

// shipped holds the frontmatter's score to the tables. A loop ships its last round, or goes back to a better one.
func (a *ledgerAudit) shipped() {
	p := a.proposal
	if !p.Score.Valid {
		return
	}
	score := ledgerFigure(p.Score.Hundredths)
	agrees := func(hundredths int) bool {
		return ledgerAgrees(p.Score, hundredths) || a.limited && ledgerAgrees(p.Score, min(hundredths, 10*int(bestThin)))
	}
	if n := len(p.Measurements); n > 0 {
		is := func(m *run.Measurement) bool { return !m.Total.Valid || agrees(m.Total.Hundredths) }
		if !slices.ContainsFunc(p.Measurements, is) {
			a.wrong(p.Score.Value, "run_score measured", "run_score is %s, but the measurement totals %s", score, ledgerFigure(p.Measurements[n-1].Total.Hundredths))
		}
	}
	if n := len(p.Ledger); n > 0 && p.Ledger[n-1].Score.Valid {
		last := p.Ledger[n-1].Score.Hundredths
		is := func(row *run.LedgerRow) bool {
			return row.Score.Valid && row.Score.Hundredths >= last && agrees(row.Score.Hundredths)
		}
		if !slices.ContainsFunc(p.Ledger, is) {
			a.wrong(p.Score.Value, "run_score", "run_score is %s, but the ledger ends at %s", score, ledgerFigure(last))
		}
	}
	bands := []string{"weak", "thin", "solid", "strong"}
	bandAt := func(hundredths int) string { return bandOf(Tenths(hundredths / 10)) }
	// A score rounded up into a band keeps the band of its exact sum.
	vibe, band := strings.ToLower(p.Vibe.Text), bandAt(p.Score.Hundredths)
	exact := slices.ContainsFunc(p.Ledger, func(row *run.LedgerRow) bool {
		return ledgerAgrees(p.Score, ledgerSum(row)) && bandAt(ledgerSum(row)) == vibe
	})
	if slices.Contains(bands, vibe) && vibe != band && !exact && (vibe != "thin" || !a.limited) {
		a.wrong(p.Vibe, "vibe", "vibe is %s, but a score of %s is %s", vibe, score, band)
	}
}

func (a *ledgerAudit) history() {
	p, rows := a.proposal, len(a.proposal.Ledger)
	if rows == 0 {
		return
	}
	// Runs differ on whether the baseline is an iteration.
	if n := p.Iterations.Int(); p.Iterations.Valid && n != rows && n != rows-1 {
		a.wrong(p.Iterations.Value, "iterations", "iterations is %d, but the ledger has a baseline and %d more", n, rows-1)
	}
	if len(p.History) != rows {
		return
	}
	for i, score := range p.History {
		if row := p.Ledger[i]; score.Valid && row.Score.Valid && !ledgerAgrees(score, row.Score.Hundredths) && !ledgerAgrees(score, ledgerSum(row)) {
			a.wrong(score.Value, fmt.Sprint("score_history ", i), "score_history has %s where the ledger has %s", ledgerFigure(score.Hundredths), ledgerFigure(row.Score.Hundredths))
		}
	}
}
