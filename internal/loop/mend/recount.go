package mend

import (
	"slices"
	"strconv"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
)

// maxRecounts bounds the passes: one corrected figure can change how the next is read.
const maxRecounts = 4

func (m *mender) recount() error {
	for range maxRecounts {
		r, hits, err := m.hits("run/scorecard-mismatch")
		if err != nil || len(hits) == 0 {
			return err
		}
		file := r.File(run.CoverageFile).Text
		var edits []tree.Edit
		var what []string
		for _, hit := range hits {
			e := ownReading(m.parsed, hit)
			if e == nil || e.Start == e.End || file.Text[e.Start:e.End] == e.Text ||
				slices.ContainsFunc(edits, func(other tree.Edit) bool { return other.Start == e.Start }) {
				continue
			}
			edits = append(edits, tree.Edit{Start: e.Start, End: e.End, New: e.Text})
			what = append(what, "recounted "+hit.Subject+" from "+file.Text[e.Start:e.End]+" to "+e.Text)
		}
		if edits == nil {
			return nil
		}
		if err := m.edit(Recount, run.CoverageFile, file, edits, what...); err != nil {
			return err
		}
	}
	return nil
}

// ownReading gives a hit's edit. Where the scorecard counts ⚠ rows as located, so
// does the rate, or it would contradict the count beside it.
func ownReading(in *research.Input, hit research.Hit) *research.Edit {
	rate, located := in.Recount().Location, in.Run.Coverage.Scorecard.Located
	if hit.Edit == nil || hit.Subject != rate.Field || !located.Valid || rate.Lenient.Whole == 0 || located.Int() != rate.Lenient.Part {
		return hit.Edit
	}
	return &research.Edit{Start: hit.Edit.Start, End: hit.Edit.End, Text: strconv.Itoa(rate.Lenient.Percent())}
}
