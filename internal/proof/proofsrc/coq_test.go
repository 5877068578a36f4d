package proofsrc

var coqCases = []siteCase{
	{"coq proofs", "a.v", `(* Axiom (* nested *) "*)" no : False. *)
Module Import M.
Lemma a' : let x := 1 in x = 2.
Proof. split. - admit. ◀ admit@M.a'
  - 2: { try give_up. } intros admit. apply admit. ◀ give_up@M.a'
  idtac "Admitted. "" admit.". native_compute. ◀ native_compute@M.a'
Admitted. ◀ Admitted@M.a'
End M.
Definition admit := fun admit : nat => (admit).
Definition b : False := ltac:(admit). ◀ admit@b
Ltac cheat := auto; admit. ◀ admit@cheat
Program Definition c : {n | n < 0} := 0.
Next Obligation. Admitted. ◀ Admitted@c
Admit Obligations. ◀ Admit Obligations@c
Fail Axiom d : 1.`},
	{"coq declarations", "a.v", `Axioms a b : False. ◀ Axiom@a, Axiom@b
#[local] Parameters (c : nat) (d e : bool). ◀ Parameter@c, Parameter@d, Parameter@e
Local Conjecture f : Nat.add 1 1 = 3. ◀ Conjecture@f
Declare Instance g : K. ◀ Declare Instance@g
Declare Module Import H : T. ◀ Declare Module@H
Variable i : nat. Hypotheses j : False. Context {k : nat}. ◀ Variable@i, Hypothesis@j, Context@k
Section S.
  Variable l : nat. Hypothesis m : False. Context (n : nat).
  Axiom o : False. ◀ Axiom@o
End S.
Module Type T <: U with Definition t := nat.
  Parameter p : nat. Axiom q : p = 0. Declare Module R : U.
End T.
Module Type V := T.
Module W := F X.
Hypothesis r : False. ◀ Hypothesis@r`},
	{"coq switches", "a.v", `Local Unset Guard Checking. ◀ Unset Guard Checking@
Unset Positivity Checking. Set Guard Checking. ◀ Unset Positivity Checking@
Export Unset Universe Checking. ◀ Unset Universe Checking@
#[bypass_check(guard)] Fixpoint a (n : nat) : False := a n. ◀ bypass_check@a
Extract Inlined Constant b => "b". ◀ Extract Constant@b
Declare ML Module "plugin". Declare Scope s. ◀ Declare ML Module@`},
	{"no-break spaces", "a.v", "Axiom\u00a0a : False. ◀ Axiom@a"},
	{"coq flags", "_CoqProject", "# -type-in-type\n-arg -type-in-type ◀ -type-in-type@"},
	{"verilog", "a.v", `// Axiom of the door. Admitted. Parameter list.
module door(input admit); always @(*) if (admit) open = 1; endmodule`},
	{"verilog with an attribute", "a.v", `(* keep *) module door(input a); wire b = (admit); endmodule`},
	{"a piece of verilog", "a.v", `Door d(.a(admit), .b(give_up));`},
}
