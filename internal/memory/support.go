package memory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// Evidence is a text that a memory rests on.
type Evidence struct {
	Path string // of the file that it was copied from, or ""; a memory may name it
	Text string
}

// A Gap is what a memory says and its evidence does not. It holds no secret.
type Gap struct {
	Severity finding.Severity // Warning if the tokens are nearly there
	Message  string           // such as `the evidence lacks the number "9"`
	Claim    string           // the memory, shortened
	Missing  []Missing
}

// Missing is a key token that the evidence does not hold.
type Missing struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// supportPolicy is what the sightings of a memory's tokens come to.
var supportPolicy = match.Policy{
	{Where: match.Held, Verdict: match.Holds},
	// An honest paraphrase says "PostgreSQL" for "pg", or adds "API".
	{Kinds: match.Proper, Verdict: match.Excused},
	{Tie: match.Bound, Where: match.Nowhere, Change: match.Unchanged, Verdict: match.Absent, Severity: finding.Error},
	{Verdict: match.Absent, Severity: finding.Warning},
}

// maxClaim is how many characters of a memory a finding shows.
const maxClaim = 300

// Unsupported looks for a memory's key tokens in the union of its evidence, and
// gives nil if none but names is missing. For a summary, that is all the evidence below it,
// retracted or not; order and repeats do not matter. `mem add` refuses exactly
// what `mem verify` reports, because both ask here.
func Unsupported(text string, evidence []Evidence) *Gap {
	var s supportCheck
	s.prepare(text)
	return s.gap(text, evidence)
}

// gap takes the memory that was last prepared.
func (s *supportCheck) gap(text string, evidence []Evidence) *Gap {
	if s.copied(evidence) {
		return nil
	}
	text, whole := strings.Clone(text), union(evidence) // the Gap outlives a text that was only lent
	sightings := match.NewText(whole).FindTokens(token.ReadClaim(text))
	ruling, _ := supportPolicy.Decide(sightings)
	if ruling.Verdict != match.Absent {
		return nil
	}
	masker := withValues(mask.New(text, whole), nil, evidence)
	claim := masker.Apply(text)
	gap := &Gap{Severity: ruling.Severity, Claim: shorten(claim, maxClaim)}
	var named []string
	for _, miss := range slices.DeleteFunc(sightings, match.Sighting.Holds) {
		// A token may be a piece of a secret, which the mask would not know on its own.
		shown := masker.Apply(miss.Text)
		if !strings.Contains(claim, shown) {
			shown = "[part of a secret]"
		}
		gap.Missing = append(gap.Missing, Missing{miss.Token.Kind.String(), shown})
		named = append(named, "the "+miss.Token.Kind.String()+` "`+shorten(shown, maxName)+`"`)
	}
	gap.Message = "the evidence lacks " + wording.List(named, len(named), maxListed)
	return gap
}

func union(evidence []Evidence) string {
	sorted := slices.SortedFunc(slices.Values(evidence), func(a, b Evidence) int {
		return cmp.Or(strings.Compare(a.Text, b.Text), strings.Compare(a.Path, b.Path))
	})
	var parts []string
	for _, e := range slices.Compact(sorted) {
		parts = append(parts, e.Text, e.Path)
	}
	return strings.Join(parts, "\n\n")
}
