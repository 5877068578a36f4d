package receipt

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/testenv"
)

func settings() proofconf.Verifier {
	return proofconf.Verifier{Name: "core", Kind: "z3", Inputs: config.Globs{"**"}, Skipped: config.Globs{"**/*.md", "a.smt2"}, Files: config.Globs{"a.smt2"}}
}

func answered(answer string) verifier.Run {
	return verifier.Run{Kind: verifier.Z3, Steps: []verifier.Step{{Role: verifier.RoleSolve, Stdout: "obligation a\n" + answer + "\nwitness a\nsat\n"}}}
}

func open(t *testing.T, dir string) *tree.Tree {
	project, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { project.Close() })
	return project
}

func sealed(t *testing.T, run verifier.Run) (dir string, r Receipt) {
	dir = t.TempDir()
	testenv.Write(t, dir, map[string]string{"a.smt2": "; one\ntwo\n", "src/é.bin": "\x00\x01\x02"})
	inputs, err := DigestInputs(open(t, dir), settings())
	if err != nil {
		t.Fatal(err)
	}
	r = New(settings(), inputs, run)
	testenv.Write(t, dir, map[string]string{Path("core"): string(r.Encode())})
	return dir, r
}

func TestLoad(t *testing.T) {
	_, r := sealed(t, answered("unsat"))
	text, path := string(r.Encode()), Path("core")
	resealed := r
	resealed.Run = answered("sat")
	resealed.Seal = resealed.seal()
	for _, c := range []struct {
		file, text string
		want       State
		reason     string
	}{
		{"notes.md", "skipped", Fresh, ""},
		{"docs/verification-baseline.toml", "version = 1", Fresh, ""},
		{"a.smt2", "\ufeff; one\r\ntwo\r\n", Fresh, ""},
		{path, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), Fresh, ""},
		{"a.smt2", "; one\rtwo\n", Stale, "a.smt2 changed"},
		{"src/é.bin", "\x00\x01\x03", Stale, "src/é.bin changed"},
		{"src/new.go", "", Stale, "src/new.go was added"},
		{"src/é.bin", "remove", Stale, "was removed"},
		{path, "remove", Missing, "has no receipt"},
		{path, "", Invalid, "empty"},
		{path, text[:len(text)/2], Invalid, "cut short"},
		{path, strings.Replace(text, `"proved"`, `"bounded"`, 1), Invalid, "seal"},
		{path, strings.Replace(text, `"version": 2,`, `"version": 2, "note": 1,`, 1), Invalid, "edited"},
		{path, strings.Replace(text, `"version": 2,`, `"version": 3, "note": 1,`, 1), Invalid, "upgrade assay"},
		{path, string(resealed.Encode()), Invalid, "do not follow"},
	} {
		dir, _ := sealed(t, answered("unsat"))
		testenv.Write(t, dir, map[string]string{c.file: c.text})
		if c.text == "remove" {
			if err := os.Remove(filepath.Join(dir, c.file)); err != nil {
				t.Fatal(err)
			}
		}
		set := LoadAll(open(t, dir), []proofconf.Verifier{settings()})
		answer := set.Lookup("a")
		if set[0].State != c.want || !strings.Contains(answer.Reason, c.reason) || answer.Status.Discharges() != (c.want == Fresh) {
			t.Errorf("%s, %q: %s, %+v", c.file, c.reason, set[0].State, answer)
		}
	}
}

func TestSettingsStaleAReceipt(t *testing.T) {
	dir, _ := sealed(t, answered("unsat"))
	changed := settings()
	changed.Timeout, changed.Line = 5, 9
	if e := Load(open(t, dir), changed); e.State != Fresh {
		t.Errorf("the timeout: %+v", e)
	}
	changed.Axioms = []string{}
	if e := Load(open(t, dir), changed); e.State != Stale || e.Results[0].Status.Discharges() {
		t.Errorf("no axioms: %+v", e)
	}
}

func TestBrokenRun(t *testing.T) {
	run := answered("unsat")
	run.Problem = "it was killed"
	dir, _ := sealed(t, run)
	if e := Load(open(t, dir), settings()); e.State != Broken || !strings.Contains(e.Reason, run.Problem) || len(e.Results) > 0 {
		t.Errorf("%+v", e)
	}
}

func TestLookup(t *testing.T) {
	has := func(status verifier.Status, patterns ...string) Evidence {
		return Evidence{Verifier: proofconf.Verifier{Obligations: patterns}, State: Fresh, Results: []verifier.Result{{Name: "a", Status: status}}}
	}
	missing := func(patterns ...string) Evidence {
		return Evidence{Verifier: proofconf.Verifier{Obligations: patterns}, State: Missing}
	}
	for i, c := range []struct {
		set  Set
		want verifier.Status
	}{
		{nil, verifier.Absent},
		{Set{has(verifier.Bounded), has(verifier.Proved)}, verifier.Proved},
		{Set{has(verifier.Proved), has(verifier.Failed)}, verifier.Failed},
		{Set{has(verifier.Proved), has(verifier.Failed, "b*")}, verifier.Proved},
		{Set{has(verifier.Proved), has(verifier.Absent)}, verifier.Proved},
		{Set{has(verifier.Proved), has(verifier.Absent, "a")}, verifier.Absent},
		{Set{has(verifier.Proved), missing()}, verifier.Proved},
		{Set{has(verifier.Proved), missing("*")}, verifier.Inconclusive},
	} {
		if got := c.set.Lookup("a"); got.Status != c.want {
			t.Errorf("case %d: %+v", i, got)
		}
	}
}

// FuzzDecode holds that no edit gives a valid receipt that says something else.
func FuzzDecode(f *testing.F) {
	original := New(settings(), Digests{"a.smt2": "sha256:0"}, answered("sat"))
	f.Add(string(original.Encode()))
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := Decode(text); err == nil && !same(r, original) {
			t.Fatalf("accepted %s", text)
		}
	})
}

func TestAnEarlierReceiptIsHeldToTodaysRefusals(t *testing.T) {
	kani := proofconf.Verifier{Name: "core", Kind: "kani", Inputs: config.Globs{"Cargo.toml"}}
	run := verifier.Run{Kind: verifier.Kani, Targets: []verifier.Target{{Name: "a"}}, Steps: []verifier.Step{{Role: verifier.RoleVerify, Stdout: "Checking harness a...\n" +
		"VERIFICATION RESULT:\n ** 0 of 2 failed\n\nVERIFICATION:- SUCCESSFUL\nComplete - 1 successfully verified harnesses, 0 failures, 1 total.\n"}}}
	for checks, reason := range map[string]string{
		"true":  "",
		"false": "the run of core discharges nothing: --no-unwinding-checks in Cargo.toml is refused, because it switches checks off",
	} {
		dir := t.TempDir()
		testenv.Write(t, dir, map[string]string{"Cargo.toml": "[package.metadata.kani.flags]\nunwinding-checks = " + checks})
		inputs, err := DigestInputs(open(t, dir), kani)
		if err != nil {
			t.Fatal(err)
		}
		r := New(kani, inputs, run)
		r.Version = 1
		r.Seal = r.seal()
		testenv.Write(t, dir, map[string]string{Path("core"): string(r.Encode())})
		e := Load(open(t, dir), kani)
		if result, _ := e.Result("a"); e.Reason != reason || result.Status.Discharges() != (reason == "") {
			t.Errorf("unwinding-checks = %s: %q, %+v", checks, e.Reason, result)
		}
	}
}
