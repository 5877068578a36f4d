package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
)

const family = "proof"

var (
	unreadSource = finding.Rule{
		ID: family + "/unread-source", Severity: finding.Error,
		Title: "A source in which trust sites count cannot be read",
		Why:   "The trust count would leave out whatever the file takes on trust.",
		Fix:   "Repair the file or, if no verifier reads it, leave it out with `exclude` or `proof.sources`.",
	}
	removedProject = finding.Rule{
		ID: family + "/project-removed", Severity: finding.Error,
		Title: "A ratio file was deleted since the revision given to --changed",
		Why:   "With no accounting there is no gate, and every invariant of the project is gone.",
		Fix:   "Restore the file. To move a project or give it up, merge that change alone, over this error.",
	}
	silencedGate = finding.Rule{
		ID: family + "/silenced", Severity: finding.Warning,
		Title: "Errors of the verification gate were suppressed, lowered or accepted by the baseline of findings",
		Why:   "The run may pass, but the gate does not hold. Under `--base` those errors count, whatever the settings say.",
		Fix:   "Fix them. List an obligation with no artifact under `tested`, and record a wanted loosening with `assay proof baseline`.",
	}
	approversChanged = finding.Rule{
		ID: family + "/approvers-changed", Severity: finding.Warning,
		Title: "The approvers differ from those at the base revision",
		Why:   "Once this change is merged, the new list decides who may loosen the baseline.",
		Fix:   "Check each key before accepting the change, or keep the list outside the repository with `ASSAY_ALLOWED_SIGNERS`.",
	}
	survivedMutation = finding.Rule{
		ID: family + "/mutation-survived", Severity: finding.Error,
		Title: "A copy of the project was damaged, and the gate did not object",
		Why:   "The same damage in a real change would get past the gate.",
		Fix:   "Record a baseline with `assay proof baseline`, and remove what suppresses or lowers the gate's rules.",
	}
)

func silencedFinding(path string, rules []string) finding.Finding {
	count := fmt.Sprintf("%d of its errors are", len(rules))
	if len(rules) == 1 {
		count = "1 of its errors is"
	}
	slices.Sort(rules)
	f := silencedGate.At(path, 1, fmt.Sprintf("the gate does not hold: %s suppressed, lowered or in the baseline (%s)", count, strings.Join(slices.Compact(rules), ", ")))
	f.Subject, f.Advice = "gate", "`assay proof check --base HEAD` shows them"
	return f
}
