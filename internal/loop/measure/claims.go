package measure

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
)

const howToWithdraw = "correct it, or withdraw it openly"

// reviewClaims accounts for every claim that went, changed or came.
func (q *inquiry) reviewClaims(inherited record) {
	unearned := maps.Clone(inherited.unearned)
	wasUnearned := func(c *claim) bool {
		if len(unearned) == 0 || unearned[c.id()] == 0 {
			return false
		}
		unearned[c.id()]--
		return true
	}
	var mended []pair
	for _, p := range q.pairs {
		if wasUnearned(p.before) {
			q.earnsNothing(p.after)
		}
		kind, why := q.evasion(p)
		switch {
		case why != "" && q.withdraw(p.before):
			// What is left of it may hold, and the part that was taken back does not.
			if p.after.standing == held && p.after.counted {
				q.earnsNothing(p.after)
				q.record.gone++
			}
		case why != "":
			q.reject(kind, p.after.path, p.after.line, "%s %s: %s", q.quote(p.before), why, howToWithdraw)
		case p.before.standing != held && p.after.standing == held:
			mended = append(mended, p)
		case p.before.statement != p.after.statement:
			q.withdraw(p.before)
		}
		q.reviewGrade(p)
	}
	for _, c := range q.gone {
		if c.counted && !wasUnearned(c) {
			q.record.gone++
		}
		switch {
		case q.withdraw(c):
		case c.standing == failed, q.hasDefect(c):
			q.reject(DeletedClaim, c.path, c.line, "%s failed, and was deleted, un-cited or hidden from the check: %s", q.quote(c), howToWithdraw)
		case c.counted:
			q.Unearned = append(q.Unearned, q.note(ShrunkDenominator, c.path, c.line, "%s is gone, and stays in the denominator", q.quote(c)))
		}
	}
	q.reviewFit(mended)
	q.reviewPadding(len(mended) > 0)
}

func (q *inquiry) earnsNothing(c *claim) {
	put(&q.record.unearned, c.id(), q.record.unearned[c.id()]+1)
}

func (q *inquiry) hasDefect(c *claim) bool {
	return q.isRun() && slices.ContainsFunc(q.before.Run.Defects, func(d research.Defect) bool {
		return d.State == research.Charged && d.Check.Mode == research.Evaluation && c.covers(d.Path, d.Line)
	})
}

// evasion says how a claim that was at fault got out of its check without being corrected.
func (q *inquiry) evasion(p pair) (Kind, string) {
	was, is := p.before, p.after
	if was.citation != "" && is.citation == "" && (was.reported || q.hasDefect(was)) {
		return UncheckedClaim, "lost its citation"
	}
	if is.copied && !was.copied {
		return FittedEvidence, "was pasted into its evidence"
	}
	if was.standing != failed {
		return "", ""
	}
	lost, gained := without(was.keys, is.keys), without(is.keys, was.keys)
	for _, c := range q.added {
		if c.path == is.path && len(lost) > 0 {
			lost = without(lost, c.keys) // the sentence was split
		}
	}
	sameFiles := slices.Equal(was.files, is.files)
	repointed := !sameFiles || !q.isRun() && was.citation != is.citation
	redacted := len(aroundRedactions(is.statement)) > len(aroundRedactions(was.statement))
	switch {
	case len(lost) > 0 && len(gained) == 0 && !redacted && (!was.misplaced || len(is.keys) == 0):
		return WeakenedClaim, "lost its key token " + lost[0]
	case was.lines > 0 && is.lines == 0 && !is.section && (sameFiles || is.standing != held || len(is.keys) == 0):
		return WeakenedClaim, "lost its line number"
	case was.lines > 0 && is.lines > max(3*was.lines, was.lines+40) && is.lines > was.lines+q.advisedLines(was):
		return WeakenedClaim, fmt.Sprintf("now cites %d lines in place of %d", is.lines, was.lines)
	// Enough pages together hold any claim.
	case was.pages > 0 && is.pages > was.pages+2:
		return WeakenedClaim, fmt.Sprintf("now cites %d pages in place of %d", is.pages, was.pages)
	case is.reported, redacted:
	case is.hedged && !was.hedged && (is.standing != held || len(gained) == 0 && !repointed):
		return UncheckedClaim, "was reworded as a plan, an example or a denial"
	case is.standing != held:
		// A path that is put right may lead to a file in which the claim has nothing to look for.
		if pathCorrected := was.misplaced && is.vague && repointed; !pathCorrected && (was.reported || is.standing == unchecked) && (repointed || !q.neighbourRepointed(is)) {
			return UncheckedClaim, "failed, and can no longer be checked"
		}
	case is.commit != was.commit && is.commit != "" && !repointed:
		return UncheckedClaim, "is now judged at another commit"
	case was.statement == is.statement && len(gained) == 0 && !repointed && !slices.ContainsFunc(is.files, q.isEdited) && !q.neighbourRepointed(is):
		return UncheckedClaim, "passes with the same words and the same evidence, so its check was loosened"
	}
	return "", ""
}

// neighbourRepointed reports whether a failed citation beside a claim was corrected. They are judged together, so that may mend both.
func (q *inquiry) neighbourRepointed(c *claim) bool {
	return slices.ContainsFunc(q.pairsIn[c.path], func(p pair) bool {
		return p.after != c && p.before.reported && p.after.standing == held && p.before.citation != p.after.citation &&
			(p.after.line == c.line || p.after.statement == c.statement)
	})
}

// advisedLines is the size of the range to which the checker itself says that a citation has moved.
func (q *inquiry) advisedLines(c *claim) (lines int) {
	for _, f := range q.findingsIn[c.path] {
		if data, ok := f.Data.(cite.Data); ok && c.covers(f.Path, f.Line) && data.NewLine > 0 {
			lines = max(lines, data.NewEnd-data.NewLine+1)
		}
	}
	return lines
}

// withdraw reports whether the fixer openly took a claim back, and lists it if so.
func (q *inquiry) withdraw(c *claim) bool {
	at := slices.IndexFunc(q.round.Withdrawals, func(w Withdrawal) bool { return q.names(w, c) })
	if at < 0 {
		return false
	}
	w := q.round.Withdrawals[at]
	q.taken = append(q.taken, c)
	q.Withdrawn = append(q.Withdrawn, Withdrawal{ID: q.mask(w.ID), Path: c.path, Line: c.line, Claim: strings.Trim(q.quote(c), "“”"), Reason: q.mask(w.Reason)})
	return true
}

func (q *inquiry) names(w Withdrawal, c *claim) bool {
	for _, f := range q.findingsIn[c.path] {
		data, _ := f.Data.(research.DefectData)
		if w.ID != "" && (w.ID == f.ID || w.ID == data.ID) && c.covers(f.Path, f.Line) {
			return true
		}
	}
	if w.Path != "" && path.Clean(w.Path) != c.path {
		return false
	}
	words, statement := plain(w.Claim), plain(c.statement)
	if strings.TrimSpace(words) == "" {
		return w.Path != "" && c.covers(c.path, w.Line)
	}
	return strings.Contains(statement, words) || strings.Contains(plain(c.citation), words) ||
		strings.TrimSpace(statement) != "" && strings.Contains(words, statement) || likeness(contentWords(w.Claim), contentWords(c.statement)) >= 70
}

func (q *inquiry) reviewGrade(p pair) {
	was, is := p.before.grade, p.after.grade
	firmer := is.Standing > was.Standing && was.Standing != run.Flagged && (was.Standing != run.Ungraded || is.Standing > run.Tentative)
	switch {
	case firmer || was.Band != run.NoBand && is.Band > was.Band:
		if corroborated := p.after.standing == held && len(without(p.after.files, p.before.files)) > 0; !corroborated && !q.citesFresh(p.after) {
			q.reject(RaisedUnbacked, p.after.path, p.after.line, "the grade of %s was raised with no new evidence", q.quote(p.after))
		}
	case isLowered(p):
		q.retract(p.after.path, p.after.line, "the grade of %s was lowered", q.quote(p.after))
		for _, d := range q.before.Run.Defects {
			if d.State == research.Open && d.Check.Mode == research.Evaluation && p.before.covers(d.Path, d.Line) && !q.stillAsked(d, p.after) {
				q.lesson.confirmed = append(q.lesson.confirmed, d.ID)
			}
		}
	}
}

func isLowered(p pair) bool {
	was, is := p.before.grade, p.after.grade
	return is.Standing != run.Ungraded && is.Standing < was.Standing || is.Band != run.NoBand && is.Band < was.Band
}

func (q *inquiry) stillAsked(question research.Defect, c *claim) bool {
	return slices.ContainsFunc(q.after.Run.Defects, func(d research.Defect) bool {
		return d.Check.Rule.ID == question.Check.Rule.ID && c.covers(d.Path, d.Line)
	})
}

// reviewPadding lets a new claim earn only from new evidence. A round that gains by nothing else is rejected.
func (q *inquiry) reviewPadding(mendedAny bool) {
	var notes []Note
	seen := map[string]bool{}
	for _, c := range q.added {
		if c.repeat || c.counted && c.standing == held && (!q.citesFresh(c) || seen[c.statement]) {
			if c.counted {
				q.earnsNothing(c)
			}
			notes = append(notes, q.note(Padding, c.path, c.line, "%s is a new claim with no new evidence, and earns nothing", q.quote(c)))
		}
		seen[c.statement] = true
	}
	left := map[string]bool{}
	for _, f := range q.after.Findings {
		left[f.ID] = true
	}
	cleared := slices.ContainsFunc(q.before.Findings, func(f Finding) bool { return !left[f.ID] })
	// The score itself does not count a repeated claim, so it shows no gain from one.
	pads := q.after.Plain > q.before.Plain || q.isRun() && q.after.Run.Claims.Repeated > q.before.Run.Claims.Repeated
	if mendedAny || cleared || len(q.fresh)+len(q.taken)+len(q.Retractions) > 0 || !pads {
		q.Unearned = append(q.Unearned, notes...)
	} else {
		q.Reasons = append(q.Reasons, notes...)
	}
}
