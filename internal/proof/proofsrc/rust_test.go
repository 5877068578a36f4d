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
}
