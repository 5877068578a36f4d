package goscan

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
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
	if t := w.info.TypeOf(e); t == types.Universe.Lookup("error").Type() {
		return Ref{} // a shared error is a constant
	} else if !refers(t) {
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
		if fn, ok := w.object(e.Fun).(*types.Func); ok && !w.trusted(funcRef(fn)) {
			return funcRef(fn).place(results)
		}
	}
	return Ref{}
}

// receiverState returns the state that a method can change through its receiver.
func (w *walker) receiverState(fn *types.Func, recv ast.Expr) Ref {
	if recv == nil || fn.Signature().Recv() == nil {
		return Ref{}
	}
	_, wantsPointer := types.Unalias(fn.Signature().Recv().Type()).(*types.Pointer)
	t := w.info.TypeOf(recv)
	_, isPointer := underlying(t).(*types.Pointer)
	if wantsPointer && !isPointer && !embedsPointer(t, fn) {
		return w.storage(recv)
	}
	return w.state(recv)
}

// embedsPointer reports whether t has a method through an embedded pointer, so that its copies share what the method changes.
func embedsPointer(t types.Type, method *types.Func) bool {
	if t == nil {
		return false
	}
	_, _, indirect := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name())
	return indirect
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
		w.node.Writes = append(w.node.Writes, Use{Of: state, At: w.position(pos), Operation: operation, Cache: w.caching})
	}
}

// target records an assignment to e, and walks what is evaluated to find its place.
func (w *walker) target(e ast.Expr) {
	if state := w.storage(e); state.known() {
		write := Use{Of: state, At: w.position(e.Pos()), Operation: "write to " + types.ExprString(e), Cache: w.caching, Sure: true, Field: w.heldField(e)}
		entry, isEntry := e.(*ast.IndexExpr)
		if write.Entry = isEntry; isEntry && !w.caching {
			write.Cache, write.Spends = w.memoizes(e.Pos(), types.ExprString(entry), types.ExprString(entry.X))
		}
		write.Spends = write.Spends || w.warms(e)
		w.node.Writes = append(w.node.Writes, write)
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
	w.node.Concurrent = w.node.Concurrent || ref.Pkg == "sync/atomic" || ref.Pkg == "sync" && among(ref.Name, "Mutex.Lock RWMutex.Lock Map.*")
	if state := w.receiverState(fn, recv); state.known() && changesReceiver(ref) {
		write := Use{
			Of: state, At: w.position(call.Pos()), Operation: types.ExprString(call.Fun), Cache: w.caching,
			Sure: among(ref.Pkg, "sync* math/rand*"), Field: w.heldField(recv),
		}
		if table := types.ExprString(recv); !w.caching && ref.Pkg == "sync" && among(ref.Name, "Map.Store Map.LoadOrStore") && len(call.Args) == 2 {
			write.Cache, write.Spends = w.memoizes(call.Pos(), table+".Load("+types.ExprString(call.Args[0])+")", table)
		}
		w.node.Writes = append(w.node.Writes, write)
	}
	if i := changedArgument(ref); 0 <= i && i < len(call.Args) {
		w.write(w.state(call.Args[i]), call.Pos(), ref.short())
	}
}

// counts records a statement that only adds to an atomic counter, which is no read of it.
func (w *walker) counts(statement ast.Expr) bool {
	call, ok := statement.(*ast.CallExpr)
	if !ok {
		return false
	}
	fn, ok := w.object(call.Fun).(*types.Func)
	if !ok || funcRef(fn).Pkg != "sync/atomic" || !strings.HasPrefix(fn.Name(), "Add") {
		return false
	}
	w.libraryCall(fn, &ast.CallExpr{Fun: call.Fun}, w.receiver(call.Fun))
	if len(call.Args) == 2 {
		w.write(w.state(call.Args[0]), call.Pos(), funcRef(fn).short())
	}
	w.walk(call.Args[len(call.Args)-1])
	return true
}
