package research

import (
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
)

// Backing is what the check of a claim's anchors found.
type Backing string

// Only Backed counts for a claim on the provenance axis.
const (
	Backed   Backing = "backed"   // a raw/ or _shared/ file that it cites holds its key tokens
	Unbacked Backing = "unbacked" // ClaimResult.Why says why
	NoToken  Backing = "no-token" // it has nothing to look for
)

// WhyUnbacked is the reason that a claim is not backed. The phrases are fixed, so that reports can group by them.
type WhyUnbacked string

// The reasons.
const (
	UnbackedNoAnchor    WhyUnbacked = "it cites nothing"
	UnbackedNoFile      WhyUnbacked = "it names a dimension or lane, but no file"
	UnbackedSummaryOnly WhyUnbacked = "it cites only a summary"
	UnbackedMissingFile WhyUnbacked = "the file that it cites does not exist"
	UnbackedUnreadable  WhyUnbacked = "the file that it cites cannot be read as text"
	UnbackedCopied      WhyUnbacked = "the file that it cites holds a copy of the report"
	UnbackedTokenAbsent WhyUnbacked = "the files that it cites lack a key token"
)

// A ClaimResult is one claim with what became of it.
type ClaimResult struct {
	Claim   *run.Claim
	Backing Backing
	Why     WhyUnbacked // if Unbacked
	Missing []string    // those not found, with secrets masked
	Repeat  bool        // it is backed and says nothing new, so it is not counted
	Files   []string    // the captures that its anchors resolve to, from the tree's root
}

// Provenance is the check of every claim of a run.
type Provenance struct {
	Claims []ClaimResult // by file, then in reading order
	// Cartography are the anchored statements of the map, the flows and the coverage file, which no axis counts.
	Cartography []ClaimResult
	// Findings are cite/token-absent and cite/missing-file, with paths from the tree's root. Their route is within-run.
	Findings []finding.Finding
}

// Counts sorts the claims by their backing.
func (p Provenance) Counts() (c ClaimCounts) {
	for _, result := range p.Claims {
		switch {
		case result.Repeat:
			c.Repeated++
		case result.Backing == Backed:
			c.Backed++
		case result.Backing == Unbacked:
			c.Unbacked++
		default:
			c.NoToken++
		}
	}
	c.Total = c.Backed + c.Unbacked + c.NoToken
	return c
}
