package pairs

import (
	"slices"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A Weighing is what some evidence in prose makes of a claim, be it a row's or a web page.
type Weighing struct {
	match.Ruling
	claim     *token.Claim
	evidence  match.Texts
	sightings []match.Sighting
}

// Weigh holds a claim against texts that count as one.
func Weigh(claim *token.Claim, evidence ...match.Text) Weighing {
	return Weighing{claim: claim, evidence: evidence, sightings: match.Texts(evidence).FindAll(claim)}.decided()
}

// Only decides again by some of the sightings alone.
func (w Weighing) Only(keep func(match.Sighting) bool) Weighing {
	w.sightings = slices.DeleteFunc(slices.Clone(w.sightings), func(s match.Sighting) bool { return !keep(s) })
	return w.decided()
}

func (w Weighing) decided() Weighing {
	w.Ruling, _ = policy.Decide(w.sightings)
	return w
}

// MissingWords is what the evidence lacks of the claim's content words.
func (w Weighing) MissingWords() token.Shortfall {
	if last := len(w.sightings) - 1; last >= 0 && w.sightings[last].Kind == match.Wording {
		return *w.sightings[last].Shortfall
	}
	return token.Shortfall{}
}

// Basis is what a claim that holds rests on.
func (w Weighing) Basis() cite.Basis {
	if w.sightings[0].Kind == match.Wording {
		return cite.BasisWords
	}
	return cite.BasisTokens
}

// nearest prefers what stands in place of a quotation, and then the text that has most of the claim's words.
func (w Weighing) nearest() (in int, passage span.Span, ok bool) {
	for _, s := range w.sightings {
		if s.Kind != match.Quotation || s.Change == match.Unchanged {
			continue
		}
		for i, text := range w.evidence {
			if found := text.Quote(s.Text); found.Outcome != token.QuoteAbsent {
				return i, found.Spans[0], true
			}
		}
	}
	for i := 1; i < len(w.evidence); i++ {
		if len(w.evidence[i].Shortfall(w.claim).Missing) < len(w.evidence[in].Shortfall(w.claim).Missing) {
			in = i
		}
	}
	passage, ok = w.evidence[in].Nearest(w.claim.Text)
	return in, passage, ok
}
