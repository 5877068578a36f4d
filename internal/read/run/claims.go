package run

// Claims holds what the Evaluation rollups assert.
type Claims struct {
	Rollups []*Rollup // those that exist, in the layout's order
}

// All returns every claim, by file and then in reading order.
func (c Claims) All() (all []*Claim) {
	for _, rollup := range c.Rollups {
		all = append(all, rollup.Claims...)
	}
	return all
}

// A Rollup is one Evaluation file, read as claims.
type Rollup struct {
	Path   string // from the run's folder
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
	Path          string // from the run's folder
	Line, EndLine int
	Start, End    int // offsets in the file's text
	Form          ClaimForm
	Section       string // the heading above it

	// Text is the whole claim on one line, without markup. Rewrapping does not change it.
	Text string
	// Statement is what is asserted: Text without anchors, grades and struck words. It names the claim across versions.
	Statement string
	// Prose is Statement without its literals, which is where numbers, dates and quotations are read.
	Prose    string
	Literals []string // the backticked spans of the statement
	Bold     []string // its bold names
	// Label is the first cell of a row or the bold lead of an item, which the author may have coined.
	Label string

	Anchors []Anchor
	Grade   Grade
}
