package web

import "github.com/assay-dev/assay/internal/finding"

const family = "web"

// The rules of this package.
var (
	RuleTokenAbsent = finding.Rule{
		ID:       "web/token-absent",
		Severity: finding.Error,
		Title:    "The cited page does not hold the claim's key tokens",
		Why: "A citation makes a claim look checked. When the page lacks its number, date or quotation, the claim is false or cited to the wrong page. " +
			"It is a warning for a missing name or too many missing words, and where only a snippet, an abstract or a model's digest of the page is at hand.",
		Fix: "Read the page. Correct the claim, cite the source that holds it, which the finding names if it is listed, or remove it.",
	}
	RuleUnsupported = finding.Rule{
		ID:       "web/unsupported",
		Severity: finding.Warning,
		Title:    "A judge finds that the cited page does not support the claim",
		Why:      "A page can hold every token of a claim and say something else. Only `--judge` raises this, and only with a quotation that is on the page.",
		Fix:      "Read the quoted passage. Correct the claim, or cite a page that supports it.",
	}
	RuleUnlisted = finding.Rule{
		ID:       "web/unlisted",
		Severity: finding.Error,
		Title:    "The list of sources lacks what is cited",
		Why:      "Nobody can follow the citation. A model that loses count of its sources has often misnumbered the others too. It is a warning for an author and year, and where there is no list at all.",
		Fix:      "Add the source to the list, or cite one that is there.",
	}
	RuleNotRetrieved = finding.Rule{
		ID:       "web/not-retrieved",
		Severity: finding.Warning,
		Title:    "The agent cites a page that it did not retrieve",
		Why:      "The URL is in no prompt and no tool's result, so the agent recalled or invented both the address and what the page says.",
		Fix:      "Fetch the page and check the claim, or say that it was not read.",
	}
	RuleFetchFailed = finding.Rule{
		ID:       "web/fetch-failed",
		Severity: finding.Error,
		Title:    "The agent cites a page that it failed to retrieve",
		Why:      "Every request for the page failed and no search showed it, so what the agent says of it comes from somewhere else.",
		Fix:      "Cite a page that could be read, or say that this one could not.",
	}
	RuleGone = finding.Rule{
		ID:       "web/gone",
		Severity: finding.Error,
		Title:    "The cited page is gone",
		Why:      "The site answered 404 or 410, so the page was removed or never existed. It is a warning for a link that no claim rests on. A page that is blocked or needs a login is counted as not checked instead.",
		Fix:      "Cite the page's new address, an archived copy or another source.",
	}
)
