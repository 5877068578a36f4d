import Lean
import Lean.Replay
/-!
Says what each named theorem states and rests on.

`#print axioms` will not do, because an imported file can redefine it. This program loads the
compiled modules as data, with none of their syntax or extensions, and has the kernel check
their declarations again. Standard input holds three lines of tab-separated fields: the search
path, the modules as paths, and the names.
-/
open Lean

def assumesFalse : Expr → Bool
  | .forallE _ premise rest _ => premise.consumeMData.isConstOf ``False || assumesFalse rest
  | .mdata _ e => assumesFalse e
  | _ => false

def describe (name : String) (c : ConstantInfo) : MetaM Unit := do
  let say (text : String) := IO.println s!"'{name}' {text.replace "\n" " "}"
  say s!"states {c.type}"
  if c.isUnsafe || c.isPartial then say "is unsafe"
  else if !(← Meta.isProp c.type) then say "is not a proof"
  else if assumesFalse c.type then say "assumes False"
  else
    let axioms := ((← collectAxioms c.name).map toString).qsort (· < ·)
    if axioms.isEmpty then say "does not depend on any axioms"
    else say s!"depends on axioms: [{", ".intercalate axioms.toList}]"

/-- `Init` always comes first, so that no module can declare a `propext` of its own. -/
def load (modules : Array Name) : IO Environment :=
  importModules ((#[`Init] ++ modules).map fun module => { module }) {}

def inspect (own : Array Name) (names : List String) (env : Environment) : IO Unit := do
  let mut constants : Std.HashMap Name ConstantInfo := {}
  for module in env.header.moduleNames, data in env.header.moduleData do
    if own.contains module then
      for c in data.constants do
        constants := constants.insert c.name c
  let libraries ← load (env.header.moduleNames.filter (!own.contains ·))
  discard <| libraries.replay constants
  for (name, c) in constants.toArray.qsort (Name.lt ·.1 ·.1) do
    let shown := toString ((privateToUserName? name).getD name)
    if names.contains shown then
      discard <| (describe shown c).run'.toIO { fileName := "", fileMap := default, maxHeartbeats := 0 } { env }

def main : IO Unit := do
  let fields : IO (List String) := do
    return (((← (← IO.getStdin).getLine).replace "\n" "").splitOn "\t").filter (· ≠ "")
  searchPathRef.set ((← fields).map System.FilePath.mk ++ (← searchPathRef.get))
  let own := (← fields).toArray.map fun path => (path.splitOn "/").foldl Name.mkStr .anonymous
  let names ← fields
  match ← (load own).toBaseIO with
  | .ok env => inspect own names env
  | .error _ => -- files that know nothing of each other may declare the same name
    for module in own do
      inspect own names (← load #[module])
