package goscan

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// concurrency records what n itself, not its parts, leaves to the scheduler.
func (w *walker) concurrency(n ast.Node) {
	switch n := n.(type) {
	case *ast.GoStmt:
		w.goroutine(n.Pos(), "go statement", n.Call.Fun)
	case *ast.SelectStmt:
		if len(n.Body.List) > 1 && !w.onlyNotifies(n) {
			w.site(n.Pos(), detrule.Select, detrule.Select.Severity, "select", "takes whichever case is ready first")
		}
	case *ast.SendStmt:
		w.banConcurrency(n.Pos(), "channel send")
	case *ast.UnaryExpr:
		if n.Op == token.ARROW {
			w.banConcurrency(n.Pos(), "channel receive")
			w.write(w.state(n.X), n.Pos(), "receive from "+types.ExprString(n.X))
		}
	case *ast.RangeStmt:
		if _, ok := underlying(w.info.TypeOf(n.X)).(*types.Chan); ok {
			w.banConcurrency(n.Pos(), "channel receive")
		}
	}
}

// spawn marks the call of fun that walk records as the start of a goroutine. The caller still works out fun and its arguments.
func (w *walker) spawn(fun ast.Expr, walk func()) {
	edges, calls := len(w.node.Edges), len(w.node.Calls)
	walk()
	at := w.position(fun.Pos())
	_, made := ast.Unparen(fun).(*ast.CallExpr) // by a call that begins at the same place
	for i := edges; i < len(w.node.Edges); i++ {
		edge := &w.node.Edges[i]
		edge.Go = edge.At == at && !edge.Once && !made
	}
	for i := calls; i < len(w.node.Calls); i++ {
		w.node.Calls[i].Go = w.node.Calls[i].At == at && (!made || i == len(w.node.Calls)-1)
	}
}

// onlyNotifies matches a send that does not wait, after which the function goes on alike whether or not it was taken.
func (w *walker) onlyNotifies(choice *ast.SelectStmt) bool {
	sends := 0
	for _, stmt := range choice.Body.List {
		clause, ok := stmt.(*ast.CommClause)
		if !ok || !w.values.OnlyLogs(clause.Body) {
			return false
		}
		if _, ok := clause.Comm.(*ast.SendStmt); ok {
			sends++
		} else if clause.Comm != nil {
			return false
		}
	}
	return sends == 1
}

func (w *walker) banConcurrency(pos token.Pos, operation string) {
	if w.strict {
		w.site(pos, detrule.StrictConcurrency, detrule.StrictConcurrency.Severity, operation, "is concurrency, which --strict bans")
	}
}

func (w *walker) goroutine(pos token.Pos, operation string, fun ast.Expr) {
	lit, ok := ast.Unparen(fun).(*ast.FuncLit)
	switch {
	case !ok || !w.ownSlotOnly(lit) || !w.waitsAfter(pos):
		w.site(pos, detrule.Goroutine, detrule.Goroutine.Severity, operation, "starts work whose order the scheduler decides")
	case w.strict:
		w.banConcurrency(pos, operation)
	default:
		w.site(pos, detrule.Goroutine, finding.Note, operation, "starts work that seems to fill only its own slot, and is waited for")
	}
}

func (w *walker) waitsAfter(pos token.Pos) bool {
	for n := range ast.Preorder(w.body) {
		if sel, ok := n.(*ast.SelectorExpr); ok && sel.Pos() > pos {
			if fn, ok := w.object(sel).(*types.Func); ok && funcRef(fn) == (Ref{"sync", "WaitGroup.Wait"}) {
				return true
			}
		}
	}
	return false
}

// ownSlotOnly reports whether all that a task shares is slice elements that it
// assigns to under a variable index, and the wait group.
func (w *walker) ownSlotOnly(task *ast.FuncLit) bool {
	for n := range ast.Preorder(task.Body) {
		ok := true
		switch n := n.(type) {
		case *ast.SendStmt, *ast.SelectStmt, *ast.GoStmt:
			ok = false
		case *ast.UnaryExpr:
			ok = n.Op != token.ARROW && (n.Op != token.AND || w.private(n.X, task))
		case *ast.RangeStmt:
			_, channel := underlying(w.info.TypeOf(n.X)).(*types.Chan)
			ok = !channel
		case *ast.IncDecStmt:
			ok = w.private(n.X, task)
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				ok = ok && w.private(target, task)
			}
		case *ast.CallExpr:
			ok = w.privateCall(n, task)
		}
		if !ok {
			return false
		}
	}
	return true
}

func (w *walker) privateCall(call *ast.CallExpr, task *ast.FuncLit) bool {
	switch callee := w.object(call.Fun).(type) {
	case *types.Var:
		return false
	case *types.Func:
		if recv := w.receiver(call.Fun); recv != nil && w.sharesMemory(callee, recv) {
			return funcRef(callee) == Ref{"sync", "WaitGroup.Done"} || w.private(recv, task)
		}
	}
	for _, arg := range call.Args {
		switch underlying(w.info.TypeOf(arg)).(type) {
		case *types.Pointer, *types.Chan, *types.Map, *types.Interface:
			if !w.private(arg, task) {
				return false
			}
		}
	}
	return true
}

func (w *walker) sharesMemory(method *types.Func, recv ast.Expr) bool {
	return refers(method.Signature().Recv().Type()) || refers(w.info.TypeOf(recv))
}

// private reports whether e is a task's own: a variable of its body, or a slice element under a variable index.
func (w *walker) private(e ast.Expr, task *ast.FuncLit) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		obj := w.info.ObjectOf(e)
		return obj == nil || inside(obj.Pos(), task.Body) || inside(obj.Pos(), task) && !refers(obj.Type())
	case *ast.SelectorExpr:
		return w.private(e.X, task)
	case *ast.IndexExpr:
		_, isMap := underlying(w.info.TypeOf(e.X)).(*types.Map)
		_, variable := w.object(e.Index).(*types.Var)
		return !isMap && variable || w.private(e.X, task)
	case *ast.CompositeLit:
		return true
	}
	return false
}
