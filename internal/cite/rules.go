package cite

import "github.com/assay-dev/assay/internal/finding"

// The rules of this package.
var (
	RuleMoved = finding.Rule{
		ID:       "cite/moved",
		Severity: finding.Warning,
		Title:    "The cited text is at another line or path",
		Why:      "The claim has evidence, but whoever follows the citation lands on something else.",
		Fix:      "Point the citation at the place that the finding names. `assay cite --fix` does so where it is sure of the place, and the finding says when that is.",
	}
	RuleTokenAbsent = finding.Rule{
		ID:       "cite/token-absent",
		Severity: finding.Error,
		Title:    "The cited source does not hold the claim's key tokens",
		Why: "A citation makes a claim look checked. When the source lacks the name, number or quotation that the claim rests on, " +
			"the claim is false, stale or cited to the wrong place. It is a warning where the wording leaves doubt about what was claimed.",
		Fix: "Read the source. Correct the claim, cite the file that supports it, or remove it.",
	}
	RuleMissingFile = finding.Rule{
		ID:       "cite/missing-file",
		Formerly: &RuleMoved, // a new file of the same name passed for a rename
		Severity: finding.Error,
		Title:    "The cited file does not exist",
		Why: "Nobody can check a claim whose source is not there. Files that a plan will create, examples, ignored files, " +
			"submodules and other repositories are counted as not checked instead.",
		Fix: "Correct the path, cite another source, or say that the file is still to be written.",
	}
	RuleUnknownName = finding.Rule{
		ID:       "cite/unknown-name",
		Severity: finding.Error,
		Title:    "The repository has no such name",
		Why: "Whoever trusts the text will search for a function, type, setting, flag or route that is not there. " +
			"It is a warning where the name was once there, or might be a library's.",
		Fix: "Use the real name, which the finding suggests if one is near. If it is planned, an example or another project's, say so in its sentence or heading.",
	}
	RuleDrift = finding.Rule{
		ID:       "cite/drift",
		NeverNew: true,
		Severity: finding.Note,
		Title:    "A record was right on its day, and the files have changed since",
		Why:      "The author was right, but a reader who opens today's file will not see what was cited. A document gets one such note at most.",
		Fix:      "Nothing, if the document is a record of its time. To keep it current, mend what `assay cite --worktree` reports, and update its commit if it names one.",
	}
)

// Rules lists the rules of Checker.
func Rules() []finding.Rule {
	return []finding.Rule{RuleMoved, RuleTokenAbsent, RuleMissingFile, RuleUnknownName, RuleDeadCommand, RuleEmptyGlob, RuleDependency, RuleCount, RuleDrift, RuleBadRow, RuleUnsupported}
}

// RuleBadRow is for a line of --pairs that gives no claim and evidence.
var RuleBadRow = finding.Rule{
	ID:       "cite/bad-row",
	Severity: finding.Error,
	Title:    "A row of claim and evidence cannot be read",
	Why:      "The row's claim was not checked, and a broken row must not look like one that passed.",
	Fix:      "Write one JSON object on each line, with the string `claim`, and `evidence` as a string or a list of strings.",
}

// RuleUnsupported is for a row of --pairs that a judge has rejected.
var RuleUnsupported = finding.Rule{
	ID:       "cite/unsupported",
	Severity: finding.Warning,
	Title:    "A judge finds that the evidence does not support the claim",
	Why:      "Evidence can hold every token of a claim and say something else. Only `--pairs` with `--judge` raises this, and only with a quotation that is in the evidence.",
	Fix:      "Read the quoted passage. Correct the claim, or give it evidence that supports it.",
}
