package prove_test

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/act/prove"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/testenv"
)

const positive = `(set-logic ALL)(declare-const n Int)(assert (> n 0))
(echo "obligation a")(push 1)(assert (not (distinct n 0)))(check-sat)(pop 1)
`

// runAndLoad runs one verifier, and reads its receipt back as the gate would.
func runAndLoad(t *testing.T, v proofconf.Verifier, files map[string]string) (receipt.Set, string) {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, files)
	v.Name, v.Timeout = "v", cmp.Or(v.Timeout, time.Minute)
	if _, err := prove.Run(t.Context(), prove.Options{Dir: dir, Verifiers: []proofconf.Verifier{v}}); err != nil {
		t.Fatal(err)
	}
	project, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer project.Close()
	stored, err := project.Read(receipt.Path("v"))
	if err != nil || strings.Contains(stored.Text, dir) || strings.Contains(stored.Text, filepath.Join(os.TempDir(), "assay-")) {
		t.Fatalf("the receipt is unreadable, or holds a path of this machine: %v", err)
	}
	return receipt.LoadAll(project, []proofconf.Verifier{v}), stored.Text
}

func expectAnswer(t *testing.T, set receipt.Set, name string, want verifier.Status, says string) {
	t.Helper()
	if got := set.Lookup(name); got.Status != want || !strings.Contains(got.Reason+got.Bounds, says) {
		t.Errorf("%s: want %s, %q: %+v", name, want, says, got)
	}
}

func TestSolvers(t *testing.T) {
	for _, kind := range []string{"z3", "cvc5"} {
		t.Run(kind, func(t *testing.T) {
			testenv.Need(t, kind)
			set, _ := runAndLoad(t, proofconf.Verifier{Kind: kind, Files: config.Globs{"*.smt2"}}, map[string]string{"a.smt2": positive + `
(echo "obligation wrong")(echo "unsat")(push 1)(assert (not (> n 1)))(check-sat)(pop 1)
(echo "obligation empty")(push 1)(assert (< n 0))(assert (not false))(check-sat)(pop 1)
(echo "obligation hidden")(push 1)(assert (not (=> (< n 0) false)))(check-sat)(pop 1)
(echo "obligation typo")(push 1)(assert (not (> m 0)))(check-sat)(pop 1)
(echo "obligation twice")(push 1)(assert (not (> n 0)))(check-sat)(pop 1)
(echo "obligation unpopped")(assert (not (> n 0)))(check-sat)
(echo "obligation after")(assert (not (= n 7)))(check-sat)
`, "twice.smt2": "(set-logic ALL)(assert (not false))(check-sat)"})
			expectAnswer(t, set, "a", verifier.Proved, "")
			expectAnswer(t, set, "wrong", verifier.Failed, "counterexample")
			expectAnswer(t, set, "empty", verifier.Vacuous, "contradict")
			expectAnswer(t, set, "hidden", verifier.Vacuous, "contradict")
			expectAnswer(t, set, "typo", verifier.Inconclusive, "status 1")
			expectAnswer(t, set, "twice", verifier.Failed, "counterexample")
			expectAnswer(t, set, "unpopped", verifier.Proved, "")
			expectAnswer(t, set, "after", verifier.Inconclusive, "a pop is missing")
		})
	}
}

// misbehaving is Z3 behind a wrapper, which runs some shell before each query.
func misbehaving(script string) proofconf.Verifier {
	wrapper := `[ "$1" = --version ] || { ` + script + `; }; exec z3 "$@"`
	return proofconf.Verifier{Kind: "z3", Files: config.Globs{"a.smt2"}, Inputs: config.Globs{"src"}, Command: []string{"sh", "-c", wrapper, "sh"}, Obligations: []string{"a"}}
}

func TestMisbehavingVerifierDischargesNothing(t *testing.T) {
	testenv.Need(t, "z3")
	testenv.Need(t, "sh")
	with := func(change func(*proofconf.Verifier)) proofconf.Verifier {
		v := misbehaving("true")
		change(&v)
		return v
	}
	hanging := misbehaving(`z3 "$1"; sleep 60`)
	hanging.Timeout = time.Second
	for says, v := range map[string]proofconf.Verifier{
		"":                           misbehaving("true"),
		"is not installed":           with(func(v *proofconf.Verifier) { v.Command = []string{"no-such-solver"} }),
		"--global-negate is refused": with(func(v *proofconf.Verifier) { v.Command = []string{"z3", "--global-negate"} }),
		`no file matches "scr"`:      with(func(v *proofconf.Verifier) { v.Inputs = config.Globs{"scr"} }),
		"prepare failed":             with(func(v *proofconf.Verifier) { v.Prepare = []string{"sh", "-c", "echo $0; exit 3", "{out}"} }),
		"its inputs changed while it ran: src/a changed": with(func(v *proofconf.Verifier) { v.Prepare = []string{"sh", "-c", "echo >> src/a"} }),
		"prepare wrote no file":                          with(func(v *proofconf.Verifier) { v.Prepare, v.Files = []string{"true", "{out}"}, config.Globs{"{out}/*"} }),
		"did not finish in 1s":                           hanging,
		"crashed: signal: killed":                        misbehaving(`z3 "$1"; kill -9 $$`),
		"printed more than 16 MiB":                       misbehaving(`z3 "$1"; yes`),
		"printed more than 16 KiB":                       misbehaving(`yes | head -c 99999 >&2`),
		"empty or cut short":                             misbehaving("exit 0"),
		"unexpected":                                     misbehaving(`z3 "$1" | head -c 15; exit 0`),
		"src/a changed":                                  misbehaving("echo >> src/a"),
		"src/b was added":                                misbehaving("touch src/b"),
		"it ran: src/a was written to":                   misbehaving("touch -t 200101010101 src/a"),
	} {
		t.Run(says, func(t *testing.T) {
			t.Parallel()
			set, stored := runAndLoad(t, v, map[string]string{"a.smt2": positive, "src/a": "a"})
			want := verifier.Inconclusive
			if says == "" {
				want = verifier.Proved
			}
			expectAnswer(t, set, "a", want, says)
			if len(stored) > 32<<10 {
				t.Errorf("the receipt has %d bytes", len(stored))
			}
		})
	}
}

func TestInterruptedRunWritesNothing(t *testing.T) {
	testenv.Need(t, "sh")
	dir := t.TempDir()
	testenv.Write(t, dir, map[string]string{"a.smt2": positive, "src/a": "a"})
	v := misbehaving("true")
	v.Name, v.Command = "v", []string{"sh", "-c", "sleep 60"}
	ctx, stop := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer stop()
	_, err := prove.Run(ctx, prove.Options{Dir: dir, Verifiers: []proofconf.Verifier{v}})
	if _, statErr := os.Stat(filepath.Join(dir, receipt.Dir)); err == nil || statErr == nil {
		t.Errorf("%v, %v", err, statErr)
	}
}

func TestSpinClaims(t *testing.T) {
	testenv.Need(t, "spin")
	t.Parallel()
	v := proofconf.Verifier{Kind: "spin", Files: config.Globs{"m/*.pml"}, Inputs: config.Globs{"top.h"}, Fair: []string{"fair*"}, Compiler: []string{"cc"}, Depth: 1000}
	set, _ := runAndLoad(t, v, map[string]string{"top.h": "\ufeff#define TOP 3\r\n", "m/count.pml": `#include "../top.h"
byte n; bit idle;
active proctype up() { do :: n < TOP -> n++ :: else -> break od }
active proctype spinner() { do :: idle = 1 - idle od }
ltl capped { [] (n <= TOP) }
ltl witness_capped { [] (n < TOP) }
ltl low { [] (n < TOP) }
ltl idly { [] (n == 9 -> idle) }
ltl witness_idly { [] (n != 9) }
ltl ends { <> (n == TOP) }
ltl fairly_ends { <> (n == TOP) }
ltl witness_typo { [] (n < TOP) }
`, "m/stuck.pml": "bit go; init { go == 1 }\n"})
	expectAnswer(t, set, "capped", verifier.Bounded, "states")
	expectAnswer(t, set, "low", verifier.Failed, "assertion violated")
	expectAnswer(t, set, "idly", verifier.Vacuous, "witness_idly")
	expectAnswer(t, set, "ends", verifier.Failed, "acceptance cycle")
	expectAnswer(t, set, "fairly_ends", verifier.Bounded, "weak fairness")
	expectAnswer(t, set, "witness_typo", verifier.Inconclusive, "no such claim")
	expectAnswer(t, set, "stuck", verifier.Failed, "invalid end state")
	if got := set.Lookup("capped"); !got.Witnessed || got.File != "m/count.pml" || got.Line != 5 {
		t.Errorf("%+v", got)
	}
}

func TestSpinRefusals(t *testing.T) {
	testenv.Need(t, "spin")
	t.Parallel()
	const model = "byte n; init { do :: n < 99 -> n++ :: else -> break od }\nltl a { [] (n < 99) }\n"
	for _, c := range []struct {
		says, name, text string
		v                proofconf.Verifier
	}{
		{"raise depth", "m.pml", model, proofconf.Verifier{Depth: 20, Compiler: []string{"cc"}}},
		{"-DBITSTATE is refused", "m.pml", model, proofconf.Verifier{Compiler: []string{"cc", "-DBITSTATE"}}},
		{"no-such-cc is not installed", "m.pml", model, proofconf.Verifier{Compiler: []string{"no-such-cc"}}},
		{"not among the verifier's inputs", "m.pml", "#include \"other.h\"\n" + model, proofconf.Verifier{}},
		{"embedded C", "m.pml", "init { c_code { exit(0); } }", proofconf.Verifier{}},
		{"embedded C", "m.pml", "#define C(x) c_##x\ninit { C(code) { exit(0); } }", proofconf.Verifier{}},
		{"m.pml:1, Error", "m.pml", "init { n++ }", proofconf.Verifier{}},
		{"rename it", "$HOME.pml", model, proofconf.Verifier{}},
	} {
		c.v.Kind, c.v.Files, c.v.Obligations = "spin", config.Globs{"*.pml"}, []string{"a"}
		set, _ := runAndLoad(t, c.v, map[string]string{c.name: c.text, "other.h": ""})
		expectAnswer(t, set, "a", verifier.Inconclusive, c.says)
	}
}

// pan warns that it needs no -N for such a model.
func TestSpinModelWithOneClaim(t *testing.T) {
	testenv.Need(t, "spin")
	t.Parallel()
	v := proofconf.Verifier{Kind: "spin", Files: config.Globs{"*.pml"}, Compiler: []string{"cc"}, Depth: 100}
	set, _ := runAndLoad(t, v, map[string]string{"m.pml": "byte n; init { n = 1 }\nltl only { [] (n < 2) }\n"})
	expectAnswer(t, set, "only", verifier.Bounded, "states")
}
