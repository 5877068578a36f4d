package research

import (
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
)

// provenancePolicy is what the sightings of a claim's keys in its captures come to. What fits no row says nothing.
var provenancePolicy = match.Policy{
	{Tie: match.Loose, Where: match.Held, Verdict: match.Holds},
	// A claim that needs no key is backed by any that it has, unless one of its plain names is missing.
	{Where: match.Held, Verdict: match.Hinted},
	{Kinds: match.Proper, If: func(s match.Sighting) bool { return s.Tie == match.Near && !s.Bold }, Verdict: match.Excused},

	// A total is the writer's arithmetic, not the source's.
	{Change: match.Derivable},

	// Captures are digests, whose lists a writer counts.
	{Kinds: match.Number, Tie: match.Direct, If: func(s match.Sighting) bool { return isReadOff(s) || isTooManyToCount(s) }, Verdict: match.Absent, Severity: finding.Error},
	{Kinds: match.Number, Tie: match.Bound, If: func(s match.Sighting) bool { return s.Bold && isReadOff(s) }, Verdict: match.Absent, Severity: finding.Error},
	{Kinds: ^match.Number, Tie: match.Bound, Where: match.Nowhere, Verdict: match.Absent, Severity: finding.Error},
	{Tie: match.Bound, Where: match.Elsewhere, If: func(s match.Sighting) bool { return s.Alone }, Verdict: match.Absent, Severity: finding.Error},
	{Tie: match.Loose, Verdict: match.Absent, Severity: finding.Warning},
}

// isReadOff reports whether a number is one that the captures would state: it is no count, or they count the same thing.
func isReadOff(s match.Sighting) bool {
	_, isCount := s.Token.Count()
	return !isCount || s.Change == match.Altered
}

func isTooManyToCount(s match.Sighting) bool {
	const countable = 12
	n, _ := s.Token.Count()
	return n > countable && (s.Bold || s.Counts == "")
}

// tied adds what the whole claim says of its bound keys. A short one takes them straight from its
// captures, a long one gathers from files that it does not cite, and a partial one may have them from its other source.
func tied(keys []match.Key, partial bool) []match.Key {
	const shortClaim = 6
	keys = slices.Clone(keys)
	for i := range keys {
		switch {
		case keys[i].Tie != match.Bound:
		case partial:
			keys[i].Tie = match.Loose
		case len(keys) <= shortClaim:
			keys[i].Tie = match.Direct
		}
	}
	return keys
}
