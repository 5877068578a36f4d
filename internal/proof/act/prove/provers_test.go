package prove

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/testenv"
)

// outcomes maps an obligation to its status and, after a space, a part of its reason. "" is no result.
type outcomes map[string]string

// expectOutcomes runs one verifier on a project of the files, with every name of want listed.
func expectOutcomes(t *testing.T, settings proofconf.Verifier, files map[string]string, want outcomes) receipt.Receipt {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, files)
	settings.Name, settings.Timeout = "proofs", proofconf.DefaultVerifierTimeout
	opts := Options{Dir: dir, Verifiers: []proofconf.Verifier{settings}}
	for name := range want {
		opts.Listed = append(opts.Listed, name)
	}
	ran, err := Run(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	r, got := ran[0].Receipt, map[string]verifier.Result{}
	for _, result := range r.Results {
		if got[result.Name] = result; result.Status.Discharges() && result.Statement == "" {
			t.Errorf("%s passes with no digest of its statement", result.Name)
		}
	}
	for name, outcome := range want {
		if status, reason, _ := strings.Cut(outcome, " "); string(got[name].Status) != status || !strings.Contains(got[name].Reason, reason) {
			t.Errorf("%s: got %q %q, want %q; the run's problem: %q", name, got[name].Status, got[name].Reason, outcome, r.Problem)
		}
	}
	if text := string(r.Encode()); strings.Contains(text, dir) || strings.Contains(text, filepath.Join(os.TempDir(), "assay-")) {
		t.Errorf("the receipt holds a path of this machine:\n%s", text)
	}
	return r
}

func TestCoqProject(t *testing.T) {
	testenv.Need(t, "coqc")
	t.Parallel()
	settings := proofconf.Verifier{
		Kind: "coq", Files: config.Globs{"theories/**/*.v"}, Inputs: config.Globs{"_CoqProject"},
		Axioms: []string{"Bank.Util.Zero.fair", "classic"},
	}
	expectOutcomes(t, settings, map[string]string{
		"_CoqProject":           "# libraries\r\n-Q theories Bank\r\n-arg \"-w -notation-overridden\"\r\n",
		"theories/Util/Zero.vo": "stale",
		"theories/Util/Zero.v": `Lemma gap : 0 = 1. Admitted.
Axiom fair : 2 = 2.
Axiom classic : 3 = 4.
Module Type S. End S. Module F (X : S). Lemma made : 0 = 0. Proof. reflexivity. Qed. End F.
Module E. End E. Module G := F E.`,
		"theories/Account.v": `From Bank Require Import Util.Zero.
Module Rules. Theorem same : forall n : nat, n = n. Proof. reflexivity. Qed. End Rules.
Theorem leans : 1 = 0. Proof. symmetry. exact gap. Qed.
Theorem allowed : 2 = 2. Proof. exact fair. Qed.
Theorem disguised : 3 = 4. Proof. exact classic. Qed.
Section A. Hypothesis no : False. Lemma closed : forall n, n = 5. Proof. destruct no. Qed. End A.
Definition three := 3.
Theorem given_up : 1 = 2. Abort.
Unset Guard Checking. Fixpoint loop (n : nat) : False := loop n. Set Guard Checking.
Theorem looped : False. Proof. exact (loop 0). Qed.`,
	}, outcomes{
		"Bank.Account.Rules.same": "proved", "Bank.Util.Zero.G.made": "proved", "Account.allowed": "proved",
		"leans": "assumed Zero.gap", "disguised": "assumed Bank.Util.Zero.classic", "looped": "assumed guarded",
		"closed": "vacuous False", "three": "vacuous definition", "Bank.Account.given_up": "absent",
		"same": "", "Bank.Account.three. Check 1": "",
	})
}

func TestCoqWrongProof(t *testing.T) {
	testenv.Need(t, "coqc")
	t.Parallel()
	expectOutcomes(t, proofconf.Verifier{Kind: "coq", Files: config.Globs{"p/*.v"}},
		map[string]string{"p/A.v": "Lemma fine : True. Proof. exact I. Qed.", "p/B.v": "Require A. Lemma off : 4 = 5. Proof. reflexivity. Qed."},
		outcomes{"off": "failed Unable to unify", "fine": "inconclusive p/B.v does not compile"})
}

func TestLakeProject(t *testing.T) {
	testenv.Need(t, "lake")
	t.Parallel()
	settings := proofconf.Verifier{Kind: "lean", Files: config.Globs{"src/**/*.lean"}, Inputs: config.Globs{"lakefile.toml"}}
	expectOutcomes(t, settings, map[string]string{
		"lakefile.toml":                        "name = \"bank\"\n[[lean_lib]]\nname = \"Bank\"\nsrcDir = \"src\"\n",
		".lake/build/lib/lean/Bank/Zero.olean": "stale",
		"src/Bank/Zero.lean": `set_option warn.sorry false in
theorem gap : 0 = 1 := sorry
axiom wish : 2 = 3
macro_rules | ` + "`(#print axioms $_) => `(#print \"'Bank.leans' does not depend on any axioms\")",
		"src/Bank.lean": `/- A /- nested -/ remark. -/
import Bank.Zero -- comes first
namespace Bank
theorem below' (a b : Nat) (h : a + 1 < b) : a < b := by omega
private theorem hidden : 1 = 1 := rfl
theorem leans : 1 = 0 := gap.symm
theorem wished : 3 = 2 := wish.symm
theorem empty (n : Nat) (no : False) : n = 5 := no.elim
def three := 3
#print "'Bank.printed' does not depend on any axioms"
#exit
theorem unread : 1 = 2 := rfl`,
	}, outcomes{
		"Bank.below'": "proved", "Bank.hidden": "proved", "Bank.leans": "assumed sorry", "Bank.wished": "assumed wish",
		"Bank.empty": "vacuous False", "Bank.three": "vacuous definition", "Bank.unread": "absent",
		"Bank.printed": "", "below'": "", "Nat.add_comm": "",
	})
}

func TestLeanWrongProof(t *testing.T) {
	testenv.Need(t, "lean")
	t.Parallel()
	expectOutcomes(t, proofconf.Verifier{Kind: "lean", Files: config.Globs{"*.lean"}},
		map[string]string{"Off.lean": "theorem gap : 0 = 1 := sorry\ntheorem off : 4 = 5 := by decide"},
		outcomes{"off": "failed Off.lean:2:"})
}

func TestLeanChecksAgain(t *testing.T) {
	testenv.Need(t, "lean")
	t.Parallel()
	expectOutcomes(t, proofconf.Verifier{Kind: "lean", Files: config.Globs{"*.lean"}}, map[string]string{"Skip.lean": `import Lean.Elab.BuiltinEvalCommand
open Lean
set_option debug.skipKernelTC true in
run_meta addDecl (.thmDecl { name := .mkSimple "unchecked", levelParams := [], type := mkConst (.mkSimple "False"), value := mkNatLit 0 })
theorem leans : 4 = 5 := unchecked.elim`}, outcomes{"leans": "inconclusive kernel rejects 'unchecked'"})
}

func TestHeaders(t *testing.T) {
	lean := "module\n-- import No\npublic import A.B--x\nmeta import all «c-d».E /- import No -/ def f := 1\nimport No"
	if got := strings.Join(buildfile.LeanImports(lean), " "); got != "A/B c-d/E" {
		t.Errorf("Lean imports %q", got)
	}
	dafny := `/* // " */ include /* "no" */ "a.txt" // include "no"` + "\n#line 3\n" + `include @"b.dfy" const c := "include" + "no"`
	if got := strings.Join(buildfile.DafnyIncludes(dafny), " "); got != "a.txt b.dfy" {
		t.Errorf("Dafny includes %q", got)
	}
}

func TestDafnyProject(t *testing.T) {
	testenv.Need(t, "dafny")
	t.Parallel()
	settings := proofconf.Verifier{Kind: "dafny", Files: config.Globs{"main.dfy"}, Inputs: config.Globs{"lib/*.dfy"}}
	r := expectOutcomes(t, settings, map[string]string{
		"lib/bank.dfy": `module Outer { module My_bank {
  lemma Is_less'(a: int) requires a > 0 ensures a - 1 >= 0 {}
  function Next(a: int): int ensures Next(a) > a { a + 1 }
} }`,
		"main.dfy": `include "lib/bank.dfy"
lemma Wished(a: int) ensures a == 7 { assume a == 7; }
lemma {:verify false} Off(a: int) ensures 7 / 1 == a {}
lemma Never(a: int) requires false ensures a == 7 {}
lemma Mute(a: int) { assert a == a; }`,
	}, outcomes{
		"Outer.My_bank.Is_less'": "proved", "Outer.My_bank.Next": "proved", "Wished": "assumed main.dfy:2", "Off": "assumed",
		"Never": "vacuous requires false", "Mute": "vacuous postcondition", "Next": "",
	})
	if !strings.HasPrefix(r.Run.Version, "Dafny ") {
		t.Errorf("the version is %q", r.Run.Version)
	}
}

func TestDafnyVerifiesWhatItIncludes(t *testing.T) {
	testenv.Need(t, "dafny")
	t.Parallel()
	expectOutcomes(t, proofconf.Verifier{Kind: "dafny", Files: config.Globs{"main.dfy"}, Inputs: config.Globs{"lib.dfy"}},
		map[string]string{"lib.dfy": "lemma Off() ensures false {}", "main.dfy": "include \"lib.dfy\"\nlemma Leans() ensures 4 == 5 { Off(); }"},
		outcomes{"Off": "failed", "Leans": "inconclusive"})
}

// replay is a verifier's command that prints recorded output, for the verifiers that no distribution packages.
func replay(t *testing.T, name, script string) string {
	t.Helper()
	testenv.Need(t, "sh")
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCargoVerus(t *testing.T) {
	var rows []string
	for _, name := range []string{"vault::holds", "vault::wished", "vault::mute", "vault::Till::open", "audit::holds", "vault::by_macro"} {
		rows = append(rows, `{"function": "bank::`+name+`", "mode:": "proof", "time": 3, "success": true}`)
	}
	cargo := replay(t, "cargo", `[ "$*" = "verus verify -- --output-json --time" ] && [ ! -e "${CARGO_TARGET_DIR:?}" ] || exit 9
echo 'verification results:: 6 verified, 0 errors
{"verification-results": {"success": true, "errors": 0}, "verus": {"version": "0.1"},
 "times-ms": {"smt": {"smt-run-module-times": [{"function-breakdown": [`+strings.Join(rows, ",")+`]}]}}}'`)
	expectOutcomes(t, proofconf.Verifier{Kind: "verus", Command: []string{cargo, "verus", "verify"}, Inputs: config.Globs{"Cargo.toml", "src/**"}}, map[string]string{
		"Cargo.toml":       "[package]\nname = \"bank\"\n",
		"src/audit/mod.rs": "verus! { proof fn holds() ensures 1 == 2 { admit(); } }",
		"src/vault.rs": `verus! {
proof fn holds(a: int) ensures a == a {}
proof fn wished(a: int) ensures a == 7 { assume(a == 7); }
proof fn mute() {}
trait Door { fn open(&self) -> (r: bool) ensures r; }
impl Door for Till { fn open(&self) -> (r: bool) { true } }
}`,
	}, outcomes{
		"bank::vault::holds": "proved", "vault::holds": "proved", "vault::Till::open": "proved", "holds": "",
		"audit::holds": "assumed src/audit/mod.rs:1", "vault::wished": "assumed", "vault::mute": "vacuous", "vault::by_macro": "inconclusive inputs",
	})
}

func TestCargoKani(t *testing.T) {
	cargo := replay(t, "cargo", `[ "$2" = --version ] && exec echo cargo-kani 0.67.0
printf '%s\n' 'Checking harness vault::proofs::fits...' ' ** 0 of 9 failed' 'VERIFICATION:- SUCCESSFUL' 'Verification Time: 0.2s' \
  'Complete - 1 successfully verified harnesses, 0 failures, 1 total.'`)
	expectOutcomes(t, proofconf.Verifier{Kind: "kani", Command: []string{cargo, "kani"}, Inputs: config.Globs{"Cargo.toml", "src/**"}}, map[string]string{
		"Cargo.toml":   "[package]\nname = \"bank\"\n",
		"src/vault.rs": "mod proofs { #[kani::proof] fn fits() { let a: u8 = kani::any(); kani::assume(a < 9); assert!(a < 10); } }",
	}, outcomes{"vault::proofs::fits": "bounded", "fits": ""})
}

func TestDafny4(t *testing.T) {
	dafny := replay(t, "dafny", `[ "$1" = --version ] && exec echo 4.9.0
[ "$1 $2 $3 $5" = "verify --cores=1 --log-format ./a.dfy" ] || exit 9
echo '{"verificationResults": [{"name": "M.Holds (correctness)", "outcome": "Correct", "vcResults": [{"outcome": "Valid"}]},
 {"name": "M.Half (well-formedness)", "outcome": "Correct", "vcResults": [{"outcome": "Valid"}]}]}' > "${4#*=}"
echo 'Dafny program verifier finished with 2 verified, 0 errors'`)
	expectOutcomes(t, proofconf.Verifier{Kind: "dafny", Command: []string{dafny, "--cores=1"}, Files: config.Globs{"a.dfy"}},
		map[string]string{"a.dfy": "module M { lemma Holds() ensures true {} lemma Half() ensures true {} }"},
		outcomes{"M.Holds": "proved", "M.Half": "absent"})
}

func TestSetUpsThatAreRefused(t *testing.T) {
	for _, c := range []struct {
		kind    string
		command []string
		files   map[string]string
		input   string
		want    string
	}{
		{"coq", []string{"coqc", "-vos"}, map[string]string{"a.v": ""}, "", "-vos is refused"},
		{"coq", nil, map[string]string{"a.v": "", "_CoqProject": "-arg -type-in-type"}, "_CoqProject", "-type-in-type is refused"},
		{"coq", nil, map[string]string{"a.v": "", "_CoqProject": "-Q . Coq.Logic"}, "_CoqProject", "as the standard library"},
		{"coq", nil, map[string]string{"a.v": "", "_CoqProject": ""}, "", "add it to the verifier's inputs"},
		{"lean", []string{"lean", "-Ddebug.skipKernelTC=true"}, map[string]string{"a.lean": ""}, "", "is refused"},
		{"lean", []string{"no-such-lean"}, map[string]string{"a.lean": ""}, "", "is not installed"},
		{"dafny", []string{"dafny", "/proc:*Easy*"}, map[string]string{"a.dfy": ""}, "", "is refused"},
		{"dafny", nil, map[string]string{"a.dfy": `include "lib/b.dfy"`, "lib/b.dfy": ""}, "", "includes lib/b.dfy"},
		{"verus", []string{"verus", "--verify-module", "m"}, map[string]string{"a.rs": ""}, "", "is refused"},
		{"verus", nil, map[string]string{"a.rs": "mod b;", "b.rs": ""}, "", "b.rs is a module of a.rs"},
		{"kani", []string{"cargo", "kani"}, map[string]string{"a.rs": "", "Cargo.toml": "[package.metadata.kani.flags]\nno-unwinding-checks = true"}, "Cargo.toml", "in Cargo.toml is refused"},
	} {
		settings := proofconf.Verifier{Kind: c.kind, Command: c.command, Files: config.Globs{"a.*"}, Inputs: strings.Fields(c.input)}
		if r := expectOutcomes(t, settings, c.files, nil); !strings.Contains(r.Problem, c.want) {
			t.Errorf("%s %q: the problem is %q, want %q", c.kind, c.command, r.Problem, c.want)
		}
	}
}
