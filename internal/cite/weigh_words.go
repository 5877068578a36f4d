package cite

import (
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
)

// restsOnTokens reports whether a citation is given as evidence for a number, date or quotation. That the file exists does not bear it out.
func (c *claim) restsOnTokens() bool {
	return c.role == sourced && slices.ContainsFunc(c.own(figures|match.Quotation|match.Code), func(k *match.Key) bool { return k.Kind != match.Code || isStringLiteral(k.Text) })
}

// weighWords judges a claim that only describes its source, by its words and by the keys of the text around it.
func (w weighing) weighWords(sightings []match.Sighting) outcome {
	for i, s := range sightings {
		if s.Where == 0 { // the policy has no use for the keys around a claim, so they are looked for only now
			sightings[i] = w.Sight(s.Key)
		}
	}
	if w.Cited == nil {
		return w.weighWholeFile(sightings)
	}
	own, near := w.FitOf(w.words), w.FitOf(w.nearWords).Shared
	fits := outcome{verdict: Found, footing: onWords, matched: 2*own.Shared + near, reason: "the cited lines share the claim's words"}
	isLabel := own.Words <= 2 // the citation says little itself, and the text around it is its claim
	placed, rank := w.placedByNeighbours(sightings)
	if rank == quotedBlock && isLabel && !slices.ContainsFunc(sightings, func(s match.Sighting) bool { return s.Where == match.AtLines && s.Kind&quoted != 0 }) {
		return placed
	}
	for _, s := range sightings {
		if !vouches(s, own.Shared > 0 || isLabel || w.role != sourced) {
			continue
		}
		if fits.matched += 4; s.Tie == match.Near && s.Change == match.Unchanged {
			fits.reason = "found " + shown(s) + ", named nearby"
		}
		if s.Where == match.AtLines || !isLabel {
			return fits
		}
	}
	description := w.words
	if isLabel {
		if rank > 0 && own.Shared == 0 {
			return placed
		}
		if o, ok := w.lacksNeighbours(sightings); ok {
			return o
		}
		description = slices.Concat(w.words, w.titleWords)
	}
	if o, ok := w.describedElsewhere(description, own); ok {
		return o
	}
	if w.sharesEnough(own, near) || isLabel && (near > 0 || fits.matched >= 4) {
		return fits
	}
	return unchecked(reasonNoToken)
}

func (w weighing) weighWholeFile(sightings []match.Sighting) outcome {
	switch {
	case slices.ContainsFunc(sightings, func(s match.Sighting) bool { return s.Where&match.Held != 0 && s.Kind&figures != 0 }):
		return outcome{verdict: Found, footing: onWords, reason: "the file has the claim's number"}
	case w.restsOnTokens() && w.mood&prose.Unreal == 0:
		return unchecked(reasonUnconfirmed)
	}
	return outcome{verdict: Found, footing: onFile, reason: "the file exists"}
}

// vouches reports whether a key that decided nothing still suggests that the lines are the right ones.
func vouches(s match.Sighting, neighboursCount bool) bool {
	isTelling := s.Kind&(match.Relation|figures) == 0 && s.Distinctive() && (s.Kind != match.Name || len(match.Parts(s.Name)) > 1)
	return s.Where&match.Held != 0 && s.Kind != match.Proper && (s.Tie > match.Near && !s.Common || isTelling && neighboursCount)
}

// sharesEnough weighs the claim's own words at the lines, and the number of those from the text around it.
func (w weighing) sharesEnough(own match.Fit, near int) bool {
	return own.Shared > 0 && (4*own.Shared >= own.Words || near > 0) || own.Shared >= 2 || near >= 2 && w.role != sourced
}

// describedElsewhere looks for code that fits a description better than the cited lines do.
func (w weighing) describedElsewhere(description []string, own match.Fit) (outcome, bool) {
	const longRange = 20 // is cited for what it does as a whole, in words that it need not have
	if w.Type == match.Prose || 2*own.Shared > own.Words {
		return outcome{}, false
	}
	fit := w.Describe(description)
	if fit.Better.From == 0 {
		return outcome{}, false
	}
	o := w.movedTo("the text most like the claim", fit.Better, false)
	if o.footing = onWords; !fit.IsFarBetter || w.Size() > longRange || w.judge.genre.doubt() > 0 || len(w.siblings) > 0 {
		o.severity = finding.Note
	}
	return o, true
}

// quotedBlock ranks a fence above quoted code, and that above a name.
const quotedBlock = 3

// placedByNeighbours finds where the file has the code that the text around a citation quotes, or declares what it names.
func (w weighing) placedByNeighbours(sightings []match.Sighting) (outcome, int) {
	var best *match.Sighting
	rank := func(s match.Sighting) int {
		switch {
		case s.Tie > match.Loose || s.Where != match.InFile || s.Change != match.Unchanged || s.Excused || s.Common:
		case s.Kind == match.Block:
			return quotedBlock
		case s.Kind == match.Code && s.Only:
			return 2
		case s.Kind == match.Name && s.Distinctive() && (s.Declared || s.Only):
			return 1
		}
		return 0
	}
	for i, s := range sightings {
		if rank(s) > 0 && (best == nil || rank(s) > rank(*best)) {
			best = &sightings[i]
		}
	}
	if best == nil {
		return outcome{}, 0
	}
	o := w.movedTo(shown(*best), best.At, false)
	if o.footing = onWords; rank(*best) < quotedBlock || w.judge.genre.doubt() > 0 {
		o.severity = finding.Note
	}
	return o, rank(*best)
}

// lacksNeighbours doubts a file that has none of the project's names which the text around its citation gives.
func (w weighing) lacksNeighbours(sightings []match.Sighting) (outcome, bool) {
	var lacking []string
	for _, s := range sightings {
		switch {
		case s.Excused || s.Kind != match.Name || len(match.Parts(s.Name)) < 2 || slices.Contains(lacking, s.Name):
		case s.Where&match.Missing == 0:
			return outcome{}, false
		case w.judge.isDeclared(s.Name):
			lacking = append(lacking, s.Name)
		}
	}
	if len(lacking) == 0 || w.Type != match.Source || len(w.siblings) > 0 || slices.ContainsFunc(sightings, func(s match.Sighting) bool { return s.Kind&quoted != 0 && s.Where&match.Missing == 0 }) {
		return outcome{}, false
	}
	o := w.absent(backticked(lacking[0])+", which the text around the citation is about,", finding.Note)
	o.footing, o.sought = onWords, lacking
	return o, true
}
