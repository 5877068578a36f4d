package order

import (
	"go/ast"
	"go/token"
	"slices"
)

// hasDistinctValues reports whether m is a package's table of different constants, which
// the package only looks up, measures and ranges over. Its values then serve as keys.
func (c *checker) hasDistinctValues(m ast.Expr) bool {
	table := c.object(m)
	if table == nil || table.Parent() != c.pkg.Scope() {
		return false
	}
	distinct, changed := false, false
	for _, file := range c.opts.Files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			id, ok := n.(*ast.Ident)
			if !ok || id.Name != table.Name() || c.info.ObjectOf(id) != table {
				return true
			}
			switch p := stack[len(stack)-1].(type) {
			case *ast.ValueSpec:
				declared := len(p.Names) == 1 && p.Names[0] == id && len(p.Values) == 1
				distinct, changed = declared && c.differentConstants(p.Values[0]), changed || !declared
			case *ast.IndexExpr:
				changed = changed || isTarget(p, stack[len(stack)-2])
			case *ast.CallExpr:
				changed = changed || c.callee(p) != "len"
			case *ast.RangeStmt:
			default:
				changed = true
			}
			return true
		})
	}
	return distinct && !changed
}

func isTarget(e ast.Expr, parent ast.Node) bool {
	assign, assigned := parent.(*ast.AssignStmt)
	_, counted := parent.(*ast.IncDecStmt)
	return counted || assigned && assign.Tok != token.DEFINE && slices.Contains(assign.Lhs, e)
}

func (c *checker) differentConstants(table ast.Expr) bool {
	lit, ok := table.(*ast.CompositeLit)
	if !ok {
		return false
	}
	seen := map[string]bool{}
	for _, element := range lit.Elts {
		if entry, ok := element.(*ast.KeyValueExpr); ok && c.info.Types[entry.Value].Value != nil {
			seen[c.info.Types[entry.Value].Value.ExactString()] = true
		}
	}
	return len(seen) == len(lit.Elts)
}
