package order

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/assay-dev/assay/internal/finding"
)

// collect follows a slice that the loop fills with elements.
func (l *loop) collect(stmt ast.Node, target ast.Expr, elements ...ast.Expr) {
	l.changes = true
	l.updates = append(l.updates, update{stmt: stmt, target: target, kind: "append"})
	if !slices.ContainsFunc(elements, l.varies) && (len(elements) == 0 || l.blockOf(stmt) == l.block) {
		return
	}
	if seen := l.firstOnly(stmt); seen != nil && slices.ContainsFunc(elements, func(e ast.Expr) bool { return !l.determines(seen.Index, e) }) {
		l.fail(finding.Warning, "only the first entry for each "+types.ExprString(seen.Index)+" is kept, and map order decides which is first")
	}
	s := l.seq
	s.pairs, s.followed, s.linked = false, map[ast.Node]bool{}, map[ast.Node]bool{}
	if assign, ok := stmt.(*ast.AssignStmt); ok {
		element, indexed := assign.Lhs[0].(*ast.IndexExpr)
		s.inPlace = indexed && element.X == target
	}
	s.keyPath, s.keyed = l.keyPath(elements[0])
	l.followFilled(l.placeOf(target), s)
}

// firstOnly returns the mark that makes stmt run once for each value: seen[v] in
// `if !seen[v] { seen[v] = true; ... }`.
func (l *loop) firstOnly(stmt ast.Node) *ast.IndexExpr {
	for n := range ast.Preorder(l.blockOf(stmt)) {
		mark, ok := n.(*ast.IndexExpr)
		if !ok || !l.isMap(mark.X) || l.perEntry(mark) {
			continue
		}
		if w, ok := l.writeTo(mark); ok && w.op == token.ASSIGN && l.is(mark, types.IsBoolean) && slices.ContainsFunc(l.conditions(stmt), func(cond ast.Expr) bool {
			return contains(cond, func(e ast.Expr) bool { return same(e, mark) })
		}) {
			return mark
		}
	}
	return nil
}

// followFilled follows p from the end of the loop, also where a called function filled it.
func (l *loop) followFilled(p place, s sequence) {
	if l.caller != nil {
		if outer, ok := l.shared[p.root]; ok {
			p = place{outer.root, outer.path + p.path}
		}
		l.caller.followFilled(p, s)
	} else if l.depth <= maxDepth {
		l.followStored(p, l.node.End(), s)
	}
}

// keyPath finds the map's key in an element.
func (l *loop) keyPath(element ast.Expr) (string, bool) {
	if l.keys[place{l.object(element), l.seq.keyPath}] {
		return l.seq.keyPath, true
	}
	for n := range ast.Preorder(l.block) { // row.Name = k
		if assign, ok := n.(*ast.AssignStmt); ok && l.isKey(assign.Rhs[0]) {
			if p := l.placeOf(assign.Lhs[0]); p.path != "" && !p.isElement() && p.root == l.placeOf(element).root {
				return p.path, true
			}
		}
	}
	e := l.resolve(element)
	if address, ok := e.(*ast.UnaryExpr); ok {
		e = l.resolve(address.X)
	}
	lit, ok := e.(*ast.CompositeLit)
	if !ok {
		return "", l.isKey(element)
	}
	i := slices.IndexFunc(lit.Elts, l.isKey)
	if i < 0 {
		return "", false
	}
	if field, ok := lit.Elts[i].(*ast.KeyValueExpr); ok {
		return "." + types.ExprString(field.Key), true
	}
	if fields := fieldsOf(l.info.TypeOf(lit)); i < len(fields) {
		return "." + fields[i].Name(), true
	}
	return "[" + strconv.Itoa(i) + "]", true
}
