package order

import (
	"go/ast"
	"go/token"
	"go/types"
)

// An index holds what go/ast does not: parents, and each variable's mentions.
type index struct {
	parents  map[ast.Node]ast.Node
	mentions map[types.Object][]*ast.Ident // in source order
}

func (c *checker) indexed() *index {
	if c.index != nil {
		return c.index
	}
	memo := c.memo()
	if c.index = memo.indexes[c.body]; c.index != nil {
		return c.index
	}
	if memo.indexes == nil {
		memo.indexes = map[*ast.BlockStmt]*index{}
	}
	c.index = &index{parents: map[ast.Node]ast.Node{}, mentions: map[types.Object][]*ast.Ident{}}
	memo.indexes[c.body] = c.index
	ast.PreorderStack(c.body, nil, func(n ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 {
			c.index.parents[n] = stack[len(stack)-1]
		}
		if id, ok := n.(*ast.Ident); ok {
			if v, ok := c.info.ObjectOf(id).(*types.Var); ok {
				c.index.mentions[v] = append(c.index.mentions[v], id)
			}
		}
		return true
	})
	return c.index
}

// parent returns the node around n, parentheses aside.
func (c *checker) parent(n ast.Node) ast.Node {
	for {
		n = c.indexed().parents[n]
		if _, ok := n.(*ast.ParenExpr); !ok {
			return n
		}
	}
}

// A write is one assignment to a variable. value is nil where it is not a
// single expression.
type write struct {
	stmt  ast.Node
	op    token.Token
	value ast.Expr
}

// writes lists the assignments to the variable that e names, in source order.
func (c *checker) writes(e ast.Expr) []write {
	var all []write
	for _, id := range c.indexed().mentions[c.object(e)] {
		if w, ok := c.writeTo(id); ok {
			all = append(all, w)
		}
	}
	return all
}

// writeTo returns the assignment whose target is this very expression.
func (c *checker) writeTo(e ast.Expr) (write, bool) {
	switch p := c.parent(e).(type) {
	case *ast.AssignStmt:
		for i, lhs := range p.Lhs {
			if lhs == e {
				return write{p, p.Tok, paired(p.Rhs, i, len(p.Lhs))}, true
			}
		}
	case *ast.ValueSpec:
		for i, name := range p.Names {
			if name == e {
				return write{p, token.DEFINE, paired(p.Values, i, len(p.Names))}, true
			}
		}
	case *ast.IncDecStmt:
		return write{p, p.Tok, nil}, true
	case *ast.RangeStmt:
		return write{p, token.RANGE, nil}, p.X != e
	case *ast.UnaryExpr:
		return write{p, token.AND, nil}, p.Op == token.AND
	}
	return write{}, false
}

func paired(values []ast.Expr, i, targets int) ast.Expr {
	if len(values) != targets {
		return nil
	}
	return values[i]
}

// resolve follows local variables that are set once to the expression they hold.
func (c *checker) resolve(e ast.Expr) ast.Expr {
	for {
		e = ast.Unparen(e)
		w := c.writes(e)
		if len(w) != 1 || w[0].op != token.DEFINE || w[0].value == nil || w[0].stmt.End() > e.Pos() {
			return e
		}
		e = w[0].value
	}
}

// object returns what a plain name stands for, and nil for anything else.
func (c *checker) object(e ast.Expr) types.Object {
	if id, ok := ast.Unparen(e).(*ast.Ident); ok && id.Name != "_" {
		return c.info.ObjectOf(id)
	}
	return nil
}

// function returns the declared function or method that e names.
func (c *checker) function(e ast.Expr) *types.Func {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if fn, ok := c.info.Uses[e].(*types.Func); ok {
			return fn.Origin()
		}
	case *ast.SelectorExpr:
		return c.function(e.Sel)
	case *ast.IndexExpr:
		return c.function(e.X)
	case *ast.IndexListExpr:
		return c.function(e.X)
	}
	return nil
}

// callee names what is called: "append", "sort.Strings", "(*sync.Map).Range".
func (c *checker) callee(call *ast.CallExpr) string {
	if fn := c.function(call.Fun); fn != nil {
		if fn.Pkg() != nil && fn.Pkg().Path() == "golang.org/x/exp/slices" {
			return "slices." + fn.Name()
		}
		return fn.FullName()
	}
	if builtin, ok := c.object(call.Fun).(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

func (c *checker) isConversion(call *ast.CallExpr) bool {
	return len(call.Args) == 1 && c.info.Types[call.Fun].IsType()
}

// underlying is the underlying type of e; for a type parameter, that of the
// first type its constraint allows.
func (c *checker) underlying(e ast.Expr) types.Type {
	if all := allowed(c.info.TypeOf(e)); len(all) > 0 {
		return all[0]
	}
	return types.Typ[types.Invalid]
}

// is reports whether e has, or as a type parameter may have, such a basic type.
func (c *checker) is(e ast.Expr, kind types.BasicInfo) bool {
	for _, t := range allowed(c.info.TypeOf(e)) {
		if basic, ok := t.(*types.Basic); ok && basic.Info()&kind != 0 {
			return true
		}
	}
	return false
}

// allowed lists the underlying types that t stands for.
func allowed(t types.Type) []types.Type {
	if t == nil {
		return nil
	}
	var all []types.Type
	switch u := t.Underlying().(type) {
	case *types.Interface:
		for embedded := range u.EmbeddedTypes() {
			all = append(all, allowed(embedded)...)
		}
	case *types.Union:
		for term := range u.Terms() {
			all = append(all, allowed(term.Type())...)
		}
	default:
		all = append(all, u)
	}
	return all
}
