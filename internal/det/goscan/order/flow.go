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

// follow judges one use of e, an expression in map order. It reports whether
// that use sorts e in place.
func (c *checker) follow(e ast.Expr, s sequence) bool {
	switch p := c.parent(e).(type) {
	case *ast.RangeStmt:
		c.followRange(p, s)
	case *ast.CallExpr:
		return c.followArgument(p, e, s)
	case *ast.AssignStmt:
		if i := slices.Index(p.Rhs, e); i >= 0 && types.ExprString(p.Lhs[i]) != "_" {
			c.followStored(c.placeOf(p.Lhs[i]), p.End(), s)
		}
	case *ast.ValueSpec:
		if i := slices.Index(p.Values, e); i >= 0 && p.Names[i].Name != "_" {
			c.followStored(c.placeOf(p.Names[i]), p.End(), s)
		}
	case *ast.BinaryExpr, *ast.ExprStmt: // compared with nil, or dropped
	case *ast.ReturnStmt:
		c.followReturn(p, e, s)
	case *ast.IndexExpr:
		if loop := c.countedLoop(p, "0"); loop != nil {
			l := c.newLoop(loop, loop.Body, s)
			l.position = c.object(p.Index)
			l.judge()
		} else if !c.hasOneElement(e) && !c.indexedByOwnRange(p) && !c.seeksExtreme(p, e) {
			c.leak(s, finding.Error, "an element is picked by its position in map order")
		}
	case *ast.SliceExpr:
		if (p.Low == nil || types.ExprString(p.Low) == "0") && (p.High == nil || c.isCounter(p.High)) {
			return c.follow(p, s)
		}
		if (p.High == nil || types.ExprString(p.High) != "0") && !c.seeksExtreme(p, e) {
			c.leak(s, finding.Error, "elements are picked by their position in map order")
		}
	case *ast.UnaryExpr:
		return c.follow(p, s)
	case *ast.SelectorExpr:
		if strings.HasPrefix(p.Sel.Name, "Sort") {
			return true
		}
		if p.Sel.Name != "Len" {
			c.leak(s, finding.Warning, "the entries go to "+p.Sel.Name+" in map order")
		}
	default:
		return c.followField(e, s)
	}
	return false
}

// isCounter reports whether e is a variable that is counted up, as n in keys[:n].
func (c *checker) isCounter(e ast.Expr) bool {
	return slices.ContainsFunc(c.writes(e), func(w write) bool { return w.op == token.INC })
}

// followField handles a sequence that is put in a composite literal.
func (c *checker) followField(e ast.Expr, s sequence) bool {
	outer := c.parent(e)
	field, named := outer.(*ast.KeyValueExpr)
	if named {
		outer = c.parent(field)
	}
	if address, ok := c.parent(outer).(*ast.UnaryExpr); ok {
		outer = address
	}
	switch p := c.parent(outer).(type) {
	case *ast.ReturnStmt:
		if !c.inLiteral(p) {
			c.leak(s, c.escaping(), returnedUnsorted)
			return false
		}
	case *ast.CallExpr:
		if name := c.callee(p); name == "sort.Sort" || name == "sort.Stable" {
			return true
		}
		if c.handedOver(p, s) {
			return false
		}
	case *ast.AssignStmt:
		if target := c.placeOf(p.Lhs[0]); named && len(p.Lhs) == 1 && !c.isMap(p.Lhs[0]) {
			target.path += "." + types.ExprString(field.Key)
			c.followStored(target, p.End(), s)
			return false
		}
	}
	c.leak(s, finding.Warning, "the entries are stored in map order")
	return false
}

// indexedByOwnRange matches xs[i] within `for i := range xs` or its counted form, which is judged as a loop.
func (c *checker) indexedByOwnRange(e *ast.IndexExpr) bool {
	return c.countedLoop(e, "0") != nil || slices.ContainsFunc(c.writes(e.Index), func(w write) bool {
		loop, ok := w.stmt.(*ast.RangeStmt)
		return ok && same(loop.X, e.X)
	})
}

func (c *checker) followArgument(call *ast.CallExpr, arg ast.Expr, s sequence) bool {
	if c.isLogged(arg) {
		return false
	}
	if c.isConversion(call) {
		return c.follow(call, s)
	}
	switch name := c.callee(call); name {
	case "len", "cap", "clear", "slices.Contains", "slices.ContainsFunc", "slices.Min", "slices.Max",
		"slices.Sorted", "slices.Reverse", "maps.Collect", "maps.Insert", lo + "Contains", lo + "ContainsBy", lo + "Count", lo + "CountBy", lo + "EveryBy", lo + "SomeBy", lo + "Keyify", lo + "Min", lo + "Max":
	case cosmosTypes + "NewCoins", cosmosTypes + "NewDecCoins": // they sort by denomination
	case "sort.Strings", "sort.Ints", "sort.Float64s", "slices.Sort":
		return true
	case "sort.Slice", "sort.SliceStable", "slices.SortFunc", "slices.SortStableFunc", "sort.Sort", "sort.Stable":
		c.checkTies(call, s)
		return true
	case "slices.SortedFunc", "slices.SortedStableFunc", "slices.MinFunc", "slices.MaxFunc":
		c.checkTies(call, s)
	case "sort.Reverse":
		return c.follow(call, s)
	case "append", "slices.Collect", "slices.AppendSeq", "slices.Clone", "slices.Concat", "slices.Values",
		"slices.DeleteFunc", "slices.Grow", "slices.Clip", lo + "Filter", lo + "Uniq", lo + "Without", lo + "Compact":
		c.follow(call, s)
	case lo + "Map", lo + "FilterMap", lo + "FlatMap":
		s.keyed = false
		c.follow(call, s)
	case lo + "Sum", lo + "SumBy":
		if !c.is(call, types.IsInteger) {
			c.leak(s, finding.Error, "floats are added in map order, and rounding depends on that order")
		}
	case "copy":
		if ast.Unparen(call.Args[0]) != arg {
			c.followStored(c.placeOf(call.Args[0]), call.End(), s)
		}
	default:
		if !c.isSink(call) {
			return c.followInto(call, arg, s)
		}
		c.leak(s, finding.Error, "the entries reach "+name+" without being sorted")
	}
	return false
}

// followStored follows a place that has just been filled in map order.
func (c *checker) followStored(p place, from token.Pos, s sequence) {
	switch {
	case c.followPlace(p, from, s):
	case c.outlives(p) || s.inPlace && isParameter(p.root):
		c.followOut(p, s)
	default:
		c.followAliases(p, from, s)
	}
}

// followPlace judges each later use of p, and reports whether p is then surely
// sorted or replaced.
func (c *checker) followPlace(p place, from token.Pos, s sequence) bool {
	settled, skipTo, stopAt := false, from, c.body.End()
	for _, id := range c.indexed().mentions[p.root] {
		if id.Pos() < skipTo || id.Pos() >= stopAt {
			continue
		}
		e, rest := c.widen(id, p)
		if e == nil {
			continue
		}
		if w, ok := c.writeTo(e); ok && w.op != token.AND {
			if c.dominates(c.blockOf(e), from) && !p.isElement() {
				settled, stopAt = true, w.stmt.End()
			}
			continue
		}
		if !c.followOnce(e, rest, s) {
			continue
		}
		block := c.blockOf(e)
		if p.isElement() || c.dominates(block, from) {
			return true
		}
		skipTo = block.End()
	}
	return settled
}

// followOnce judges a use of a sequence or, if rest is a path, of what holds it.
func (c *checker) followOnce(e ast.Expr, rest string, s sequence) bool {
	sorted, seen := s.followed[e]
	if seen {
		return sorted
	}
	s.followed[e] = false
	if rest == "" {
		sorted = c.follow(e, s)
	} else {
		sorted = c.followHolder(e, rest, s)
	}
	s.followed[e] = sorted
	return sorted
}

func (c *checker) followHolder(e ast.Expr, rest string, s sequence) bool {
	switch p := c.parent(e).(type) {
	case *ast.RangeStmt:
		value := c.object(p.Value)
		return value != nil && c.followPlace(place{value, strings.TrimPrefix(rest, "[]")}, p.Body.Pos(), s)
	case *ast.BinaryExpr:
		return false
	case *ast.CallExpr:
		if name := c.callee(p); name == "len" || name == "delete" || name == "maps.Keys" || c.handedOver(p, s) {
			return false
		}
	case *ast.UnaryExpr:
		return c.followHolder(p, rest, s)
	}
	severity := finding.Warning
	if stmt, returned := c.parent(e).(*ast.ReturnStmt); returned && !c.inLiteral(stmt) {
		severity = c.escaping()
	}
	c.leak(s, severity, types.ExprString(e)+rest+" is used while still in map order")
	return false
}

// handedOver judges a call that takes what holds s, and reports whether it is known to log it or to keep its order.
func (c *checker) handedOver(call *ast.CallExpr, s sequence) bool {
	if c.isLog(call) || c.isLogged(call) {
		return true
	}
	sink := c.isSink(call)
	if sink {
		c.leak(s, finding.Error, "the entries reach "+types.ExprString(call.Fun)+" without being sorted")
	}
	return sink
}

func (c *checker) blockOf(n ast.Node) ast.Node {
	for {
		switch n = c.parent(n); n.(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			return n
		}
	}
}

// dominates reports whether block runs whenever the code before from has. A test
// of a length is taken to skip only what needs no sorting.
func (c *checker) dominates(block ast.Node, from token.Pos) bool {
	if block.Pos() <= from && from <= block.End() {
		return true
	}
	test, ok := c.parent(block).(*ast.IfStmt)
	if !ok {
		return false
	}
	if test.Else == block && c.sorts(test.Body) {
		return c.dominates(c.blockOf(test), from)
	}
	cond, ok := test.Cond.(*ast.BinaryExpr)
	return ok && strings.HasPrefix(types.ExprString(cond.X), "len(") && c.dominates(c.blockOf(test), from)
}

func (c *checker) sorts(n ast.Node) bool {
	return contains(n, func(e ast.Expr) bool {
		call, ok := e.(*ast.CallExpr)
		return ok && strutil.HasAnyPrefix(c.callee(call), "sort.", "slices.Sort")
	})
}
