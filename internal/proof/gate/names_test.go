package gate

import "testing"

func TestDafnyNamesFollowImports(t *testing.T) {
	const changed = "the definition of Rules.Fair has changed, and with it the meaning of Game.Play, Other.Play"
	expectEdits(t, sources{
		"rules.dfy": "module Rules { predicate Fair() { 1 < 2 } }\nmodule Lib.Rules { /* twin */ }\nmodule Lax { predicate Fair() { true } }",
		"game.dfy": `abstract module Base { import opened Rules }
module Game refines Base { lemma Play() ensures Fair() {} }
module Other { import R = Rules lemma Play() ensures R.Fair() {} }`,
		"example.dfy": "import opened Lib.Rules",
	}, map[string]string{
		"/* twin */ ~ predicate Fair() { false }": "",
		"1 < 2 ~ true":              changed,
		"opened Rules ~ opened Lax": "the statement of Game.Play has changed: it reads the same, but now reaches Lax.Fair and no longer reaches Rules.Fair",
	})
}

func TestDafnyReachesInheritedMembers(t *testing.T) {
	expectEdits(t, sources{"a.dfy": `trait Checked { predicate Valid() { 1 < 2 } }
trait Stored extends Checked {}
class Box extends Stored { method Fill() ensures Valid() {} }
class Bag { predicate Valid() { 3 < 4 } }`}, map[string]string{
		"3 < 4 ~ true": "",
		"1 < 2 ~ true": "the definition of Checked.Valid has changed, and with it the meaning of Box.Fill",
	})
}

func TestRustNamesFollowImports(t *testing.T) {
	expectEdits(t, sources{
		"src/lib.rs":       "mod one; mod two;",
		"src/one.rs":       "pub mod rules; mod laws; pub use self::rules::*; use std::io::Error;",
		"src/one/rules.rs": "verus! { pub spec fn fair() -> bool { 1 < 2 } pub struct State; impl State { pub spec fn ok(self) -> bool { 3 < 4 } } }",
		"src/one/laws.rs":  "use super::*; /* use */ verus! { proof fn holds(s: State, e: Error) ensures fair(), s.ok(), rules::fair(), Seq::new() == s.size {} }",
		"src/two.rs":       "pub mod rules;",
		"src/two/rules.rs": "verus! { pub spec fn fair() -> bool { 5 < 6 } pub struct State; impl State { pub spec fn ok(self) -> bool { 7 < 8 } } pub struct Error(u8); }",
	}, map[string]string{
		"5 < 6 ~ true ~ 7 < 8 ~ true ~ (u8) ~ (u16)":                                       "",
		"{ 3 < 4 } ~ { 3 < 4 } spec fn new() -> int { 0 } spec fn size(self) -> int { 0 }": "",
		"1 < 2 ~ true": "the definition of fair has changed, and with it the meaning of holds",
		"3 < 4 ~ true": "the definition of State::ok has changed, and with it the meaning of holds",
		"/* use */ ~ use crate::two::rules::{fair};": "the statement of holds has changed: it reads the same, but now reaches fair@src/two/rules.rs",
	})
}

func TestVerusReachesMembersThatNoNameLeadsTo(t *testing.T) {
	expectEdits(t, sources{"src/lib.rs": `verus! {
struct Till; struct Model; struct Made; struct Fresh; struct T;
impl View for Till { type V = Model; spec fn view(&self) -> Model { Model } }
impl Model { spec fn wf(self) -> bool { 1 < 2 } }
trait Door { spec fn shut(&self) -> bool { 3 < 4 } }
impl Door for Till {}
impl Default for Fresh { spec fn default() -> Fresh { 7; Fresh } }
macro_rules! safe { ($T:ty) => { impl $T { spec fn safe(self) -> bool { 5 < 6 } } } }
safe!(Made);
proof fn holds(t: Till, m: Made, f: Fresh) ensures t@.wf(), t.shut(), m.safe(), f == Default::default() {}
}`}, map[string]string{
		"1 < 2 ~ true": "the definition of Model::wf has changed, and with it the meaning of holds",
		"3 < 4 ~ true": "the definition of Door::shut has changed, and with it the meaning of holds",
		"5 < 6 ~ true": "the definition of safe::T::safe has changed, and with it the meaning of holds",
		"7; ~ 8;":      "the definition of <Fresh as Default>::default has changed, and with it the meaning of holds",
	})
}

func TestAFunctionIsNoMethod(t *testing.T) {
	expectEdits(t, sources{"src/lib.rs": `verus! {
struct Till; struct Bag;
impl Till { spec fn wf(self) -> bool { 1 < 2 } }
impl Bag { spec fn wf(self) -> bool { 3 < 4 } }
proof fn holds(t: Till) ensures t.wf(), std::u8::MAX > 0 {}
// more
}`}, map[string]string{
		"// more ~ spec fn wf(b: Bag) -> bool { true } mod other { use shim as std; }": "",
		"1 < 2 ~ true": "the definition of Till::wf has changed, and with it the meaning of holds",
	})
}

func TestAHarnessDoesNotReachNamesakes(t *testing.T) {
	expectEdits(t, sources{
		"core/Cargo.toml": "[package]\nname = 'core'",
		"core/src/lib.rs": `use std::fmt::Write as _;
fn level() -> bool { 1 < 2 }
#[cfg(miri)] #[test] fn limit() { 3 < 4; }
#[kani::proof]
fn holds() { check!().for_each(|(level, _)| for (size, _) in level { assert!(fits(level, size, limit, helper(), _)) }); }
fn size() -> bool { 7 < 8 }
fn fits() -> bool { 9 < 10 }`,
		"app/Cargo.toml": "[package]\nname = 'app'\n[dependencies]\ncore = { path = '../core' }",
		"app/src/lib.rs": "pub fn helper() -> bool { 5 < 6 }",
	}, map[string]string{
		"1 < 2 ~ true ~ 3 < 4 ~ true ~ 5 < 6 ~ true ~ 7 < 8 ~ true ~ Write ~ Debug": "",
		"9 < 10 ~ true": "the definition of fits has changed, and with it the meaning of holds",
	})
}
