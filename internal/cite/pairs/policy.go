package pairs

import (
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
)

// policy is what the sightings of a row's tokens and words come to.
var policy = match.Policy{
	{Kinds: match.Wording, If: isMoreThanParaphrase, Verdict: match.Absent, Severity: finding.Warning},
	{Kinds: match.Wording, Verdict: match.Holds},
	{Where: match.Held, Verdict: match.Holds},
	{Kinds: ^match.Proper, Tie: match.Bound, Where: match.Nowhere, Change: match.Unchanged, Verdict: match.Absent, Severity: finding.Error},
	// A name or a title, or a token that is nearly there.
	{Verdict: match.Absent, Severity: finding.Warning},
}

// isMoreThanParaphrase lets a claim replace one content word in three. A name counts twice, since a paraphrase changes
// verbs but keeps names. A short claim is counted as if it had some words more, since one synonym is much of it.
func isMoreThanParaphrase(s match.Sighting) bool {
	const share, spareWords = 3, 4
	return s.Where == match.Nowhere && s.Alone || share*(len(s.Shortfall.Missing)+s.Shortfall.Names) > s.Shortfall.Words+spareWords
}
