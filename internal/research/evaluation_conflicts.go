package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// unequalSides reports whether one side of a conflict has the better evidence.
func (c *weighedClaim) unequalSides() bool {
	return slices.ContainsFunc(c.witnesses, func(w witness) bool {
		return w.band != run.NoBand && w.band < c.best || w.observed() != c.witnesses[0].observed() && w.band == run.NoBand
	}) || slices.ContainsFunc(c.witnesses, witness.observed) && slices.ContainsFunc(c.witnesses, witness.hearsay)
}

func assessConflictUnresolved(in *Input) Assessment {
	return assessClaims(in, "no flagged conflict has sides of unequal weight", func(c *weighedClaim) (Hit, bool) {
		if !c.Grade.Flagged || !c.unequalSides() {
			return Hit{}, false
		}
		return c.weightingHit("the conflict is left open, although one side has the stronger evidence", "resolve it for the side that was observed, or say why neither was").
			asking("Is one side of this conflict a direct observation of the very thing that the other only describes or infers?", c.excerpts(in.Run)...), true
	})
}

func assessInferenceOverObservation(in *Input) Assessment {
	found := assessClaims(in, "", func(c *weighedClaim) (Hit, bool) {
		if c.Grade.Flagged || !c.prefersInference() {
			return Hit{}, false
		}
		return c.weightingHit("the verdict may prefer an inference to what was observed", "resolve it for the observation").
			asking("Does this verdict side with an inference or a description against a direct observation?", c.excerpts(in.Run)...), true
	})
	if found.Outcome == Clear {
		return awaitsJudge("needs judgement, and no verdict reads as if it preferred an inference")
	}
	return found
}

// prefersInference finds a verdict that names the inference as the winner, or that settles unequal sides without the tiebreaker.
func (c *weighedClaim) prefersInference() bool {
	text := strings.ToLower(c.Text)
	for _, verb := range []string{"overrid", "outrank", "outweigh", "beats", "wins over", "supersedes", "despite", "is preferred", "stands over"} {
		if winner, loser, ok := strings.Cut(text, verb); ok && strutil.ContainsAny(loser[:min(len(loser), 80)], "observ", "seen", "captured", "probe") &&
			strutil.ContainsAny(winner[max(0, len(winner)-120):], "infer", "docs", "document", "reason", "assum") {
			return true
		}
	}
	settled := strutil.ContainsAny(c.grade, "resolved for", "resolved in favo", "we go with", "sides with")
	return settled && c.unequalSides() && (strings.Contains(c.grade, "infer") && !strings.Contains(c.grade, "observ") || !c.claimsObservation())
}

func assessGapNotSurfaced(in *Input) Assessment {
	found := assessClaims(in, "", func(c *weighedClaim) (Hit, bool) {
		counts := countWhere(c.Keys, func(key match.Key) bool { return key.Kind == match.Number })
		if !c.Grade.Flagged || counts < 2 || c.sources != 1 || len(c.witnesses) < 2 {
			return Hit{}, false
		}
		return c.weightingHit("two counts from one source are flagged as a conflict", "give the counts as a range").
			asking("Are these two counts of the same thing, which should be given as a range?", c.excerpts(in.Run)...), true
	})
	if len(in.Run.Claims.Rollups) == 0 {
		return found
	}
	return assessed(append(found.Hits, unnamedAbsences(in.Run)...), "the rollups name every dimension that gave nothing")
}

// unnamedAbsences lists the absent and blocked dimensions that no rollup speaks of.
func unnamedAbsences(r *run.Run) (hits []Hit) {
	for _, dimension := range summarised(r) {
		summary := dimension.Summary
		if summary.Status != run.Absent && summary.Status != run.Blocked {
			continue
		}
		settings, _ := r.Settings.Dimension(dimension.Name)
		named := slices.ContainsFunc(r.Rollups, func(doc *run.Doc) bool {
			return strutil.ContainsAny(doc.File.Text, append([]string{dimension.Name}, settings.Aliases...)...)
		})
		if named {
			continue
		}
		message := fmt.Sprintf("%s is %s, and no rollup names it", dimension.Name, summary.Status)
		hits = append(hits, hitAt(r.Rollups[0].Top(), dimension.Name, message, "say in a rollup what the run could not see without it").about(dimension.Name).
			asking("No rollup names this dimension. Does its absence limit what the rollups can claim, so that a reader should be told?", quoteAccount(r, summary)...))
	}
	return hits
}

func assessAPIDiff(in *Input) Assessment {
	if api := lookupSummary(in.Run, "api"); api == nil || api.Status != run.Complete && api.Status != run.Partial {
		return notApplicable("no published API was captured")
	}
	doc := in.Run.Rollup(run.DataModelFile)
	if doc == nil {
		return notAssessed("the run has no readable " + run.DataModelFile)
	}
	var hits []Hit
	if !slices.ContainsFunc(doc.Sections, comparesAPIs) {
		hit := hitAt(doc.Top(), "published-vs-app-own", "a published API was captured, but no section compares it with the application's own",
			"add a Published-vs-app-own section")
		hit.Weighting = true
		hits = append(hits, hit)
	}
	return assessed(hits, "the published API is compared with the application's own")
}

func comparesAPIs(section *run.Section) bool {
	title := strings.ToLower(section.Title)
	return strutil.ContainsAny(title, "published", "public", "documented") && strutil.ContainsAny(title, "app", "internal", "private", "own") &&
		strutil.ContainsAny(title, "vs", "versus", "diff", "against", "compar", "↔") && len(section.Blocks) > 0
}
