package order

import (
	"go/ast"
	"strings"
)

// isLog reports whether call writes to a log, which is no part of a result.
func (c *checker) isLog(call *ast.CallExpr) bool {
	name := c.callee(call)
	return strings.Contains(name, "Logger).") || hasAnyPrefix(name, "log.", "log/slog.")
}

// isLogged reports whether n is part of what a call logs.
func (c *checker) isLogged(n ast.Node) bool {
	for {
		outer, ok := c.parent(n).(ast.Expr)
		if !ok {
			return false
		}
		if call, ok := outer.(*ast.CallExpr); ok && c.isLog(call) {
			return true
		}
		n = outer
	}
}

// onlyLogged reports whether text that the loop builds goes to a log and nowhere else.
func (l *loop) onlyLogged(text ast.Expr) bool {
	p, logged := l.placeOf(text), false
	if l.outlives(p) {
		return false
	}
	for _, id := range l.indexed().mentions[p.root] {
		if id.Pos() < l.node.End() {
			continue
		}
		if logged = l.isLogged(id); !logged {
			return false
		}
	}
	return logged
}
