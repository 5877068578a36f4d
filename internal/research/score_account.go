package research

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
)

// How `assay score --write` marks its own part of a proposal.
const (
	WrittenComment = "written by assay" // after a frontmatter value
	ReportedPrefix = "reported_"        // before the key of the run's own figure, once assay's stands in its place
	BlockBegin     = "<!-- assay begins "
	BlockEnd       = "<!-- assay ends "
)

// NewInput prepares a run for Inspect and Measure. What assay wrote into the
// proposal is set aside, so that the run's own account is still checked, and against itself.
func NewInput(r *run.Run) *Input {
	if r.Proposal == nil {
		return &Input{Run: r, credentials: credentialsOf(r)}
	}
	own, p := *r, *r.Proposal
	own.Proposal = &p
	if p.Score.Comment == WrittenComment {
		p.Score = reportedNumber(p.Field(ReportedPrefix + "run_score"))
	}
	if p.Vibe.Comment == WrittenComment {
		p.Vibe = p.Field(ReportedPrefix + "vibe")
	}
	if p.Iterations.Comment == WrittenComment {
		p.Iterations = run.Number{}
	}
	if p.StoppedOn.Comment == WrittenComment {
		p.StoppedOn = run.Value{}
	}
	var edges []int // a place is inside a block if an odd number of them come before it
	offset := 0
	for line := range strings.Lines(p.File.Text) {
		if strings.HasPrefix(line, [2]string{BlockBegin, BlockEnd}[len(edges)%2]) {
			edges = append(edges, offset)
		}
		offset += len(line)
	}
	written := func(at run.Place) bool {
		before, _ := slices.BinarySearch(edges, at.Start)
		return before%2 == 1 && before < len(edges)
	}
	p.Measurements = slices.DeleteFunc(slices.Clone(p.Measurements), func(m *run.Measurement) bool { return written(m.Axes[0].Place) })
	p.Ledger = slices.DeleteFunc(slices.Clone(p.Ledger), func(row *run.LedgerRow) bool { return written(row.Place) })
	p.Changes = slices.DeleteFunc(slices.Clone(p.Changes), func(c *run.HarnessChange) bool { return written(c.Place) })
	return &Input{Run: &own, credentials: credentialsOf(r)}
}

// reportedNumber reads the decimal that a value opens with.
func reportedNumber(value run.Value) run.Number {
	digits := value.Text[:len(value.Text)-len(strings.TrimLeft(value.Text, "0123456789."))]
	whole, fraction, _ := strings.Cut(digits, ".")
	hundredths, err := strconv.Atoi(whole + (fraction + "00")[:2])
	return run.Number{Value: value, Valid: whole != "" && err == nil, Hundredths: hundredths}
}
