package gate

import "testing"

func TestADafnyContractMaySayMore(t *testing.T) {
	const changed = "the statement of Clamp has changed"
	expectEdits(t, sources{"clamp.dfy": `predicate Small(n: int) { n < 9 }
function method Clamp(n: int, top: int): (r: int)
  requires 0 < top && top < 9
  ensures Small(r) && r <= top
  ensures n < 0 ==> r == 0 && top > r
  ensures r >= 0 && forall k, j :: k < j < 0 ==> k < r && j < r
{ 0 }
lemma Twice(n: int) ensures Small(Clamp(n, 1)) {}
method Run(a: array<int>) modifies a ensures a.Length >= 0 {}
lemma {:verify false} Believed() ensures 1 < 2 {}
lemma Lambda(f: int --> int) ensures f == n requires n > 0 => n {}`}, map[string]string{
		"Small(r) && r <= top ~ r <= top ensures (Small(r))":                "",
		"Small(r) && ~ && r != 7 && Small(r) &&":                            "",
		"ensures Small(r) ~ ensures exists k :: k > r ensures Small(r)":     "",
		"function method ~ function":                                        "",
		"requires 0 < top && top < 9 ~ requires 0 < top":                    "the definition of Clamp has changed, and with it the meaning of Twice",
		"Small(r) && r <= top ~ Small(r)":                                   changed,
		"r <= top ~ r <= top || true":                                       changed,
		"r <= top ~ r <= top && false ==> true":                             changed,
		"r <= top ~ r <= top && true <== false":                             changed,
		"r == 0 && top > r ~ r == 0 ensures top > r":                        changed,
		"r >= 0 && forall ~ r >= 0 && false ==> forall":                     changed,
		"top < 9 ~ top < 9 && n > 0":                                        changed,
		"ensures Small(r) && r <= top ~ ensures Small(r) requires r <= top": changed,
		"modifies a ~ modifies a, a":                                        "the statement of Run has changed",
		"method Run ~ ghost method Run":                                     "the statement of Run has changed",
		"ensures 1 < 2 ~ ensures 1 < 2 ensures false":                       "the statement of Believed has changed",
		" requires n > 0 => n ~ ":                                           "the statement of Lambda has changed",
	})
}

func TestAVerusContractMaySayMore(t *testing.T) {
	const changed = "the statement of top has changed"
	expectEdits(t, sources{"src/lib.rs": `verus! {
spec fn low(n: int) -> bool decreases n { n < 9 }
fn top(a: u8, b: u8) -> (r: u8) requires a > 0, b > 0, ensures low(r as int), forall|i: int, j: int| i < j, Map::<int, nat>::empty().len() == 0, { a }
trait Door { fn shut(&self) -> (r: u8) ensures r > 0 { 1 } }
pub struct Ring { head: u8 }
proof fn any(ring: Ring) ensures ring.head < 9 {}
// more
}`}, map[string]string{
		"a > 0, b > 0, ~ b > 0":                           "",
		"ensures low ~ ensures exists|k: int| k > r, low": "",
		"a > 0, b > 0, ~ a > 0, b > 0, a > b":             changed,
		"low(r as int), ~ ":                               changed,
		"i: int, j ~ i: int, k: Never, j":                 changed,
		"<int, nat> ~ <int, Never, nat>":                  changed,
		"ensures r > 0 ~ ensures r > 0, false":            "the statement of Door::shut has changed",
		"decreases n ~ decreases n + 1":                   "",
		"decreases n ~ decreases n when n < 0":            "the definition of low has changed, and with it the meaning of top",
		"// more ~ impl Ring { #[verifier::type_invariant] spec fn inv(&self) -> bool { false } }": "the definition of Ring has changed, and with it the meaning of any: it reads the same, but now reaches Ring::inv",
	})
}

func TestNoValueIsTakenForAProofStep(t *testing.T) {
	const changed = "the definition of Pick has changed, and with it the meaning of Picked"
	for _, body := range []string{
		"var a := if n > 0 then Fact(); 1 else Low(n); a > 0",
		"var a := if Fact(); n > 0 then 1 else Low(n); a > 0",
		"var a := assert var b := 1; Holds(b); Low(n); a > 0",
		"var a := :- Try(n); Low(n); a > 0",
		"var a := forall k | Fact(); k > 0 :: true; Low(n); a",
		"var f := k requires Fact(); k > 0 => Low(n); f(1) > 0",
	} {
		source := sources{"pick.dfy": "predicate Pick(n: int) { " + body + " }\nlemma Picked(n: int) ensures Pick(n) {}"}
		expectEdits(t, source, map[string]string{"Low(n) ~ High(n)": changed})
	}
	expectEdits(t, sources{"pick.dfy": "predicate Pick(n: int) { var a := if n > 0 then 1 else |{(n, 2)}|; a > 0 }\nlemma Picked(n: int) ensures Pick(n) {}"}, map[string]string{
		"then 1 ~ then Fact(); 1":                                    "",
		"a > 0 ~ assert forall k | k > n :: Holds(k); Fact(); a > 0": "",
		"then 1 ~ then (1) ~ { var ~ { (var ~ a > 0 } ~ a > 0) }":    "",
		"{(n, 2)} ~ {n, 2}":                                          changed,
	})
}

func TestAVariableHidesNoOtherName(t *testing.T) {
	expectEdits(t, sources{
		"a.dfy": `type byte = b: int | 0 <= b < 256
const Top := 9 const Any := 99
lemma Typed(byte: seq<byte>) ensures |byte| >= 0 {}
lemma Listed(t: Triple<int, nat, int>) ensures t == t {}
lemma Later(n: int) requires forall Top :: Top > n ensures Top > n {}`,
		"src/lib.rs": `verus! { proof fn paths<A: Low, B: High>() ensures A::size() < B::size() {}
spec fn next(one: int, two: int) -> int { let one = one + 1; one }
proof fn grows(k: int) ensures next(k, 0) > k {} }`,
	}, map[string]string{
		"A: Low ~ X: Low ~ A::size ~ X::size":                     "",
		"< 256 ~ < 2":                                             "the definition of byte has changed, and with it the meaning of Typed",
		"int, nat, int ~ int, bool, int":                          "the statement of Listed has changed",
		"Top :: Top > n ensures Top ~ Any :: Any > n ensures Any": "the statement of Later has changed",
		"<A: Low, B: High> ~ <B: Low, A: High>":                   "the statement of paths has changed",
		"let one = one + 1; one ~ let two = two + 1; two":         "the definition of next has changed, and with it the meaning of grows",
	})
}

func TestAHarnessKeepsWhatItChecks(t *testing.T) {
	const changed = "the statement of halves has changed"
	expectEdits(t, sources{"src/lib.rs": `#[kani::proof]
fn halves() { let decreases = 1; assert!(half(4) < 4); assert_eq!(name::<u8, u8>(), "half"); }`}, map[string]string{
		`< 4) ~ < 4, "got {}", half(4)) ~ "half") ~ "half", "its name")`: "",
		`"half" ~ "other"`: changed,
		"< 4) ~ < 9)":      changed,
	})
}

func TestAnAxiomUseOutlivesANewVariable(t *testing.T) {
	expectEdits(t, sources{"a.dfy": "lemma {:axiom} Given(n: int) ensures n > 0\nlemma Uses() ensures true { var a := 1; Given(a); }"}, map[string]string{
		"var a ~ var b := 2; var a": "",
		"Given(a) ~ Given(a - 1)":   "the use of the axiom Given in Uses takes something else on trust",
	})
}
