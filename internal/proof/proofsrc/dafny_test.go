package proofsrc

var dafnyCases = []siteCase{
	{"checks that are skipped", "a.dfy", `method {:selective_checking} A() { ◀ selective_checking@A
  assert {:start_checking_here} true; ◀ start_checking_here@A
  assert {:verified_under true} false; ◀ verified_under@A
  assert {:split_here} true;
}
lemma {:ignore} B() {} ◀ ignore@B
lemma {:inline 1} C() {} ◀ inline@C
lemma {:verify !true} D() {} ◀ verify unknown@D
@Verify(true) lemma {:verify true} E() {}`},
	{"expect", "a.dfy", `method A(x: int) returns (r: int) ensures r > 0 {
  expect x > 0, "positive"; ◀ expect@A
  r :- expect B(x); ◀ expect@A
}
method {:test} C() { expect 1 == 1; }
@Test method D() { expect 1 == 1; }
method Main() { expect true; }
method {:test} E() ensures false { expect false; } ◀ expect@E
method F() { var expect := 1; }`},
	{"dafny words", "a.dfy", `module A.B { class C {
/* /* nested */ assume false; */ // assume false;
method a(x': char) decreases * { ◀ decreases *@A.B.C.a
  var s := ["assume \" assume", @"\"" assume", ['"']];
  assume {:axiom} false; ◀ assume@A.B.C.a
  var y :| assume y > 0; var z :- assume f(); ◀ assume@A.B.C.a, assume@A.B.C.a
  assert {:only} true; ◀ only@A.B.C.a
}
lemma {:verify false} b() {} ◀ verify false@A.B.C.b
lemma {:verify true} c() {}
@Verify(false) @VerifyOnly ◀ verify false@A.B.C.d, only@A.B.C.d
static lemma d() {}
method {:extern "e"} e() modifies {:assume_concurrent} this ◀ extern@A.B.C.e, assume_concurrent@A.B.C.e
} }
trait {:termination false} F {} ◀ termination false@F
@AssumeCrossModuleTermination class G extends F {} ◀ termination false@G`},
	{"dafny declarations with no body", "a.dfy", `lemma a(s: set<int>) ensures s == {} ◀ bodiless@a
lemma {:axiom} b() ensures false ◀ axiom@b
@Axiom lemma c() ensures false ◀ axiom@c
function d(x: int): seq<int>
function method e(x: T): int ensures match x { case A => true } ◀ bodiless@e
lemma f(s: set<int>) ensures var n := |s|; n in {0} || 0 < |s| {}
function g(): set<int> reads * ensures true { {1} } by method { assume false; } ◀ assume@g
lemma h(x: T) ensures match x case A => true {}
lemma m(to: int) ensures f(to) == to {}
lemma n(x: object) ensures x is C<seq<int>> {}
lemma i() ensures true; {}
function l(): R ensures true { :- Need(x); Ok }
trait T {
  lemma j() ensures false
  static lemma k() ensures false ◀ bodiless@T.k
}
class U { constructor () ensures false var x: int } ◀ bodiless@U.constructor`},
	{"dafny statements with no body", "a.dfy", `method a(s: set<int>)
  requires
    forall x | x in s :: x > 0
  ensures true
{
  while i < |s| invariant s != {} ◀ bodiless loop@a
  i := 1;
  if i > 0 { }
  while * invariant forall x | x in s :: x > 0 decreases |s| { }
  while { case true => }
  for j := 0 to 3 invariant var k := j; k >= 0 { }
  forall x | x in s ensures x > 0 { }
  forall x | x in s { b[x] := 0; }
  forall x | exists y :: y == x ensures false ◀ bodiless forall@a
  assert true;
  for j := 0 to 3 ◀ bodiless loop@a
}`},
}
