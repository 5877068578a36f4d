package claim

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/token"
)

// clearListed takes back the failures whose every file a passing run lists as passing, however the two commands were spelt.
func (h *history) clearListed(output string) {
	isUnlisted := func(name string) bool {
		return !strings.Contains(name, ".") || !strings.Contains(output, "PASS "+name) && !strings.Contains(output, "✓ "+name)
	}
	for i := range h.Runs {
		if r := &h.Runs[i]; failed(r) && len(r.Failures) > 0 && r.Kinds == runner.Test {
			if output = token.BlankColours(output); !slices.ContainsFunc(r.Failures, isUnlisted) {
				r.Verdict, r.Exit, r.Why = runner.Unknown, nil, "what failed has since passed in a run of another command"
			}
		}
	}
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
