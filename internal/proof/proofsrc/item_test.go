package proofsrc

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/tree"
)

func TestStatements(t *testing.T) {
	for _, c := range []struct {
		path, text, name, statement string
		proof                       bool
	}{
		{"a.rs", "pub proof fn a(x: T) // why\n ensures match x { _ => true }, { b(); } fn b() {}", "a", "pub proof fn a(x: T) ensures match x { _ => true },", true},
		{"a.rs", "impl V { fn a() -> (r: u8) ensures r > 0 { 1 } }", "V::a", "fn a() -> (r: u8) ensures r > 0", true},
		{"a.rs", "spec fn a() -> bool { true }", "a", "spec fn a() -> bool { true }", false},
		{"a.rs", "trait T { proof fn a() ensures false; }", "a", "proof fn a() ensures false;", false},
		{"a.rs", "fn a() { }", "a", "fn a()", false},
		{"a.rs", "#[kani::proof] fn a() { assert!(x); }", "a", "#[kani::proof] fn a() { assert!(x); }", true},
		{"a.v", "Lemma a : let x := 1 in x = 1. Proof. auto. Qed.", "a", "Lemma a : let x := 1 in x = 1.", true},
		{"a.v", "Lemma a : False. Abort.", "a", "Lemma a : False.", false},
		{"a.v", "Section S. Hypothesis h : False. Lemma a : 1 = 2. Proof h. End S.", "a", "Hypothesis h : False. Lemma a : 1 = 2.", true},
		{"a.v", "Section S. Variable n : nat. End S. Definition a := 1.", "a", "Definition a := 1.", false},
		{"a.lean", "theorem a (n := 1) : let x := 1; x = 1 := by simp", "a", "theorem a (n := 1) : let x := 1; x = 1", true},
		{"a.lean", "variable (h : False)\ntheorem a : ∀ n,\n  |n| = n\n  | 0 => rfl", "a", "variable (h : False) theorem a : ∀ n, |n| = n", true},
		{"a.lean", "def a := 1\n#print a", "a", "def a := 1", false},
		{"a.dfy", "module M { lemma a(s: set<int>) ensures s == {} { b(); } }", "M.a", "lemma a(s: set<int>) ensures s == {}", true},
		{"a.dfy", "predicate a() { true }", "a", "predicate a() { true }", false},
	} {
		item, err := parse(t, c.path, c.text).Find(c.name)
		if err != nil || item.Statement() != c.statement || item.Proof != c.proof {
			t.Errorf("%s\ngot %q, proof %v, %v", c.text, item.Statement(), item.Proof, err)
		}
	}
}

func TestDigestPinsTheStatementAlone(t *testing.T) {
	digest := func(text string) string { return parse(t, "a.rs", text).Items[0].Digest() }
	pinned := digest("proof fn a(x: int) ensures x>=x {}")
	if digest("/// Holds.\nproof fn a(\n  x : int\n)\n  ensures x >= x\n{ assert(true); }") != pinned {
		t.Error("layout, a comment or the proof changed the digest")
	}
	if digest("proof fn a(x: int) requires false ensures x>=x {}") == pinned {
		t.Error("a new premise left the digest alone")
	}
}

func TestFind(t *testing.T) {
	source := parse(t, "src/vault/mod.rs", "// fn c() {}\nmod x { fn a() {} fn b() { c(); } }\nmod y { fn a() {} }")
	for name, want := range map[string]string{
		"x::a": "x::a", "b": "x::b", "vault::y::a": "y::a", "bank::vault::x::b": "x::b",
		"a": "a is ambiguous: it is declared at lines 2 and 3", "c": "c is not declared", "other::b": "other::b is not declared",
	} {
		item, err := source.Find(name)
		if err != nil {
			item.Name = err.Error()
		}
		if item.Name != want {
			t.Errorf("%s: got %s", name, item.Name)
		}
	}
	if _, err := parse(t, "notes.txt", "fn a() {}").Find("a"); err == nil {
		t.Error("found an item in a text file")
	}
}

func TestEdits(t *testing.T) {
	for path, text := range map[string]string{
		"verus.rs": "verus! { pub proof fn holds() {} }",
		"kani.rs":  "#[kani::proof] fn holds() {}",
		"a.v":      "Lemma holds : True. Proof I.",
		"a.lean":   "theorem A.holds : True := trivial -- done",
		"a.dfy":    "lemma holds() ensures true {}",
	} {
		apply := func(edit tree.Edit) string { return text[:edit.Start] + edit.New + text[edit.End:] }
		source := parse(t, path, text)
		item, err := source.Find("holds")
		if got := apply(item.Rename("gone")); err != nil || got != strings.Replace(text, "holds", "gone", 1) {
			t.Errorf("%s: renamed to %s, %v", path, got, err)
		}
		edit, ok := source.AddSite()
		if sites := parse(t, path, apply(edit)).Sites; !ok || len(sites) != len(source.Sites)+1 {
			t.Errorf("%s: now has %v", path, sites)
		}
	}
	if _, ok := parse(t, "a.v", "module door; endmodule").AddSite(); ok {
		t.Error("added a site to Verilog")
	}
}

func TestProofsInheritTheSitesOfWhatHoldsThem(t *testing.T) {
	for _, c := range []struct {
		path, text string
		sites      int
	}{
		{"a.rs", "#[verifier::external] mod m { impl T { proof fn a() {} } }", 1},
		{"a.rs", "#![verifier::external] proof fn a() { admit(); }", 2},
		{"a.rs", "mod m { proof fn b() { admit(); } proof fn a() {} }", 0},
		{"a.dfy", "module {:verify false} M { lemma a() ensures false {} }", 1},
	} {
		if item, err := parse(t, c.path, c.text).Find("a"); err != nil || len(item.Sites) != c.sites {
			t.Errorf("%s: got %v, %v", c.text, item.Sites, err)
		}
	}
}
