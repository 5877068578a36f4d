package run

import (
	"slices"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/research/harness"
)

// Claims holds what a run asserts.
type Claims struct {
	Rollups []*Rollup // the Evaluation rollups that exist, in the layout's order
	// Cartography holds the anchored statements of the map, the flows and the coverage file, which no axis counts.
	Cartography []*Rollup
}

// A Rollup is a file read as claims.
type Rollup struct {
	*Doc
	Lanes  Lanes
	Claims []*Claim
}

// ClaimForm says what a claim is on the page.
type ClaimForm string

// The forms of a claim.
const (
	RowClaim      ClaimForm = "row"
	ItemClaim     ClaimForm = "item"
	SentenceClaim ClaimForm = "sentence"
)

// A Claim is a table row, list item or sentence that carries an anchor, a grade or a key token.
type Claim struct {
	Place
	Form ClaimForm

	// Text is the whole claim on one line, without markup or struck words. Rewrapping does not change it.
	Text string
	// Statement is what is asserted: Text without anchors and grades. It names the claim across versions.
	Statement string

	// Keys are Bound if the evidence must hold them, Loose if a sound writer may have derived
	// or reworded them, and Near if they are the writer's own labels or are said to be absent.
	Keys    []match.Key
	Anchors []Anchor
	Grade   Grade
}

// Needed lists the key tokens that the claim's evidence should hold.
func (c *Claim) Needed() (texts []string) {
	for _, key := range c.Keys {
		if key.Tie != match.Near {
			texts = append(texts, key.Text)
		}
	}
	return texts
}

// Checkable reports whether the claim has such a token.
func (c *Claim) Checkable() bool {
	return slices.ContainsFunc(c.Keys, func(key match.Key) bool { return key.Tie != match.Near })
}

// readClaims reads the claims of a run whose documents have been parsed.
func readClaims(r *Run) (claims Claims) {
	for _, doc := range r.Rollups {
		claims.Rollups = append(claims.Rollups, readRollup(doc, r.Settings, false))
	}
	var others []*Doc
	if r.Map != nil {
		others = append(others, r.Map.Doc)
	}
	if r.Flows != nil {
		others = append(others, r.Flows.Doc)
	}
	if r.Coverage != nil {
		others = append(others, r.Coverage.Doc)
	}
	for _, doc := range others {
		claims.Cartography = append(claims.Cartography, readRollup(doc, r.Settings, true))
	}
	return claims
}

func readRollup(doc *Doc, settings harness.Settings, anchoredOnly bool) *Rollup {
	c := claimReader{Rollup: &Rollup{Doc: doc}, terms: newAnchorTerms(settings.OrDefault()), anchoredOnly: anchoredOnly}
	c.read()
	return c.Rollup
}
