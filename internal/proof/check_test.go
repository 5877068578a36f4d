package proof

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/namelist"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestEachFaultGivesOneFinding(t *testing.T) {
	for _, c := range []struct {
		name       string
		change     func(*project)
		rule, says string
	}{
		{"duplicate an obligation", func(p *project) { p.edit(&p.claims, `"c"`, `"c", "a", "a"`) }, "duplicate-obligation", "ratio.toml:5: I1 lists a more than once"},
		{"duplicate an assumption", func(p *project) { p.edit(&p.claims, `"U1"`, `"U1", "U1"`) }, "duplicate-assumption", "ratio.toml:12: I2 lists U1"},
		{"duplicate an invariant", func(p *project) { p.claims += claim("I1", "z", "P9") }, "duplicate-invariant", "ratio.toml:14: invariant I1 is defined again, after line 2"},
		{"assume the undeclared", func(p *project) { p.edit(&p.claims, `"U1"`, `"U1", "P9"`) }, "undeclared-assumption", "ratio.toml:12: I2 assumes P9"},
		{"assume in words", func(p *project) { p.edit(&p.claims, `"U1"`, `"luck"`) }, "undeclared-assumption", "I2 assumes luck"},
		{"take the bold away", func(p *project) { p.edit(&p.assumptions, "**V1**", "V1") }, "undeclared-assumption", "I1 assumes V1"},
		{"rename a proof function", func(p *project) { p.edit(&p.source, "fn conserved", "/* conserved */ fn kept") }, "no-artifact", "manifest.toml:3: d is not discharged: in src/vault.rs, conserved is not declared"},
		{"weaken a reviewed statement", func(p *project) { p.edit(&p.source, "a + b >= a", "true") }, "no-artifact", "is not the one reviewed; its digest is now sha256:"},
		{"review what is no proof", func(p *project) {
			p.edit(&p.source, "proof fn conserved(a: nat, b: nat) ensures a + b >= a", "fn conserved()")
		}, "no-artifact", "is not a proof"},
		{"lose a result", func(p *project) { delete(p.outcomes, "a") }, "no-artifact", "ratio.toml:5: a is not discharged: no verifier's receipt"},
		{"let a receipt go stale", func(p *project) { p.answer("a", Outcome{Verifier: "z3", Reason: "x.go has changed"}) }, "no-artifact", "a is not discharged: x.go has changed"},
		{"drop the tests", func(p *project) { p.edit(&p.claims, `["t"]`, `[""]`) }, "untested", "ratio.toml:2: I1 has no test"},
		{"record too much trust", func(p *project) { p.edit(&p.recorded, "trust_count = 5", "trust_count = 9") }, "baseline-differs", "ratio.toml:14: trust_count is recorded as 9, and is 5"},
		{"record a low pair", func(p *project) { p.edit(&p.recorded, "[1, 1]", "[0, 1]") }, "baseline-differs", "ratio.toml:21: I2 is recorded as 0:1, and is 1:1"},
		{"record a wrong sum", func(p *project) { p.edit(&p.recorded, "assumed = 3", "assumed = 30") }, "baseline-differs", "assumed is recorded as 30, and is 3"},
		{"record nothing", func(p *project) { p.recorded = "" }, "baseline-differs", "there is no [baseline] table"},
	} {
		for _, named := range []bool{true, false} {
			p := vault(t)
			p.review()
			p.record(named)
			base := p.base()
			c.change(&p)
			for _, base := range []*Base{nil, base} {
				findings, _ := Check(Input{Dir: "sub", State: p.state(), Base: base})
				if rulesOf(findings) != c.rule {
					t.Errorf("%s, named=%v, base=%v: %v", c.name, named, base != nil, findings)
				} else if f := findings[0]; !strings.HasPrefix(f.Path, "sub/docs/") || !strings.Contains(fmt.Sprintf("%s:%d: %s", f.Path, f.Line, f.Message), c.says) {
					t.Errorf("%s: want %q, got %v", c.name, c.says, f)
				}
			}
			if faults, want := Faults(Input{State: p.state()}), strings.HasPrefix(c.rule, "dup") || strings.HasPrefix(c.rule, "undeclared"); (faults != nil) != want {
				t.Errorf("%s: faults %v", c.name, faults)
			}
		}
	}
}

func TestAReviewIsNoWayAroundAProof(t *testing.T) {
	for want, change := range map[string]func(*project){
		"d is not discharged: refuted": func(p *project) { p.answer("d", Outcome{Verifier: "z3", Reason: "refuted"}) },
		"taken on trust, by admit":     func(p *project) { p.edit(&p.source, ">= a {}", ">= a { admit(); }") },
		"gives no statement digest":    func(p *project) { p.edit(&p.manifest, "statement =", "#") },
		"src/gone.rs cannot be read":   func(p *project) { p.edit(&p.manifest, "vault.rs", "gone.rs") },
		"by other has changed":         func(p *project) { p.edit(&p.manifest, "'r'", "'other'") },
		"no invariant lists it":        func(p *project) { p.edit(&p.manifest, "'d'", "'e'") },
	} {
		p := vault(t)
		p.review()
		p.record(false)
		base := p.base()
		change(&p)
		if findings := p.check(base); !strings.Contains(fmt.Sprint(findings), want) {
			t.Errorf("want %q, got %v", want, findings)
		}
	}
}

func TestSummaryKeepsTheKindsOfEvidenceApart(t *testing.T) {
	p := vault(t)
	p.review()
	p.answer("e", Outcome{Verifier: "spin", Strength: accounting.Bounded})
	p.claims += claim("I3", "a e", "") + claim("I4", "", "G1") + claim("I5", "b lost", "P2") + "[[invariant]]\nid = 'I6'\n" + claim("I7", "lost", "")
	_, got := Check(Input{State: p.state()})
	want := Summary{
		TrustCount: 5, Platform: 3, Validity: 2, InternalUnproven: 1,
		Claimed: 9, Distinct: 6, Discharged: 7, Proved: 5, Bounded: 1, Manifest: 1, Assumed: 5, TestedOnly: 1,
		PerInvariant: map[string]accounting.Pair{"I1": {3, 2}, "I2": {1, 1}, "I3": {2, 0}, "I4": {0, 1}, "I5": {2, 1}, "I6": {}, "I7": {1, 0}},
		Sites:        map[string]int{"external_body": 1},
	}
	var lines []string
	for _, invariant := range got.Invariants {
		lines = append(lines, invariant.Sentence+": "+string(invariant.Standing))
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Summary{}, "Invariants")) + cmp.Diff([]string{
		"I1 rests on 3 discharged lemmas and 2 assumptions: proved",
		"I2 rests on 1 discharged lemma and 1 assumption: by reviewed manifest",
		"I3 rests on 2 discharged lemmas and 0 assumptions: checked within bounds",
		"I4 rests on 0 discharged lemmas and 1 assumption: only tested",
		"I5 rests on 1 discharged lemma and 1 assumption: not backed",
		"I6 rests on 0 discharged lemmas and 0 assumptions: not checked",
		"I7 rests on 0 discharged lemmas and 0 assumptions: not backed",
	}, lines); diff != "" {
		t.Error(diff)
	}
}

// lists is each invariant's obligations and assumptions.
type lists [][2][]string

func drawLists(t *rapid.T) (l lists) {
	subset := func(names string) []string {
		return rapid.SliceOfDistinct(rapid.SampledFrom(strings.Fields(names)), rapid.ID).Draw(t, names)
	}
	for range rapid.IntRange(1, 3).Draw(t, "invariants") {
		l = append(l, [2][]string{subset("a b c d"), subset("P1 G1 U1")})
	}
	return l
}

func (l lists) text() (text string) {
	for i, one := range l {
		text += claim(fmt.Sprint("I", i), strings.Join(one[0], " "), strings.Join(one[1], " "))
	}
	return text
}

// Whatever is done to the lists and the baseline, a change that passes has lost nothing.
func TestWhatPassesIsNoWeaker(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, old := vault(t), drawLists(t)
		p.claims = old.text()
		p.record(rapid.Bool().Draw(t, "named"))
		base := p.base()
		if findings := p.check(base); findings != nil {
			t.Fatalf("a recorded state fails: %v", findings)
		}
		_, before := Check(Input{State: p.state()})

		changed, at := slices.Clone(old), rapid.IntRange(0, len(old)-1).Draw(t, "at")
		changed = slices.Replace(changed, at, at+rapid.IntRange(0, 1).Draw(t, "replaced"), drawLists(t)[1:]...)
		p.claims = changed.text()
		p.record(rapid.Bool().Draw(t, "still named"))
		findings, after := Check(Input{State: p.state(), Base: base})
		if findings != nil {
			return
		}
		pairs := [][2]accounting.Pair{
			{{before.Claimed, before.Assumed}, {after.Claimed, after.Assumed}},
			{{before.Distinct, before.Assumed}, {after.Distinct, after.Assumed}},
		}
		for i, one := range old {
			if i >= len(changed) || namelist.Without(one[0], changed[i][0]) != nil {
				t.Fatalf("I%d lost something", i)
			}
			pairs = append(pairs, [2]accounting.Pair{before.PerInvariant[fmt.Sprint("I", i)], after.PerInvariant[fmt.Sprint("I", i)]})
		}
		for _, pair := range pairs {
			if pair[1].Compare(pair[0]) < 0 {
				t.Fatalf("%v fell to %v", pair[0], pair[1])
			}
		}
	})
}

func TestOrderAndLayoutDoNotMatter(t *testing.T) {
	p := vault(t)
	p.record(true)
	base := p.base()
	p.claims, p.source = claim("I2", "d", "U1")+claim("I1", "c a b", "V1 P1"), "// Moved down.\n\n"+p.source
	p.edit(&p.claims, "I1 holds", `I1\n  holds`)
	if findings := p.check(base); findings != nil {
		t.Error(findings)
	}
}
