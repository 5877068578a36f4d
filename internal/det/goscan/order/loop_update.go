package order

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// An update is a change to shared storage that commutes with others of its kind.
type update struct {
	stmt   ast.Node
	target ast.Expr
	kind   string // an operator, "append", "extreme", or "=" and a fixed value
	folds  bool   // the value at any moment depends on the passes so far
}

// assign judges one write. value is nil for ++ and --.
func (l *loop) assign(stmt ast.Node, target ast.Expr, op token.Token, value ast.Expr) {
	if _, named := target.(*ast.Ident); named && l.object(target) == nil { // _, or the variable of a type switch
		return
	}
	p := l.placeOf(target)
	element, isElement := ast.Unparen(target).(*ast.IndexExpr)
	switch {
	case isElement && l.numbers(element, value), isElement && l.isMap(element.X) && l.varies(element.Index) && !l.showsPosition(element.Index) && l.showsPosition(value):
		l.fail(finding.Error, "entries are numbered in map order")
	case isElement && l.growsOwnMap(element):
		l.fail(finding.Warning, "the loop adds to the map that it ranges over, and may or may not visit the new entries")
	case isElement && l.readsNeighbour(element, value):
		l.fail(finding.Warning, "an entry of "+types.ExprString(element.X)+" is computed from another, which may or may not be written yet")
	case l.perEntry(target):
		l.changes = l.changes || l.object(target) == nil
	case isElement && !l.isMap(element.X) && op == token.ASSIGN && l.isPosition(element.Index):
		l.collect(stmt, element.X, value)
	case op != token.ASSIGN && op != token.DEFINE:
		l.fold(stmt, target, op-token.ADD_ASSIGN+token.ADD, value)
	case l.reads(value, p):
		l.accumulate(stmt, target, value)
	case !l.varies(value):
		l.changes = l.changes || l.varies(target) && isElement
		l.updates = append(l.updates, update{stmt: stmt, target: target, kind: "=" + types.ExprString(value)})
	case l.isScratch(target):
	default:
		l.changes = true
		l.overwrite(stmt, target, value)
	}
}

// numbers matches ids[k] = len(ids).
func (l *loop) numbers(element *ast.IndexExpr, value ast.Expr) bool {
	return value != nil && !l.perEntry(element.X) && contains(value, func(e ast.Expr) bool {
		call, ok := e.(*ast.CallExpr)
		return ok && l.callee(call) == "len" && same(call.Args[0], element.X)
	})
}

func (l *loop) growsOwnMap(element *ast.IndexExpr) bool {
	stmt, ok := l.node.(*ast.RangeStmt)
	if !ok || !l.isMap(stmt.X) || !same(stmt.X, element.X) {
		return false
	}
	index := l.resolve(element.Index)
	if _, field := index.(*ast.SelectorExpr); field && l.isKey(index) { // users[u.ID] = u
		return false
	}
	return l.varies(index) && !l.keys[l.placeOf(index)]
}

// readsNeighbour matches depth[k] = depth[parent] + 1.
func (l *loop) readsNeighbour(element *ast.IndexExpr, value ast.Expr) bool {
	return value != nil && l.isMap(element.X) && !l.perEntry(element.X) && contains(value, func(e ast.Expr) bool {
		other, ok := e.(*ast.IndexExpr)
		return ok && same(other.X, element.X) && !same(other.Index, element.Index) && l.varies(other.Index)
	})
}

func (l *loop) isPosition(index ast.Expr) bool {
	return contains(index, func(e ast.Expr) bool {
		v := l.object(e)
		return v != nil && (v == l.position || !l.owns(v) && l.changesInLoop(e))
	})
}

// showsPosition reports whether e uses the loop's index as a number, and not only to pick an element.
func (l *loop) showsPosition(e ast.Expr) bool {
	return e != nil && l.position != nil && contains(e, func(e ast.Expr) bool {
		picked, picks := l.parent(e).(*ast.IndexExpr)
		return l.object(e) == l.position && (!picks || picked.Index != e || !l.indexedByOwnRange(picked))
	})
}

// isOwnValue reports whether e is a variable of one pass, or the element that its index picks.
func (l *loop) isOwnValue(e ast.Expr) bool {
	if picked, ok := e.(*ast.IndexExpr); ok {
		return l.indexedByOwnRange(picked)
	}
	return l.owns(l.object(e))
}

// isScratch reports whether a variable from outside only carries a value within one pass.
func (l *loop) isScratch(target ast.Expr) bool {
	v := l.object(target)
	if v == nil || l.outlives(place{root: v}) {
		return false
	}
	mentions := l.indexed().mentions[v]
	for _, from := range []token.Pos{l.block.Pos(), l.block.End()} {
		if i := slices.IndexFunc(mentions, func(id *ast.Ident) bool { return id.Pos() >= from }); i >= 0 {
			if w, ok := l.writeTo(mentions[i]); !ok || w.op != token.ASSIGN && w.op != token.DEFINE {
				return false
			}
		}
	}
	return true
}

func (l *loop) fold(stmt ast.Node, target ast.Expr, op token.Token, operand ast.Expr) {
	name := types.ExprString(target)
	if op == token.SUB {
		op = token.ADD
	}
	switch {
	case !l.varies(operand):
	case l.showsPosition(operand) && contains(operand, func(e ast.Expr) bool { return l.object(e) != l.position && l.isOwnValue(e) }):
		l.fail(finding.Error, name+" is computed from each entry's position in map order")
	case l.is(target, types.IsString):
		if !l.onlyLogged(target) {
			l.fail(finding.Error, name+" is built in map order")
		}
	case l.is(target, types.IsFloat|types.IsComplex) && (op != token.ADD || !l.isWhole(operand)):
		l.fail(finding.Error, "floats are combined into "+name+" in map order, and rounding depends on that order")
	case op == token.REM || l.reads(operand, l.placeOf(target)) && !l.placeOf(target).isElement():
		l.fail(finding.Error, name+" is computed in steps that do not commute")
	}
	l.changes = true
	l.addEffect(effect{stmt, l.placeOf(target), name + " changes"})
	l.updates = append(l.updates, update{stmt, target, op.String(), true})
}

// isWhole matches float64(n) for an integer n: such sums are exact up to 2^53.
func (l *loop) isWhole(e ast.Expr) bool {
	call, ok := l.resolve(e).(*ast.CallExpr)
	return ok && l.isConversion(call) && l.is(call.Args[0], types.IsInteger)
}

// accumulate judges `x = f(x, ...)`.
func (l *loop) accumulate(stmt ast.Node, target, value ast.Expr) {
	l.changes = true
	switch value := ast.Unparen(value).(type) {
	case *ast.BinaryExpr:
		if value.Op == token.REM && !l.varies(value.Y) {
			l.accumulate(stmt, target, value.X)
		} else if operands, ok := chain(value, target); ok {
			for _, operand := range operands {
				l.fold(stmt, target, value.Op, operand)
			}
		} else {
			l.fail(finding.Error, types.ExprString(target)+" is computed in steps that do not commute")
		}
		return
	case *ast.CallExpr:
		switch name := l.shortName(value); {
		case name == "append" && same(value.Args[0], target):
			l.collect(stmt, target, value.Args[1:]...)
			return
		case name == "append":
			l.collect(stmt, target, value.Args[0])
			return
		case startsWithWord(name, "Append") && len(value.Args) > 0 && l.receiver(value) != nil && same(l.receiver(value), target):
			l.collect(stmt, target, value.Args...)
			return
		case slices.Contains([]string{"min", "max", "add", "sub", "or", "and", "xor", "union", "gcd"}, strings.ToLower(name)):
			l.updates = append(l.updates, update{stmt, target, strings.ToLower(name), name == "Add" || name == "Sub"})
			return
		case startsWithWord(name, "Mul", "Quo", "Div") && strings.Contains(types.TypeString(l.info.TypeOf(target), func(*types.Package) string { return "" }), "Dec"):
			l.fail(finding.Error, "decimals are combined into "+types.ExprString(target)+" in map order, and rounding depends on that order")
		case l.isError(target):
			l.fail(finding.Warning, "if several entries fail, "+types.ExprString(target)+" lists them in map order")
			return
		case strutil.HasAnyPrefix(l.callee(value), "fmt.", "strconv.Append"):
			l.fail(finding.Error, types.ExprString(target)+" is built in map order")
		}
	case *ast.UnaryExpr, *ast.SliceExpr:
		return
	}
	l.fail(finding.Warning, types.ExprString(target)+" is updated in map order, by a step that may not commute")
}

// chain splits `x + a + b` or `a + x` into the operands other than x.
func chain(e *ast.BinaryExpr, x ast.Expr) ([]ast.Expr, bool) {
	if same(e.X, x) {
		return []ast.Expr{e.Y}, true
	}
	if same(e.Y, x) {
		return []ast.Expr{e.X}, !slices.Contains([]token.Token{token.SUB, token.QUO, token.SHL, token.SHR, token.AND_NOT}, e.Op)
	}
	additive := func(op token.Token) bool { return op == token.ADD || op == token.SUB }
	if left, ok := ast.Unparen(e.X).(*ast.BinaryExpr); ok && (left.Op == e.Op || additive(left.Op) && additive(e.Op)) {
		operands, ok := chain(left, x)
		return append(operands, e.Y), ok
	}
	return nil, false
}

// judgeUpdates looks at the updates together: each kind commutes only with itself.
func (l *loop) judgeUpdates() {
	for i, u := range l.updates {
		p := l.placeOf(u.target)
		for _, other := range l.updates[:i] {
			if same(other.target, u.target) && other.kind != u.kind && !l.initialises(other) && !l.initialises(u) && !l.isScratch(u.target) {
				l.fail(finding.Warning, types.ExprString(u.target)+" is changed in different ways, and map order decides which comes last")
			}
		}
		if u.folds && !p.isElement() && l.readsMidway(p) {
			l.fail(finding.Error, "the running value of "+p.String()+" is used, and it depends on which entries came before")
		}
	}
}

// initialises matches a write of a fixed value under a test of the same target, as in `if m[k] == nil`.
func (l *loop) initialises(u update) bool {
	p := l.placeOf(u.target)
	test, ok := l.parent(l.blockOf(u.stmt)).(*ast.IfStmt)
	return ok && p.isElement() && u.kind[0] == '=' && (l.reads(test.Cond, p) || test.Init != nil && l.reads(test.Init, p))
}

// readsMidway reports whether an accumulator is read in a way that shows its
// running value. Filling a slice by it and giving up at a limit do not.
func (l *loop) readsMidway(p place) bool {
	return slices.ContainsFunc(l.indexed().mentions[p.root], func(id *ast.Ident) bool {
		e, rest := l.widen(id, p)
		if e == nil || rest != "" || !within(id.Pos(), l.block) {
			return false
		}
		for _, u := range l.updates {
			if within(id.Pos(), u.stmt) && l.placeOf(u.target) == p {
				return false
			}
			if assign, ok := u.stmt.(*ast.AssignStmt); ok && u.kind == "append" && within(id.Pos(), assign.Lhs[0]) {
				return false
			}
		}
		for n := l.parent(e); n != l.block; n = l.parent(n) {
			if test, ok := n.(*ast.IfStmt); ok && within(id.Pos(), test.Cond) {
				_, givesUp := lastStatement(test.Body).(*ast.ReturnStmt)
				return !givesUp && !l.keepsExtreme(test)
			}
		}
		return true
	})
}

// keepsExtreme matches `if n == 0 || v > best { best = v }`, where n only marks the first pass.
func (l *loop) keepsExtreme(test *ast.IfStmt) bool {
	either, ok := test.Cond.(*ast.BinaryExpr)
	return ok && either.Op == token.LOR && slices.ContainsFunc(l.updates, func(u update) bool {
		return u.kind == "extreme" && within(u.stmt.Pos(), test.Body)
	})
}
