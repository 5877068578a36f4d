package audit

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/approvers"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/cite/pairs"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/foreign"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/harness"
)

// AddedFamily is the family of the rules that list what was silenced since a revision.
const AddedFamily = "changed"

var (
	invalidIgnore = finding.Rule{
		ID: "ignore/invalid", Severity: finding.Error,
		Title: "A suppression has no reason or names no known rule",
		Why:   "A reviewer cannot judge a suppression that does not say what it hides and why. It suppresses nothing until it does.",
		Fix:   "Write it as `<!-- assay:ignore RULE reason -->`, or in source code as `//assay:ignore RULE reason`. `assay explain` lists the rules.",
	}
	staleIgnore = finding.Rule{
		ID: "ignore/stale", Severity: finding.Warning,
		Title: "A suppression matches no finding",
		Why:   "Its rules ran on its files and found nothing to hide. Left in place, it would hide the next real problem there.",
		Fix:   "Delete it, or move it to the text that it was meant for.",
	}
	staleBaseline = finding.Rule{
		ID: "baseline/stale", Severity: finding.Note,
		Title: "A baseline entry accepts a finding that is gone",
		Why:   "While the entry stays, the same problem can come back unnoticed.",
		Fix:   "Run `assay baseline --prune`, which drops such entries and adds none.",
	}
	addedIgnore = finding.Rule{
		ID: AddedFamily + "/suppression", Severity: finding.Note,
		Title: "A suppression was added since the revision given to --changed",
		Why:   "A change can pass by silencing the checker instead of fixing the claim.",
		Fix:   "Read the reason and the text that it covers before accepting the change.",
	}
	addedBaseline = finding.Rule{
		ID: AddedFamily + "/baseline", Severity: finding.Note,
		Title: "A baseline entry was added since the revision given to --changed",
		Why:   "A baseline is for old findings. An entry that arrives with a change may hide a problem that the change made.",
		Fix:   "Run with `--no-baseline` to see the finding before accepting the change.",
	}
	addedSetting = finding.Rule{
		ID: AddedFamily + "/setting", Severity: finding.Note,
		Title: "A setting was added or altered since the revision given to --changed",
		Why:   "Settings can exclude files, lower severities or stop findings from failing the run.",
		Fix:   "Check that the setting is wanted before accepting the change.",
	}
)

// Rules returns every rule, sorted by ID.
func Rules() finding.Catalogue {
	return catalogue(checkerRules(), gateWatchRules(), []finding.Rule{
		invalidIgnore, staleIgnore, staleBaseline, addedIgnore, addedBaseline, addedSetting,
	})
}

// checkerRules are those that can be suppressed or regraded. The rules that
// watch over suppressions cannot.
func checkerRules() finding.Catalogue {
	return catalogue(cite.Rules(), claim.Rules(), pairs.Rules(), mask.Rules(), journal.Rules(), memory.Rules(), detrule.Rules(),
		research.Rules(), research.AnswerRules(), proof.Rules(), []finding.Rule{memory.RuleResultWithoutCall, siteRule, unreadSource, runBroken, runUnproved})
}

// catalogue merges lists of rules. The first list to declare an ID describes it.
func catalogue(lists ...[]finding.Rule) finding.Catalogue {
	rules := slices.Concat(lists...)
	slices.SortStableFunc(rules, func(a, b finding.Rule) int { return strings.Compare(a.ID, b.ID) })
	return slices.CompactFunc(rules, func(a, b finding.Rule) bool { return a.ID == b.ID })
}

// Tables are the features' parts of the settings.
func Tables() []config.Section {
	return []config.Section{cite.Table, foreign.Table, harness.Table, approvers.Table, proofconf.Table, runner.Table}
}
