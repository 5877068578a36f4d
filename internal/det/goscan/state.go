package goscan

import (
	"go/ast"
	"go/token"
	"go/types"
)

// storage returns the state that assigning to e changes: a package variable,
// what a closure has captured, or what a parameter refers to.
func (w *walker) storage(e ast.Expr) Ref {
	if variable, ok := packageVar(w.object(e)); ok {
		return variable
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := w.info.Uses[e].(*types.Var); ok && w.literal && !inside(v.Pos(), w.extent) {
			return w.ref(w.node).place(captured)
		}
	case *ast.StarExpr:
		return w.state(e.X)
	case *ast.SelectorExpr:
		if s := w.info.Selections[e]; s != nil && s.Indirect() {
			return w.state(e.X)
		}
		return w.storage(e.X)
	case *ast.IndexExpr:
		if _, array := underlying(w.info.TypeOf(e.X)).(*types.Array); array {
			return w.storage(e.X)
		}
		return w.state(e.X)
	}
	return Ref{}
}

// state returns the state that the value of e refers to, if any.
func (w *walker) state(e ast.Expr) Ref {
	if e == nil {
		return Ref{}
	}
	if t := w.info.TypeOf(e); !refers(t) {
		if tuple, ok := t.(*types.Tuple); !ok || tuple.Len() == 0 || !refers(tuple.At(0).Type()) {
			return Ref{}
		}
	}
	if variable, ok := packageVar(w.object(e)); ok {
		return variable
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if state := w.states[w.info.Uses[e]]; state.known() && !state.isPlace() {
			return state
		} else if outer := w.storage(e); outer.known() && !state.known() {
			return outer
		}
		return w.states[w.info.Uses[e]]
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return w.storage(e.X)
		}
	case *ast.StarExpr:
		return w.state(e.X)
	case *ast.SelectorExpr:
		return w.state(e.X)
	case *ast.IndexExpr:
		return w.state(e.X)
	case *ast.TypeAssertExpr:
		return w.state(e.X)
	case *ast.SliceExpr:
		return w.storage(&ast.IndexExpr{X: e.X})
	case *ast.CallExpr:
		if w.info.Types[e.Fun].IsType() && len(e.Args) == 1 {
			return w.state(e.Args[0])
		}
		if fn, ok := w.object(e.Fun).(*types.Func); ok && !Trusted(funcRef(fn).Pkg) {
			return funcRef(fn).place(results)
		}
	}
	return Ref{}
}

// receiverState returns the state that a method can change through its receiver.
func (w *walker) receiverState(fn *types.Func, recv ast.Expr) Ref {
	if recv == nil {
		return Ref{}
	}
	_, wantsPointer := types.Unalias(fn.Signature().Recv().Type()).(*types.Pointer)
	_, isPointer := underlying(w.info.TypeOf(recv)).(*types.Pointer)
	if wantsPointer && !isPointer {
		return w.storage(recv)
	}
	return w.state(recv)
}

func (w *walker) passReceiver(fn *types.Func, recv ast.Expr) {
	w.alias(w.receiverState(fn, recv), funcRef(fn).place("0"))
}

func (w *walker) alias(from, to Ref) {
	if from.known() {
		w.node.Aliases = append(w.node.Aliases, Flow{from, to})
	}
}

func (w *walker) write(state Ref, pos token.Pos, operation string) {
	if state.known() {
		w.node.Writes = append(w.node.Writes, Use{state, w.position(pos), operation, w.caching})
	}
}

// target records an assignment to e, and walks what is evaluated to find its place.
func (w *walker) target(e ast.Expr) {
	if state := w.storage(e); state.known() {
		w.node.Writes = append(w.node.Writes, Use{state, w.position(e.Pos()), "write to " + types.ExprString(e), w.caching || w.memoizes(e)})
	}
	for {
		if _, ok := packageVar(w.object(e)); ok {
			return
		}
		switch part := ast.Unparen(e).(type) {
		case *ast.Ident:
			return
		case *ast.SelectorExpr:
			e = part.X
		case *ast.StarExpr:
			e = part.X
		case *ast.IndexExpr:
			w.walk(part.Index)
			e = part.X
		default:
			w.walk(e)
			return
		}
	}
}

func (w *walker) libraryWrite(fn *types.Func, call *ast.CallExpr, recv ast.Expr) {
	ref := funcRef(fn)
	if recv != nil && abstract(fn) && namedRef(w.info.TypeOf(recv)).known() {
		ref.Pkg = namedRef(w.info.TypeOf(recv)).Pkg // a hash's Write is declared in io
	}
	if recv != nil && ref.Pkg == "sync" && among(ref.Name, "Map.Store Map.LoadOrStore") && len(call.Args) == 2 {
		table, caching := types.ExprString(recv), w.caching
		w.caching = caching || w.afterMiss(call.Pos(), table+".Load("+types.ExprString(call.Args[0])+")", table)
		defer func() { w.caching = caching }()
	}
	if recv != nil && changesReceiver(ref) {
		w.write(w.receiverState(fn, recv), call.Pos(), types.ExprString(call.Fun))
	}
	if i := changedArgument(ref); 0 <= i && i < len(call.Args) {
		w.write(w.state(call.Args[i]), call.Pos(), ref.short())
	}
}

// lazyInit recognises `if table == nil { ... }` in a function without
// parameters, or around nothing but the making of an empty table.
func (w *walker) lazyInit(n *ast.IfStmt) bool {
	test, ok := ast.Unparen(n.Cond).(*ast.BinaryExpr)
	if !ok || test.Op != token.EQL {
		return false
	}
	subject := test.X
	if call, ok := subject.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "len" && types.ExprString(test.Y) == "0" {
		subject = call.Args[0]
	} else if !w.info.Types[test.Y].IsNil() {
		return false
	}
	if _, ok := packageVar(w.object(subject)); !ok {
		return false
	}
	for part := range ast.Preorder(n.Body) {
		switch part := part.(type) {
		case *ast.ReturnStmt, *ast.IncDecStmt:
			if step, ok := part.(*ast.IncDecStmt); !ok || w.storage(step.X).known() {
				return false
			}
		case *ast.Ident:
			if w.params[w.info.Uses[part]] != nil {
				return false
			}
		}
	}
	return true
}

// memoizes reports whether the store m[k] = v happens only after a lookup of
// m[k] has missed, in a function that uses a hit and does not look at m otherwise.
func (w *walker) memoizes(e ast.Expr) bool {
	entry, ok := e.(*ast.IndexExpr)
	return ok && w.afterMiss(e.Pos(), types.ExprString(entry), types.ExprString(entry.X))
}

func (w *walker) afterMiss(store token.Pos, lookup, table string) bool {
	found, guarded := "", false
	for n := range ast.Preorder(w.extent) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			if len(n.Lhs) == 2 && types.ExprString(n.Rhs[0]) == lookup && types.ExprString(n.Lhs[0]) != "_" {
				found = types.ExprString(n.Lhs[1])
			}
		case *ast.CallExpr:
			if types.ExprString(n) == "len("+table+")" {
				return false
			}
		}
	}
	for n := range ast.Preorder(w.extent) {
		if n, ok := n.(*ast.IfStmt); ok && found != "" {
			cond := types.ExprString(n.Cond)
			guarded = guarded || cond == "!"+found && inside(store, n.Body) ||
				cond == found && n.End() < store && returnsAsIs(n.Body)
		}
	}
	return guarded
}

// returnsAsIs reports whether a block ends by returning a variable first.
func returnsAsIs(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	ret, ok := block.List[len(block.List)-1].(*ast.ReturnStmt)
	if !ok || len(ret.Results) == 0 {
		return false
	}
	_, plain := ret.Results[0].(*ast.Ident)
	return plain
}
