package gate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/proof/verifier"
)

var (
	runBroken = finding.Rule{
		ID: family + "/run-failed", Severity: finding.Error,
		Title: "A verifier's run came to nothing",
		Why:   "The verifier was missing, refused its input, did not finish, or its inputs changed under it. Its receipt now discharges nothing.",
		Fix:   "Remove the cause that the message names, and run `assay proof run` again. The receipt holds each command and the start of its output.",
	}
	runUnproved = finding.Rule{
		ID: family + "/not-discharged", Severity: finding.Error,
		Title: "A verifier did not discharge an obligation that no invariant lists",
		Why:   "The gate counts only listed obligations, so this one would fail unseen. One that merely rests on something admitted is a warning.",
		Fix:   "Mend the proof, or leave the obligation out with the verifier's `obligations` setting.",
	}
)

// VerifierRuns is what `proof run` did just before the gate.
type VerifierRuns struct {
	Receipts []receipt.Receipt
	Written  []bool   // for each receipt, whether its file changed
	Listed   []string // the obligations of the accounting files, which the gate reports on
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
	summary := &Results{}
	for i, r := range ran.Receipts {
		v := r.Settings
		run := VerifierRun{v.Name, v.Kind, r.Run.Version, receipt.Path(v.Name), ran.Written[i], r.Problem, []verifier.Result{}}
		if r.Problem != "" {
			f := runBroken.At(config.FileName, v.Line, fmt.Sprintf("the run of %s discharges nothing: %s", v.Name, r.Problem))
			f.Subject = v.Name
			p.Report(f)
		}
		for _, result := range r.Results {
			// A verifier may be asked for each listed name, and has only some.
			if !v.MayAnswer(result.Name) || result.Status == verifier.Absent && !v.Claims(result.Name) {
				continue
			}
			path, line := config.FileName, v.Line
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
				if result.Reason != r.Problem && !slices.Contains(ran.Listed, result.Name) {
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
	if result.Status == verifier.Assumed {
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
