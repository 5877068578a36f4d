package prove_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/testenv"
)

// Each form states "LOW < n < 5 implies n != 7", which is vacuous once LOW is 9.
func TestPremisesInsideAGoalNeedAWitness(t *testing.T) {
	forms := map[string]string{
		"conjoined":  `(assert (and (< LOW n) (< n 5) (not (distinct n 7))))`,
		"quantified": `(assert (not (forall ((k Int)) (! (=> (< LOW k) (=> (< k 5) (distinct k 7))) :qid q))))`,
		"mixed":      `(assert (not (=> (< LOW n) (let ((k n)) (=> (< k 5) (distinct k 7))))))`,
		"constant":   `(define-fun law () Bool (=> (< LOW n 5) (distinct n 7)))(assert (not law))`,
		"function": `(define-fun inner ((k Int)) Bool (=> (< k 5) (distinct k 7)))
			(define-fun |the law| ((k Int)) Bool (=> (< LOW k) (inner k)))(assert (not (|the law| n)))`,
		"shadowed": `(define-fun law () Bool (=> (< LOW n 5) (distinct n 7)))(assert (not (let ((n 100)) law)))`,
	}
	var script strings.Builder
	script.WriteString("(set-logic ALL)(declare-const n Int)\n")
	for name, form := range forms {
		for _, low := range []string{"0", "9"} {
			fmt.Fprintf(&script, "(echo \"obligation %s%s\")(push 1)%s(check-sat)(pop 1)\n", name, low, strings.ReplaceAll(form, "LOW", low))
		}
	}
	// A variable that hides a definition does not stand for it.
	script.WriteString(`(define-fun idle () Bool (=> false false))
		(echo "obligation hiding")(assert (not (let ((idle (= n n))) idle)))(check-sat)`)
	for _, kind := range []string{"z3", "cvc5"} {
		t.Run(kind, func(t *testing.T) {
			testenv.Need(t, kind)
			set, _ := runAndLoad(t, proofconf.Verifier{Kind: kind, Files: config.Globs{"*.smt2"}}, map[string]string{"a.smt2": script.String()})
			for name := range forms {
				expectAnswer(t, set, name+"0", verifier.Proved, "")
				expectAnswer(t, set, name+"9", verifier.Vacuous, "contradict")
			}
			expectAnswer(t, set, "hiding", verifier.Proved, "")
		})
	}
}

// With its defaults, pan finds no error in any of these.
func TestSpinSearchesWhatHintsWouldSkip(t *testing.T) {
	testenv.Need(t, "spin")
	t.Parallel()
	const count = "active proctype A() { do :: N < 5 -> N++ :: else -> break od; assert(N == 4) }\n"
	models := map[string]string{
		"scalar.pml": "hidden byte n;\n#define N n\n" + count,
		"array.pml":  "hidden byte n[2];\n#define N n[1]\n" + count,
		"field.pml":  "typedef T { byte f }; hidden T n;\n#define N n.f\n" + count,
		"marked.pml": "local byte a; local byte b; active proctype A() { a = 1; a = 0 }\nactive proctype B() { b = 1; b = 0 }\nltl marked { [] !(a == 1 && b == 1) }\n",
		"remote.pml": "active [2] proctype A() { byte k; k = 1; k = 2; k = 0 }\nltl remote { [] !(A[0]:k == 1 && A[1]:k == 1) }\n",
	}
	set, _ := runAndLoad(t, proofconf.Verifier{Kind: "spin", Files: config.Globs{"*.pml"}, Compiler: []string{"cc"}, Depth: 100}, models)
	for file := range models {
		expectAnswer(t, set, strings.TrimSuffix(file, ".pml"), verifier.Failed, "assertion violated")
	}
}
