package order

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// This file follows what was filled under one name to the other names that it has.

// followAliases follows a local place that its own name leaves in map order. Where it may have a name
// that cannot be followed, the order is Unchecked.
func (c *checker) followAliases(p place, from token.Pos, s sequence) {
	shared := isBehindReference(p, s.inPlace)
	var others []place
	lost := false
	for _, id := range c.indexed().mentions[p.root] {
		if id.Pos() >= from {
			break
		}
		other, link := c.aliasAt(id, p, shared, from, s)
		switch {
		case link == nil, s.linked[link]:
		case other.root == nil:
			lost = true
		default:
			s.linked[link], others = true, append(others, other)
		}
	}
	if !lost && len(others) == 0 || shared && slices.ContainsFunc(c.twins(p.root), func(v types.Object) bool { return c.followPlace(place{v, p.path}, from, s) }) {
		return
	}
	for _, other := range others {
		c.followStored(other, from, s)
	}
	if lost {
		c.leak(s, Unchecked, p.String()+" is left in map order, and may be read under a name that was not followed")
	}
}

// isBehindReference reports whether a copy of p's variable would see what is written to p.
func isBehindReference(p place, inPlace bool) bool {
	switch p.root.Type().Underlying().(type) {
	case *types.Pointer:
		return true
	case *types.Map:
		return p.path != ""
	case *types.Slice:
		return inPlace || p.path != ""
	}
	return false
}

// aliasAt returns the code by which a mention gives p another name, or nil. That name has no root if it is not known.
func (c *checker) aliasAt(id *ast.Ident, p place, shared bool, from token.Pos, s sequence) (other place, link ast.Node) {
	if w, ok := c.writeTo(id); ok && w.op != token.AND {
		if !shared {
			return place{}, nil
		}
		return c.origin(id, w, p)
	}
	e, rest := c.widen(id, p)
	if e == nil {
		return place{}, nil
	}
	if address, ok := c.parent(e).(*ast.UnaryExpr); ok && address.Op == token.AND {
		e = address
	} else if _, pointer := c.underlying(e).(*types.Pointer); !shared || rest == "" && !s.inPlace && !pointer {
		return place{}, c.earlierReader(e, from, s)
	}
	if call, ok := c.parent(e).(*ast.CallExpr); ok && c.callee(call) == "append" && ast.Unparen(call.Args[0]) != e {
		e, rest = call, "[]"+rest
	}
	switch use := c.parent(e).(type) {
	case *ast.AssignStmt:
		if i := slices.Index(use.Rhs, e); i >= 0 && types.ExprString(use.Lhs[i]) != "_" {
			other = c.placeOf(use.Lhs[i])
			return place{other.root, other.path + rest}, use
		}
	case *ast.CallExpr:
		if _, builtin := c.object(use.Fun).(*types.Builtin); !builtin && !c.isLog(use) && !c.fills(use, from, s) {
			return place{}, use
		}
	case *ast.CompositeLit, *ast.KeyValueExpr, *ast.ValueSpec, *ast.SendStmt:
		return place{}, use
	}
	return place{}, c.earlierReader(e, from, s)
}

// fills reports whether n is part of the loop, or is the call, that fills a place before from.
func (c *checker) fills(n ast.Node, from token.Pos, s sequence) bool {
	return n.End() == from || within(s.pos, c.body) && n.Pos() >= s.pos
}

// earlierReader returns the closure, made before the place is filled, that may read e afterwards.
func (c *checker) earlierReader(e ast.Expr, from token.Pos, s sequence) ast.Node {
	if _, written := c.writeTo(e); written || c.isLogged(e) || c.fills(e, from, s) {
		return nil
	}
	if call, ok := c.parent(e).(*ast.CallExpr); ok && (c.callee(call) == "append" || c.callee(call) == "len") {
		return nil
	}
	for n := c.parent(e); n != nil; n = c.parent(n) {
		if isLiteral(n) && n.End() < from {
			return n
		}
	}
	return nil
}

// origin is aliasAt for the place from which a reference was taken.
func (c *checker) origin(id *ast.Ident, w write, p place) (place, ast.Node) {
	value, path := w.value, p.path
	switch stmt := w.stmt.(type) {
	case *ast.RangeStmt:
		value, path = stmt.X, "[]"+path
	case *ast.AssignStmt:
		if value == nil && stmt.Lhs[0] == id {
			value = stmt.Rhs[0] // v, ok := m[k]
		}
	case *ast.ValueSpec:
		if len(stmt.Values) == 0 {
			return place{}, nil
		}
	}
	if part, ok := value.(*ast.SliceExpr); ok {
		value = part.X
	}
	taken := c.placeOf(value)
	if taken.root == p.root || value != nil && c.isNew(value) {
		return place{}, nil
	}
	return place{taken.root, taken.path + path}, w.stmt
}

// isNew reports whether e gives memory that nothing else refers to yet.
func (c *checker) isNew(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		return true
	case *ast.UnaryExpr:
		return c.isNew(e.X)
	case *ast.CallExpr:
		return slices.Contains([]string{"make", "new", "append"}, c.callee(e))
	}
	return c.info.Types[e].IsNil()
}

// twins lists the body's other variables of the type of v, which may refer to the same thing.
func (c *checker) twins(v types.Object) (all []types.Object) {
	for other := range c.indexed().mentions {
		if other != v && types.Identical(other.Type(), v.Type()) {
			all = append(all, other)
		}
	}
	slices.SortFunc(all, func(a, b types.Object) int { return int(a.Pos() - b.Pos()) })
	return all
}
