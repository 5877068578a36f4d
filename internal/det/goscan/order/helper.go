package order

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
)

// maxDepth bounds how many calls are read through, which also ends recursion.
const maxDepth = 3

// A helper is a function of the checked package whose source can be read.
type helper struct {
	*checker
	node   ast.Node
	self   types.Object   // the receiver
	params []types.Object // nil where unnamed
}

func (c *checker) declarations() []*ast.FuncDecl {
	var all []*ast.FuncDecl
	for _, file := range c.opts.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				all = append(all, decl)
			}
		}
	}
	return all
}

func (c *checker) declarationOf(fn *types.Func) *ast.FuncDecl {
	if fn == nil || fn.Pkg() != c.pkg {
		return nil
	}
	return c.opts.Decls[fn.Origin()]
}

// enter returns a checker for another body, with sites of its own.
func (c *checker) enter(body *ast.BlockStmt) *checker {
	return &checker{info: c.info, pkg: c.pkg, body: body, opts: c.opts, depth: c.depth + 1}
}

// helperFor opens the function literal or declared function that e stands for.
func (c *checker) helperFor(e ast.Expr) *helper {
	for around := c; around != nil; around = around.outer {
		if lit, ok := around.resolve(e).(*ast.FuncLit); ok {
			inner := c.enter(lit.Body)
			inner.outer = around
			return &helper{checker: inner, node: lit, params: c.parameters(lit.Type)}
		}
	}
	return c.declaredHelper(c.function(c.resolve(e)))
}

func (c *checker) declaredHelper(fn *types.Func) *helper {
	decl := c.declarationOf(fn)
	if decl == nil || decl.Body == nil {
		return nil
	}
	h := &helper{checker: c.enter(decl.Body), node: decl, params: c.parameters(decl.Type)}
	if decl.Recv != nil && len(decl.Recv.List[0].Names) > 0 {
		h.self = c.object(decl.Recv.List[0].Names[0])
	}
	return h
}

func (c *checker) parameters(fn *ast.FuncType) []types.Object {
	var params []types.Object
	for _, field := range fn.Params.List {
		if len(field.Names) == 0 {
			params = append(params, nil)
		}
		for _, name := range field.Names {
			params = append(params, c.object(name))
		}
	}
	return params
}

// receiver returns the operand of a method call, or nil.
func (c *checker) receiver(call *ast.CallExpr) ast.Expr {
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && c.info.Selections[sel] != nil {
		return sel.X
	}
	return nil
}

// shortName is the last name in a call's function: "Join", "yield".
func (c *checker) shortName(call *ast.CallExpr) string {
	if fn := c.function(call.Fun); fn != nil {
		return fn.Name()
	}
	if object := c.object(call.Fun); object != nil {
		return object.Name()
	}
	return ""
}

// followInto follows s through a call that takes it as arg, and reports whether the call sorts it.
func (c *checker) followInto(call *ast.CallExpr, arg ast.Expr, s sequence) bool {
	i := slices.IndexFunc(call.Args, func(e ast.Expr) bool { return ast.Unparen(e) == arg })
	h := c.helperFor(call.Fun)
	if h == nil || c.depth >= maxDepth || i < 0 || i >= len(h.params) {
		if strings.Contains(strings.ToLower(c.shortName(call)), "sort") || strings.Contains(c.callee(call), "/sortkeys.") {
			return true
		}
		c.leak(s, finding.Warning, "the entries go to "+types.ExprString(call.Fun)+" in map order")
		return false
	}
	if h.params[i] == nil {
		return false
	}
	s.followed = map[ast.Node]bool{}
	sorted := h.followPlace(place{root: h.params[i]}, h.body.Pos(), s)
	c.adopt(h.checker, call, s)
	return sorted
}

// adopt takes over what was found in a called function, and places it in this one.
func (c *checker) adopt(other *checker, call *ast.CallExpr, s sequence) {
	for _, site := range other.sites {
		if site.Pos != s.pos {
			site.Pos = call.Pos()
		}
		site.Returned, site.Why = false, "in "+types.ExprString(call.Fun)+", "+site.Why
		c.report(site)
	}
}

func (c *checker) inLiteral(n ast.Node) bool {
	for ; n != nil; n = c.parent(n) {
		if _, ok := n.(*ast.FuncLit); ok {
			return true
		}
	}
	return false
}
