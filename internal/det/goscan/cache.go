package goscan

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// This file tells a write that only fills a cache from one that keeps state.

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
	if _, ok := packageVar(w.object(subject)); !ok && !w.heldField(subject).known() {
		return false
	}
	for part := range ast.Preorder(n.Body) {
		switch part := part.(type) {
		case *ast.ReturnStmt, *ast.IncDecStmt:
			if step, ok := part.(*ast.IncDecStmt); !ok || w.storage(step.X).known() {
				return false
			}
		case *ast.Ident:
			if v := w.info.Uses[part]; w.params[v] != nil && (!isReceiver(v) || !w.heldField(subject).known()) {
				return false
			}
		}
	}
	return true
}

// memoizes reports whether a store only fills a cache: it happens after a lookup has missed, and a miss
// takes no argument that the lookup did not. spends says that a miss also changes or calls such an argument.
func (w *walker) memoizes(store token.Pos, lookup, table string) (pure, spends bool) {
	from, to := w.missBranch(store, lookup, table)
	if !from.IsValid() {
		return false, false
	}
	return w.judgeMiss(from, to)
}

// warms reports whether a write to e is in a branch that a test of e guards, and that changes the function's context.
func (w *walker) warms(e ast.Expr) bool {
	if w.sig == nil || w.sig.Params().Len() == 0 || !isContext(namedRef(w.sig.Params().At(0).Type())) {
		return false
	}
	name := types.ExprString(e)
	for n := range ast.Preorder(w.extent) {
		test, ok := n.(*ast.IfStmt)
		if !ok {
			continue
		}
		from, to := test.Body.Pos(), test.Body.End()
		if cond := types.ExprString(test.Cond); cond == name && test.End() < e.Pos() && finalReturn(test.Body) != nil {
			from, to = test.End(), w.extent.End()
		} else if cond != "!"+name && cond != name+" == nil" || !inside(e.Pos(), test.Body) {
			continue
		}
		if _, spends := w.judgeMiss(from, to); spends {
			return true
		}
	}
	return false
}

// isSingle reports whether e is the same in every call, unlike an entry that an argument picks.
func (w *walker) isSingle(e ast.Expr) bool {
	_, shared := packageVar(w.object(e))
	return shared || w.ownField(e).known()
}

// usesArguments reports whether e reads what differs from call to call, so that doing it once lets the first call decide.
func (w *walker) usesArguments(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if id, ok := n.(*ast.Ident); ok {
			if v := w.info.Uses[id]; w.params[v] == w.node && !isReceiver(v) && signature(v.Type()) == nil && (namedRef(v.Type()).Pkg != "context" || w.node.Host != 0) {
				return true
			}
		}
	}
	return false
}

// judgeMiss is memoizes for the code between two positions.
func (w *walker) judgeMiss(from, to token.Pos) (pure, spends bool) {
	keyed := map[types.Object]bool{}
	var late func(e ast.Expr) bool // whether e is a part of an argument that the lookup knew nothing of
	late = func(e ast.Expr) bool {
		if inner := container(e); inner != nil {
			return late(inner)
		}
		v := w.object(e)
		return w.params[v] != nil && !isReceiver(v) && !keyed[v]
	}
	pure = true
	for n := range ast.Preorder(w.extent) {
		if id, ok := n.(*ast.Ident); ok && id.Pos() < from && w.info.Uses[id] != nil && !isContext(namedRef(w.info.TypeOf(id))) {
			keyed[w.info.Uses[id]] = true
		}
		if n.Pos() < from || n.Pos() >= to {
			continue
		}
		switch n := n.(type) {
		case *ast.Ident:
			pure = pure && (!late(n) || namedRef(w.info.TypeOf(n)) == Ref{"context", "Context"} && w.node.Host == 0)
		case *ast.IncDecStmt:
			spends = spends || late(n.X) && w.storage(n.X).known()
		case *ast.AssignStmt:
			spends = spends || slices.ContainsFunc(n.Lhs, func(e ast.Expr) bool { return late(e) && w.storage(e).known() })
		case *ast.ExprStmt:
			if call, ok := n.X.(*ast.CallExpr); ok && w.receiver(call.Fun) != nil {
				spends = spends || late(w.receiver(call.Fun)) && refers(w.info.TypeOf(w.receiver(call.Fun)))
			}
		}
	}
	return pure, spends
}

// missBranch returns the extent of the code around a store that runs only after a lookup has
// missed, in a function that uses a hit and does not look at the table otherwise.
func (w *walker) missBranch(store token.Pos, lookup, table string) (from, to token.Pos) {
	found := ""
	for n := range ast.Preorder(w.extent) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			if len(n.Lhs) == 2 && types.ExprString(n.Rhs[0]) == lookup && types.ExprString(n.Lhs[0]) != "_" {
				found = types.ExprString(n.Lhs[1])
			}
		case *ast.CallExpr:
			if types.ExprString(n) == "len("+table+")" {
				return token.NoPos, token.NoPos
			}
		}
	}
	for n := range ast.Preorder(w.extent) {
		if n, ok := n.(*ast.IfStmt); ok && found != "" {
			switch cond := types.ExprString(n.Cond); {
			case cond == "!"+found && inside(store, n.Body):
				return n.Body.Pos(), n.Body.End()
			case cond == found && n.End() < store && returnsAsIs(n.Body):
				return n.End(), w.extent.End()
			}
		}
	}
	return token.NoPos, token.NoPos
}

// returnsAsIs reports whether a block ends by returning a variable first.
func returnsAsIs(block *ast.BlockStmt) bool {
	ret := finalReturn(block)
	if ret == nil || len(ret.Results) == 0 {
		return false
	}
	result := ret.Results[0]
	if assertion, ok := result.(*ast.TypeAssertExpr); ok {
		result = assertion.X
	}
	_, plain := result.(*ast.Ident)
	return plain
}

// finalReturn returns nil for a block that ends in another way.
func finalReturn(block *ast.BlockStmt) (ret *ast.ReturnStmt) {
	if len(block.List) > 0 {
		ret, _ = block.List[len(block.List)-1].(*ast.ReturnStmt)
	}
	return ret
}
