package goscan

import (
	"go/ast"
	"go/token"
)

// namesClosure reports whether a definition gives a literal a local name that never holds
// anything else. Calls of it are then plain, and need not be matched to every function of its type.
func (w *walker) namesClosure(target, value ast.Expr) bool {
	name, isName := target.(*ast.Ident)
	if _, isLiteral := value.(*ast.FuncLit); !isName || !isLiteral || w.sig == nil || w.extent == nil {
		return false
	}
	variable := w.info.Defs[name]
	if variable == nil || signature(variable.Type()) == nil {
		return false
	}
	changes := false
	mayChange := func(e ast.Expr) {
		if use, ok := ast.Unparen(e).(*ast.Ident); ok && w.info.Uses[use] == variable {
			changes = true
		}
	}
	for node := range ast.Preorder(w.extent) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for _, left := range node.Lhs {
				mayChange(left)
			}
		case *ast.RangeStmt:
			mayChange(node.Key)
			mayChange(node.Value)
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				mayChange(node.X)
			}
		}
	}
	return !changes
}
