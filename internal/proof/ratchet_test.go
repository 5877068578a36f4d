package proof

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/proof/accounting"
)

// A loosener makes the vault weaker in one way.
type loosener struct {
	name    string
	change  func(*project)
	rule    string // the one finding, where names are known
	numbers string // the findings with bare numbers and no base
	says    string // its place and message
}

func listing(claims ...string) func(*project) {
	return func(p *project) {
		p.prove("new")
		p.claims = strings.Join(claims, "")
	}
}

func looseners() []loosener {
	first, second := claim("I1", "a b c", "P1 V1"), claim("I2", "d", "U1")
	answering := func(o Outcome) func(*project) { return func(p *project) { p.answer("b", o) } }
	return []loosener{
		{"delete an invariant", listing(first), "invariant-removed", "invariant-removed", "invariant I2 is gone"},
		{"hole 1: empty both lists", listing(claim("I1", "", ""), second), "obligation-dropped", "ratio-fell", "ratio.toml:2: I1 no longer lists a, b, c: 3:2 became 0:0"},
		{"hole 2: delete entries", listing(claim("I1", "a b", "P1"), second), "obligation-dropped", "obligation-dropped", "I1 no longer lists c: 3:2 became 2:1"},
		{"hole 2: strike an assumption", listing(claim("I1", "a b c", "P1"), second), "assumptions-changed", "assumptions-changed", "I1 no longer assumes V1"},
		{"hole 2: swap an obligation", listing(claim("I1", "a b new", "P1 V1"), second), "obligation-dropped", "", "I1 no longer lists c"},
		{"hole 2: swap an assumption", listing(claim("I1", "a b c", "P2 V1"), second), "assumptions-changed", "", "ratio.toml:6: I1 now assumes P2 and no longer assumes P1"},
		{"hole 3: pay for an assumption", listing(first, claim("I2", "d a b", "U1 P1")), "assumptions-changed", "baseline-differs", "I2 now assumes P1, with nothing new"},
		{"hole 3: pay for striking one", listing(first, claim("I2", "d a", "")), "assumptions-changed", "baseline-differs", "I2 no longer assumes U1"},
		{"hole 3: pad a real gain", listing(first, claim("I2", "d new a b", "U1 P1 P2")), "ratio-fell", "baseline-differs", "I2 fell from 1:1 to 2:3, leaving aside"},
		{"hole 3: pad a new invariant", listing(first, second, claim("I3", "a b", "P2")), "ratio-fell", "baseline-differs", "distinct obligations fell from 4:3 to 4:4"},
		{"hole 5: add an unproved invariant", listing(first, second, claim("I3", "", "P2")), "ratio-fell", "ratio-fell", "ratio.toml:14: the global ratio fell from 4:3 to 4:4, with I3 added"},
		{"hole 6: another spelling", func(p *project) { p.edit(&p.source, "fn audit", "#[verifier(external_body)] fn audit") },
			"trust-grew", "trust-grew", "src/vault.rs:4: new trust site: external_body in audit"},
		{"hole 6: swap a site", func(p *project) {
			p.edit(&p.source, "#[verifier::external_body]", "")
			p.edit(&p.source, "fn audit() {}", "fn audit() { assume(false); }")
		}, "trust-grew", "", "src/vault.rs:4: new trust site: assume in audit"},
		{"assume more", listing(first, claim("I2", "d", "U1 G1")), "ratio-fell", "ratio-fell", "ratio.toml:12: the ratio of I2 fell from 1:1 to 1:2: it now assumes G1"},
		{"assume more than is gained", listing(first, claim("I2", "d new", "U1 G1 P1")), "ratio-fell", "ratio-fell", "I2 fell from 1:1 to 2:3"},
		{"declare trust", func(p *project) { p.assumptions += "**V7**" }, "trust-grew", "trust-grew", "assumptions.md:8: V7 is newly trusted"},
		{"swap trust", func(p *project) { p.edit(&p.assumptions, "P2", "P3") }, "trust-grew", "", "P3 is newly trusted"},
		{"declare unproven code", func(p *project) { p.assumptions += "**I4**" }, "unproven-grew", "unproven-grew", "I4 is new unproven code"},
		{"reword an invariant", func(p *project) { p.edit(&p.claims, "I2 holds", "I2 may hold") }, "statement-changed", "", "ratio.toml:9: the statement of I2"},
		{"reword an obligation", answering(Outcome{Verifier: "z3", Strength: accounting.Proved, Statement: "true", Setup: "plain"}), "statement-changed", "", "ratio.toml:5: the statement of b"},
		{"bound a proof", answering(Outcome{Verifier: "spin", Strength: accounting.Bounded, Statement: "ltl", Setup: "deep"}), "obligation-weakened", "", "b was proved, and is now checked within bounds"},
		{"reconfigure a verifier", answering(Outcome{Verifier: "z3", Strength: accounting.Proved, Statement: "says b", Setup: "lax"}), "obligation-weakened", "", "verifier z3 discharges b under other settings"},
		{"review instead", (*project).review, "obligation-weakened", "", "manifest.toml:3: d was proved, and is now by reviewed manifest"},
		{"narrow the sources", func(p *project) { p.sources = []string{"src/core/**"} }, "sources-narrowed", "", "counted in src/**, and now only in src/core/**"},
		{"negate a source", func(p *project) { p.sources = []string{"src/**", "!src/x.rs"} }, "sources-narrowed", "", "no longer counted in src/x.rs"},
		{"exclude a folder", func(p *project) { p.excluded = []string{"src/ffi"} }, "sources-narrowed", "", "no longer counted in src/ffi"},
	}
}

func TestEachLooseningGivesOneFinding(t *testing.T) {
	for _, c := range looseners() {
		for _, named := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s/named=%v", c.name, named), func(t *testing.T) { c.try(t, named) })
		}
	}
}

func (c loosener) try(t *testing.T, named bool) {
	p := vault(t)
	p.record(named)
	base := p.base()
	expect := func(when string, base *Base, want string) {
		t.Helper()
		findings := p.check(base)
		if got := rulesOf(findings); got != want {
			t.Fatalf("%s: got %q, want %q\n%v", when, got, want, findings)
		}
		if want != "" && (named || base != nil) {
			if f := findings[0]; !strings.Contains(fmt.Sprintf("%s:%d: %s", f.Path, f.Line, f.Message), c.says) || f.Advice == "" {
				t.Errorf("%s: want %q, got %v", when, c.says, f)
			}
		}
	}
	expect("untouched", base, "")
	c.change(&p)
	if named {
		expect("alone", nil, c.rule)
	} else {
		expect("alone", nil, c.numbers)
	}
	expect("against the base", base, c.rule)

	// Hole 4: the baseline is edited along with the accounting, with or without its names.
	for _, stillNamed := range []bool{false, true} {
		p.record(stillNamed)
		expect("recorded", nil, "")
		expect("recorded, against the base", base, c.rule)
	}
	base.Approved = true
	if c.rule == "invariant-removed" {
		expect("approved", base, c.rule)
		return
	}
	expect("approved", base, "")
	if _, summary := Check(Input{State: p.state(), Base: base}); len(summary.Approved) != 1 {
		t.Errorf("excused: %q", summary.Approved)
	}
}

func TestApprovalCoversOnlyTheRecordedBaseline(t *testing.T) {
	p := vault(t)
	p.record(true)
	base := p.base()
	p.assumptions += "**V7**\n"
	p.record(true)
	base.Refusal = "the approver recorded it"
	if findings := p.check(base); len(findings) != 1 || !strings.Contains(findings[0].Advice, base.Refusal) || strings.Contains(findings[0].Advice, "--reason") {
		t.Errorf("refused: %v", findings)
	}
	base.Approved = true
	p.edit(&p.assumptions, "V7", "V8")
	if got := rulesOf(p.check(base)); got != "trust-grew" {
		t.Errorf("changed after the approval: %q", got)
	}
	p.named = ""
	if got := rulesOf(p.check(base)); got != "trust-grew" {
		t.Errorf("with no baseline file: %q", got)
	}
}

func TestGainsNeedRecordingAndNoApproval(t *testing.T) {
	first, second := claim("I1", "a b c", "P1 V1"), claim("I2", "d", "U1")
	for name, change := range map[string]func(*project){
		"prove more":           listing(first, claim("I2", "d new", "U1")),
		"prove an assumption":  listing(first, claim("I2", "d new", "")),
		"keep the ratio":       func(p *project) { listing(first, claim("I2", "d new e", "U1 P1"))(p); p.prove("e") },
		"share an obligation":  listing(first, claim("I2", "d a", "U1")),
		"add a proved claim":   listing(first, second, claim("I3", "new", "")),
		"remove a site":        func(p *project) { p.edit(&p.source, "#[verifier::external_body]", "") },
		"retire an assumption": func(p *project) { p.edit(&p.assumptions, "**P2**", "P2") },
		"widen the sources":    func(p *project) { p.sources = nil },
	} {
		p := vault(t)
		p.record(true)
		base := p.base()
		change(&p)
		if got := rulesOf(p.check(base)); got != "baseline-differs" {
			t.Errorf("%s: got %q", name, got)
		}
		if p.record(true); p.check(base) != nil {
			t.Errorf("%s, recorded: %v", name, p.check(base))
		}
	}
}

func TestRoomCannotBeWrittenIntoTheBaseline(t *testing.T) {
	for _, c := range [][3]string{
		{"'P2',", "'P2', 'P9',", "the declared assumptions"},
		{"'proved'", "'bounded'", "about a"},
		{"statement = 'says b'", "", "about b"},
		{"[[site]]", "[[site]]\nidentity = 'spare'\n[[site]]", "the trust sites"},
	} {
		p := vault(t)
		p.record(true)
		p.edit(&p.named, c[0], c[1])
		if findings := p.check(nil); rulesOf(findings) != "baseline-differs" || !strings.HasSuffix(findings[0].Message, c[2]) {
			t.Errorf("%s: %v", c[2], findings)
		}
	}
}

func TestNamesTellAWrongNumberFromALoss(t *testing.T) {
	for with, want := range map[string]string{"I2 = [5, 1]": "baseline-differs", "I2 = [1, 1]\nI3 = [1, 1]": "invariant-removed"} {
		p := vault(t)
		p.record(true)
		p.edit(&p.recorded, "I2 = [1, 1]", with)
		if got := rulesOf(p.check(nil)); got != want {
			t.Errorf("%s: got %q", with, got)
		}
	}
}

func TestAStaleReceiptErasesNothingFromTheBaseline(t *testing.T) {
	p := vault(t)
	p.record(true)
	want := p.state().Snapshot().Digest()
	p.answer("a", Outcome{Verifier: "z3", Reason: "stale"})
	if p.state().Snapshot().Digest() != want {
		t.Error("the snapshot changed")
	}
}
