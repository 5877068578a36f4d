package proposal

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/loop/account"
	"github.com/assay-dev/assay/internal/loop/approval"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/research/scoring"
)

// ownership says whose value a frontmatter key holds.
type ownership int

const (
	seeded   ownership = iota // written once, if it is missing
	kept                      // kept up to date, unless someone else has written it
	measured                  // always ours; another's value moves to a key of its own
)

type field struct {
	key, value string
	ownership
}

func (f field) line() string {
	if f.ownership == seeded {
		return f.key + ": " + f.value + "\n"
	}
	return f.key + ": " + f.value + " # " + research.WrittenComment + "\n"
}

func fields(scored *scoring.Run, l *account.Ledger, today time.Time) []field {
	iterations, stopped := 0, "converged"
	if own := scored.Model.Proposal; own != nil {
		iterations = max(len(own.Ledger)-1, 0)
	}
	if slices.ContainsFunc(defectRows(scored), func(d defectRow) bool { return d.Route != research.Harness }) {
		stopped = "not-run"
	}
	history := kept
	switch {
	case l != nil:
		iterations, stopped, history = l.Iterations, string(l.StoppedOn), measured
	case HasLedger(scored):
		history = seeded // measuring again does not change how the loop went
	}
	target := scored.Target
	if strings.Trim(target, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" || !strings.ContainsAny(target, "abcdefghijklmnopqrstuvwxyz") {
		target = strconv.Quote(target)
	}
	return []field{
		{"target", target, seeded},
		{"proposed_at", today.Format(time.DateOnly), seeded},
		{"status", "PROPOSED", seeded},
		{"awaiting_approval", "true", seeded},
		{"run_score", scored.Total.String(), measured},
		{"vibe", scored.Band, measured},
		{"iterations", strconv.Itoa(iterations), history},
		{"stopped_on", stopped, history},
	}
}

func frontmatterEdits(doc *run.Doc, fields []field) (edits []tree.Edit) {
	if doc == nil || len(doc.Frontmatter) == 0 {
		var block strings.Builder
		for _, f := range fields {
			block.WriteString(f.line())
		}
		return []tree.Edit{{New: "---\n" + block.String() + "---\n"}}
	}
	insert := func(line int, text string) {
		at := doc.File.LineStart(line)
		edits = append(edits, tree.Edit{Start: at, End: at, New: text})
	}
	for _, f := range fields {
		switch old := doc.Frontmatter.Get(f.key); {
		case old == nil:
			insert(doc.Frontmatter[0].Line, f.line())
		case f.ownership != seeded && old.Comment == research.WrittenComment:
			edits = append(edits, tree.Edit{Start: doc.File.LineStart(old.Line), End: doc.File.LineStart(old.Line + 1), New: f.line()})
		case f.ownership == measured:
			if earlier := doc.Frontmatter.Get(research.ReportedPrefix + f.key); earlier != nil {
				insert(earlier.Line, "# ")
			}
			insert(old.Line, f.line()+research.ReportedPrefix)
		}
	}
	// Whole lines go in before a prefix that belongs to the line there.
	slices.SortStableFunc(edits, func(a, b tree.Edit) int { return prefixRank(a) - prefixRank(b) })
	return edits
}

// reopenEdits takes back a decided proposal's status when a write adds a change that waits for a decision.
func reopenEdits(doc *run.Doc, listed []*run.HarnessChange, rows []approval.Row) (edits []tree.Edit) {
	if !slices.ContainsFunc(rows, func(row approval.Row) bool {
		return row.Status.Open() && !slices.ContainsFunc(listed, func(c *run.HarnessChange) bool { return c.ID == row.ID })
	}) {
		return nil
	}
	for _, f := range []field{{key: "status", value: "PROPOSED"}, {key: "awaiting_approval", value: "true"}} {
		edits = append(edits, approval.FieldEdit(doc, f.key, f.value)...)
	}
	return edits
}

func prefixRank(edit tree.Edit) int {
	if strings.HasSuffix(edit.New, "\n") {
		return 0
	}
	return 1
}
