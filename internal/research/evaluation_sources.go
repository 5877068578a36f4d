package research

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

// A weighedClaim is a claim with the independent sources that it rests on.
type weighedClaim struct {
	*run.Claim
	witnesses []witness
	sources   int      // how many of the witnesses are independent
	sharedBy  string   // why two dimensions count once; "" if none do
	best      run.Band // of the strongest witness
	grade     string   // the grade's text in lower case
}

// A witness is one anchor of a claim.
type witness struct {
	anchor    run.Anchor
	dimension string // "" when the anchor does not tell
	lane      string
	address   string // where its file was fetched, if from one place only
	band      run.Band
	file      *run.File
}

// weighedClaims works out the sources of each claim, once for all the rules.
func (in *Input) weighedClaims() []*weighedClaim {
	if in.weighed != nil {
		return in.weighed
	}
	resolver := newAnchorResolver(in.Run)
	in.weighed = []*weighedClaim{}
	for _, rollup := range in.Run.Claims.Rollups {
		lanes := independentLanes(in.Run, rollup)
		for _, claim := range rollup.Claims {
			if claim.Anchors == nil && !claim.Grade.Stated() {
				continue
			}
			w := &weighedClaim{Claim: claim, grade: strings.ToLower(claim.Grade.Text)}
			for _, anchor := range claim.Anchors {
				w.witnesses = append(w.witnesses, witnessOf(anchor, rollup, lanes, resolver))
			}
			w.countSources()
			in.weighed = append(in.weighed, w)
		}
	}
	return in.weighed
}

// independentLanes names the lane of each dimension that shares one. A file's own table comes first,
// then whatever the run's other rollups declare, then the settings.
func independentLanes(r *run.Run, rollup *run.Rollup) map[string]string {
	lettered := func(lane run.Lane) bool { return lane.Letter != "" }
	declared := rollup.Lanes
	if !slices.ContainsFunc(declared, lettered) {
		for _, other := range r.Claims.Rollups {
			declared = slices.Concat(declared, other.Lanes)
		}
	}
	lanes := map[string]string{}
	join := func(dimensions []string) {
		for _, dimension := range dimensions {
			if lanes[dimension] == "" {
				lanes[dimension] = cmp.Or(lanes[dimensions[0]], dimensions[0])
			}
		}
	}
	for _, lane := range declared {
		if host, ok := declared.Lettered(lane.Joins); ok && rollup.Name == run.FeaturesFile {
			join(slices.Concat(host.Dimensions, lane.Dimensions))
		}
		join(lane.Dimensions)
	}
	for _, lane := range r.Settings.Lanes {
		join(lane)
	}
	return lanes
}

func witnessOf(anchor run.Anchor, rollup *run.Rollup, lanes map[string]string, resolver *anchorResolver) witness {
	w := witness{anchor: anchor, band: anchor.Band}
	dimensions := rollup.DimensionsOf(anchor)
	if files := resolver.resolve(anchor).files; len(files) > 0 {
		w.file = files[0]
		if len(w.file.Headers) == 1 && len(files) == 1 {
			w.address = soleAddress(w.file.Headers[0].Source)
		}
		if owner := ownerOfCapture(resolver.run, w.file); owner != "" && len(dimensions) < 2 && (anchor.Guessed || dimensions == nil) {
			dimensions = []string{owner}
		}
	}
	for _, dimension := range dimensions {
		if summary := lookupSummary(resolver.run, dimension); summary != nil && anchor.Band == run.NoBand {
			w.band = max(w.band, summary.Band)
		}
	}
	if len(dimensions) > 0 {
		w.dimension = dimensions[0]
	}
	w.lane = cmp.Or(lanes[w.dimension], w.dimension, anchor.Lane, anchor.Artifact)
	return w
}

// soleAddress gives the URL that a header names, unless it names several or only a host.
func soleAddress(source string) string {
	address := strings.TrimRight(strings.TrimSpace(source), "/")
	_, rest, ok := strings.Cut(address, "://")
	if !ok || strings.ContainsAny(rest, " ,") || !strings.Contains(rest, "/") {
		return ""
	}
	return rest
}

func ownerOfCapture(r *run.Run, file *run.File) string {
	if len(file.Sources) == 1 {
		return file.Sources[0].Text
	}
	for _, dimension := range r.Dimensions {
		if strings.HasPrefix(file.Path, dimension.Dir+"/") {
			return dimension.Name
		}
	}
	return ""
}

// countSources merges the witnesses that share a lane or an address.
func (c *weighedClaim) countSources() {
	group := make([]int, len(c.witnesses))
	for i, w := range c.witnesses {
		c.best, group[i] = max(c.best, w.band), i
		c.sources++
		for j, other := range c.witnesses[:i] {
			why := sameSource(w, other)
			if why == "" {
				continue
			}
			if w.dimension != other.dimension && w.anchor.Kind != run.LaneAnchor && other.anchor.Kind != run.LaneAnchor {
				c.sharedBy = cmp.Or(c.sharedBy, other.dimension+" and "+w.dimension+" "+why)
			}
			if from, to := group[i], group[j]; from != to {
				c.sources--
				for k := range i + 1 {
					if group[k] == from {
						group[k] = to
					}
				}
			}
		}
	}
}

func sameSource(a, b witness) string {
	switch {
	case a.address != "" && a.address == b.address && a.observed() == b.observed():
		return "both read " + a.address
	case a.lane == b.lane, a.anchor.OneSource && b.anchor.OneSource:
		return "are one lane"
	}
	return ""
}

// observed reports whether the witness saw the product running.
func (w witness) observed() bool { return w.dimension == dimSession || w.dimension == dimWire }

// byVendor reports whether the witness is what the vendor says of its own product.
func (w witness) byVendor() bool { return w.dimension == dimWebsite || w.dimension == "docs" }

// hearsay reports whether the witness only passes on what somebody wrote.
func (w witness) hearsay() bool {
	return slices.Contains([]string{"website", "docs", "community", "external-reputation"}, w.dimension)
}

func (c *weighedClaim) allWitnesses(are func(witness) bool) bool {
	return len(c.witnesses) > 0 && !slices.ContainsFunc(c.witnesses, func(w witness) bool { return !are(w) })
}

// claimsObservation reports whether the grade rests on having seen the thing itself.
func (c *weighedClaim) claimsObservation() bool {
	return c.gradeSays("direct", "observ", "verbatim", "seen live", "probe", "first-hand")
}

// claimsAgreement reports whether the grade rests on sources that agree.
func (c *weighedClaim) claimsAgreement() bool {
	return c.Grade.Promoted || c.gradeSays("corroborat", "independent", "agree", "two sources", "two lanes", "two dimensions", "confirm")
}

// gradeSays reports whether a word of the grade opens with one of some stems, and is not denied.
func (c *weighedClaim) gradeSays(stems ...string) bool {
	return slices.ContainsFunc(stems, func(stem string) bool {
		at := strings.Index(c.grade, stem)
		return at >= 0 && (at == 0 || c.grade[at-1] < 'a') && !deniedAt(c.grade, at)
	})
}

// weightingHit marks a violation. Its subject is the claim's, whatever the rule, so that a claim is charged once.
func (c *weighedClaim) weightingHit(message, clears string) Hit {
	hit := hitAt(c.Place, wording.ClipLine(cmp.Or(c.Statement, c.Text), 400), message, clears)
	hit.Claim, hit.Weighting = wording.ClipLine(c.Text, 400), true
	return hit
}

// excerpts gives a judge the claim, and where each of its sources came from.
func (c *weighedClaim) excerpts(r *run.Run) []finding.Excerpt {
	const mostSources = 4
	excerpts := []finding.Excerpt{{Path: c.Path, Line: c.Line, Text: wording.ClipLine(c.Text, 2400)}}
	for _, w := range c.witnesses[:min(len(c.witnesses), mostSources)] {
		if w.file == nil || w.file.Text == nil {
			continue
		}
		for _, excerpt := range quoteEvidence(r, w.file, c.Claim) {
			if excerpt.Text != "" && !slices.Contains(excerpts, excerpt) {
				excerpts = append(excerpts, excerpt)
			}
		}
	}
	return excerpts
}

// sourceName says what the claim's first source is.
func (c *weighedClaim) sourceName() string {
	w := c.witnesses[0]
	if w.anchor.Kind == run.LaneAnchor {
		return "lane " + w.anchor.Lane
	}
	return cmp.Or(w.dimension, path.Base(w.anchor.Artifact))
}
