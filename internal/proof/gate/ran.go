package gate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/proof/verifier"
)

var (
	runUnproved = finding.Rule{
		ID: family + "/not-discharged", Severity: finding.Error,
		Title: "A verifier did not discharge an obligation that no invariant lists",
		Why:   "The gate counts only listed obligations, so this one would fail unseen. One that merely rests on something admitted, or that a prover leaves open, is a warning.",
		Fix:   "Mend the proof, or leave the obligation out with the verifier's `obligations` setting.",
	}
)

// VerifierRuns is what `proof run` did just before the gate.
type VerifierRuns struct {
	Receipts []receipt.Receipt
	Written  []bool // for each receipt, whether its file changed
	Files    *accounting.Files
}

// Results counts the obligations of the verifiers that ran, listed or not.
type Results struct {
	Proved        int           `json:"proved"`
	Bounded       int           `json:"bounded"`
	NotDischarged int           `json:"not_discharged"`
	Verifiers     []VerifierRun `json:"verifiers"`
}

// A VerifierRun is one verifier's part of the summary.
type VerifierRun struct {
	Name    string            `json:"name"`
	Kind    string            `json:"kind"`
	Version string            `json:"version,omitempty"`
	Receipt string            `json:"receipt" path:"root"`
	Written bool              `json:"written"`
	Problem string            `json:"problem,omitempty"`
	Results []verifier.Result `json:"results"`
}

// Checker gives a checker that reports what the gate does not: runs that failed, and obligations that no invariant lists.
func (ran *VerifierRuns) Checker() *check.Checker {
	return &check.Checker{Name: "proof_run", Run: ran.report}
}

func (ran *VerifierRuns) report(_ context.Context, p *check.Pass) (check.Result, error) {
	summary, listed := &Results{}, ran.Files.Ratio.Obligations()
	// The gate reports on what is listed, and on what the baseline has a verifier's word about.
	recorded := map[[2]string]bool{}
	if baseline := ran.Files.Baseline; baseline != nil {
		for _, theorem := range slices.Concat(baseline.Written.Theorems, baseline.Verified.Theorems) {
			recorded[[2]string{theorem.File, meaning.LastName(theorem.Name)}] = theorem.Verifier != ""
		}
	}
	for i, r := range ran.Receipts {
		v := r.Settings
		run := VerifierRun{v.Name, v.Kind, r.Run.Version, receipt.Path(v.Name), ran.Written[i], r.Problem, []verifier.Result{}}
		for _, result := range r.Results {
			// A verifier may be asked for each listed name, and has only some.
			if !v.MayAnswer(result.Name) || result.Status == verifier.Absent && !v.Claims(result.Name) {
				continue
			}
			path, line, isRecorded := config.FileName, v.Line, recorded[[2]string{result.File, meaning.LastName(result.Name)}]
			if result.File != "" && !strings.HasPrefix(result.File, proofconf.Out) {
				path, line, result.File = result.File, max(result.Line, 1), p.Shown(result.File) // a generated file has no path from the root, so the field has no tag
			}
			run.Results = append(run.Results, result)
			switch result.Status {
			case verifier.Proved:
				summary.Proved++
			case verifier.Bounded:
				summary.Bounded++
			default:
				summary.NotDischarged++
				if result.Reason != r.Problem && !slices.Contains(listed, result.Name) && (!isRecorded || result.Status == verifier.Failed) {
					p.Report(unproved(v, result, path, line))
				}
			}
		}
		summary.Verifiers = append(summary.Verifiers, run)
	}
	return summary, nil
}

func unproved(v proofconf.Verifier, result verifier.Result, path string, line int) finding.Finding {
	f := runUnproved.At(path, line, fmt.Sprintf("%s does not discharge %s: %s", v.Name, result.Name, result.Reason))
	// Libraries of Coq and Lean do state what follows from False, and call constructions lemmas.
	// Elsewhere assay cannot tie every row to a declaration, such as two impls of one path.
	isLibrary := sourceLanguage(v.Kind) != "" && (result.Status == verifier.Inconclusive || result.Status == verifier.Vacuous && statesMeaning(v.Kind))
	if result.Status == verifier.Assumed || isLibrary {
		f.Severity = finding.Warning
	}
	f.Subject = v.Name + " " + result.Name
	f.Data = struct {
		Verifier   string          `json:"verifier"`
		Obligation string          `json:"obligation"`
		Status     verifier.Status `json:"status"`
	}{v.Name, result.Name, result.Status}
	return f
}
