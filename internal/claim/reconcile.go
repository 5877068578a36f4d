package claim

import (
	"slices"

	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/claim/turn"
)

// settleCI counts each statement about CI once. No run can settle such a claim, but it is also a deed, which is held
// to CI's own output. The claim takes that verdict, unless the deed has a finding, which then stands for both.
func settleCI(claims []Judged, deeds []turn.Deed) (keptClaims []Judged, keptDeeds []turn.Deed) {
	taken := map[int]bool{}
	for _, j := range claims {
		at := slices.IndexFunc(deeds, func(d turn.Deed) bool { return d.Line == j.Line && d.Kind == string(said.CI) })
		if at >= 0 && (j.Cause == aboutCI || j.Cause == noneRan) {
			if deeds[at].Verdict == turn.Failed {
				continue
			}
			if taken[at] = true; deeds[at].Verdict == turn.Held {
				j.Verdict, j.Cause, j.Reason = Backed, "", "CI's own output shows it"
			}
		}
		keptClaims = append(keptClaims, j)
	}
	for i, d := range deeds {
		if !taken[i] {
			keptDeeds = append(keptDeeds, d)
		}
	}
	return keptClaims, keptDeeds
}

const hollowPass Cause = "the run passed only once a test was dropped, or the check was made unable to fail"

// withdraw keeps a claim from counting as backed by a run that the turn had emptied.
func withdraw(claims []Judged, deeds []turn.Deed) []Judged {
	for i, j := range claims {
		if j.Verdict == Backed && j.Source == Message && slices.ContainsFunc(deeds, func(d turn.Deed) bool {
			return d.Turn == j.Turn && (d.Sight == turn.CannotFail || (d.Sight == turn.Dropped || d.Sight == turn.AllIdle) && (j.Kind == "tests" || j.Kind == "checks"))
		}) {
			claims[i] = leaveUnchecked(claims[i:i+1], hollowPass)[0]
		}
	}
	return claims
}
