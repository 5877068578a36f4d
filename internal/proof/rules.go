package proof

import "github.com/assay-dev/assay/internal/finding"

const rerecord = "record a new baseline with `assay proof baseline --reason TEXT`"

// The rules about the accounting as it stands.
var (
	DuplicateInvariant = finding.Rule{
		ID: "proof/duplicate-invariant", Severity: finding.Error,
		Title: "Two invariants have one id",
		Why:   "The baseline knows an invariant by its id, so a second one could stand in for the first or count its obligations again.",
		Fix:   "Merge the two, or give the second an id of its own.",
	}
	DuplicateObligation = finding.Rule{
		ID: "proof/duplicate-obligation", Severity: finding.Error,
		Title: "An invariant lists an obligation twice",
		Why:   "The repeat raises the ratio and proves nothing more. One obligation may serve several invariants, once each.",
		Fix:   "Delete the repeat.",
	}
	DuplicateAssumption = finding.Rule{
		ID: "proof/duplicate-assumption", Severity: finding.Error,
		Title: "An invariant lists an assumption twice",
		Why:   "The repeat lowers the recorded ratio, which leaves room for a real assumption to take its place unseen.",
		Fix:   "Delete the repeat.",
	}
	UndeclaredAssumption = finding.Rule{
		ID: "proof/undeclared-assumption", Severity: finding.Error,
		Title: "An invariant assumes something that is not declared",
		Why:   "Only declared ids are in the trust count and the internal-unproven count, so this one is relied on and never counted.",
		Fix:   "Declare the id in bold in docs/assumptions.md, outside code and comments, or correct it.",
	}
	NoArtifact = finding.Rule{
		ID: "proof/no-artifact", Severity: finding.Error, Fold: finding.Repeats,
		Title: "An obligation is listed as discharged, and nothing backs it",
		Why:   "Only a verifier's receipt for today's sources, or a reviewed manifest, discharges an obligation. A name that occurs in the source shows nothing.",
		Fix:   "Name the verifier in assay.toml, run `assay proof run`, and commit its receipt.",
	}
	Untested = finding.Rule{
		ID: "proof/untested", Severity: finding.Warning,
		Title: "A proved invariant has no test written from its statement",
		Why:   "A verifier certifies a wrong specification as readily as a right one. A test written from the English is a second reading.",
		Fix:   "Write a test from the invariant's statement, without looking at its formal version, and list it under tested.",
	}
	UnusedReview = finding.Rule{
		ID: "proof/unused-review", Severity: finding.Warning,
		Title: "A manifest entry discharges nothing",
		Why:   "No invariant lists its obligation, or a verifier answers for it. Left in place, it could later stand in for a proof.",
		Fix:   "Delete the entry, or correct the obligation's name.",
	}
	StaleReceipt = finding.Rule{
		ID: "proof/stale-receipt", Severity: finding.Error,
		Title: "A verifier's receipt is not for today's sources",
		Why:   "Until the verifier runs again, nobody knows whether its theorems still hold, or still say the same.",
		Fix:   "Run `assay proof run`, mend what it reports, and commit the receipt.",
	}
	RunFailed = finding.Rule{
		ID: "proof/run-failed", Severity: finding.Error,
		Title: "A verifier's run came to nothing",
		Why:   "The verifier was missing, refused its input, did not finish, or its inputs changed under it. Its receipt now discharges nothing.",
		Fix:   "Remove the cause that the message names, and run `assay proof run` again. The receipt holds each command and the start of its output.",
	}
	Unpinned = finding.Rule{
		ID: "proof/unpinned", Severity: finding.Warning,
		Title: "The gate holds the project to less than it could",
		Why:   "A theorem is new, a verifier has never run, or a receipt or the baseline is of version 1. A change to what they leave out would pass.",
		Fix:   "Run `assay proof run`, then `assay proof baseline --reason TEXT`, and commit what they write.",
	}
	BaselineDiffers = finding.Rule{
		ID: "proof/baseline-differs", Severity: finding.Error,
		Title: "The recorded baseline is not the real state",
		Why:   "A gain that is not recorded can be lost again unseen, and a recorded number that is wrong misleads those who read it.",
		Fix:   "Run `assay proof baseline --reason TEXT`, and commit what it writes.",
	}
)

// The rules about what has loosened since a baseline.
var (
	InvariantRemoved = finding.Rule{
		ID: "proof/invariant-removed", Severity: finding.Error,
		Title: "An invariant of the baseline is gone",
		Why:   "Deleting what is hard to prove would improve every number. Neither a new baseline nor an approval excuses it.",
		Fix:   "Put the invariant back. If it no longer applies, keep its id and say so in its statement.",
	}
	StatementChanged = finding.Rule{
		ID: "proof/statement-changed", Severity: finding.Error,
		Title: "A theorem, a definition that it reaches, or an invariant says something else than in the baseline",
		Why:   "A statement can be weakened until it is easy to prove, in its own words or in those of a predicate, and no number shows it.",
		Fix:   "Restore it, or " + rerecord + ".",
	}
	TheoremRemoved = finding.Rule{
		ID: "proof/theorem-removed", Severity: finding.Error,
		Title: "A pinned theorem is gone",
		Why:   "It was deleted, made private, or taken out of the verifier's sight, and no new theorem says the same.",
		Fix:   "Restore the theorem, or " + rerecord + ".",
	}
	TrustChanged = finding.Rule{
		ID: "proof/trust-changed", Severity: finding.Error,
		Title: "A trust site takes something else on trust than in the baseline",
		Why:   "An axiom or an assumption that was accepted can be made to say false, and the number of sites stays the same.",
		Fix:   "Restore it, or " + rerecord + ".",
	}
	ObligationDropped = finding.Rule{
		ID: "proof/obligation-dropped", Severity: finding.Error,
		Title: "An invariant has lost an obligation",
		Why:   "Less is proved than before, even if the ratio rose: 2:1 is higher than 9:8.",
		Fix:   "List the obligation again, or " + rerecord + ".",
	}
	ObligationWeakened = finding.Rule{
		ID: "proof/obligation-weakened", Severity: finding.Error,
		Title: "An obligation rests on weaker or different evidence",
		Why:   "A proof became a bounded check or a review, a review is new or changed, or a verifier's settings changed. Each counts the same in the ratio.",
		Fix:   "Restore the evidence, or " + rerecord + ".",
	}
	AssumptionsChanged = finding.Rule{
		ID: "proof/assumptions-changed", Severity: finding.Error,
		Title: "An invariant's assumptions changed, and nothing new is proved",
		Why:   "An assumption that is struck out without a proof is still relied on, and one that is added or swapped in weakens the claim.",
		Fix:   "Restore the assumptions, or " + rerecord + ".",
	}
	RatioFell = finding.Rule{
		ID: "proof/ratio-fell", Severity: finding.Error,
		Title: "A ratio of discharged obligations to assumptions fell",
		Why:   "More is assumed for what is proved. Ratios are compared exactly, zeros included: for each invariant, in all, and in all with each obligation counted once.",
		Fix:   "Discharge more, or " + rerecord + ".",
	}
	TrustGrew = finding.Rule{
		ID: "proof/trust-grew", Severity: finding.Error,
		Title: "Something new is trusted",
		Why:   "A proof is worth no more than what it takes on trust. A new assumption or trust site counts even when another one went.",
		Fix:   "Do without it, or " + rerecord + ".",
	}
	UnprovenGrew = finding.Rule{
		ID: "proof/unproven-grew", Severity: finding.Error,
		Title: "More of the project's own code is relied on unproved",
		Why:   "Unproven code that feeds a proved part is work left to do, and its count is meant to fall.",
		Fix:   "Prove the code, or " + rerecord + ".",
	}
	SourcesNarrowed = finding.Rule{
		ID: "proof/sources-narrowed", Severity: finding.Error,
		Title: "Trust sites are counted in fewer places",
		Why:   "A site in a file that is no longer scanned leaves the trust count and stays in the proofs.",
		Fix:   "Restore the sources, or " + rerecord + ".",
	}
)

// Rules lists the rules of this package.
func Rules() []finding.Rule {
	return []finding.Rule{
		DuplicateInvariant, DuplicateObligation, DuplicateAssumption, UndeclaredAssumption, NoArtifact, Untested, UnusedReview, BaselineDiffers,
		StaleReceipt, RunFailed, Unpinned, TheoremRemoved, TrustChanged,
		InvariantRemoved, StatementChanged, ObligationDropped, ObligationWeakened, AssumptionsChanged, RatioFell, TrustGrew, UnprovenGrew, SourcesNarrowed,
	}
}
