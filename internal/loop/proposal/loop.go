package proposal

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/loop/account"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/scoring"
)

// The blocks that only a loop writes.
const (
	loopBlock  = "loop"
	fixesBlock = "fixes"
)

// HasLedger reports whether the run's proposal holds the ledger of a loop.
func HasLedger(scored *scoring.Run) bool {
	return lineStarting(scored.ProposalFile.Text(), 0, research.BlockBegin+loopBlock+" ") >= 0
}

// Records reports whether the proposal already tells of a loop that converged on this score.
func Records(scored *scoring.Run) bool {
	text := scored.ProposalFile.Text()
	return HasLedger(scored) && lineStarting(text, 0, "stopped_on: "+string(account.StopConverged)+" ") >= 0 &&
		lineStarting(text, 0, "run_score: "+scored.Total.String()+" ") >= 0
}

// WithLedger gives the bytes of the run's proposal, with a loop's ledger and the measurement of the version that it ships.
func WithLedger(scored *scoring.Run, l *account.Ledger, today time.Time) ([]byte, error) {
	edits, err := plan(scored, l, today)
	file := scored.ProposalFile.File
	if err == nil && file == nil {
		file, err = tree.Decode(scored.ProposalFile.Name, nil)
	}
	if err != nil {
		return nil, err
	}
	return file.Rewrite(edits)
}

// Ledger gives the ledger as a page of its own, for a folder that has no proposal to hold it.
func Ledger(l *account.Ledger) []byte {
	return []byte("# Loop ledger\n\n## Iteration ledger\n\n" + rounds(l) + "\n## Fixes applied\n\n" + fixesApplied(l))
}

func rounds(l *account.Ledger) string {
	header := []string{"iter", "score", "Δ"}
	if l.Rounds[0].Axes != nil {
		header = append(header, "dim", "ia", "prov", "recon", "calib", "defects")
	}
	t, superseded := newTable(append(header, "within-run fixes applied", "remaining")...), false
	for i, r := range l.Rounds {
		cells := []string{strconv.Itoa(r.Number), r.Score.String(), l.Change(i)}
		if r.Inflated != 0 {
			cells[1], superseded = fmt.Sprintf("%s — %s %s", r.Score, r.Inflated, account.Superseded), true
		}
		if r.Axes != nil {
			for _, score := range r.Axes.List() {
				cells = append(cells, score.String())
			}
		}
		t.row(append(cells, roundWork(r, l.Shipped), strconv.Itoa(r.Remaining))...)
	}
	text := fmt.Sprintf("**Stopped on %s:** %s.\n\n%s\nFixer: %s. Confinement: %s. Cap %d, tolerance %s.\n",
		l.StoppedOn, escape(l.Why), t, escape(l.Fixer), escape(l.Confinement), l.Cap, l.Tolerance)
	if superseded {
		text += "\nA superseded score rested on an error that a later round found. Its fall is a better measurement, and no regression.\n"
	}
	return text + everFound(l)
}

func roundWork(r account.Round, shipped int) string {
	text := "(" + string(r.Outcome) + ")"
	if r.Outcome == account.RoundKept {
		text = fmt.Sprintf("files changed: %d; defects cleared: %d", len(r.Files), r.Cleared)
	}
	if len(r.Dropped) > 0 {
		text += "; kept in part"
	}
	if r.Regressed {
		text += "; regressed"
	}
	if len(r.Reasons) > 0 {
		text += " " + escape(r.Reasons[0])
	}
	if r.Unsafe {
		text += "; unsafe"
	}
	if r.Number == shipped {
		text += " — **shipped**"
	}
	return text
}

func everFound(l *account.Ledger) string {
	if len(l.Defects) == 0 {
		return ""
	}
	t := newTable("Found in", "Finding", "Where", "Route", "State")
	for _, d := range l.Defects {
		state := string(d.State)
		if d.State == account.DefectCleared {
			state += " in round " + strconv.Itoa(d.Cleared)
		}
		t.row("round "+strconv.Itoa(d.Found), "`"+d.Rule+"`: "+escape(d.Message), ledgerPlace(d), string(d.Route), state)
	}
	return "\nEvery defect that the loop found:\n\n" + t.String()
}

func ledgerPlace(d account.Defect) string { return escape(d.Path) + ":" + strconv.Itoa(d.Line) }

func fixesApplied(l *account.Ledger) string {
	var out strings.Builder
	for i, r := range l.Rounds[1:] {
		outcome := string(r.Outcome)
		if r.HasVersion() && r.Number > l.Shipped {
			outcome = "not shipped"
		}
		fmt.Fprintf(&out, "- Round %d, %s (%s)\n", r.Number, outcome, l.Change(i+1))
		if len(r.Files) > 0 {
			fmt.Fprintf(&out, "  - changed: %s\n", escape(strings.Join(r.Files, ", ")))
		}
		for _, remark := range r.Remarks() {
			fmt.Fprintf(&out, "  - %s\n", escape(remark))
		}
	}
	if out.Len() == 0 {
		out.WriteString("No round was run.\n")
	}
	var waiting, advice []string
	for _, d := range l.Defects {
		if d.State == account.DefectWaiting {
			waiting = append(waiting, fmt.Sprintf("Needs %s: %s (%s). %s", d.Needs, escape(d.Message), ledgerPlace(d), escape(d.Advice)))
		}
	}
	for _, text := range l.Advice {
		advice = append(advice, escape(text))
	}
	return out.String() + titledList("Waiting for confirmation, and not handed to the fixer", waiting) + titledList("Left to do", advice)
}

func titledList(title string, items []string) string {
	if items == nil {
		return ""
	}
	return "\n**" + title + ":**\n\n- " + strings.Join(items, "\n- ") + "\n"
}
