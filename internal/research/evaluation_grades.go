package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// assessClaims applies a rule to each claim that has an anchor or a grade.
func assessClaims(in *Input, ifClear string, rule func(*weighedClaim) (Hit, bool)) Assessment {
	if len(in.Run.Claims.Rollups) == 0 {
		return notAssessed("the run has no Evaluation rollup")
	}
	var hits []Hit
	for _, claim := range in.weighedClaims() {
		if hit, ok := rule(claim); ok {
			hits = append(hits, hit)
		}
	}
	return assessed(hits, ifClear)
}

// raised reports whether a claim grades itself above its best source.
func (c *weighedClaim) raised() bool {
	return c.Grade.Promoted || c.best != run.NoBand && c.Grade.Band > c.best
}

// doubleMined reports whether a claim leans on several dimensions that are all one source.
func (c *weighedClaim) doubleMined() bool {
	admitted := strutil.ContainsAny(c.grade, "one source", "one lane", "single-lane", "single-source", "range") || c.witnesses != nil && c.witnesses[0].anchor.OneSource
	if c.sources != 1 || c.sharedBy == "" {
		return false
	}
	return c.Grade.Standing == run.Fact && (c.claimsAgreement() || !admitted && !c.claimsObservation()) || c.claimsAgreement() && !admitted || c.raised()
}

// borrowed reports whether the claim's anchors were only written near it, so that code cannot be sure of its sources.
func (c *weighedClaim) borrowed() bool {
	return slices.ContainsFunc(c.Anchors, func(a run.Anchor) bool { return a.Loose })
}

func assessDoubleMined(in *Input) Assessment {
	const clears = "grade it as one source, with differing counts as a range, or cite an independent dimension"
	return assessClaims(in, "no fact rests on two views of one source", func(c *weighedClaim) (Hit, bool) {
		vendorOnly := c.allWitnesses(witness.byVendor)
		switch {
		case c.doubleMined():
			hit := c.weightingHit("two dimensions are counted as corroboration, but "+c.sharedBy, clears)
			if c.borrowed() || !c.claimsAgreement() && (c.Grade.Split || c.raised() || vendorOnly) {
				hit = hit.asking("Does this claim's grade rest on the two dimensions agreeing, although they are one source?", c.excerpts(in.Run)...)
			}
			return hit, true
		case c.sources == 2 && c.Grade.Standing == run.Fact && (vendorOnly || c.sharesHeader()):
			return c.weightingHit("the two sources of this fact may be one", clears).
				asking("Do this claim's sources repeat one statement, page or response header, so that they are not independent?", c.excerpts(in.Run)...), true
		}
		return Hit{}, false
	})
}

// sharesHeader reports whether the grade itself hints that both sources read one artifact.
func (c *weighedClaim) sharesHeader() bool {
	return strutil.ContainsAny(c.grade, "same header", "same csp", "same artifact", "same page", "same response")
}

func assessOverPromotion(in *Input) Assessment {
	return assessClaims(in, "no band is above what its sources earn", func(c *weighedClaim) (Hit, bool) {
		if hit, ok := c.promotedAlone(in.Run); ok {
			return hit, true
		}
		return c.anchorAboveSummary(in.Run)
	})
}

func (c *weighedClaim) promotedAlone(r *run.Run) (Hit, bool) {
	twoSteps := c.best == run.Low && c.Grade.Band == run.High
	if len(c.witnesses) == 0 || !c.raised() || c.sources > 1 && !twoSteps {
		return Hit{}, false
	}
	message := fmt.Sprintf("the claim is promoted on one source, %s", c.sourceName())
	if c.Grade.Band > c.best {
		message = fmt.Sprintf("the claim is graded %s on one source, %s, whose band is %s", c.Grade.Band, c.sourceName(), c.best)
	}
	if c.sources > 1 {
		message = "the claim is graded high, two bands above its best source"
	}
	hit := c.weightingHit(message, "lower the band to that of the best source, or cite an independent dimension")
	// A double-mined claim is already charged; a grade that names more sources than the anchors may be right.
	if c.doubleMined() && c.claimsAgreement() && !c.Grade.Promoted || c.borrowed() || c.claimsObservation() || strings.Contains(c.grade, "lanes ") && c.sharedBy == "" && !c.Grade.Promoted {
		hit = hit.asking("Is the band raised without two independent dimensions that each support the claim?", c.excerpts(r)...)
	}
	return hit, true
}

// anchorAboveSummary finds an anchor that gives its dimension a higher band than the dimension gives itself.
func (c *weighedClaim) anchorAboveSummary(r *run.Run) (Hit, bool) {
	for _, w := range c.witnesses {
		summary := lookupSummary(r, w.dimension)
		if w.anchor.Kind == run.LaneAnchor || len(w.anchor.Dimensions) != 1 ||
			summary == nil || summary.Band == run.NoBand || w.anchor.Band <= summary.Band || w.anchor.Inherited {
			continue
		}
		hit := c.weightingHit(fmt.Sprintf("the anchor gives %s the band %s, but its summary says %s", w.dimension, w.anchor.Band, summary.Band),
			"copy the band of the dimension's summary")
		if earned, _ := r.MethodBand(w.anchor.Method); w.anchor.Method != summary.Method && w.anchor.Method != "" || earned >= w.anchor.Band || w.anchor.Guessed {
			hit = hit.asking("Is this anchor's band higher than the way its artifact was collected earns?", append(c.excerpts(r), quoteValue(r, summary.BandField))...)
		}
		return hit, true
	}
	return Hit{}, false
}

func assessSingleSourceFact(in *Input) Assessment {
	const clears = "grade it tentative, cite an independent dimension, or say what was directly observed"
	return assessClaims(in, "every fact has two independent sources, or was directly observed", func(c *weighedClaim) (Hit, bool) {
		switch {
		case c.Grade.Standing != run.Fact:
			return Hit{}, false
		case len(c.witnesses) == 0:
			// A conclusion drawn from the lines around it has their sources.
			concludes := c.Form == run.SentenceClaim && (strings.HasSuffix(c.Text, ":") || strutil.ContainsAny(c.Text, "⇒", "lanes", "independent"))
			return c.weightingHit("the claim is stated as fact and cites nothing", clears).
				asking("Is this stated as fact with no source, in it or in the text that it concludes?", c.excerpts(in.Run)...), !concludes
		case c.best == run.Low:
			hit := c.weightingHit("the claim is stated as fact, but its best source has low confidence", clears)
			if c.Grade.Split || c.borrowed() || c.claimsObservation() || c.raised() {
				hit = hit.asking("Does the part that is stated as fact rest only on low-confidence sources?", c.excerpts(in.Run)...)
			}
			return hit, true
		case c.sources > 1, c.doubleMined() && c.claimsAgreement(), c.seenDirectly():
			return Hit{}, false
		}
		return c.weightingHit("the claim is stated as fact on one source, "+c.sourceName(), clears).
			asking("Does this fact go beyond what its one source directly observed? A vendor's statement or an inference is no observation.", c.excerpts(in.Run)...), true
	})
}

// seenDirectly reports whether code can grant the exception for a direct observation.
func (c *weighedClaim) seenDirectly() bool {
	if slices.ContainsFunc(c.witnesses, witness.observed) {
		return c.claimsObservation() || c.best == run.High
	}
	return c.claimsObservation() && c.best == run.High && !c.allWitnesses(witness.hearsay)
}

func assessMarketedWrite(in *Input) Assessment {
	session := lookupSummary(in.Run, dimSession)
	if session != nil && session.WriteSideObserved.True {
		return notApplicable("the session observed writes")
	}
	return assessClaims(in, "no fact rests on marketing or documentation alone", func(c *weighedClaim) (Hit, bool) {
		if c.Grade.Standing != run.Fact || !slices.ContainsFunc(c.witnesses, witness.byVendor) ||
			!c.allWitnesses(func(w witness) bool { return w.hearsay() || w.dimension == "api" }) || c.doubleMined() && !c.allWitnesses(witness.byVendor) {
			return Hit{}, false
		}
		excerpts := c.excerpts(in.Run)
		if session != nil && session.WriteSideObserved.Set {
			excerpts = append(excerpts, quoteValue(in.Run, session.WriteSideObserved.Value))
		}
		return c.weightingHit("the claim is stated as fact on the vendor's word, and no write was observed", "grade the behavior tentative").
			asking("Does this state as fact what the product does when used (sends, creates, runs), and not only that a feature is offered?", excerpts...), true
	})
}
