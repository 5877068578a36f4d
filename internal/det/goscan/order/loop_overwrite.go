package order

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// overwrite judges a write of something that differs between passes.
func (l *loop) overwrite(stmt ast.Node, target, value ast.Expr) {
	name := types.ExprString(target)
	element, isElement := ast.Unparen(target).(*ast.IndexExpr)
	contests := l.contests(stmt)
	switch {
	case len(contests) > 0 && l.ranksKey(), slices.ContainsFunc(contests, func(e ast.Expr) bool { return same(l.resolve(e), l.resolve(value)) }):
		l.updates = append(l.updates, update{stmt: stmt, target: target, kind: "extreme"})
	case len(contests) > 0:
		l.fail(finding.Error, "when entries tie, map order decides which of them "+name+" takes")
	case isElement && l.varies(element.Index):
		if !l.isFresh(stmt, value) && !l.determines(element.Index, value) {
			l.fail(l.collision(element.Index), "entries that give the same "+types.ExprString(element.Index)+" overwrite each other in "+types.ExprString(element.X)+", and map order decides which stays")
		}
	case l.isError(target):
		l.fail(finding.Warning, "if several entries fail, map order decides which error "+name+" keeps")
	case l.blockOf(stmt) == l.block:
		l.fail(finding.Error, "map order decides which entry "+name+" ends up with")
	default:
		l.fail(l.certainty(stmt), "if several entries match, map order decides which of them "+name+" keeps")
	}
}

// collision grades entries that may meet under one index. A field may well be unique,
// and so may the values of a table that the package itself wrote.
func (l *loop) collision(index ast.Expr) finding.Severity {
	stmt, ok := l.node.(*ast.RangeStmt)
	if !ok || contains(l.resolve(index), func(e ast.Expr) bool { p := l.placeOf(e); return l.owns(p.root) && p.path != "" }) {
		return finding.Warning
	}
	if table := l.placeOf(stmt.X).root; table == nil || table.Parent() == table.Pkg().Scope() {
		return finding.Warning
	}
	return finding.Error
}

// isFresh matches the empty value that starts a group: `if !ok { g = newGroup(); groups[name] = g }`.
func (l *loop) isFresh(stmt ast.Node, value ast.Expr) bool {
	block := l.blockOf(stmt)
	return block != l.block && slices.ContainsFunc(l.writes(value), func(w write) bool {
		return within(w.stmt.Pos(), block) && w.value != nil && !l.varies(w.value)
	})
}

// determines reports whether equal indexes make for equal values.
func (l *loop) determines(index, value ast.Expr) bool {
	determined := true
	ast.Inspect(value, func(n ast.Node) bool {
		e, ok := n.(ast.Expr)
		if ok && same(e, index) {
			return false
		}
		if id, ok := n.(*ast.Ident); ok && l.varies(id) {
			held := l.resolve(id)
			determined = determined && held != id && l.determines(index, held)
		}
		return determined
	})
	return determined
}

// contests lists what the conditions around stmt rank against a best-so-far.
func (l *loop) contests(stmt ast.Node) []ast.Expr {
	var ranked []ast.Expr
	for _, cond := range l.conditions(stmt) {
		for n := range ast.Preorder(l.resolve(cond)) {
			x, y := l.ordered(n)
			switch {
			case x == nil:
			case l.isCarried(y) && l.varies(x):
				ranked = append(ranked, x)
			case l.isCarried(x) && l.varies(y):
				ranked = append(ranked, y)
			}
		}
	}
	return ranked
}

// ranksKey reports whether the loop, in any branch, ranks its key against a best-so-far: that settles ties.
func (l *loop) ranksKey() bool {
	return contains(l.block, func(e ast.Expr) bool {
		x, y := l.ordered(e)
		return x != nil && (l.isKey(x) && l.isCarried(y) || l.isKey(y) && l.isCarried(x))
	})
}

// ordered returns the two sides of an ordering test.
func (l *loop) ordered(n ast.Node) (x, y ast.Expr) {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		if isOrdering(n.Op) {
			return n.X, n.Y
		}
	case *ast.CallExpr:
		name := strings.ToLower(l.shortName(n))
		if !strutil.HasAnyPrefix(name, "cmp", "compare", "less", "greater", "before", "after") && !wordlist.In(name, "gt gte lt lte isgt isgte islt islte") {
			break
		}
		if len(n.Args) == 2 {
			return n.Args[0], n.Args[1]
		}
		if len(n.Args) == 1 {
			return l.receiver(n), n.Args[0]
		}
	}
	return nil, nil
}

// isCarried reports whether e reads something that an earlier pass may have written.
func (l *loop) isCarried(e ast.Expr) bool {
	return contains(e, func(e ast.Expr) bool {
		if w := l.writes(e); len(w) == 1 && l.owns(l.object(e)) { // best, ok := top[group]
			assign, ok := w[0].stmt.(*ast.AssignStmt)
			return ok && assign.End() <= e.Pos() && l.isCarried(assign.Rhs[0])
		}
		p := l.placeOf(e)
		if p.root == nil || l.owns(p.root) {
			return false
		}
		return contains(l.block, func(other ast.Expr) bool {
			_, written := l.writeTo(other)
			return written && l.placeOf(other) == p
		})
	})
}

// conditions lists the tests within the loop that decide whether stmt runs.
func (l *loop) conditions(stmt ast.Node) []ast.Expr {
	var all []ast.Expr
	for n := stmt; n != l.block; {
		n = l.parent(n)
		switch n := n.(type) {
		case *ast.IfStmt:
			all = append(all, n.Cond)
		case *ast.CaseClause:
			all = append(all, n.List...)
		case *ast.BlockStmt:
			leavesEarly(n, stmt.Pos(), func(cond ast.Expr) bool {
				all = append(all, cond)
				return false
			})
		}
	}
	return all
}
