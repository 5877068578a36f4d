package research

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
)

// Input is everything that the checks and the axes look at. It is gathered
// beforehand, so that neither reads a file.
type Input struct {
	Run *run.Run

	credentials map[*tree.File]tree.Credentials
	recount     *Recount
	secrets     *runSecrets
	weighed     []*weighedClaim
	provenance  *Provenance
	results     []Result // of the last Inspect
}

// checklistOrder is the order of the specification's checklist, then the checks beside it.
const checklistOrder = `access-misgraded method-from-label predicted-but-blocked count-as-ceiling scope-verdict
	redaction-miss method-not-planned missing-artifact low-completeness blocked-not-recovered seam-forked
	double-mined silent-absence went-silent absence-contradicts realtime-untapped
	conflict-unresolved over-promotion inference-over-observation single-source-fact marketed-write-as-fact
	gap-not-surfaced api-diff-omitted
	feature-undispositioned unreachable-misfiled walk-not-queued nav-unmapped flow-not-diagrammed
	buried-flagship depth-missing screenshot-gap write-flow-observed
	frontmatter absence-not-recorded missing-report novel unparsable
	scorecard-mismatch ledger-arithmetic`

// Checks lists every check, in the checklist's order.
func Checks() []Check {
	checks := slices.Concat(
		discoveryChecks(),
		ingestionChecks(),
		evaluationChecks(),
		cartographyChecks(),
		crossCuttingChecks(),
		recountChecks(),
	)
	order := strings.Fields(checklistOrder)
	rank := func(c Check) int { return slices.Index(order, strings.TrimPrefix(c.Rule.ID, "run/")) }
	slices.SortStableFunc(checks, func(a, b Check) int { return cmp.Compare(rank(a), rank(b)) })
	for i := range checks {
		checks[i].Rule.Severity = checks[i].Severity.Level()
	}
	return checks
}

// Rules lists the rules of this checker.
func Rules() []finding.Rule {
	var rules []finding.Rule
	for _, check := range Checks() {
		rules = append(rules, check.Rule)
	}
	return rules
}

// Inspect applies every check to a run: stage A.
func Inspect(in *Input) []Result {
	checks := Checks()
	results := make([]Result, len(checks))
	for i, check := range checks {
		results[i] = Result{Check: check, Assessment: check.Assess(in)}
		results[i].hideSecrets(in.Mask())
		slices.SortStableFunc(results[i].Hits, func(a, b Hit) int {
			return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
		})
	}
	in.results = results
	return results
}
