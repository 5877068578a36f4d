package order

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
)

// A loop is code that runs once for each entry, in map order. It is free of
// that order when its passes commute.
type loop struct {
	*checker
	node     ast.Node
	block    *ast.BlockStmt
	seq      sequence
	keys     map[place]bool         // what differs in every pass
	owned    map[types.Object]bool  // overrides "declared in node" as the test of belonging to one pass
	position types.Object           // the index variable of a range over a slice
	callback bool                   // `return false` stops it, as in sync.Map.Range
	caller   *loop                  // set where this is the body of a function that a loop calls
	shared   map[types.Object]place // there, what each parameter stands for in the caller

	updates []update
	lasting []effect
	returns []*ast.ReturnStmt
	stop    ast.Stmt // what can end the loop while the function goes on
	changes bool     // what is left behind depends on which passes ran
}

func (c *checker) newLoop(node ast.Node, block *ast.BlockStmt, s sequence) *loop {
	return &loop{checker: c, node: node, block: block, seq: s, keys: map[place]bool{}, owned: map[types.Object]bool{}}
}

func (l *loop) fail(severity finding.Severity, why string) { l.leak(l.seq, severity, why) }

func (l *loop) judge() {
	ast.PreorderStack(l.block, nil, func(n ast.Node, stack []ast.Node) bool {
		if _, ok := n.(ast.Stmt); ok && l.forOneEntry(n) {
			return false
		}
		switch n := n.(type) {
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				l.assign(n, target, n.Tok, n.Rhs[min(i, len(n.Rhs)-1)])
			}
		case *ast.IncDecStmt:
			l.assign(n, n.X, token.ADD_ASSIGN, nil)
		case *ast.SendStmt:
			if l.varies(n.Value) && !l.varies(n.Chan) {
				l.fail(finding.Error, "values are sent on "+types.ExprString(n.Chan)+" in map order")
			}
		case *ast.CallExpr:
			l.call(n)
		case *ast.BranchStmt:
			if l.leaves(n, stack) {
				l.stop = n
			}
		case *ast.ReturnStmt:
			if !slices.ContainsFunc(stack, isLiteral) {
				l.returns = append(l.returns, n)
			}
		}
		return true
	})
	l.judgeReturns()
	l.judgeUpdates()
	if l.stop != nil && l.changes {
		l.fail(l.certainty(l.stop), "the loop stops early, so map order decides which entries it has handled")
	}
}

func isLiteral(n ast.Node) bool {
	_, ok := n.(*ast.FuncLit)
	return ok
}

func (c *checker) isError(e ast.Expr) bool {
	t := c.info.TypeOf(e)
	failure, _ := types.Universe.Lookup("error").Type().Underlying().(*types.Interface)
	return t != nil && types.Implements(t, failure)
}

// owns reports whether a variable belongs to a single pass.
func (l *loop) owns(v types.Object) bool {
	if owned, ok := l.owned[v]; ok {
		return owned
	}
	return v != nil && within(v.Pos(), l.node)
}

// varies reports whether e can differ from one pass to the next.
func (l *loop) varies(e ast.Expr) bool {
	return e != nil && contains(e, func(e ast.Expr) bool {
		v, ok := l.object(e).(*types.Var)
		if !ok || v.IsField() {
			return false
		}
		if !l.owns(v) {
			return l.changesInLoop(e)
		}
		// Anything but a number or a string can be filled in after its declaration.
		_, basic := l.underlying(e).(*types.Basic)
		value := l.resolve(e)
		return !basic || value == ast.Unparen(e) || l.varies(value)
	})
}

func (l *loop) changesInLoop(variable ast.Expr) bool {
	return slices.ContainsFunc(l.writes(variable), func(w write) bool { return w.op != token.AND && within(w.stmt.Pos(), l.block) })
}

// isKey reports whether e is different in every pass.
func (l *loop) isKey(e ast.Expr) bool {
	if e == nil {
		return false
	}
	if l.keys[l.placeOf(e)] {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return l.isKeyVariable(e)
	case *ast.TypeAssertExpr:
		return l.isKey(e.X)
	case *ast.UnaryExpr:
		return l.isKey(e.X)
	case *ast.KeyValueExpr:
		return l.isKey(e.Value)
	case *ast.CompositeLit:
		return slices.ContainsFunc(e.Elts, l.isKey)
	case *ast.BinaryExpr:
		keeps := e.Op == token.ADD || e.Op == token.SUB || e.Op == token.MUL || e.Op == token.XOR
		return keeps && (l.isKey(e.X) || l.isKey(e.Y)) && (!l.varies(e.X) || !l.varies(e.Y) || l.is(e, types.IsString))
	case *ast.IndexExpr:
		return l.position != nil && l.object(e.Index) == l.position && l.seq.keyed && l.indexedByOwnRange(e)
	case *ast.SelectorExpr:
		return l.owns(l.object(e.X)) && e.Sel.Name == identityField(l.info.TypeOf(e.X), l.seq.keyType)
	case *ast.CallExpr:
		switch l.callee(e) {
		case "(*reflect.MapIter).Key":
			return true
		case "fmt.Sprintf", "path.Join", "path/filepath.Join", "strings.Clone", "strings.TrimPrefix", "strings.CutPrefix":
			return slices.ContainsFunc(e.Args, l.isKey)
		}
		return l.isKey(l.lossless(e))
	}
	return false
}

func (l *loop) isKeyVariable(id *ast.Ident) bool {
	w := l.writes(id)
	if len(w) != 1 || !l.owns(l.object(id)) || w[0].stmt.End() > id.Pos() {
		return false
	}
	if assign, ok := w[0].stmt.(*ast.AssignStmt); ok && w[0].value == nil { // name, ok := key.(string)
		return l.object(assign.Lhs[0]) == l.object(id) && l.isKey(assign.Rhs[0])
	}
	return l.isKey(w[0].value)
}

// forOneEntry reports whether a statement runs only for the entry with a given key.
func (l *loop) forOneEntry(stmt ast.Node) bool {
	if clause, ok := stmt.(*ast.CaseClause); ok && len(clause.List) == 1 {
		choice, ok := l.parent(l.parent(clause)).(*ast.SwitchStmt)
		return ok && (l.isKey(choice.Tag) && !l.varies(clause.List[0]) || l.testsKey(clause.List[0], token.EQL, token.LAND))
	}
	switch outer := l.parent(stmt).(type) {
	case *ast.IfStmt:
		return outer.Body == stmt && l.testsKey(outer.Cond, token.EQL, token.LAND)
	case *ast.BlockStmt:
		return stmt != l.block && leavesEarly(outer, stmt.Pos(), func(cond ast.Expr) bool { return l.testsKey(cond, token.NEQ, token.LOR) })
	}
	return false
}

// testsKey matches `key op fixed`, alone or joined to other tests.
func (l *loop) testsKey(cond ast.Expr, op, join token.Token) bool {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if ok && test.Op == join {
		return l.testsKey(test.X, op, join) || l.testsKey(test.Y, op, join)
	}
	return ok && test.Op == op && (l.isKey(test.X) && !l.varies(test.Y) || l.isKey(test.Y) && !l.varies(test.X))
}

// perEntry reports whether e names storage that no other pass touches.
func (l *loop) perEntry(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return l.owns(l.object(e))
	case *ast.IndexExpr:
		return l.isKey(e.Index) || l.perEntry(e.X) || l.position != nil && l.object(e.Index) == l.position && l.indexedByOwnRange(e)
	case *ast.SelectorExpr:
		return l.perEntry(e.X)
	case *ast.StarExpr:
		return l.perEntry(e.X)
	case *ast.UnaryExpr:
		return l.perEntry(e.X)
	case *ast.SliceExpr:
		return l.perEntry(e.X)
	case *ast.TypeAssertExpr:
		return l.perEntry(e.X)
	case *ast.CallExpr:
		return l.perEntry(l.receiver(e)) || l.callee(e) == "new" || slices.ContainsFunc(e.Args, l.isKey)
	}
	return false
}
