package verifier

import (
	"maps"
	"strings"
	"testing"
)

const (
	kaniPass = `Checking harness a::fits...
Check 1: a::fits.assertion.1
	 - Status: SUCCESS
Check 2: core::add.assertion.1
	 - Status: UNREACHABLE
SUMMARY:
 ** 0 of 4 failed (1 unreachable)
 ** 1 of 1 cover properties satisfied
VERIFICATION:- SUCCESSFUL
Verification Time: 0.3s
Complete - 1 successfully verified harnesses, 0 failures, 1 total.
`
	kaniThreads = `Thread 0: Checking harness a::fits...
Thread 1: Checking harness a::other...
Thread 1:
 ** 0 of 2 failed (2 unreachable)
VERIFICATION:- SUCCESSFUL
Thread 0:
 ** 0 of 4 failed
VERIFICATION:- SUCCESSFUL
Complete - 2 successfully verified harnesses, 0 failures, 2 total.
`
	kaniExportPass = `{"schema_version": "0.1.0", "run_state": "COMPLETE", "configuration": {"checks": {"memory_safety": true,
"overflow": true, "unwinding": true, "undefined_function": true, "assertion_reach_checks": true}}, "harnesses": [{"name": "a::fits",
"attributes": {"should_panic": false, "stubs": []}, "outcome": {"verdict": "SUCCESS"}, "checks": {"total": 2, "success": 2}}]}`
	kaniResultsPass = `{"metadata": {"version": "1.0"}, "verification_results": {"summary": {"total_harnesses": 1, "status": "completed"}, "results": [
{"harness_id": "a::fits", "status": "Success", "duration_ms": 9, "checks": [{"function": "core::f", "category": "overflow", "status":"Success"},
{"function": "a::fits", "category": "assertion", "status" : "Success"}]}]}}`
	kaniTerse = "Checking harness a::fits...\n ** 0 of 2 failed\nVERIFICATION:- SUCCESSFUL\nComplete - 1 successfully verified harnesses, 0 failures, 1 total.\n"
	verusPass = `verification results:: 1 verified, 0 errors
{"verification-results": {"success": true, "errors": 0, "is-verifying-entire-crate": true}, "func-details": {"c::m::other": {}},
 "times-ms": {"smt": {"smt-run-module-times": [{"function-breakdown": [{"function": "c::m::holds", "mode:": "proof", "time": 4, "success": true }]}]}}}`
	dafnyEnd       = "Dafny program verifier finished with 1 verified, 0 errors"
	dafnyTracePass = "Verifying Impl$$_3_M.__default.Is__odd_k ...\n  [0.2 s, 2 proof obligations]  verified\n" + dafnyEnd
	dafnyJSONPass  = `{"verificationResults": [{"name": "M.Is_odd' (correctness)", "outcome": "Correct", "vcResults": [{"outcome": "Valid"}]}]}`
	dafnyCSVPass   = "TestResult.Outcome,TestResult.DisplayName\nPassed,M.Is_odd' (correctness) (assertion batch 1)\n"
	leanPass       = "'B.t'' states 1 = 1\n'B.t'' depends on axioms: [propext,\n Quot.sound]"
	coqPass        = "Closed under the global context"
)

// A shape is one kind of passing output, and where it goes in a run.
type shape struct {
	kind       Kind
	role, file string
	name, pass string
}

func shapes() map[string]shape {
	const dafnyName = "M.Is_odd'" + DafnyCorrect
	return map[string]shape{
		"kani":    {Kani, RoleVerify, "", "a::fits", kaniPass},
		"threads": {Kani, RoleVerify, "", "a::fits", kaniThreads},
		"export":  {Kani, RoleVerify, KaniExport, "a::fits", kaniExportPass},
		"results": {Kani, RoleVerify, KaniResults, "a::fits", kaniResultsPass},
		"verus":   {Verus, RoleVerify, "", "c::m::holds", verusPass},
		"trace":   {Dafny, RoleVerify, "", dafnyName, dafnyTracePass},
		"json":    {Dafny, RoleVerify, DafnyJSON, dafnyName, dafnyJSONPass},
		"csv":     {Dafny, RoleVerify, DafnyCSV, dafnyName, dafnyCSVPass},
		"lean":    {Lean, RoleInspect, "", "B.t'", leanPass},
		"coq":     {Coq, RoleInspect, CoqAssumptions, "t", coqPass},
	}
}

func (s shape) step(output string) Step {
	if s.file == "" {
		return Step{Role: s.role, Subject: s.name, Stdout: output}
	}
	stdout := map[string]string{KaniResults: kaniTerse, DafnyJSON: dafnyEnd, DafnyCSV: dafnyEnd}[s.file]
	return Step{Role: s.role, Subject: s.name, Stdout: stdout, Files: map[string]string{s.file: output}}
}

func (s shape) status(step Step) Status {
	run := Run{Kind: s.kind, Axioms: append(LeanAxioms(), "sorryAx"), Targets: []Target{{Name: s.name}}, Steps: []Step{{Role: RoleBuild}, step}}
	return Read(run).Results[0].Status
}

func (s shape) trimmed(step Step) Step {
	step.Files = maps.Clone(step.Files)
	switch s.kind {
	case Kani:
		TrimKani(&step)
	case Verus:
		TrimVerus(&step)
	case Dafny:
		TrimDafny(&step)
	default:
	}
	return step
}

func TestProversNeedWholeOutput(t *testing.T) {
	for name, s := range shapes() {
		step := s.step(s.pass)
		if !s.status(step).Discharges() || !s.status(s.trimmed(step)).Discharges() {
			t.Errorf("%s: a pass is refused", name)
		}
		failed, killed := step, step
		if failed.Code, killed.Broken = 1, "was killed"; s.status(failed).Discharges() || s.status(killed).Discharges() {
			t.Errorf("%s: a command that did not succeed passes", name)
		}
		end := len(strings.TrimSpace(s.pass))
		if name == "csv" {
			end = strings.Index(s.pass, "ness)") // the summary vouches for the rest
		}
		for cut := range end {
			if s.status(s.step(s.pass[:cut])).Discharges() {
				t.Errorf("%s: passes when cut to %q", name, s.pass[:cut])
			}
		}
	}
}

func TestProversRefuseFalsePasses(t *testing.T) {
	for _, c := range []struct {
		shape, old, new string
		want            Status
	}{
		{"kani", "1 of 1 cover", "1 of 2 cover", Vacuous},
		{"kani", "(1 unreachable)", "(4 unreachable)", Vacuous},
		{"kani", "Status: SUCCESS", "Status: UNREACHABLE", Vacuous},
		{"kani", "SUCCESSFUL", "SUCCESSFUL (encountered one or more panics as expected)", Failed},
		{"kani", "SUCCESSFUL", "FAILED", Failed},
		{"kani", "SUMMARY:", "  - Stub: pay -> pretend", Assumed},
		{"kani", "SUMMARY:", "VERIFICATION:- SUCCESSFUL", Inconclusive},
		{"kani", "1 total", "2 total", Inconclusive},
		{"kani", "a::fits...", "a::fits_too...", Absent},
		{"threads", "a::fits...\nThread 1: Checking harness a::other", "a::other...\nThread 1: Checking harness a::fits", Vacuous},
		{"results", "completed", "completed_with_fail_fast", Inconclusive},
		{"results", `harnesses": 1`, `harnesses": 2`, Inconclusive},
		{"results", `"a::fits", "status"`, `"a::other", "status"`, Inconclusive},
		{"results", `"status": "Success"`, `"status": "Failure"`, Failed},
		{"results", `"status":"Success"`, `"status":"Undetermined"`, Failed},
		{"results", `"status" : "Success"`, `"status" : "Unreachable"`, Vacuous},
		{"export", "0.1.0", "0.2.0", Inconclusive},
		{"export", "COMPLETE", "PARTIAL", Inconclusive},
		{"export", `"unwinding": true`, `"unwinding": false`, Inconclusive},
		{"export", `"should_panic": false`, `"should_panic": true`, Failed},
		{"export", `"success": 2`, `"success": 0`, Vacuous},
		{"verus", `"success": true, `, "", Inconclusive},
		{"verus", `crate": true`, `crate": false`, Inconclusive},
		{"verus", `"errors": 0`, `"errors": 1`, Inconclusive},
		{"verus", `true }`, `false }`, Failed},
		{"verus", `"proof"`, `"spec"`, Vacuous},
		{"verus", "c::m::holds", "c::n::holds", Absent},
		{"trace", "0 errors", "0 errors, 1 time out", Inconclusive},
		{"trace", "1 verified", "0 verified", Inconclusive},
		{"trace", "]  verified", "]  error", Failed},
		{"trace", "]  verified", "]  timed out", Inconclusive},
		{"trace", "Impl$$", "CheckWellformed$$", Absent},
		{"json", `[{"outcome": "Valid"}]`, "[]", Vacuous},
		{"json", "Valid", "OutOfResource", Inconclusive},
		{"json", "correctness", "well-formedness", Absent},
		{"csv", "1)\n", "1)\nFailed,M.Is_odd' (correctness) (assertion batch 2)\n", Failed},
		{"lean", "propext", "sorryAx", Assumed},
		{"lean", "propext", "t._native.decide.ax_1", Assumed},
		{"lean", "]", "]\nB.lean:1:0: error: no", Inconclusive},
		{"lean", "]", "]\n{\"severity\": \"error\", \"data\": \"no\"}", Inconclusive},
		{"lean", "]", "]\n'B.t'' assumes False", Vacuous},
		{"lean", "B.t'", "B.t", Absent},
		{"coq", coqPass, "Axioms:\npropext\n  : forall a,\n    a", Assumed},
		{"coq", coqPass, "Axioms:\nloop is assumed to be guarded.", Assumed},
		{"coq", coqPass, "Section Variables:\nH\n: False", Assumed},
		{"coq", coqPass, "Axioms:", Inconclusive},
		{"coq", coqPass, coqPass + "\nAxioms:\ngap : False", Inconclusive},
	} {
		s := shapes()[c.shape]
		step := s.step(strings.ReplaceAll(s.pass, c.old, c.new))
		if got, stored := s.status(step), s.status(s.trimmed(step)); got != c.want || stored != c.want {
			t.Errorf("%s with %q for %q: got %s, and %s once trimmed; want %s", c.shape, c.new, c.old, got, stored, c.want)
		}
	}
}

func TestCoqFalsePremise(t *testing.T) {
	for statement, want := range map[string]bool{
		"forall _ : False, P":                    true,
		"forall (n : nat) (_ : False), P":        true,
		"forall _ : P, False":                    false,
		"forall _ : forall _ : P, False, Q":      false,
		"forall (_ : f (fun _ : False => I)), P": false,
	} {
		if got := CoqAssumesFalse(statement); got != want {
			t.Errorf("%s: got %t", statement, got)
		}
	}
}

// FuzzProvers holds that no output passes without the words of a pass.
func FuzzProvers(f *testing.F) {
	all := shapes()
	for _, s := range all {
		f.Add(s.pass)
	}
	evidence := map[Kind][]string{
		Kani: {"SUCCESS", "Success"}, Verus: {"true"}, Dafny: {"verified", "Valid", "Passed"}, Lean: {"axioms"}, Coq: {coqPass},
	}
	f.Fuzz(func(t *testing.T, output string) {
		for name, s := range all {
			shown := strings.Contains(output, `\u`) // JSON may escape the words
			for _, word := range evidence[s.kind] {
				shown = shown || strings.Contains(output, word)
			}
			step := s.step(output)
			if whole, stored := s.status(step), s.status(s.trimmed(step)); !shown && (whole.Discharges() || stored.Discharges()) {
				t.Errorf("%s: passes %q", name, output)
			}
		}
	})
}
