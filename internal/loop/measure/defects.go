package measure

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research"
)

// followDefects keeps charging the defects that were only reworded, and learns from those that new evidence brought out.
func (q *inquiry) followDefects(inherited record) {
	old, current := map[string]bool{}, map[string]research.State{}
	for _, d := range q.before.Run.Defects {
		old[d.ID] = true
	}
	for _, d := range q.after.Run.Defects {
		current[d.ID] = d.State
	}
	for _, d := range q.before.Run.Defects {
		switch state, there := current[d.ID]; {
		case d.State != research.Charged:
		case state == research.Open:
			if slices.Contains(inherited.charged, d.ID) {
				q.record.charged = append(q.record.charged, d.ID)
			}
		case !there && !q.isAnswered(d):
			q.followDefect(d, old, inherited)
		}
	}
	if len(q.fresh) == 0 {
		return
	}
	for _, d := range q.after.Run.Defects {
		if d.State == research.Charged && !old[d.ID] {
			q.learn(d)
		}
	}
}

// isAnswered reports whether the round withdrew what a defect is about, or lowered its grade.
func (q *inquiry) isAnswered(d research.Defect) bool {
	if slices.ContainsFunc(q.taken, func(c *claim) bool { return c.covers(d.Path, d.Line) }) ||
		d.Check.Mode == research.Evaluation && slices.ContainsFunc(q.pairs, func(p pair) bool { return p.before.covers(d.Path, d.Line) && isLowered(p) }) {
		return true
	}
	// A judge may have faulted words that are no claim of a rollup.
	for _, w := range q.round.Withdrawals {
		quoted := w.Claim != "" && d.Claim != "" && (strings.Contains(plain(w.Claim), plain(d.Claim)) || strings.Contains(plain(d.Claim), plain(w.Claim)))
		if d.Answer != nil && q.isEdited(d.Path) && (quoted || w.ID == d.ID || w.ID == d.Finding().Identity()) {
			q.Withdrawn = append(q.Withdrawn, Withdrawal{ID: d.ID, Path: d.Path, Line: d.Line, Claim: q.mask(d.Claim), Reason: q.mask(w.Reason)})
			return true
		}
	}
	return false
}

// followDefect decides whether code cleared a defect that is no longer charged.
func (q *inquiry) followDefect(d research.Defect, old map[string]bool, inherited record) {
	judged := d.Answer != nil || slices.Contains(inherited.charged, d.ID)
	at := slices.IndexFunc(q.after.Run.Defects, func(next research.Defect) bool {
		return !old[next.ID] && next.Check.Rule.ID == d.Check.Rule.ID && next.Path == d.Path &&
			(next.Line == d.Line || likeness(contentWords(next.Subject+" "+next.Claim), contentWords(d.Subject+" "+d.Claim)) >= leastLikeness)
	})
	switch {
	case at >= 0:
		next := q.after.Run.Defects[at]
		if next.State != research.Open || !judged && (d.Check.Mode != research.Evaluation || q.isRecited(d)) {
			return
		}
		q.record.charged = append(q.record.charged, next.ID)
	case judged && !q.isClear(d.Check.Rule.ID):
		d.Edit, d.Clears = nil, "a judge must clear it, or withdraw the claim openly"
		q.record.kept = append(q.record.kept, d)
		if slices.ContainsFunc(inherited.kept, func(kept research.Defect) bool { return kept.ID == d.ID }) {
			return
		}
	default:
		return
	}
	q.Unearned = append(q.Unearned, q.note(Reworded, d.Path, d.Line, "%s stays charged: its words changed, and neither code nor a judge has cleared it", d.Check.Rule.ID))
}

// isRecited reports whether the claim that a defect is about cites more than it did.
func (q *inquiry) isRecited(d research.Defect) bool {
	return slices.ContainsFunc(q.pairs, func(p pair) bool {
		return p.before.covers(d.Path, d.Line) && len(without(p.after.files, p.before.files)) > 0
	})
}

// isClear reports whether code, and not the want of a judge, is why a rule does not fire on the new version.
func (q *inquiry) isClear(rule string) bool {
	status := statusOf(q.after.Run, rule)
	return status.Status != research.NotAssessed && rule != research.NovelRule
}

// isReviewedClear reports whether a judge has read the version for a rule's defect, and found none.
func (m *Measurement) isReviewedClear(rule string) bool {
	status := statusOf(m.Audit.Run.Score, rule)
	return status.Reviewed && status.Status == research.Clear
}

func statusOf(score *research.Score, rule string) research.CheckStatus {
	for _, category := range score.Categories {
		for _, check := range category.Checks {
			if check.Rule == rule {
				return check
			}
		}
	}
	return research.CheckStatus{Status: research.NotAssessed}
}

// learn charges earlier versions with a defect in a line that they had too.
// The run's bookkeeping is left out: it was right until the evidence came.
func (q *inquiry) learn(d research.Defect) {
	if d.Check.Uncharged || d.Check.Mode != research.Evaluation && d.Check.Mode != research.Discovery && d.Check.Rule.ID != "run/absence-contradicts" &&
		d.Check.Rule.ID != "run/realtime-untapped" {
		return
	}
	was, is := q.before.Audit.Run.Model.File(d.Path), q.after.Audit.Run.Model.File(d.Path)
	if was == nil || is == nil || was.Text == nil || is.Text == nil {
		return
	}
	if line := is.Text.Line(max(d.Line, 1)); strings.TrimSpace(line) != "" && was.Text.Text == is.Text.Text {
		q.lesson.found = append(q.lesson.found, discovery{d, line})
	}
}
