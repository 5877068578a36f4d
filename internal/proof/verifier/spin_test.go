package verifier_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

const panPass = `pan: ltl formula safe
Full statespace search for:
	never claim         	+ (safe)
	assertion violations	+ (if within scope of claim)
	acceptance   cycles 	+ (fairness disabled)
	invalid end states	- (disabled by never claim)

State-vector 36 byte, depth reached 12, errors: 0
       17 states, stored

pan: elapsed time 0.02 seconds
`

func panViolated(violation string) string {
	return "pan:1: " + violation + " (at depth 3)\nWarning: Search not completed\n" + strings.Replace(panPass, "errors: 0", "errors: 1", 1)
}

func readPan(output string, more ...verifier.Step) verifier.Result {
	step := verifier.Step{Role: verifier.RoleClaim, Subject: "safe", Stdout: output}
	return verifier.Read(verifier.Run{Kind: verifier.Spin, Steps: append(more, step)}).Results[0]
}

func TestSpinReports(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(panPass, from, to, 1) }
	for _, c := range []struct {
		output string
		want   verifier.Status
		says   string
	}{
		{panPass, verifier.Bounded, "17 states, depth 12"},
		{edit("17 states", "1.25e+08 states"), verifier.Bounded, "125000000 states"},
		{edit("fairness disabled", "fairness enabled"), verifier.Bounded, "weak fairness"},
		{panViolated("acceptance cycle"), verifier.Failed, "acceptance cycle"},
		{panViolated("VECTORSZ too small"), verifier.Inconclusive, "VECTORSZ"},
		{panViolated("depth limit reached"), verifier.Inconclusive, "raise depth"},
		{"error: max search depth too small\n" + panPass, verifier.Inconclusive, "raise depth"},
		{"pan: reached -DMEMLIM bound\nWarning: Search not completed\n" + panPass, verifier.Inconclusive, "MEMLIM"},
		{"warning: p.o. reduction not compatible\n" + panPass, verifier.Inconclusive, "doubts"},
		{edit("Full", "Bit"), verifier.Inconclusive, "sampled"},
		{edit("Full statespace", "Hash-Compact 4"), verifier.Inconclusive, "sampled"},
		{edit("(safe)", "(safer)"), verifier.Inconclusive, "another claim"},
		{edit("+ (if within", "- (disabled"), verifier.Inconclusive, "assertions"},
		{edit("+ (fairness disabled)", "- (not selected)"), verifier.Inconclusive, "acceptance cycles"},
		{edit("17 states", "0 states"), verifier.Vacuous, "no state"},
		{panPass + panPass, verifier.Inconclusive, "not recognised"},
	} {
		if got := readPan(c.output); got.Status != c.want || !strings.Contains(got.Reason+got.Bounds, c.says) {
			t.Errorf("want %s, %q: %+v", c.want, c.says, got)
		}
	}
}

func TestSpinCutAnywhere(t *testing.T) {
	for end := range len(panPass) - 1 {
		if got := readPan(panPass[:end]); got.Status != verifier.Inconclusive {
			t.Fatalf("cut at %d: %+v", end, got)
		}
	}
}

func TestSpinWitness(t *testing.T) {
	for output, want := range map[string]verifier.Status{
		panViolated("assertion violated  !( !((n<2)))"): verifier.Bounded,
		panViolated("acceptance cycle"):                 verifier.Bounded,
		panViolated("assertion violated (n<2)"):         verifier.Inconclusive,
		panViolated("depth limit reached"):              verifier.Inconclusive,
		panPass:                                         verifier.Vacuous,
		"":                                              verifier.Inconclusive,
	} {
		witness := verifier.Step{Role: verifier.RoleWitness, Subject: "safe", Stdout: strings.ReplaceAll(output, "(safe)", "(witness_safe)")}
		if got := readPan(panPass, witness); got.Status != want || got.Witnessed != want.Discharges() {
			t.Errorf("%.40q: %+v", output, got)
		}
	}
}

func TestScanPromela(t *testing.T) {
	model := verifier.ScanPromela("/* c_code\n#include \"no\" */\n # inc\\\nlude \"a.h\" // why\n#include NAME\ninit { printf(\"/*\") }\nltl\n safe { true }\n")
	if !slices.Equal(model.Includes, []string{"a.h", "NAME"}) || model.EmbedsC || model.ClaimLines["safe"] != 8 {
		t.Errorf("%+v", model)
	}
	if !verifier.ScanPromela("init { printf(\"//\"); c_code { exit(0); } }").EmbedsC {
		t.Error("embedded C was missed")
	}
}

func FuzzReadSpin(f *testing.F) {
	f.Add(panPass)
	f.Add(panViolated("acceptance cycle"))
	f.Fuzz(func(t *testing.T, output string) {
		verifier.ScanPromela(output)
		_, _ = verifier.SpinClaims(output)
		if readPan(output).Status.Discharges() && (!strings.Contains(output, "(safe)") || !strings.Contains(output, "Full") ||
			strings.Contains(output, "Search not completed") || strings.Contains(output, "depth too small")) {
			t.Fatalf("accepted %q", output)
		}
	})
}
