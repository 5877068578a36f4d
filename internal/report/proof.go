package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/wording"
)

func proofSummary(s *audit.ProofSummary) string {
	discharged := "nothing is"
	if s.Claimed > 0 {
		discharged = fmt.Sprintf("%d of %s", s.Discharged, wording.Plural(s.Claimed, "obligation"))
	}
	text := fmt.Sprintf("%s: %s discharged, trust count %d, internal unproven %d",
		wording.Plural(len(s.PerInvariant), "invariant"), discharged, s.TrustCount, s.InternalUnproven)
	if s.Projects != nil {
		text += " in " + wording.Plural(len(s.Projects), "project")
	}
	return text
}

// proofs gives each project's account. Among other checkers' results it keeps to the three numbers.
func (t *textWriter) proofs(r *audit.Report) {
	if r.Summary.Proof == nil {
		return
	}
	alone := r.Summary.Cite == nil
	for _, p := range r.Summary.Proof.Each() {
		if alone || t.All {
			t.invariants(p.Invariants)
		}
		t.paragraph()
		if !alone || p.Path != "." {
			t.line("%s", t.paint(bold, "verification of "+safePath(p.Path)+":"))
		}
		t.proofNumbers(p)
		if len(p.Approved) > 0 {
			t.paragraph()
			t.line("%s", t.paint(bold, "loosened since "+Safe(p.Base)+", with approval:"))
			for _, loosening := range p.Approved {
				t.line("  %s", Safe(loosening))
			}
		}
	}
}

func (t *textWriter) proofNumbers(p *audit.ProofSummary) {
	row := func(label string, value any, words string) {
		t.line("%-17s  %s  %s", label, t.paint(bold, fmt.Sprintf("%7v", value)), words)
	}
	row("trust count", p.TrustCount, fmt.Sprintf("%d platform, %d proof validity%s", p.Platform, p.Validity, siteWords(p.Sites)))
	row("internal unproven", p.InternalUnproven, "the project's own code that the proofs rely on")
	words := fmt.Sprintf("%d proved, %d checked within bounds, %d by reviewed manifest", p.Proved, p.Bounded, p.Manifest)
	if unbacked := p.Claimed - p.Discharged; unbacked > 0 {
		words += ", " + t.paint(red, fmt.Sprintf("%d with no artifact", unbacked))
	}
	if p.Distinct != p.Claimed {
		words += fmt.Sprintf("; %d distinct", p.Distinct)
	}
	row("ratio d:a", accounting.Pair{p.Claimed, p.Assumed}, words)
	if p.TestedOnly > 0 {
		row("only tested", p.TestedOnly, "tests are not proofs, and add nothing to d")
	}
}

func siteWords(sites map[string]int) string {
	var kinds []string
	total := 0
	for _, kind := range slices.Sorted(maps.Keys(sites)) {
		kinds, total = append(kinds, fmt.Sprintf("%d %s", sites[kind], Safe(kind))), total+sites[kind]
	}
	if total == 0 {
		return ""
	}
	return fmt.Sprintf(" (with %s: %s)", wording.Plural(total, "site"), strings.Join(kinds, ", "))
}

// invariants groups them by standing, from the strongest.
func (t *textWriter) invariants(all []proof.InvariantSummary) {
	for _, standing := range []proof.Standing{
		proof.StandsProved, proof.StandsBounded, proof.StandsReviewed, proof.StandsTested, proof.StandsAssumed, proof.StandsUnbacked,
	} {
		heading := bold
		if standing == proof.StandsUnbacked {
			heading = red
		}
		first := true
		for _, invariant := range all {
			if invariant.Standing != standing {
				continue
			}
			if first {
				t.paragraph()
				t.line("%s", t.paint(heading, string(standing)+":"))
				first = false
			}
			t.invariant(invariant)
		}
	}
}

func (t *textWriter) invariant(invariant proof.InvariantSummary) {
	sentence := Safe(invariant.Sentence)
	if unbacked := len(invariant.Obligations) - invariant.Discharged; unbacked > 0 {
		sentence += fmt.Sprintf(", and lists %d with no artifact", unbacked)
	}
	t.line("  %s", sentence)
	if invariant.Statement != "" {
		t.line("    %s", t.paint(dim, quote(invariant.Statement)))
	}
	if !t.All {
		return
	}
	for _, o := range invariant.Obligations {
		t.line("    %s: %s", Safe(o.Name), Safe(discharge(o)))
	}
	if len(invariant.Assumes) > 0 {
		t.line("    assumes %s", Safe(strings.Join(invariant.Assumes, ", ")))
	}
	for _, test := range invariant.Tested {
		t.line("    tested: %s", quote(test))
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

func mutateSummary(s *audit.MutateSummary) string {
	return fmt.Sprintf("%s: %d caught, %d survived, %d not checked", wording.Plural(len(s.Mutations), "mutation"), s.Caught, s.Survived, s.NotChecked)
}

func (t *textWriter) mutations(s *audit.MutateSummary) {
	if s == nil {
		return
	}
	t.paragraph()
	for _, m := range s.Mutations {
		verdict, what := fmt.Sprintf("%-11s", m.Verdict), Safe(m.What)
		switch m.Verdict {
		case audit.Caught:
			what += " " + t.paint(dim, "["+m.Rule+"]")
		case audit.Survived:
			verdict = t.paint(red, verdict)
		case audit.NotApplied:
			verdict, what = t.paint(yellow, verdict), m.Kind+": "+what
		}
		t.line("%s  %s", verdict, what)
	}
	if s.Errors > 0 {
		t.paragraph()
		t.line("the project itself fails the gate with %s, which `assay proof check` shows", wording.Plural(s.Errors, "error"))
	}
}
