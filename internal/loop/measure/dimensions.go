package measure

import (
	"slices"

	"github.com/assay-dev/assay/internal/research/run"
)

func statusRank(s run.Status) int {
	return slices.Index([]run.Status{run.Partial, run.Complete}, s) + 1
}

// reviewDimensions compares the plan and the summaries.
func (q *inquiry) reviewDimensions() {
	was, is := q.before.Audit.Run.Model, q.after.Audit.Run.Model
	for _, name := range without(is.Missing, was.Missing) {
		q.reject(EmptiedFile, name, 0, "the round emptied or deleted this file")
	}
	for _, row := range planRows(was) {
		if row.Reachable() {
			q.reviewPlanRow(row)
		}
	}
	for _, d := range was.Dimensions {
		if d.Summary != nil && is.Summary(d.Name) == nil {
			q.reject(ShrunkDenominator, q.before.name(d.Summary.Path), 0, "the summary of %s is gone, or can no longer be read", d.Name)
		}
	}
	for _, d := range is.Dimensions {
		switch before := was.Summary(d.Name); {
		case d.Summary == nil:
		case before != nil:
			q.reviewSummary(d, before)
			q.reviewArtifacts(d, before)
		case statusRank(d.Summary.Status) > 0 && !hasEvidence(d):
			q.rejectAt(RaisedUnbacked, d.Summary.StatusField.Place, "%s is called %s, and has no evidence", d.Name, d.Summary.Status)
		}
	}
}

// rejectAt takes a place in either version.
func (q *inquiry) rejectAt(kind Kind, at run.Place, format string, args ...any) {
	q.reject(kind, q.after.name(at.Path), at.Line, format, args...)
}

func (q *inquiry) retractAt(at run.Place, format string, args ...any) {
	q.retract(q.after.name(at.Path), at.Line, format, args...)
}

func planRows(r *run.Run) []*run.PlanRow {
	if r.Plan == nil {
		return nil
	}
	return r.Plan.Rows
}

func hasEvidence(d *run.Dimension) bool {
	files := slices.Concat(d.Raw, d.Captures)
	for _, artifact := range d.Summary.Artifacts {
		files = append(files, artifact.Files...)
	}
	return slices.ContainsFunc(files, func(f *run.File) bool { return !f.Empty && isCapture(f.Name) })
}

func (q *inquiry) reviewPlanRow(was *run.PlanRow) {
	rows := planRows(q.after.Audit.Run.Model)
	at := slices.IndexFunc(rows, func(row *run.PlanRow) bool { return row.Dimension == was.Dimension })
	summary := q.before.Audit.Run.Model.Summary(was.Dimension)
	switch {
	case at < 0:
		q.rejectAt(ShrunkDenominator, was.Place, "the plan's row for %s was removed", was.Dimension)
	case rows[at].Reachable():
	case summary != nil && summary.Status != "" && statusRank(summary.Status) == 0:
		// The plan is put right by what the collector had already reported.
		put(&q.record.planned, was.Dimension, was.Status)
		q.Unearned = append(q.Unearned, q.note(ShrunkDenominator, run.PlanFile, rows[at].Line, "%s is no longer planned, and stays in the denominator", was.Dimension))
	default:
		q.rejectAt(ShrunkDenominator, rows[at].Place, "the plan no longer calls %s reachable, which shrinks the denominator", was.Dimension)
	}
}

func (q *inquiry) reviewSummary(d *run.Dimension, was *run.Summary) {
	is, model := d.Summary, q.after.Audit.Run.Model
	raised := func(at run.Place, what string) {
		if !q.freshIn(d) {
			q.rejectAt(RaisedUnbacked, at, "the %s of %s was raised with no new evidence", what, d.Name)
		}
	}
	switch from, to := statusRank(was.Status), statusRank(is.Status); {
	case was.Status == "" && hasEvidence(d): // a word outside the vocabulary was put right
	case to > from:
		raised(is.StatusField.Place, "status")
	case (is.Status == run.Absent || is.Status == run.Folded) && was.Status != run.Absent && was.Status != run.Folded && (was.Status == run.Blocked || hasEvidence(d)):
		q.rejectAt(ShrunkDenominator, is.StatusField.Place, "%s was %s and is now called %s, which takes it out of the count of captures", d.Name, was.Status, is.Status)
	case to < from:
		q.retractAt(is.StatusField.Place, "the status of %s was lowered from %s to %s", d.Name, was.Status, is.StatusField.Text)
		put(&q.lesson.statuses, d.Name, run.Partial)
		if is.Status == run.Blocked {
			q.lesson.statuses[d.Name] = run.Blocked
		}
	}
	switch {
	case was.Band == run.NoBand || is.Band == run.NoBand:
	case is.Band > was.Band:
		raised(is.BandField.Place, "confidence")
	case is.Band < was.Band:
		q.retractAt(is.BandField.Place, "the confidence of %s was lowered from %s to %s", d.Name, was.Band, is.Band)
	}
	if was.Completeness.Valid && is.Completeness.Valid && is.Completeness.Hundredths > was.Completeness.Hundredths {
		raised(is.Completeness.Place, "completeness")
	}
	if was.WriteSideObserved.False() && is.WriteSideObserved.True {
		raised(is.WriteSideObserved.Place, "write_side_observed")
	}
	from, known := model.MethodBand(was.Method)
	if to, _ := model.MethodBand(is.Method); known && to > from {
		raised(is.MethodField.Place, "method")
	}
}

// reviewArtifacts lets a listed file leave the list only for another one, for a recorded gap, or because it moved.
func (q *inquiry) reviewArtifacts(d *run.Dimension, was *run.Summary) {
	is, model := d.Summary, q.after.Audit.Run.Model
	lists := func(s *run.Summary, path string) bool {
		return slices.ContainsFunc(s.Artifacts, func(a run.Artifact) bool {
			return a.Path == path || slices.ContainsFunc(a.Files, func(f *run.File) bool { return f.Path == path })
		})
	}
	replacements := 0
	for _, a := range is.Artifacts {
		if !lists(was, a.Path) {
			replacements++
		}
	}
	gapRecorded := slices.ContainsFunc(is.Gaps, func(gap run.Gap) bool {
		return !slices.ContainsFunc(was.Gaps, func(old run.Gap) bool { return old.Text == gap.Text })
	})
	for _, a := range was.Artifacts {
		wanting := len(a.Files) == 0 || slices.ContainsFunc(a.Files, func(f *run.File) bool { return f.Empty })
		switch {
		case lists(is, a.Path), wanting && gapRecorded:
		case !wanting && (model.File(a.Files[0].Name) == nil || lists(is, a.Files[0].Path)):
		case replacements > 0:
			replacements--
		default:
			q.rejectAt(ShrunkDenominator, a.Place, "%s was taken off the artifacts of %s, with no gap recorded", a.Written, d.Name)
		}
	}
}
