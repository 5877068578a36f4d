package verifier_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

func solved(subject, stdout string) verifier.Step {
	return verifier.Step{Role: verifier.RoleSolve, Subject: subject, Args: []string{"z3"}, Stdout: stdout}
}

func TestSMTAnswers(t *testing.T) {
	const proof, witness = "obligation a\nunsat\n", "witness a\nsat\n"
	for _, c := range []struct {
		name, goal, witness string
		code                int
		want                verifier.Status
		reason              string
	}{
		{"proved", proof, witness, 0, verifier.Proved, ""},
		{"cvc5's quotes", "\"obligation a\"\r\nunsat\r\n", "\"witness a\"\nsat\n", 0, verifier.Proved, ""},
		{"refuted", "obligation a\nsat\n", witness, 0, verifier.Failed, "counterexample"},
		{"unknown", "obligation a\nunknown\n", witness, 0, verifier.Inconclusive, "answered unknown"},
		{"vacuous", proof, "witness a\nunsat\n", 0, verifier.Vacuous, "contradict"},
		{"witness unknown", proof, "witness a\nunknown\n", 0, verifier.Inconclusive, "not shown to hold"},
		{"empty witness", proof, "", 0, verifier.Inconclusive, "empty or cut short"},
		{"empty", "", witness, 0, verifier.Inconclusive, "empty or cut short"},
		{"no answer", "obligation a\n", witness, 0, verifier.Inconclusive, "empty or cut short"},
		{"half an answer", "obligation a\nuns", witness, 0, verifier.Inconclusive, "unexpected: uns"},
		{"no marker", "unsat\n", witness, 0, verifier.Inconclusive, "unexpected"},
		{"another's marker", "obligation b\nunsat\n", witness, 0, verifier.Inconclusive, "not asked"},
		{"two answers", proof + "sat\n", witness, 0, verifier.Inconclusive, "unexpected"},
		{"an error first", "(error \"x\")\n" + proof, witness, 0, verifier.Inconclusive, "unexpected"},
		{"unsupported", "unsupported\n" + proof, witness, 0, verifier.Inconclusive, "unexpected"},
		{"status 1", proof, witness, 1, verifier.Inconclusive, "status 1"},
	} {
		goal := solved("obligation a", c.goal)
		goal.Code = c.code
		got := verifier.Read(verifier.Run{Kind: verifier.Z3, Steps: []verifier.Step{goal, solved("witness a", c.witness)}}).Results
		if len(got) != 1 || got[0].Status != c.want || !strings.Contains(got[0].Reason, c.reason) {
			t.Errorf("%s: %+v", c.name, got)
		}
	}
}

func TestSMTNeedsAWitness(t *testing.T) {
	got := verifier.Read(verifier.Run{Kind: verifier.Z3, Steps: []verifier.Step{solved("", "obligation a\nunsat\nobligation b\nunsat\nwitness b\nsat\n")}}).Results
	if len(got) != 2 || got[0].Status != verifier.Inconclusive || got[1].Status != verifier.Proved {
		t.Errorf("%+v", got)
	}
}

const smtExample = `(set-logic ALL)
(declare-const x Int) ; (assert false)
(define-fun low () Int 0)
(assert (> x low))
(echo "obligation a")(echo "unsat")
(push 1)(assert (not (=> (< x 9) (distinct x 0))))(check-sat)(get-model)(pop 1)
`

func parseOne(t *testing.T, script string) verifier.SMTObligation {
	t.Helper()
	obligations, err := verifier.ParseSMT(script, "file")
	if err != nil || len(obligations) != 1 {
		t.Fatalf("%d obligations, %v", len(obligations), err)
	}
	return obligations[0]
}

func TestSMTQueries(t *testing.T) {
	const shared = "(set-logic ALL)\n(declare-const x Int)\n(define-fun low () Int 0)\n(assert (> x low))\n\n"
	o := parseOne(t, smtExample)
	if o.Name != "a" || o.Line != 5 || len(o.Queries) != 2 {
		t.Fatalf("%+v", o)
	}
	if got := o.Queries[0].Text(); got != shared+`(assert (not (=> (< x 9) (distinct x 0))))(echo "obligation a")(check-sat)`+"\n" {
		t.Error(got)
	}
	if got := o.Queries[1].Text(); got != shared+`(assert (< x 9))(echo "witness a")(check-sat)`+"\n" {
		t.Error(got)
	}
}

func TestSMTOwnWitnessStandsInOnlyIfItHoldsEveryPremise(t *testing.T) {
	for premise, want := range map[string]int{"(assert (< x 9))": 2, "": 3} {
		if o := parseOne(t, smtExample+`(echo "witness a")`+premise+"(assert (= x 4))(check-sat)"); len(o.Queries) != want {
			t.Errorf("with %q: %d queries", premise, len(o.Queries))
		}
	}
}

func TestSMTStatement(t *testing.T) {
	before := parseOne(t, smtExample).Statement
	for _, c := range []struct {
		old, new string
		same     bool
	}{
		{"(> x low)", "( >  x ; why\n low )", true},
		{"(declare-const", "(define-fun unused () Int 1)(set-option :timeout 9)(declare-const", true},
		{"Int 0", "Int 5", false},
		{"(< x 9)", "(< x 8)", false},
		{"(push 1)", "(push 1)(assert (= x 1))", false},
	} {
		if after := parseOne(t, strings.Replace(smtExample, c.old, c.new, 1)).Statement; (after == before) != c.same {
			t.Errorf("%q to %q: same is %t", c.old, c.new, !c.same)
		}
	}
}

func TestSMTStatementLeavesOutMarkedCode(t *testing.T) {
	marked := "(set-info :code low)" + smtExample
	before := parseOne(t, marked).Statement
	if before == parseOne(t, smtExample).Statement {
		t.Error("marking a definition went unnoticed")
	}
	if before == parseOne(t, strings.Replace(marked, "() Int 0", "() Real 0", 1)).Statement {
		t.Error("another signature went unnoticed")
	}
	rewritten := parseOne(t, "(define-fun one () Int 1)"+strings.Replace(marked, "Int 0", "Int (- one 1)", 1))
	if rewritten.Statement != before || !strings.Contains(rewritten.Queries[0].Text(), "(- one 1)") {
		t.Errorf("the body belongs in the query alone: %+v", rewritten.Target)
	}
}

func TestSMTRefusedObligations(t *testing.T) {
	for script, want := range map[string]string{
		`(echo "obligation a")(echo "unsat")`:                                                              "no check-sat",
		`(echo "obligation a")(exit)(check-sat)`:                                                           "no check-sat",
		`(assert false)(echo "obligation a")(check-sat)`:                                                   "no negated goal",
		`(echo "obligation z")(assert (not p))(check-sat)(echo "obligation a")(assert (not q))(check-sat)`: "a pop is missing",
	} {
		obligations, err := verifier.ParseSMT(script, "")
		if err != nil {
			t.Fatal(err)
		}
		if last := obligations[len(obligations)-1]; !strings.Contains(last.Refused, want) || last.Queries != nil {
			t.Errorf("%s: %+v", script, last)
		}
	}
}

func TestSMTUnmarkedScript(t *testing.T) {
	if o := parseOne(t, "(assert (not true))(check-sat)"); o.Name != "file" || o.Refused != "" {
		t.Errorf("%+v", o)
	}
}

func TestSMTRefusedScripts(t *testing.T) {
	for script, want := range map[string]string{
		"\n(popp)":                         `2: unknown command "popp"`,
		`(include "x.smt2")`:               "unknown command",
		"(push)\n(pop 2)":                  "2: pop has no matching push",
		"(push 99999999999)":               "takes a number",
		"\n\n(assert (> x\n":               "3: the command is not closed",
		"unsat":                            "outside any command",
		")":                                "outside any command",
		`(echo "a`:                         "not closed",
		`(echo "a\")(echo "b")`:            "solvers differ",
		`(assert |a\|)`:                    "backslash",
		"(assert #| x |# true)":            "only Z3",
		"(assert a b)":                     "one term",
		"(set-option :global_negate true)": "is refused",
		`(echo "obligation a b")`:          "one word",
		`(echo "witness a")(check-sat)`:    "an obligation of that name",
		strings.Repeat("(assert true)(check-sat)", 5000): "too many queries",
	} {
		if _, err := verifier.ParseSMT(script, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %v", script, err)
		}
	}
}

// FuzzParseSMT holds that a query, parsed again, states what the script stated.
func FuzzParseSMT(f *testing.F) {
	f.Add(smtExample)
	f.Add(`(declare-const |a b| Bool)(echo "obligation a")(check-sat-assuming (|a b|))(reset)(echo "x""y")`)
	f.Fuzz(func(t *testing.T, script string) {
		obligations, err := verifier.ParseSMT(script, "file")
		if _, ok := errors.AsType[*verifier.ScriptError](err); err != nil && !ok {
			t.Fatal(err)
		}
		for _, o := range obligations {
			if o.Refused != "" {
				continue
			}
			again, err := verifier.ParseSMT(o.Queries[0].Text(), "")
			if err != nil || len(again) != 1 || again[0].Name != o.Name || len(o.Queries) < 2 ||
				again[0].Refused == "" && !strings.Contains(script, ":code") && again[0].Statement != o.Statement {
				t.Fatalf("%q: %+v, %v", o.Queries[0].Text(), again, err)
			}
		}
	})
}

func FuzzReadSMT(f *testing.F) {
	f.Add("obligation a\nunsat\n", "witness a\nsat\n")
	f.Fuzz(func(t *testing.T, goal, witness string) {
		words := func(text string) string { return strings.Join(strings.Fields(strings.ReplaceAll(text, `"`, "")), " ") }
		run := verifier.Run{Kind: verifier.Z3, Steps: []verifier.Step{solved("obligation a", goal), solved("witness a", witness)}}
		if verifier.Read(run).Results[0].Status.Discharges() && words(goal+" "+witness) != "obligation a unsat witness a sat" {
			t.Fatalf("accepted %q and %q", goal, witness)
		}
	})
}
