package proofsrc

var rustCases = []siteCase{
	{"verus attributes", "a.rs", `verus! {
#[verifier::external_body] ◀ external_body@a
pub(crate) fn a() {}
#[inline] #[verifier ( external_body )] ◀ external_body@B
pub struct B<const N: usize>([u8; N]);
#[cfg_attr(verus_keep_ghost, verifier::external, verifier(external_derive))] ◀ external@C, external_derive@C
enum C { X }
#[verifier::external_fn_specification] pub const fn d() {} ◀ external_fn_specification@d
#[verifier::external_type_specification] struct E(F); ◀ external_type_specification@E
#[verifier::external_trait_specification] trait G { fn g(); } ◀ external_trait_specification@G
#[verifier::assume_termination] unsafe extern "C" fn h() {} ◀ assume_termination@h
#[verifier::exec_allows_no_decreases_clause] fn i() {} ◀ exec_allows_no_decreases_clause@i
#[verus_verify(external_body)] const J: u8 = 1; ◀ external_body@J
mod k {
    #![verifier::assume(externals_available_without_declaration)] ◀ externals_available_without_declaration@k
    #[verifier::r#external] ◀ external@k::<L as Debug>
    impl<T: Fn() -> u8> fmt::Debug for L<T> where T: Copy {}
}
#[verifier::when_used_as_spec(external)] #[serde(external)] fn m() {}
}`},
	{"verus calls", "a.rs", `use vstd::prelude::{assume as trust, *}; ◀ assume@
verus! {
impl<T> Vault<T> {
    proof fn a(x: impl Copy) ensures match x { _ => true }, if true { 1 } else { 2 } == 1, ({ true }) {
        assume (false); ◀ assume@Vault::a
        fn inner() { admit() } ◀ admit@Vault::a::inner
        vstd::prelude::assume_(true); ◀ assume_@Vault::a
        let g = Ghost::<u8>::assume_new(); ◀ assume_new@Vault::a
        Tracked::assume_new_fallback(|| 1); ◀ assume_new_fallback@Vault::a
        self.assume(1); Door::admit(2); x.assume_init(); let assume = 1;
    }
    pub broadcast axiom fn b() ensures false; ◀ axiom@Vault::b
}
pub assume_specification<T> [ Vec::<T>::len ](v: &Vec<T>) -> usize; ◀ assume_specification@Vec::<T>::len
}`},
	{"rust comments and literals", "a.rs", `verus! { fn a<'a>(x: &'a str) {
// assume(false);
/* /* nested */ admit(); */
let s = ("assume(\" admit()", r#"" admit() "#, br"\", '"', '\'', b'{', '\u{7b}');
'outer: loop { assume(x.r#fn); } ◀ assume@a
} }`},
	{"ordinary rust", "a.rs", `use door::admit;
fn assume(x: bool) {}
#[test] #[should_panic] #[requires(x)]
fn a(verifier: u8) { assume(true); admit(1); Thing::assume_new(); prop::assume(1); }
impl Arbitrary for B {}`},
	{"a function of its own in a verus file", "a.rs", `use vstd::prelude::*;
fn admit() {}
fn a() { admit(); }
verus! { proof fn b() { admit(); } } ◀ admit@b`},
	{"kani", "a.rs", `#[cfg(kani)] mod proofs {
#[kani::proof] #[kani::unwind(3)] #[kani::should_panic] ◀ kani::unwind@proofs::a, kani::should_panic@proofs::a
#[cfg_attr(kani, kani::stub(x, y), kani::stub_verified(z))] ◀ kani::stub@proofs::a, kani::stub_verified@proofs::a
fn a() {
    ::kani::assume(true); ◀ kani::assume@proofs::a
    kani::any_where::<u8, _>(|x| true); ◀ kani::any_where@proofs::a
    assume(true);
}
#[kani::requires(x > 0)] #[kani::ensures(|r| true)] fn b() {} ◀ kani::requires@proofs::b
impl kani::Arbitrary for C {} ◀ kani::Arbitrary@proofs::<C as Arbitrary>
#[derive(kani::Arbitrary)] struct D;
}`},
	{"kani imports", "a.rs", `use kani::{self as k, assume as given, Arbitrary};
fn a() { given(true); k::assume(true); any_where(1); } ◀ kani::assume@a, kani::assume@a
impl Arbitrary for B {} ◀ kani::Arbitrary@<B as Arbitrary>`},
	{"all of kani", "a.rs", `use kani::*;
#[should_panic] fn a() { assume(true); b.assume(1); } ◀ kani::assume@a`},
	{"kani flags", "Cargo.toml", `[package.metadata.kani.flags]
no-overflow-checks = true ◀ --no-overflow-checks@
no-unwinding-checks = false
default-unwind = "4" # no-default-checks = true ◀ --default-unwind@
[features]
unwind = ["x"]`},
	{"kani flags in other forms", "Cargo.toml", `[workspace.metadata]
kani = { flags = { default-checks = false } } ◀ kani flag@--no-default-checks
[package.metadata.kani.flags]
"unwinding\u002dchecks" = false ◀ kani flag@--no-unwinding-checks
overflow-checks = true
cbmc-args = [ ◀ kani flag@--cbmc-args
  "--partial-loops",
]
tests = "--no-memory-safety-checks" ◀ kani flag@--no-memory-safety-checks
[kani.flags]
no-assertion-reach-checks = true ◀ kani flag@--no-assertion-reach-checks
[profile.release]
overflow-checks = false`},
	{"code that differs under kani", "a.rs", `fn a() -> u8 { if cfg!(any(kani, miri)) { 0 } else { 1 } } ◀ cfg(kani)@a
#[cfg(not(kani))] const N: u8 = 200; ◀ cfg(kani)@N
#[cfg(kani)] const N: u8 = 2; ◀ cfg(kani)@N
#[inline] #[cfg(all(unix, not(any(kani, miri))))] fn b() {} ◀ cfg(kani)@b
fn c() {
    #[cfg(kani)] return; ◀ cfg(kani)@c
    #[cfg(kani)] use fake::take; ◀ cfg(kani)@c
    #[cfg(kani)] use kani::any;
}
struct D { #[cfg(kani)] e: u8 } ◀ cfg(kani)@D
#[cfg_attr(kani, path = "fake.rs")] mod f; ◀ cfg(kani)@f
impl Door for D { fn open() {} }
#[cfg(kani)] impl D { fn open() {} } ◀ cfg(kani)@D
cfg_if! { if #[cfg(kani)] { use fake::g; } else { use real::g; } } ◀ cfg(kani)@
cfg_select! { kani => { use fake::h; } _ => { use real::h; } } ◀ cfg(kani)@
#[cfg(kani)] macro_rules! assert { ($e:expr) => {} } ◀ cfg(kani)@assert
#[cfg(any(kani, unix))] mod i { fn j() { #[cfg(kani)] return; } } ◀ cfg(kani)@i::j`},
	{"ordinary uses of cfg(kani)", "a.rs", `#![cfg_attr(kani, feature(stmt_expr_attributes))]
#[cfg(kani)] use kani::any;
#[cfg(kani)] pub use crate::helpers::*;
#[cfg(kani)] extern crate kani;
#[cfg_attr(kani, derive(kani::Arbitrary))] #[cfg_attr(not(kani), derive(Debug))] struct A;
#[cfg_attr(kani, kani::ensures(|r| true))] fn take() {}
#[cfg(any(test, kani))] impl A { fn small() -> A { #[cfg(kani)] return any(); A } }
#[cfg(kani)] fn helper() {}
#[cfg(kani)] harness!(u8);
#[test] fn t() { if cfg!(kani) {} }
fn u() { #[cfg(all(test, not(kani)))] trace(); }
#[cfg(kani)] impl B<u8> { fn any() {} }
#[cfg(kani)] impl B<u16> { fn any() {} }
#[cfg(all(kani, unix))] const N: u8 = 1;
#[cfg(all(kani, windows))] const N: u8 = 2;
#[cfg(kani)] mod proofs { fn take() {} #[kani::proof] fn b() { if cfg!(kani) {} } }
#[cfg(all(test, not(kani)))] mod tests {}
#[cfg(test)] mod fuzz { #[cfg(not(kani))] fn c() {} }
mod more { #![allow(unused)] #![cfg(kani)] fn d() { #[cfg(kani)] e(); } }
#[cfg(not(feature = "kani"))] fn f() {}
macro_rules! harness { ($t:ty) => { #[cfg(kani)] mod g {} } }`},
	{"code that differs under verus", "a.rs", `#[cfg(verus_keep_ghost)] use vstd::math::*;
#[cfg(verus_keep_ghost)] proof fn a() { #[cfg(verus_keep_ghost)] b(); }
#[cfg(not(verus_keep_ghost))] fn plain() {}
#[cfg(verus_keep_ghost)] impl View for V<u8> { type V = u8; spec fn view() {} }
impl View for V<u16> { type V = u8; spec fn view() {} }
#[cfg(verus_keep_ghost)] fn c() -> u8 { 0 } ◀ cfg(verus_keep_ghost)@c
#[cfg(not(verus_keep_ghost))] fn c() -> u8 { 1 } ◀ cfg(verus_keep_ghost)@c
fn d() {
    #[cfg(verus_keep_ghost)] proof { a(); }
    #[cfg(verus_keep_ghost_body)] let ghost g = 1;
    #[cfg(not(verus_keep_ghost_body))] launch(); ◀ cfg(verus_keep_ghost)@d
    if cfg!(verus_only) { return; } ◀ cfg(verus_keep_ghost)@d
}`},
	{"inline air", "a.rs", `use builtin::{inline_air_stmt, inline_air_stmt as note}; ◀ inline_air_stmt@
fn a() { inline_air_stmt("(assume false)"); } ◀ inline_air_stmt@a`},
	{"what macros paste", "a.rs", `macro_rules! a { ($a:ident) => { verus! { #[verifier::$a] fn f() {} } } } ◀ pasted attribute@a::f
macro_rules! b { ($($a:tt)*) => { #[verifier($($a)*)] fn f() {} } } ◀ pasted attribute@b::f
macro_rules! c { ($a:ident, $b:ident) => { #[$a::$b] fn f() { $b(false) } } } ◀ pasted attribute@c::f
macro_rules! d { ($m:meta, $n:expr) => { #[$m] #[verifier::rlimit($n)] #[doc = $n] fn f() {} } }
d!(verifier::external_body, 1); ◀ pasted attribute@
c!(x, assume); ◀ pasted call@
d!(inline, 1);`},
}
