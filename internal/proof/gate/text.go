package gate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

// Line implements check.Result.
func (a *Audit) Line(*check.Report) string {
	s := a.Total()
	discharged := "nothing is"
	if s.Claimed > 0 {
		discharged = fmt.Sprintf("%d of %s", s.Discharged, wording.Plural(s.Claimed, "obligation"))
	}
	text := fmt.Sprintf("%s: %s discharged, trust count %d, internal unproven %d",
		wording.Plural(len(s.PerInvariant), "invariant"), discharged, s.TrustCount, s.InternalUnproven)
	if len(s.PerInvariant) == 0 && s.Theorems > 0 {
		text = fmt.Sprintf("%s pinned: %d passed a verifier, trust count %d", wording.Plural(s.Theorems, "theorem"), s.TheoremsPassed, s.TrustCount)
	}
	if s.StaleReceipts > 0 {
		text += ", " + wording.Plural(s.StaleReceipts, "stale receipt")
	}
	if s.Projects != nil {
		text += " in " + wording.Plural(len(s.Projects), "project")
	}
	return text
}

// writeAccounts gives each project's account. Among other checkers' results it keeps to the three numbers.
func (a *Audit) writeAccounts(t *report.Writer) {
	for _, p := range a.Projects {
		if a.alone || t.All {
			writeInvariants(t, p.Invariants)
		}
		t.Paragraph()
		if !a.alone || p.Path != "." {
			t.Line("%s", t.Paint(report.Bold, "verification of "+report.SafePath(p.Path)+":"))
		}
		writeProofNumbers(t, p)
		if len(p.Approved) > 0 {
			t.List("loosened since "+p.Base+", with approval:", p.Approved)
		}
	}
}

func writeProofNumbers(t *report.Writer, p *Account) {
	row := func(label string, value any, words string) {
		t.Line("%-17s  %s  %s", label, t.Paint(report.Bold, fmt.Sprintf("%7v", value)), words)
	}
	if p.Theorems > 0 {
		row("pinned theorems", p.Theorems, pinWords(p))
	}
	row("trust count", p.TrustCount, fmt.Sprintf("%d platform, %d proof validity%s", p.Platform, p.Validity, siteWords(p.Sites)))
	row("internal unproven", p.InternalUnproven, "the project's own code that the proofs rely on")
	words := fmt.Sprintf("%d proved, %d checked within bounds, %d by reviewed manifest", p.Proved, p.Bounded, p.Manifest)
	if unbacked := p.Claimed - p.Discharged; unbacked > 0 {
		words += ", " + t.Paint(report.Red, fmt.Sprintf("%d with no artifact", unbacked))
	}
	if p.Distinct != p.Claimed {
		words += fmt.Sprintf("; %d distinct", p.Distinct)
	}
	row("ratio d:a", accounting.Pair{p.Claimed, p.Assumed}, words)
	if p.TestedOnly > 0 {
		row("only tested", p.TestedOnly, "tests are not proofs, and add nothing to d")
	}
}

func pinWords(p *Account) string {
	return fmt.Sprintf("%d passed a verifier; pinned with %s", p.TheoremsPassed, wording.Plural(p.Definitions, "definition"))
}

func siteWords(sites map[string]int) string {
	var kinds []string
	total := 0
	for _, kind := range slices.Sorted(maps.Keys(sites)) {
		kinds, total = append(kinds, fmt.Sprintf("%d %s", sites[kind], report.Safe(kind))), total+sites[kind]
	}
	if total == 0 {
		return ""
	}
	return fmt.Sprintf(" (with %s: %s)", wording.Plural(total, "site"), strings.Join(kinds, ", "))
}

// writeInvariants groups them by standing, from the strongest.
func writeInvariants(t *report.Writer, all []proof.InvariantSummary) {
	for _, standing := range []proof.Standing{
		proof.StandsProved, proof.StandsBounded, proof.StandsReviewed, proof.StandsTested, proof.StandsAssumed, proof.StandsUnbacked,
	} {
		heading := report.Bold
		if standing == proof.StandsUnbacked {
			heading = report.Red
		}
		first := true
		for _, invariant := range all {
			if invariant.Standing != standing {
				continue
			}
			if first {
				t.Paragraph()
				t.Line("%s", t.Paint(heading, string(standing)+":"))
				first = false
			}
			writeInvariant(t, invariant)
		}
	}
}

func writeInvariant(t *report.Writer, invariant proof.InvariantSummary) {
	sentence := report.Safe(invariant.Sentence)
	if unbacked := len(invariant.Obligations) - invariant.Discharged; unbacked > 0 {
		sentence += fmt.Sprintf(", and lists %d with no artifact", unbacked)
	}
	t.Line("  %s", sentence)
	if invariant.Statement != "" {
		t.Line("    %s", t.Paint(report.Dim, report.Quote(invariant.Statement)))
	}
	if !t.All {
		return
	}
	for _, o := range invariant.Obligations {
		t.Line("    %s: %s", report.Safe(o.Name), report.Safe(discharge(o)))
	}
	if len(invariant.Assumes) > 0 {
		t.Line("    assumes %s", report.Safe(strings.Join(invariant.Assumes, ", ")))
	}
	for _, test := range invariant.Tested {
		t.Line("    tested: %s", report.Quote(test))
	}
}

// discharge says how an obligation is discharged, or why it is not.
func discharge(o proof.ObligationSummary) string {
	switch o.Strength {
	case accounting.Proved:
		return "proved by " + o.Verifier
	case accounting.Bounded:
		return "checked within bounds by " + o.Verifier
	case accounting.Reviewed:
		return "by manifest, reviewed by " + o.Reviewer
	}
	return "no artifact: " + o.Reason
}
