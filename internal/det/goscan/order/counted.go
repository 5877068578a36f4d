package order

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// This file recognises the uses of positions that still go through the whole of a sequence.

// countedLoop returns the `for i := start; i < len(xs); i++` whose counter does nothing but pick xs[i], or nil.
func (c *checker) countedLoop(e *ast.IndexExpr, start string) *ast.ForStmt {
	writes := c.writes(e.Index)
	if len(writes) != 2 || writes[0].value == nil || types.ExprString(writes[0].value) != start || writes[1].op != token.INC {
		return nil
	}
	loop, ok := c.parent(writes[0].stmt).(*ast.ForStmt)
	if !ok || loop.Post != writes[1].stmt || loop.Cond == nil || types.ExprString(loop.Cond) != types.ExprString(e.Index)+" < len("+types.ExprString(e.X)+")" {
		return nil
	}
	if slices.ContainsFunc(c.indexed().mentions[c.object(e.Index)], func(id *ast.Ident) bool {
		picked, picks := c.parent(id).(*ast.IndexExpr)
		return within(id.Pos(), loop.Body) && (!picks || !same(picked, e))
	}) {
		return nil
	}
	return loop
}

// seeksExtreme reports whether use, of the numbers or strings xs, belongs to `m := xs[0]` and the loop that then keeps the least or the greatest in m.
func (c *checker) seeksExtreme(use, xs ast.Expr) bool {
	for _, id := range c.indexed().mentions[c.object(xs)] {
		first, ok := c.parent(id).(*ast.IndexExpr)
		if !ok || types.ExprString(first.Index) != "0" || !c.is(first, types.IsInteger|types.IsString) {
			continue
		}
		seed, ok := c.parent(first).(*ast.AssignStmt)
		if !ok || len(seed.Lhs) != 1 || seed.Tok != token.ASSIGN && seed.Tok != token.DEFINE {
			continue
		}
		// The variable's next mention must be in that loop.
		mentions := c.indexed().mentions[c.object(seed.Lhs[0])]
		next := slices.IndexFunc(mentions, func(m *ast.Ident) bool { return m.Pos() > seed.End() })
		if next < 0 {
			continue
		}
		if loop := c.extremeLoop(mentions[next], xs); loop != nil && (use == first || within(use.Pos(), loop)) {
			return true
		}
	}
	return false
}

// extremeLoop returns the loop over xs, or all but its first element, that does nothing but `if x < m { m = x }` with the m given.
func (c *checker) extremeLoop(m *ast.Ident, xs ast.Expr) ast.Node {
	compared, ok := c.parent(m).(*ast.BinaryExpr)
	if !ok || !slices.Contains([]token.Token{token.LSS, token.LEQ, token.GTR, token.GEQ}, compared.Op) {
		return nil
	}
	test, ok := c.parent(compared).(*ast.IfStmt)
	if !ok || test.Init != nil || test.Else != nil || len(test.Body.List) != 1 {
		return nil
	}
	x := compared.X
	if x == m {
		x = compared.Y
	}
	keep, ok := test.Body.List[0].(*ast.AssignStmt)
	body, inBlock := c.parent(test).(*ast.BlockStmt)
	if !ok || keep.Tok != token.ASSIGN || len(keep.Lhs) != 1 || !same(keep.Lhs[0], m) || !same(keep.Rhs[0], x) || !inBlock || len(body.List) != 1 {
		return nil
	}
	switch loop := c.parent(body).(type) {
	case *ast.RangeStmt:
		if over := types.ExprString(loop.X); loop.Value != nil && same(loop.Value, x) && (over == types.ExprString(xs) || over == types.ExprString(xs)+"[1:]") {
			return loop
		}
	case *ast.ForStmt:
		if element, ok := x.(*ast.IndexExpr); ok && same(element.X, xs) && (c.countedLoop(element, "0") == loop || c.countedLoop(element, "1") == loop) {
			return loop
		}
	}
	return nil
}
