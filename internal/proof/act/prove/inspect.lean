import Lean.Meta.InferType
import Lean.Meta.WHNF
import Lean.DeclarationRange
import Lean.Replay
/-!
Says what each theorem states and rests on.

`#print axioms` will not do, because an imported file can redefine it. This program loads the
compiled modules as data, with none of their syntax or extensions, and has the kernel check
their declarations again. Standard input holds five lines of tab-separated fields: the search
path and the libraries' modules, and once the project is compiled its own modules, the listed
names, and the file for the terms (see lean_terms.go). Modules are given as paths.
-/
open Lean

-- It is compiled for every run, and these only make that slower.
set_option Elab.async false
set_option compiler.extract_closed false
set_option linter.unusedVariables false

structure Seen where
  terms : Std.HashMap Expr Nat := {}
  count : Nat := 0
  reached : NameSet := {}
  waiting : List Name := []
  axioms : Std.HashMap Name (Array Name) := {}

structure Context where
  env : Environment
  own : Std.HashMap Name (Name × ConstantInfo)
  out : IO.FS.Handle
  seen : IO.Ref Seen

def shown (name : Name) : String :=
  (toString ((privateToUserName? name).getD name).eraseMacroScopes).replace "\n" " "

def runMeta (c : Context) (x : MetaM α) : IO α := do
  return (← x.run'.toIO { fileName := "", fileMap := default, maxHeartbeats := 0 } { env := c.env }).1

/-- The line of a declaration that someone wrote, as against one that Lean made from it. -/
def lineOf (c : Context) (name : Name) : IO (Option Nat) := do
  return (← runMeta c (findDeclarationRangesCore? name)).map (·.selectionRange.pos.line)

/-- The types of one mutual block and their constructors count as one, so that there is no cycle. -/
partial def axiomsOf (c : Context) (name : Name) : IO (Array Name) := do
  if let some known := (← c.seen.get).axioms[name]? then return known
  c.seen.modify fun s => { s with axioms := s.axioms.insert name #[] }
  let used (names : List Name) := names.toArray.flatMap fun n => (c.env.find? n).elim #[] (·.type.getUsedConstants)
  let (start, next) : Array Name × Array Name := match c.env.find? name with
    | some (.axiomInfo v) => (#[name], v.type.getUsedConstants)
    | some (.ctorInfo v) => (#[], #[v.induct])
    | some (.inductInfo v) =>
      let members := v.all ++ v.all.flatMap fun n => if let some (.inductInfo i) := c.env.find? n then i.ctors else []
      (#[], (used members).filter (!members.contains ·))
    | some v => (#[], v.type.getUsedConstants ++ (v.value? true).elim #[] (·.getUsedConstants))
    | none => (#[], #[])
  let found ← next.foldlM (init := start) fun found n => do
    return (← axiomsOf c n).foldl (fun found a => if found.contains a then found else found.push a) found
  c.seen.modify fun s => { s with axioms := s.axioms.insert name found }
  return found

def emit (c : Context) (line : String) : IO Nat := do
  c.out.putStrLn line
  c.seen.modifyGet fun s => (s.count, { s with count := s.count + 1 })

def reach (c : Context) (name module : Name) : IO Nat := do
  c.seen.modify fun s => if s.reached.contains name then s else { s with reached := s.reached.insert name, waiting := name :: s.waiting }
  emit c s!"o\t{shown name}\t{module}"

def projected : Expr → Option Name
  | .lam _ _ body _ => projected body
  | .proj type _ (.bvar 0) => some type
  | _ => none

def plain (info : ConstantInfo) (e : Expr) : Expr :=
  e.instantiateLevelParams info.levelParams ((List.range info.levelParams.length).map fun i => .param (.num `u i))

/-- Writes a term with no names of variables and no proofs. What Lean made from a declaration is written out in place. -/
partial def term (c : Context) (e : Expr) : IO Nat := do
  if let some known := (← c.seen.get).terms[e]? then return known
  let node (tag : String) (parts : List Expr) : IO Nat := do
    emit c (← parts.foldlM (init := tag) fun line part => return line ++ "\t" ++ toString (← term c part))
  let isProof := e.getAppFn.constName?.any fun name => c.env.find? name matches some (.thmInfo _)
  let id ← if isProof then emit c "_\t" else match e with
    | .app f x => node "a\t" [f, x]
    | .lam _ type body _ => node "l\t" [type, body]
    | .forallE _ type body _ => node "p\t" [type, body]
    | .letE _ type value body _ => node "e\t" [type, value, body]
    | .proj _ i value => node s!"j\t{i}" [value]
    | .mdata _ inner => term c inner
    | .const name levels =>
      match c.own[name]? with
      | none => emit c s!"c\t{shown name} {levels}"
      | some (module, info) =>
        let member (type : Name) := node s!"m\t{shown name} {levels}" [.const type []]
        match info with
        | .ctorInfo v => member v.induct
        | .recInfo v => member v.all.head!
        | .defnInfo v =>
          if let some type := (projected v.value).filter (· == name.getPrefix) then member type
          else if (← lineOf c name).isNone then term c (v.value.instantiateLevelParams v.levelParams levels)
          else do emit c s!"u\t{levels}\t{← reach c name module}"
        | _ => do emit c s!"u\t{levels}\t{← reach c name module}"
    | _ => emit c s!"x\t{(toString e).replace "\t" " " |>.replace "\n" " "}"
  c.seen.modify fun s => { s with terms := s.terms.insert e id }
  return id

/-- Whether it takes arguments, and gives neither a truth value nor a type. -/
def isFunction (type : Expr) : MetaM Bool :=
  Meta.forallTelescopeReducing type fun arguments result =>
    return !result.isSort && !result.isConstOf ``Bool && !result.isAppOf ``Decidable &&
      (← arguments.anyM fun a => return (← a.fvarId!.getBinderInfo).isExplicit)

def fields (c : Context) (type : Name) : Expr → List Name
  | .forallE name _ rest _ => if c.own.contains (type ++ name.eraseMacroScopes) then name :: fields c type rest else fields c type rest
  | _ => []

def declare (c : Context) (tag : String) (name : Name) : IO Unit := do
  let some (module, info) := c.own[name]? | return
  let mut (tag, head, body) := (tag, ← term c (plain info info.type), "")
  match tag, info with
  | "D", .defnInfo v =>
    body := toString (← term c (plain info v.value))
    if ← runMeta c (isFunction v.type) then tag := "F"
  | "D", .inductInfo v =>
    for ctor in v.ctors.filterMap c.env.find? do
      head ← emit c s!"k\t{shown ctor.name} {fields c name ctor.type}\t{head}\t{← term c (plain ctor ctor.type)}"
  | _, _ => pure ()
  c.out.putStrLn s!"{tag}\t{shown name}\t{module}\t{(← lineOf c name).getD 0}\t{head}\t{body}"

def assumesFalse : Expr → Bool
  | .forallE _ premise rest _ => premise.consumeMData.isConstOf ``False || assumesFalse rest
  | .mdata _ e => assumesFalse e
  | _ => false

def describe (c : Context) (info : ConstantInfo) (isListed : Bool) : IO Unit := do
  let say (text : String) := IO.println s!"'{shown info.name}' {text.replace "\n" " "}"
  if isListed then say s!"states {info.type}"
  if info.isUnsafe || info.isPartial then say "is unsafe"
  else if !(info matches .thmInfo _) && !(← runMeta c (Meta.isProp info.type)) then say "is not a proof"
  else if assumesFalse info.type then say "assumes False"
  else
    let axioms := ((← axiomsOf c info.name).map toString).qsort (· < ·)
    if axioms.isEmpty then say "does not depend on any axioms"
    else say s!"depends on axioms: [{", ".intercalate axioms.toList}]"

/-- Adds modules to those that are read already. `Init` always comes first, so that no module can declare a `propext` of its own. -/
def load (modules : Array Name) (read : ImportState := default) : IO (Environment × ImportState) := withImporting do
  let imports : Array Import := (#[`Init] ++ modules).map fun module => { module }
  let (_, read) ← (importModulesCore imports).run read
  return (← finalizeImport read imports {} (leakEnv := false) (loadExts := false), read)

def inspect (modules : Array Name) (listed : List String) (out : IO.FS.Handle) (env : Environment) (loaded : Option Environment) : IO Unit := do
  let mut own : Std.HashMap Name (Name × ConstantInfo) := {}
  for module in env.header.moduleNames, data in env.header.moduleData do
    if modules.contains module then
      own := data.constants.foldl (fun own info => own.insert info.name (module, info)) own
  let constants := own.fold (fun all name found => all.insert name found.2) {}
  let checked ← IO.asTask (prio := .dedicated) do
    let others := env.header.moduleNames.filter (!modules.contains ·)
    let libraries ← (loaded.filter (·.header.moduleNames == others)).elim (Prod.fst <$> load others) pure
    discard <| libraries.replay constants
  let c : Context := { env, own, out, seen := ← IO.mkRef {} }
  out.putStrLn "R"
  for (name, _, info) in own.toArray.qsort (Name.lt ·.1 ·.1) do
    let isListed := !listed.isEmpty && listed.contains (shown name)
    if isListed || info matches .thmInfo _ && !name.isInternal && (← lineOf c name).isSome then
      describe c info isListed
      declare c "T" name
  while true do
    let name :: rest := (← c.seen.get).waiting | break
    c.seen.modify ({ · with waiting := rest })
    declare c "D" name
  IO.ofExcept checked.get

def main : IO Unit := do
  let fields : IO (List String) := do
    return (((← (← IO.getStdin).getLine).replace "\n" "").splitOn "\t").filter (· ≠ "")
  searchPathRef.set ((← fields).map System.FilePath.mk ++ (← searchPathRef.get))
  let names : IO (Array Name) := do
    return (← fields).toArray.map fun path => (path.splitOn "/").foldl Name.mkStr .anonymous
  let loaded := (← (load (← names)).toBaseIO).toOption
  let modules ← names
  let listed ← fields
  let out ← IO.FS.Handle.mk (← fields).head! .write
  match ← (load modules (loaded.elim default (·.2))).toBaseIO with
  | .ok (env, _) => inspect modules listed out env (loaded.map (·.1))
  | .error _ => -- files that know nothing of each other may declare the same name
    for module in modules do
      inspect modules listed out (← load #[module]).1 none
  out.flush
