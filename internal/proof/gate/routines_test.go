package gate

import "testing"

func TestDafnyRoutinesKeepTheirCallers(t *testing.T) {
	expectEdits(t, sources{"shelf.dfy": `module Shelf {
  predicate Filled(row: seq<int>) { |row| > 0 }
  method First(row: seq<int>) returns (item: int) { if |row| > 0 { item := row[0]; } }
  method Last(row: seq<int>) returns (item: int) requires Filled(row) && forall n | 0 <= n < |row| :: row[n] > 0 { item := row[|row| - 1]; }
  function Half(count: int): int { count / 2 }
  lemma HalfIsLess(count: nat) ensures Half(count) <= count {}
  ghost function Twice(count: int): int { count * 2 }
}`}, map[string]string{
		"row ~ s ~ item ~ r":                                                        "",
		"method First ~ method Head":                                                "",
		"First(row: seq<int>) ~ First(row: seq<int>, spare: int)":                   "",
		"Last(row: seq<int>) ~ Last(row: seq<int>, spare: int)":                     "",
		"{ item := row[|row| - 1]; } ~ ensures true { item := 0; }":                 "",
		"requires Filled(row) && ~ ensures ":                                        "",
		"int { count * 2 } ~ int requires count > 0 { count * 2 }":                  "",
		"(item: int) { if ~ (item: int) requires false { if":                        "Shelf.First was verified for every call, and now only under a condition",
		"(item: int) { if ~ (item: int) requires false ensures true { if":           "Shelf.First was verified for every call, and now only under a condition",
		"(item: int) { if ~ (item: int) requires false { if ~ shelf.dfy ~ rack.dfy": "Shelf.First was verified for every call, and now only under a condition",
		"row[n] > 0 ~ row[n] > 9":                                                   "the precondition of Shelf.Last has changed",
		"{ |row| > 0 } ~ { false }":                                                 "the definition of Shelf.Filled has changed, and with it the meaning of Shelf.Last",
		"int { count / 2 } ~ int requires count >= 0 { count / 2 }":                 "the definition of Shelf.Half has changed, and with it the meaning of Shelf.HalfIsLess",
	})
}

func TestVerusRoutinesStayVerified(t *testing.T) {
	const half = "pub fn half(n: u64) -> u64 { n / 2 }"
	const outside = "half is no longer inside verus!, so nothing shows that it cannot overflow or panic"
	expectEdits(t, sources{
		"src/lib.rs":   "mod plain;\nverus! {\n" + half + "\nfn main() {}\n}\n// after",
		"src/plain.rs": "fn main() { run() }\n// elsewhere",
	}, map[string]string{
		half + " ~ ":     "",
		"n / 2 ~ n >> 1": "",
		half + " ~  ~ // after ~ #[verus_verify] " + half:              "",
		half + " ~  ~ // elsewhere ~ verus! {" + half + "}":            "",
		half + " ~  ~ // after ~ " + half:                              outside,
		half + " ~  ~ // elsewhere ~ " + half:                          outside,
		"u64 { n ~ u64 requires n > 9 { n":                             "half was verified for every call, and now only under a condition",
		"pub fn half ~ #[cfg(any())] pub fn half ~ // after ~ " + half: "half was verified for every call, and now only under a condition",
	})
}

func TestARoutineCannotHide(t *testing.T) {
	expectEdits(t, sources{"src/lib.rs": `#[verus_spec(requires n > 0)] fn less(n: u8) -> u8 { n - 1 }
verus! {
impl Cell<u8> { fn get(&self) -> u8 { 0 } }
impl Cell<u16> { fn get(&self) -> u16 { 0 } }
fn part(a: u8, b: u8) -> u8 requires b > 0, a > b { a / b }
}`}, map[string]string{
		"b > 0, a > b ~ b > 0":         "",
		"n > 0 ~ false":                "the precondition of less has changed",
		"u16 { ~ u16 requires false {": "Cell::get was verified for every call, and now only under a condition",
		"fn part ~ #[cfg_attr(test, allow(spec))] fn part ~ a > b ~ false": "the precondition of part has changed",
	})
}
