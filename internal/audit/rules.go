package audit

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
)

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
		ID: finding.AddedFamily + "/suppression", Severity: finding.Note,
		Title: "A suppression was added since the revision given to --changed",
		Why:   "A change can pass by silencing the checker instead of fixing the claim.",
		Fix:   "Read the reason and the text that it covers before accepting the change.",
	}
	addedBaseline = finding.Rule{
		ID: finding.AddedFamily + "/baseline", Severity: finding.Note,
		Title: "A baseline entry was added since the revision given to --changed",
		Why:   "A baseline is for old findings. An entry that arrives with a change may hide a problem that the change made.",
		Fix:   "Run with `--no-baseline` to see the finding before accepting the change.",
	}
	addedSetting = finding.Rule{
		ID: finding.AddedFamily + "/setting", Severity: finding.Note,
		Title: "A setting was added or altered since the revision given to --changed",
		Why:   "Settings can exclude files, lower severities or stop findings from failing the run.",
		Fix:   "Check that the setting is wanted before accepting the change.",
	}
)

// Rules returns every rule of some checkers and of the driver, sorted by ID. The driver's own
// watch over suppressions, so they cannot be suppressed or regraded.
func Rules(checkers check.Set) finding.Catalogue {
	rules := append(checkers.Rules(), invalidIgnore, staleIgnore, staleBaseline, addedIgnore, addedBaseline, addedSetting)
	for _, c := range checkers {
		rules = append(rules, c.Guards...)
	}
	slices.SortFunc(rules, func(a, b finding.Rule) int { return strings.Compare(a.ID, b.ID) })
	return rules
}

// neverNewRules is the set of the IDs of the rules that are finding.Rule.NeverNew.
func neverNewRules(checkers check.Set) map[string]bool {
	ids := map[string]bool{}
	for _, c := range checkers {
		for _, rule := range c.Rules {
			if rule.NeverNew {
				ids[rule.ID] = true
			}
		}
	}
	return ids
}
