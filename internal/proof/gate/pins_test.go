package gate

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/read/tree"
)

type sources map[string]string

func (s sources) Read(name string) (*tree.File, error) {
	if text, found := s[name]; found {
		return tree.Decode(name, []byte(text))
	}
	return nil, fs.ErrNotExist
}

func (s sources) snapshot(settings proofconf.Settings) accounting.Snapshot {
	project := proofsrc.Load(s, slices.Collect(maps.Keys(s)))
	return sourceSnapshot(project, everything(project), rolesOf(settings))
}

// edited replaces each old with the new after it, in every file and in the files' names.
func (s sources) edited(t *testing.T, pairs ...string) sources {
	t.Helper()
	after, replacer := sources{}, strings.NewReplacer(pairs...)
	for name, text := range s {
		after[replacer.Replace(name)] = replacer.Replace(text)
	}
	if maps.Equal(after, s) {
		t.Fatalf("%q changes nothing", pairs)
	}
	return after
}

func loosened(before, after accounting.Snapshot) string {
	var messages []string
	for _, l := range proof.Loosenings(accounting.Reference{Named: &before}, after) {
		messages = append(messages, l.Message)
	}
	return strings.Join(messages, "; ")
}

// expectEdits takes, for each list of edits, all that the gate says of it.
func expectEdits(t *testing.T, s sources, want map[string]string) {
	t.Helper()
	for edits, messages := range want {
		after := s.edited(t, strings.Split(edits, " ~ ")...)
		if got := loosened(s.snapshot(proofconf.Settings{}), after.snapshot(proofconf.Settings{})); got != messages {
			t.Errorf("%s:\n got %s\nwant %s", edits, got, messages)
		}
	}
}

var dafnyTill = sources{
	"spec.dfy": `module Spec {
  type Amount = amount: int | 0 <= amount
  const Limit := 10
  function Size(cash: int): int { cash }
  predicate Safe(was: int, now: int) { Size(now) <= Size(was) }
  lemma {:axiom} Believe(claim: bool) ensures claim
  lemma {:axiom} Small() ensures Limit < 20
}`,
	"till.dfy": `module Till {
  import opened Spec
  // more
  class Drawer {
    var coins: nat
    predicate Valid() reads this { coins < 99 }
    method Empty() modifies this ensures Valid() { coins := 0; }
  }
  function Less(held: int, some: int): int { held - some }
  lemma LessSafe(held: int, some: Amount) ensures Safe(held, Less(held, some)) {}
  method Take(held: int, some: Amount) returns (left: int)
    ensures Safe(held, left)
    ensures forall each | 0 <= each < some :: each <= some
    decreases some
  { var fine := some > 0; assume fine; Small(); left := held - some; }
}`,
}

func TestDafnyPins(t *testing.T) {
	expectEdits(t, dafnyTill, map[string]string{
		"held ~ b ~ left ~ r ~ each ~ i ~ fine ~ ok ~ amount ~ x ~ cash ~ c ~ claim ~ p": "",
		"spec.dfy ~ rules/spec.dfy ~ till.dfy ~ door.dfy":                                "",
		"LessSafe ~ LessIsSafe":                                                                "",
		"{ held - some } ~ { held - some - 0 }":                                                "",
		"left := held - some; ~ left := 0 + held - some;":                                      "",
		"{ cash } ~ { assert cash == cash; reveal Safe(); assert true by { Small2(); } cash }": "",
		"{ cash } ~ { Spec.Fact(cash); calc == { cash; { Fact(0); } cash + 0; } cash }":        "",
		"decreases some ~ decreases held":                                                      "",
		"lemma LessSafe ~ lemma {:induction false} LessSafe":                                   "",
		"// more ~ class Safe2 { predicate Valid() { true } }":                                 "",
		"Size(now) <= Size(was) ~ true":                                                        "the definition of Spec.Safe has changed, and with it the meaning of Till.LessSafe, Till.Take",
		"Size(now) <= Size(was) ~ Size(was) <= Size(now)":                                      "the definition of Spec.Safe has changed, and with it the meaning of Till.LessSafe, Till.Take",
		"{ cash } ~ { 0 }":                              "the definition of Spec.Size has changed, and with it the meaning of Till.LessSafe, Till.Take",
		"0 <= amount ~ 0 == amount":                     "the definition of Spec.Amount has changed, and with it the meaning of Till.LessSafe, Till.Take",
		"coins: nat ~ coins: int":                       "the definition of Till.Drawer.coins has changed, and with it the meaning of Till.Drawer.Empty",
		"Limit := 10 ~ Limit := 30":                     "the definition of Spec.Limit has changed, and with it the meaning of the axiom in Spec.Small",
		"some > 0 ~ false":                              "the assume in Till.Take takes something else on trust",
		"Limit < 20 ~ false":                            "the axiom in Spec.Small takes something else on trust",
		"Small(); left ~ Small(); Believe(false); left": "new trust site: use of the axiom Believe in Till.Take",
		"ensures Safe(held, left) ~ requires false ensures Safe(held, left)": "the statement of Till.Take has changed",
		"ensures Safe(held, Less(held, some)) ~ ":                            "till.dfy lost 1 pinned theorem: Till.LessSafe",
		"// more ~ predicate Safe(was: int, now: int) { true }": "the statement of Till.LessSafe has changed: it reads the same, but now reaches Till.Safe and no longer reaches Spec.Safe; " +
			"the statement of Till.Take has changed: it reads the same, but now reaches Till.Safe and no longer reaches Spec.Safe",
	})
}

func TestSettingsDecideWhatIsCode(t *testing.T) {
	plain := dafnyTill.snapshot(proofconf.Settings{})
	if got := loosened(plain, dafnyTill.snapshot(proofconf.Settings{Code: []string{"*.Size"}})); !strings.HasPrefix(got, "the body of Spec.Size is no longer pinned") {
		t.Errorf("freeing a definition gives %q", got)
	}
	strict := proofconf.Settings{Spec: []string{"Till.Less"}}
	if got := loosened(dafnyTill.snapshot(strict), dafnyTill.edited(t, "{ held - some }", "{ 0 }").snapshot(strict)); !strings.HasPrefix(got, "the definition of Till.Less has changed") {
		t.Errorf("changing a specification gives %q", got)
	}
}

func TestVerusPins(t *testing.T) {
	expectEdits(t, sources{
		"src/rules.rs": "verus! { pub open spec fn safe(was: int, now: int) -> bool { now <= was }\npub open spec fn always(a: int, b: int) -> bool { true } }",
		"src/lib.rs": `use crate::rules::safe;
verus! {
pub struct Till { pub coins: u64, pub notes: u64 }
impl View for Till { type V = int; open spec fn view(&self) -> int { self.coins as int } }
trait Door { spec fn shut(&self) -> bool; fn close(&mut self) ensures self.shut(); }
impl Door for Till { spec fn shut(&self) -> bool { self.notes == 0 } fn close(&mut self) { self.notes = 0; } }
impl Till {
    pub fn take(&mut self, some: u64) -> (left: u64) ensures safe(old(self)@, self@), forall|each: int| each < left ==> each < 9, { 0 }
}
proof fn built(coins: u64, notes: u64) ensures (Till { coins, notes }).coins == 1 + notes {}
#[verifier::external_body] fn clock() -> u64 { read() }
// more
}`,
	}, map[string]string{
		"some ~ n ~ left ~ r ~ each ~ i ~ was ~ a":                "",
		"< 9, { 0 } ~ < 9 { 1 }":                                  "",
		"pub fn take ~ #[verifier::rlimit(9)] pub(crate) fn take": "",
		"rules ~ laws": "",
		"// more ~ struct Bag; impl Bag { spec fn view(&self) -> int { 0 } }": "",
		"self.coins as int ~ 0":                             "the definition of <Till as View>::view has changed, and with it the meaning of Till::take",
		"self.notes == 0 ~ true":                            "the definition of <Till as Door>::shut has changed, and with it the meaning of <Till as Door>::close",
		"ensures self.shut() ~ ensures true || self.shut()": "the statement of Door::close has changed",
		"rules::safe; ~ rules::always as safe;":             "the statement of Till::take has changed: it reads the same, but now reaches safe@src/lib.rs and no longer reaches safe@src/rules.rs",
		"proof fn built ~ #[cfg(any())] proof fn built":     "the statement of built has changed",
		"(coins: u64, notes: u64) ~ (notes: u64, coins: u64) ~ { coins, notes } ~ { notes, coins } ~ 1 + notes ~ 1 + coins": "the statement of built has changed",
		"read() ~ 0": "the external_body in clock takes something else on trust",
	})
}

func TestKaniPins(t *testing.T) {
	expectEdits(t, sources{"src/lib.rs": `pub struct Till(u8);
impl Till {
    pub fn held(&self) -> u8 { self.0 }
    pub fn take(&mut self, some: u8) { self.0 = self.0.saturating_sub(some) }
}
pub fn half(n: u8) -> u8 { n / 2 }
fn is_small(n: u8) -> bool { n < 200 }
#[cfg(kani)]
mod proofs {
    use super::*;
    fn amount() -> u8 { let drawn = kani::any(); kani::assume(is_small(drawn)); drawn }
    #[kani::proof]
    fn take_safe() { let mut till = Till(amount()); let was = till.held(); till.take(amount()); assert!(till.held() <= was); }
    #[kani::proof]
    fn halves() { let k = amount(); assert!(half(k) <= k); }
}`}, map[string]string{
		"drawn ~ x ~ was ~ before ~ till ~ t":           "",
		"saturating_sub(some) ~ min(some) ~ / 2 ~ >> 1": "",
		"{ self.0 } ~ { 0 }":                            "the definition of Till::held has changed, and with it the meaning of proofs::take_safe",
		"n < 200 ~ n == 0":                              "the definition of is_small has changed, and with it the meaning of proofs::take_safe, proofs::halves",
		"is_small(drawn) ~ drawn == 0":                  "the definition of proofs::amount has changed, and with it the meaning of proofs::take_safe, proofs::halves",
		"<= was ~ <= 255":                               "the statement of proofs::take_safe has changed",
	})
}

func TestLeanAndCoqPinsFromSource(t *testing.T) {
	expectEdits(t, sources{"Till.lean": `namespace Till
variable (held : Nat) (spare : Nat)
axiom coin : 1 < 2
@[implemented_by id] def take (some : Nat) : Nat := held - some
def Safe (was now : Nat) : Prop := now ≤ was
-- more
theorem take_safe : ∀ some, Safe held (take held some) := fun _ => Nat.sub_le _ _
end Till`}, map[string]string{
		"held ~ b ~ some ~ n ~ was ~ old":                      "",
		"(spare : Nat) ~ (spare other : Int)":                  "",
		"-- more ~ partial def spin (n : Nat) : Nat := spin n": "",
		"theorem take_safe ~ @[simp] lemma take_safe":          "",
		"now ≤ was ~ True":                                     "the definition of Till.Safe has changed, and with it the meaning of Till.take_safe",
		"theorem take_safe ~ private theorem take_safe":        "Till.lean lost 1 pinned theorem: Till.take_safe",
		"1 < 2 ~ False": "the axiom in Till.coin takes something else on trust",
		"fun _ => Nat.sub_le _ _ ~ absurd coin (by decide)":   "new trust site: use of the axiom coin in Till.take_safe",
		"def Safe ~ partial def Safe":                         "new trust site: partial in Till.Safe",
		"implemented_by id ~ implemented_by other":            "the implemented_by in Till.take takes something else on trust",
		"-- more ~ variable (absurd : 1 < 0)\ninclude absurd": "the statement of Till.take_safe has changed: it reads the same, but a variable, notation, instance or condition around it differs",
	})
	expectEdits(t, sources{"Till.v": `Inductive side := Head | Tail.
Lemma gap : 0 = 0. Admitted.
Lemma fair : forall k : nat, Head <> Tail. Proof. discriminate. Qed.`}, map[string]string{
		"forall k ~ forall j":      "",
		"| Tail. ~ | Tail | Edge.": "the definition of side has changed, and with it the meaning of fair",
		"0 = 0 ~ 0 = 1":            "the statement of gap has changed",
		"discriminate ~ apply gap": "new trust site: use of the axiom gap in fair",
	})
}

func TestRustModulesInOtherFiles(t *testing.T) {
	const around = "the statement of takes has changed: it reads the same, but a variable, notation, instance or condition around it differs"
	expectEdits(t, sources{
		"src/lib.rs": "pub struct Till(u8);\npub fn take(t: &mut Till) { t.0 /= 2 }\npub fn take_naive(n: u8) -> u8 { n >> 1 }\n#[cfg(kani)] mod checks;",
		"src/checks.rs": `use crate::*;
fn compare(t: &Till, n: u8) { assert!(t.0 == n); }
#[kani::proof]
fn takes() { let mut t = Till(kani::any()); let n = take_naive(t.0); take(&mut t); compare(&t, n); }`,
	}, map[string]string{
		"/= 2 ~ >>= 1":    "",
		"checks ~ proofs": "",
		"pub struct ~ #[derive(Clone)] #[cfg_attr(kani, derive(kani::Arbitrary))] pub struct": "",
		"assert!(t.0 == n); ~ ":            "the definition of compare has changed, and with it the meaning of takes",
		"n >> 1 ~ n":                       "the definition of take_naive has changed, and with it the meaning of takes",
		"cfg(kani) ~ cfg(all(kani, slow))": around + "; " + strings.Replace(around, "statement of takes has changed", "definition of compare has changed, and with it the meaning of takes", 1),
	})
	expectEdits(t, sources{"src/lib.rs": "mod laws;", "src/laws.rs": "verus! { proof fn takes() ensures 1 < 2 {} }"}, map[string]string{
		"mod laws; ~ pub mod laws;":                        "",
		"mod laws; ~ ":                                     around,
		"verus! ~ #![cfg(any())] verus!":                   around,
		"mod laws; ~ #[cfg_attr(all(), cfg(a))] mod laws;": around,
	})
}

func TestAnAxiomIsUsedUnderAnyName(t *testing.T) {
	expectEdits(t, sources{"a.rs": "verus! { pub axiom fn given() ensures 1 < 2; }", "b.rs": "verus! { /* use */ proof fn p() ensures true { /* call */ } }"}, map[string]string{
		"/* use */ ~ use a::given as fact;":                        "",
		"/* use */ ~ use a::given as fact; ~ /* call */ ~ fact();": "new trust site: use of the axiom fact in p",
		"/* use */ ~ pub use a::given as fact;":                    "new trust site: use of the axiom given in b.rs",
		"/* call */ ~ broadcast use {other, a::given};":            "new trust site: use of the axiom given in p",
	})
}

func TestAModelIsNotTheCode(t *testing.T) {
	expectEdits(t, sources{"Max.v": `Definition spec_max (a : nat) : nat := a + 0.
Definition quick (a : nat) : nat := 0 + a.
Lemma same : forall a, spec_max a = quick a. Proof. auto. Qed.`}, map[string]string{
		"0 + a ~ a":       "",
		"a + 0 ~ quick a": "the definition of spec_max has changed, and with it the meaning of same",
	})
}

func TestNamesakesAreEachHeldToThemselves(t *testing.T) {
	twins := sources{
		"old/a.rs": "verus! { spec fn low() -> int { 1 } }", "old/b.rs": "verus! { spec fn low() -> int { 2 } }",
		"c.rs": "verus! { proof fn p() ensures a::low() < b::low() {} }",
	}
	expectEdits(t, twins, map[string]string{"old/ ~ new/": "", "{ 2 } ~ { 3 }": "the definition of low has changed, and with it the meaning of p"})
	stored := twins.snapshot(proofconf.Settings{})
	stored.Today = accounting.Today{}
	if got := loosened(stored, stored); got != "" {
		t.Errorf("a baseline differs from itself: %s", got)
	}
}

func TestAHarnessDoesNotPinItsWorkspace(t *testing.T) {
	expectEdits(t, sources{
		"till/src/lib.rs": `pub struct Till { len: u8 }
impl Till { pub fn is_valid(&self) -> bool { within(self.len) && self.shared().count() > 0 } pub fn len(&self) -> u8 { 1 } }
fn within(n: u8) -> bool { Some(n).is_some_and(small) }
fn small(n: u8) -> bool { n < 9 }
fn test() -> bool { 2 > 1 }
fn check() -> bool { 3 > 1 }
#[test] #[cfg_attr(kani, kani::proof)]
fn valid() { check!().for_each(|t: Till| assert!(t.is_valid())); }`,
		"till/src/other.rs": "impl A for u8 { fn count(&self) -> u8 { 4 } } impl A for u16 { fn count(&self) -> u8 { 5 } }",
		"door/src/lib.rs":   "pub struct Till; impl Till { pub fn is_valid(&self) -> bool { 6 > 1 } }",
	}, map[string]string{
		"{ 1 } ~ { 0 } ~ 2 > 1 ~ true ~ 3 > 1 ~ true ~ { 4 } ~ { 0 } ~ 6 > 1 ~ true": "",
		"n < 9 ~ true": "the definition of small has changed, and with it the meaning of valid",
	})
}

func TestDafnyTellsValuesFromProofSteps(t *testing.T) {
	const changed = "the definition of Pick has changed, and with it the meaning of Picked"
	expectEdits(t, sources{"pick.dfy": `function Low(n: int): int { n - 1 }
function High(n: int): int { n + 1 }
predicate Pick(n: int) { var near := if n > 0 then n else Low(n); if near > 0 then true else near < n }
lemma Picked(n: int) ensures if n > 0 then true else Pick(n); ensures true; {}`}, map[string]string{
		"then true else near ~ then Picked(1); true else Picked(0); near": "",
		"else Low(n); ~ else High(n);":                                    changed,
		"else Pick(n); ~ else Pick(0);":                                   "the statement of Picked has changed",
	})
}

func TestTypeParametersAreBound(t *testing.T) {
	expectEdits(t, sources{
		"box.dfy":    "module Box { datatype Box<+Item> = Box(held: Item) { lemma Same<Other(==)>(a: Item, b: Other) ensures a == a {} } }\n// more",
		"src/lib.rs": "verus! { struct Bag<Held>(Held); impl<Held: Copy> Bag<Held> { proof fn same<Kind, const N: usize>(a: Held, b: Kind) ensures a == a {} }\n// rest\n}",
	}, map[string]string{
		"Item ~ T ~ Other ~ U ~ Held ~ V ~ Kind ~ W":                                           "",
		"// more ~ module Names { type Item = int type Other = int } ~ // rest ~ struct Kind;": "",
		"a: Item, b: Other ~ a: Other, b: Item":                                                "the statement of Box.Box.Same has changed",
	})
}
