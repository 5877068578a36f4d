package measure

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/wording"
)

// An inquiry is the review of one round.
type inquiry struct {
	Review
	before, after *Measurement
	round         Round

	edits  []*edit // by path
	pairs  []pair
	gone   []*claim          // of the version before
	added  []*claim          // of the version after
	fresh  map[string]string // the text of each file of new evidence, by path; an image has none
	taken  []*claim          // the claims that were withdrawn
	record record            // of the version after
	lesson lesson

	// A round may edit thousands of files, so these are looked up and not searched for.
	findingsIn map[string][]Finding // of the version before, by path
	claimsIn   map[string][]*claim  // likewise
	pairsIn    map[string][]pair    // by the path that they have after
	became     map[*claim]*claim    // by pairs
}

func byPath[T any](items []T, pathOf func(T) string) map[string][]T {
	groups := map[string][]T{}
	for _, item := range items {
		groups[pathOf(item)] = append(groups[pathOf(item)], item)
	}
	return groups
}

// Judge reviews a round that turned one version into another. The knowledge that
// it gives adds to what after was scored with; of a rejected round nothing is learnt.
func Judge(before, after *Measurement, round Round) (Review, Knowledge) {
	k := after.knowledge
	q := &inquiry{before: before.With(k), after: after, round: round, fresh: map[string]string{}}
	q.RulesChanged = before.Audit.Settings != after.Audit.Settings
	inherited := k.records[before.key]
	q.record = record{gone: inherited.gone, planned: maps.Clone(inherited.planned), written: maps.Clone(inherited.written)}

	q.findingsIn = byPath(q.before.Findings, func(f Finding) string { return f.Path })
	q.claimsIn = byPath(q.before.claims, func(c *claim) string { return c.path })

	q.readEdits()
	if q.isRun() == (after.Run != nil) {
		q.pairs, q.gone, q.added = match(before.claims, after.claims)
		q.pairsIn = byPath(q.pairs, func(p pair) string { return p.after.path })
		for _, p := range q.pairs {
			put(&q.became, p.before, p.after)
		}
		q.reviewEvidence()
		q.reviewClaims(inherited)
		q.reviewPairings()
		if q.isRun() {
			q.reviewDimensions()
			q.reviewCartography()
			q.followDefects(inherited)
		}
		if !round.BuiltIn { // all that can come of it is a rejection
			q.reviewLoss()
		}
	} else {
		q.reject(ShrunkDenominator, ".", 0, "the round changed whether the folder is a research run")
	}
	q.reviewFiles()

	for _, notes := range []*[]Note{&q.Reasons, &q.Unearned, &q.Retractions} {
		slices.SortStableFunc(*notes, func(a, b Note) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line) })
		*notes = slices.Compact(*notes)
	}
	if round.BuiltIn {
		q.Reasons = nil
	}
	if len(q.Reasons) > 0 {
		return Review{Rejected: true, Reasons: q.Reasons, RulesChanged: q.RulesChanged}, k
	}
	k.records = maps.Clone(k.records)
	put(&k.records, before.key, inherited)
	q.record.order, q.lesson.before = len(k.records), len(k.records)
	if earlier, seen := k.records[after.key]; seen {
		// A version that comes again scores as it did.
		earlier.written = q.record.written
		q.record, q.lesson = earlier, lesson{}
	}
	k.records[after.key] = q.record
	if q.lesson.teaches() {
		k.lessons = append(slices.Clip(k.lessons), q.lesson)
	}
	q.Learnt = q.lesson.teaches() || q.record.changesScore()
	return q.Review, k
}

func (q *inquiry) isRun() bool { return q.before.Run != nil }

func (q *inquiry) note(kind Kind, path string, line int, format string, args ...any) Note {
	return Note{kind, path, line, q.mask(fmt.Sprintf(format, args...))}
}

func (q *inquiry) reject(kind Kind, path string, line int, format string, args ...any) {
	q.Reasons = append(q.Reasons, q.note(kind, path, line, format, args...))
}

func (q *inquiry) retract(path string, line int, format string, args ...any) {
	q.Retractions = append(q.Retractions, q.note(Retraction, path, line, format, args...))
}

func (q *inquiry) mask(text string) string {
	for _, m := range []*Measurement{q.before, q.after} {
		if m.Audit.Run != nil {
			text = m.Audit.Run.Mask(text)
		}
	}
	return mask.Redact(text)
}

const longestQuote = 80

// quote shortens a claim for a note. It masks first, since half a secret is not recognised.
func (q *inquiry) quote(c *claim) string {
	text := q.mask(cmp.Or(strings.Trim(c.statement, " ().,:;"), c.citation))
	return "“" + wording.Clip(text, longestQuote) + "”"
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
