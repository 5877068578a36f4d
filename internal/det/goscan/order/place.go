package order

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// A place is a variable or a part of one. Its path is a run of ".Field" and
// "[]", where "[]" stands for any element.
type place struct {
	root types.Object
	path string
}

func (p place) String() string {
	if p.root == nil {
		return "a value"
	}
	return p.root.Name() + p.path
}

func (p place) isElement() bool { return strings.Contains(p.path, "[]") }

// placeOf returns the place that e names; its root is nil if it names none.
func (c *checker) placeOf(e ast.Expr) place {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := c.object(e).(*types.Var); ok {
			return place{root: v}
		}
	case *ast.SelectorExpr:
		if _, imported := c.object(e.X).(*types.PkgName); imported {
			return c.placeOf(e.Sel)
		}
		p := c.placeOf(e.X)
		return place{p.root, p.path + "." + e.Sel.Name}
	case *ast.IndexExpr:
		p := c.placeOf(e.X)
		return place{p.root, p.path + "[]"}
	case *ast.StarExpr:
		return c.placeOf(e.X)
	case *ast.TypeAssertExpr:
		return c.placeOf(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return c.placeOf(e.X)
		}
	}
	return place{}
}

// widen grows a mention of p's root towards p. It returns the expression
// reached and the part of the path still to go, or nil if the mention leads elsewhere.
func (c *checker) widen(id *ast.Ident, p place) (ast.Expr, string) {
	var e ast.Expr = id
	for rest := p.path; ; {
		step := ""
		switch outer := c.parent(e).(type) {
		case *ast.StarExpr:
			e = outer
			continue
		case *ast.SelectorExpr:
			if c.function(outer) == nil {
				step = "." + outer.Sel.Name
			}
		case *ast.IndexExpr:
			if ast.Unparen(outer.X) == e {
				step = "[]"
			}
		}
		if rest == "" || step == "" {
			return e, rest
		}
		var leads bool
		if rest, leads = cutPath(rest, step); !leads {
			return nil, ""
		}
		e, _ = c.parent(e).(ast.Expr)
	}
}

// cutPath removes whole leading steps from a path.
func cutPath(path, steps string) (string, bool) {
	rest, ok := strings.CutPrefix(path, steps)
	return rest, ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// contains reports whether some expression in n satisfies match.
func contains(n ast.Node, match func(ast.Expr) bool) bool {
	for inner := range ast.Preorder(n) {
		if e, ok := inner.(ast.Expr); ok && match(e) {
			return true
		}
	}
	return false
}

func (c *checker) reads(n ast.Node, p place) bool {
	return contains(n, func(e ast.Expr) bool { return c.placeOf(e) == p })
}

// outlives reports whether p can be read after the body has returned.
func (c *checker) outlives(p place) bool {
	v, ok := p.root.(*types.Var)
	if !ok {
		return true
	}
	if v.Kind() == types.ParamVar && p.path == "" {
		_, pointer := v.Type().Underlying().(*types.Pointer)
		return pointer
	}
	return v.Kind() == types.ResultVar || !within(v.Pos(), c.body)
}

func isParameter(v types.Object) bool {
	param, ok := v.(*types.Var)
	return ok && param.Kind() == types.ParamVar
}
