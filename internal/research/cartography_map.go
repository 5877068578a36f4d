package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/wording"
)

// withoutCards says why the surface cards cannot be checked, or gives "".
func withoutCards(r *run.Run) string {
	switch {
	case r.Map == nil:
		return "the run has no readable " + run.MapFile
	case len(r.Map.Cards) == 0:
		return run.MapFile + " has no surface cards"
	}
	return ""
}

func assessNav(in *Input) Assessment {
	r, count := in.Run, in.Recount()
	complete := count.card.NavComplete
	if complete.False() {
		return assessed(navIncompleteHits(r, count), "ia_nav_complete is false, and the reason is recorded")
	}
	if len(count.nav.destinations) == 0 {
		return notAssessed("the run has no nav tree with top-level destinations")
	}
	var hits []Hit
	for _, entry := range count.nav.uncarded {
		excerpts := []finding.Excerpt{quoteLines(r, entry.Place), quoteValue(r, complete.Value)}
		for _, card := range r.Map.Cards[:min(len(r.Map.Cards), 40)] {
			excerpts = append(excerpts, quoteLines(r, run.Place{Path: card.Path, Line: card.Line}))
		}
		hits = append(hits, hitAt(entry.Place, entry.Name, fmt.Sprintf("no card was found for the destination %q", wording.ClipLine(entry.Name, 60)),
			"Write its card, or set ia_nav_complete to false and say why.").
			asking("Is this a top-level destination that none of these cards covers?", excerpts...))
	}
	return assessed(hits, "every top-level destination has a card")
}

// navRemarks gathers what the run says where it would explain an incomplete map.
func navRemarks(r *run.Run, count *Recount) (remarks []statement) {
	namesOne := func(text string) bool {
		return slices.ContainsFunc(count.nav.uncarded, func(e *run.NavEntry) bool { return hasPhrase(text, strings.ToLower(e.Name)) })
	}
	card := count.card
	for i, field := range []run.Value{card.NavComplete.Value, card.NavCoverage.Value, card.DestinationsCarded.Value} {
		if comment := strings.ToLower(field.Comment); i == 0 && comment != "" || namesOne(comment) || wordingCause().MatchString(comment) {
			remarks = append(remarks, statement{field.Place, field.Comment, comment})
		}
	}
	if derivation := r.Coverage.Derivation; derivation != nil {
		for _, block := range derivation.Blocks {
			if text := standingText(block); strings.Contains(text, "ia_nav") {
				remarks = append(remarks, statement{run.Place{Path: r.Coverage.Path, Line: block.Line}, text, strings.ToLower(text)})
			}
		}
	}
	docs := []*run.Doc{r.Coverage.Doc}
	if r.Map != nil {
		docs = append(docs, r.Map.Doc)
	}
	for _, doc := range docs {
		for s := range statementsOf(doc, "ia_nav_complete", "no card", "no surface card", "without a card", "not carded", "unmapped", "not mapped") {
			if strings.Contains(s.lower, "ia_nav_complete") || namesOne(s.lower) {
				remarks = append(remarks, s)
			}
		}
	}
	return remarks
}

// navIncompleteHits looks for the reason why the scorecard calls the map incomplete.
func navIncompleteHits(r *run.Run, count *Recount) []Hit {
	remarks, complete := navRemarks(r, count), count.card.NavComplete
	if slices.ContainsFunc(remarks, func(s statement) bool { return wordingCause().MatchString(s.lower) }) {
		return nil
	}
	hit := hitAt(complete.Place, "ia_nav_complete", "ia_nav_complete is false, and no reason is recorded",
		"Write the missing cards, or say in a comment on the field why they cannot be written.")
	if uncarded := count.nav.uncarded; len(uncarded) > 0 {
		hit.Message += fmt.Sprintf("; %q has no card", wording.ClipLine(uncarded[0].Name, 60))
	}
	if len(remarks) > 0 {
		excerpts := []finding.Excerpt{quoteValue(r, complete.Value)}
		for _, remark := range remarks[:min(len(remarks), 6)] {
			excerpts = append(excerpts, remark.excerpt())
		}
		hit.Message = "ia_nav_complete is false, and what is said of it may be no reason"
		hit = hit.asking("Do these remarks fail to say why a top-level destination has no card?", excerpts...)
	}
	return []Hit{hit}
}

func cardHit(card *run.Card, fault, clears string) Hit {
	return hitAt(card.Place, card.Name, fmt.Sprintf("the card %q %s", wording.ClipLine(card.Name, 60), fault), clears)
}

func assessDepths(in *Input) Assessment {
	if reason := withoutCards(in.Run); reason != "" {
		return notAssessed(reason)
	}
	var hits []Hit
	for _, card := range in.Run.Map.Cards {
		if !card.Depth.Set {
			hits = append(hits, cardHit(card, "gives no depth", "Add its depth, such as D1, to the heading."))
		}
	}
	return assessed(hits, "every card gives a depth")
}

func assessScreenshots(in *Input) Assessment {
	r := in.Run
	if reason := withoutCards(r); reason != "" {
		return notAssessed(reason)
	}
	// A figure that the recount does not bear out hides a gap instead of recording it.
	term, live := in.Recount().Screenshots, in.Recount().card.ScreenshotCoverageLive
	inScorecard := term.Stated.Valid && term.Stated.Int() < 100 && (!term.Mismatch || term.Stated.Int() < term.Counted.Percent()) ||
		live.Valid && live.Int() == 0
	remarks := screenIndexGaps(r.Screens)
	// An index with no image at all speaks for every card.
	forAll := r.Screens != nil && (r.Screens.WouldBe || remarks != "") &&
		!slices.ContainsFunc(r.Screens.Rows, func(s *run.Screen) bool { return s.Image != nil })

	var hits []Hit
	for _, card := range r.Map.Cards {
		// Among real screenshots, a card that names one claims it, whatever the scorecard's figure.
		claimed := len(card.ImageNames) > 0 && len(r.Images) > 0
		if len(card.Images) > 0 || card.ScreenshotGap || inScorecard && !claimed || forAll || hasPhrase(remarks, strings.ToLower(card.Name)) {
			continue
		}
		fault := "has no screenshot, and the gap is recorded nowhere"
		if len(card.ImageNames) > 0 {
			fault = "names " + wording.ClipLine(card.ImageNames[0], 80) + ", which is missing or no image"
		}
		hits = append(hits, cardHit(card, fault, "Take the screenshot, or write \"Screenshot: gap\" on the card."))
	}
	return assessed(hits, "every card has a screenshot or a recorded gap")
}

// screenIndexGaps gives, in lower case, the parts of the screenshot index that speak of a gap.
func screenIndexGaps(screens *run.Screens) string {
	if screens == nil {
		return ""
	}
	var parts []string
	for _, comment := range screens.Comments {
		parts = append(parts, strings.ToLower(wording.ClipLine(comment.Text, excerptLimit)))
	}
	for _, block := range screens.Blocks {
		parts = append(parts, strings.ToLower(standingText(block)))
	}
	return strings.Join(slices.DeleteFunc(parts, func(text string) bool {
		return !hasPhrase(text, "gap") && !strutil.ContainsAny(text, "gaps", "no screenshot", "not captured", "not taken", "zero screenshot")
	}), "\n")
}
