package order

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// This file follows what leaves a function into its callers, where all of them are known.

// declaration returns the function whose body is being checked, or nil for any other body.
func (c *checker) declaration() *ast.FuncDecl {
	for _, decl := range c.declarations() {
		if decl.Body == c.body {
			return decl
		}
	}
	return nil
}

// A callSite is a call, with a checker of its own for the function that makes it.
type callSite struct {
	*checker
	name string
	call *ast.CallExpr
}

// callers returns the calls of the checked function, or nil if there may be others.
func (c *checker) callers() (all []callSite) {
	own := c.declaration()
	if own == nil || c.depth >= maxDepth || own.Name.IsExported() || detrule.HasMark(own.Doc) {
		return nil
	}
	fn, _ := c.info.Defs[own.Name].(*types.Func)
	used := c.usesOf(fn)
	if used == nil || used.names > len(used.calls) {
		return nil
	}
	for i, call := range used.calls {
		all = append(all, callSite{c.enter(used.in[i].Body), used.in[i].Name.Name, call})
	}
	return all
}

// uses are those of a function within its package.
type uses struct {
	names int // how often it is named, in calls too
	calls []*ast.CallExpr
	in    []*ast.FuncDecl // for each call, the function that makes it
}

// usesOf returns nil for a function that the package does not use.
func (c *checker) usesOf(fn *types.Func) *uses {
	memo := c.memo()
	if memo.uses != nil {
		return memo.uses[fn]
	}
	memo.uses = map[*types.Func]*uses{}
	of := func(e ast.Expr) *uses {
		named := c.function(e)
		if memo.uses[named] == nil {
			memo.uses[named] = &uses{}
		}
		return memo.uses[named]
	}
	for _, decl := range c.declarations() {
		for n := range ast.Preorder(decl.Body) {
			switch n := n.(type) {
			case *ast.Ident:
				of(n).names++
			case *ast.CallExpr:
				used := of(n.Fun)
				used.calls, used.in = append(used.calls, n), append(used.in, decl)
			}
		}
	}
	delete(memo.uses, nil)
	return memo.uses[fn]
}

// inCallers judges s in each caller, and reports whether those are known.
func (c *checker) inCallers(s sequence, why string, judge func(callSite)) bool {
	callers := c.callers()
	for _, caller := range callers {
		judge(caller)
		for _, site := range caller.sites {
			c.leak(s, site.Severity, why+", and in "+caller.name+" "+site.Why)
		}
	}
	return callers != nil
}

// argument returns what a call gives for a parameter or the receiver of the checked function, or nil.
func (c *checker) argument(call *ast.CallExpr, param types.Object) ast.Expr {
	decl := c.declaration()
	if decl.Recv != nil && within(param.Pos(), decl.Recv) {
		return c.receiver(call)
	}
	if i := slices.Index(c.parameters(decl.Type), param); i >= 0 && i < len(call.Args) && (decl.Recv == nil || c.receiver(call) != nil) {
		return ast.Unparen(call.Args[i])
	}
	return nil
}

// declares reports whether v is in the signature of the checked function.
func (c *checker) declares(v types.Object) bool {
	decl := c.declaration()
	return v != nil && decl != nil && within(v.Pos(), decl) && !within(v.Pos(), c.body)
}

const returnedUnsorted = "the entries are returned in map order"

func (c *checker) followReturn(stmt *ast.ReturnStmt, e ast.Expr, s sequence) {
	switch {
	case c.declaration() == nil || c.inLiteral(stmt):
		c.leak(s, finding.Warning, returnedUnsorted)
	case ast.Unparen(stmt.Results[0]) != e:
		c.leak(s, c.escaping(), returnedUnsorted)
	default:
		c.followResult(s)
	}
}

// followResult follows a function's first result.
func (c *checker) followResult(s sequence) {
	if decl := c.declaration(); decl.Name.IsExported() && !detrule.HasMark(decl.Doc) {
		c.report(Site{s.pos, detrule.MapOrder, c.escaping(), s.operation, returnedUnsorted, true})
	} else if !c.inCallers(s, returnedUnsorted, func(caller callSite) { caller.follow(caller.call, s) }) {
		c.leak(s, c.escaping(), returnedUnsorted)
	}
}

// followOut follows a place that is still in map order when the function returns.
func (c *checker) followOut(p place, s sequence) {
	why := p.String() + " is left in map order"
	if !c.declares(p.root) {
		c.leak(s, c.escaping(), why)
		return
	}
	if results := c.declaration().Type.Results; results != nil && within(p.root.Pos(), results) {
		if p.path == "" && c.object(results.List[0].Names[0]) == p.root {
			c.followResult(s)
		} else {
			c.leak(s, c.escaping(), why)
		}
		return
	}
	if !c.inCallers(s, why, func(caller callSite) {
		outer := caller.placeOf(c.argument(caller.call, p.root))
		caller.followStored(place{outer.root, outer.path + p.path}, caller.call.End(), s)
	}) {
		c.leak(s, c.escaping(), why)
	}
}

// visitorCall judges a call of a parameter by the functions that the callers pass, and reports whether it could.
func (l *loop) visitorCall(call *ast.CallExpr) bool {
	visitor := l.object(call.Fun)
	results, tuple := l.info.TypeOf(call).(*types.Tuple)
	if givesValue := tuple && results.Len() > 0 || !tuple && !l.isError(call); givesValue || l.caller != nil || !l.declares(visitor) {
		return false
	}
	l.changes = true
	return l.inCallers(l.seq, visitor.Name()+" is called in map order", func(caller callSite) {
		lit, ok := l.argument(caller.call, visitor).(*ast.FuncLit)
		if !ok {
			caller.leak(l.seq, finding.Warning, "it may have side effects")
			return
		}
		inner := caller.newLoop(lit, lit.Body, l.seq)
		inner.callback = true
		for i, param := range l.parameters(lit.Type) {
			if param != nil && i < len(call.Args) && l.isKey(call.Args[i]) {
				inner.keys[place{root: param}] = true
			}
		}
		inner.judge()
	})
}
