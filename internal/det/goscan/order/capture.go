package order

import (
	"go/ast"
	"go/token"
	"go/types"
)

func (c *checker) setForLater(lit *ast.FuncLit) (names []*ast.Ident) {
	var statement ast.Node = lit
	for !isStatement(statement) {
		statement = c.parent(statement)
	}
	for n := range ast.Preorder(lit.Body) {
		id, ok := n.(*ast.Ident)
		if !ok {
			continue
		}
		v, ok := c.object(id).(*types.Var)
		if ok && within(v.Pos(), c.body) && !within(v.Pos(), lit) && c.isAssigned(id) && c.readAfter(v, statement) {
			names = append(names, id)
		}
	}
	return names
}

func isStatement(n ast.Node) bool {
	_, ok := n.(ast.Stmt)
	return ok
}

// isAssigned reports whether a mention assigns to a variable, or to a field or an element of it.
func (c *checker) isAssigned(e ast.Expr) bool {
	if w, ok := c.writeTo(e); ok {
		return w.op != token.AND
	}
	outer, ok := c.parent(e).(ast.Expr)
	return ok && c.placeOf(outer).root != nil && c.placeOf(outer).root == c.placeOf(e).root && c.isAssigned(outer)
}

// readAfter reports whether the value that v has during a statement is used later, other than in a log.
func (c *checker) readAfter(v types.Object, statement ast.Node) bool {
	for _, id := range c.indexed().mentions[v] {
		w, written := c.writeTo(id)
		switch replaced := written && (w.op == token.ASSIGN || w.op == token.AND); {
		case id.Pos() < statement.End():
			if replaced && (w.stmt == statement || w.op == token.AND && within(id.Pos(), statement)) {
				return false
			}
		case replaced:
			return false
		case !c.isLogged(id):
			return true
		}
	}
	return false
}
