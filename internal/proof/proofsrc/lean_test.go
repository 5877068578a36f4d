package proofsrc

var leanCases = []siteCase{
	{"lean proofs", "a.lean", `/- sorry /- nested -/ sorry -/ -- sorry
namespace A.B
section
theorem a' (h' : '"' = 'x') : "sorry" = r#"" sorry"# := sorry ◀ sorry@A.B.a'
end
@[simp] private theorem b : False := by
  constructor
  · admit ◀ admit@A.B.b
  stop ◀ stop@A.B.b
  rfl
end B
lemma _root_.c : False := sorryAx _ false ◀ sorryAx@c
mutual
theorem «d e» : 1 = 1 := by native_decide ◀ native_decide@A.«d e»
end
example : 1 = 1 := by decide +kernel +native ◀ native_decide@A.example
theorem f : 1 = 1 := by decide (config := { native := true }) ◀ native_decide@A.f
end A
theorem g : x = x := by simp <;> bv_decide ◀ bv_decide@g
axiom h : False ◀ axiom@h
set_option debug.skipKernelTC true in ◀ debug.skipKernelTC@
def i := s!"sorry {f "}" sorry} sorry" ◀ sorry@i`},
	{"lean code", "a.lean", `@[implemented_by fast, extern "c"] ◀ implemented_by@a, extern@a
unsafe def a := 1 ◀ unsafe@a
partial def b (extern : Nat) := b extern ◀ partial@b
attribute [extern "d"] d ◀ extern@`},
	{"lean names", "a.lean", `def a (start stop : Nat) (h : 0 < 1 := by decide) :=
  if r.stop = (f x).sorry then .partial else
  stop
inductive Safety where
  | unsafe
  | namespace
  | axiom
structure B where
  admit : Bool
def c := [` + "``sorryAx, `sorry" + `]
theorem d : 1 = 1 := by decide`},
}
